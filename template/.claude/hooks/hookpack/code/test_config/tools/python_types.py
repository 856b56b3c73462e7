"""mypy and Pyright."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config import patterns
from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, ON, Excludes, Floor, Includes, RulesOff, Switch

from . import Program, Tool, for_source


def _view(document: Document) -> Iterator[Entry]:
    """`ignore_errors` as a list of the modules that it is set for."""
    for entry in for_source(document, "module"):
        section = entry.path[0] if entry.path else ""
        modules = section[5:].split(",") if section.startswith("mypy-") else ["*"]
        if "".join(entry.path[-2:-1]).startswith("#"):
            modules = document.items(*entry.path[:-1], "module")
        if entry.key == "ignore_errors" and entry.value.lower() in ON.split():
            yield entry.recast(("mypy", entry.key), "\n".join(modules)) if "mypy" in "".join(entry.path) else entry
        elif any(map(patterns.names_source, modules or ["*"])):
            yield entry


TOOL = Tool(
    [
        Excludes("lint-settings", "mypy/ignore_errors").even_if_new(),
        Switch("lint-settings", "strict", OFF, under="mypy").unless_set("false"),
        Excludes("lint-settings", "exclude", under="mypy", split="|"),
        Includes("lint-settings", "files packages", under="mypy", split=","),
        RulesOff("disable_error_code", under="mypy"),
        Switch("lint-rule-off", "disallow_* warn_* strict_* check_untyped_defs", OFF, under="mypy"),
        Excludes("lint-settings", "exclude ignore", under="pyright"),
        Includes("lint-settings", "include", under="pyright"),
        Floor("lint-settings", "typeCheckingMode", "off basic standard strict").unless_set("basic").even_if_new(),
        Switch("lint-rule-off", "report*", OFF, under="pyright"),
    ],
    {
        "mypy pyright basedpyright ty": Program(
            "lint",
            bans="--exclude",
            widens="--strict",
            tolerates="--exit-zero",
            valued="--config-file --project --cache-dir",
        )
    },
    view=_view,
)
