"""Vitest."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, ON, Excludes, Filter, Floor, Includes, Switch

from . import Program, Tool
from .jest import METRICS, OTHER_RUNNERS


def _view(document: Document) -> Iterator[Entry]:
    """Each of several projects is a part of its own, known by its name."""
    for entry in document.entries:
        name = document.value(*entry.path[:-1], "name") if entry.names.count("test") > 1 else ""
        yield entry.recast((f"@{name}", *entry.path), entry.value) if name else entry


TOOL = Tool(
    [
        Excludes("selection", "test/exclude").sparing(OTHER_RUNNERS),
        Includes("selection", "test/include test/dir"),
        Filter("selection", "testNamePattern"),
        Floor("coverage-floor", METRICS, under="coverage"),
        Switch("coverage-floor", "thresholds/100 coverage/100", OFF).unless_set("false"),
        Excludes("coverage-omit", "coverage/exclude", under="coverage"),
        Includes("coverage-omit", "coverage/include", under="coverage"),
        Switch("snapshot-update", "test/update", "true all"),
        Switch("cannot-fail", "dangerouslyIgnoreUnhandledErrors", ON),
    ],
    {
        "vitest": Program(
            operands="either",
            idle="list bench init watch",
            flags="--run --coverage --passWithNoTests",
            picks="-t --testNamePattern --project",
            bans="--exclude",
            narrows="--changed",
            updates="-u --update",
            tolerates="--dangerouslyIgnoreUnhandledErrors",
            folders="--root -r",
            valued="-c --config --reporter --outputFile --environment",
        )
    },
    view=_view,
)
