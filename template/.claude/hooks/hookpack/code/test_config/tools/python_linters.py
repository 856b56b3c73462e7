"""Ruff, flake8 and Pylint."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config import patterns
from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import NONE_LEFT, ON, Excludes, Floor, Includes, Members, RulesOff, Switch, plain

from . import Program, Tool

LINTERS = "ruff flake8"
IGNORES = ("ignore", "extend_ignore", "disable")


def _codes(table: dict[str, str], *keys: str) -> list[str]:
    return [code for key in table if plain(key) in keys for code in table[key].replace(",", " ").split()]


def _leaves_none(table: dict[str, str], more: str = "") -> bool:
    """Whether a table, with `more` codes, ignores every rule that it selects. `E501` goes with `E5` or `E`."""
    ignored = {*_codes(table, *IGNORES), *more.replace(",", " ").split()}
    usual = ["E", "W"] if "disable" in table else ["E", "F"]  # the groups that find faults
    added = _codes(table, "extend_select", "enable", "extend")  # what a file inherits is not known, so never ignored
    selected = (_codes(table, "select") if "select" in table else usual) + added
    if {"ALL", "all"} & ignored:
        return not _codes(table, "enable")
    return all(any(code[:end] in ignored for end in _ends_of_groups(code)) for code in selected)


def _ends_of_groups(code: str) -> range:
    return range(len(code.rstrip("0123456789")), len(code) + 1)


def _per_file(entry: Entry, at: int) -> Iterator[Entry]:
    """To ignore every rule in some files is to leave them out."""
    table = entry.document.table(*entry.path[:at])
    listed = at == len(entry.path) - 1
    for files, rules in [item.partition(":")[::2] for item in entry.items] if listed else [(entry.key, entry.value)]:
        if _leaves_none(table, rules) and not _leaves_none(table):
            yield entry.recast((*entry.path[:at], "per-file-ignores"), files)
        elif patterns.names_source(files):
            yield entry.recast((*entry.path[:at], files, "extend-ignore"), rules)


def _view(document: Document) -> Iterator[Entry]:
    for entry in document.entries:
        at = next((at for at, name in enumerate(entry.path) if plain(name).endswith("per_file_ignores")), -1)
        yield from [entry] if at < 0 else _per_file(entry, at)
        if plain(entry.key) in (*IGNORES, "select") and _leaves_none(document.table(*entry.path[:-1])):
            yield entry.recast((*entry.path[:-1], "disable" if entry.key == "disable" else "extend-ignore"), NONE_LEFT)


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
            tolerates="--exit-zero -e --fix-only --ignore=ALL --extend-ignore=ALL",
            valued="--config --select --ignore --extend-ignore --rcfile --output-format",
        )
    },
    view=_view,
)
