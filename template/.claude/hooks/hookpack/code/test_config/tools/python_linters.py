"""Ruff, flake8 and Pylint."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config import patterns
from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import ON, Excludes, Floor, Includes, Members, RulesOff, Switch

from . import Program, Tool

LINTERS = "ruff flake8"


def _view(document: Document) -> Iterator[Entry]:
    """To ignore every rule in some files is to leave them out."""
    for entry in document.entries:
        at = next((at for at, name in enumerate(entry.path) if name.replace("_", "-").endswith("per-file-ignores")), -1)
        if at < 0:
            yield entry
            continue
        pairs = (
            [item.partition(":")[::2] for item in entry.items]
            if at == len(entry.path) - 1
            else [(entry.key, entry.value)]
        )
        for files, rules in pairs:
            if "ALL" in rules.split():
                yield entry.recast((*entry.path[:at], "per-file-ignores"), files)
            elif patterns.names_source(files):
                yield entry.recast((*entry.path[:at], files, "extend-ignore"), rules)


TOOL = Tool(
    [
        Excludes(
            "lint-settings", "exclude extend-exclude per-file-ignores", under=LINTERS, outside="format/", split=", "
        ),
        Includes("lint-settings", "include", under="ruff"),
        Excludes("lint-settings", "ignore ignore-paths ignore-patterns", under="pylint", split=","),
        RulesOff("ignore extend-ignore", under=LINTERS),
        RulesOff("disable", under="pylint"),
        Members("lint-rule-off", "select extend-select", under=LINTERS, split=", "),
        Switch("lint-step", "exit-zero", ON, under="pylint flake8"),
        Floor("lint-settings", "fail-under", under="pylint"),
    ],
    {
        "ruff flake8 pylint": Program(
            "lint",
            idle="format clean rule version",
            bans="--exclude --extend-exclude --ignore-paths",
            tolerates="--exit-zero -e --fix-only",
            valued="--config --select --ignore --extend-ignore --rcfile --output-format",
        )
    },
    view=_view,
)
