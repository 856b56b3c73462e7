"""Vitest."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, summaries, untimed


def _verdict(passed: bool, title: str, reading: Reading) -> None:
    """`file > suite > test`, `file (3 tests)` or `file [ file ]`, perhaps after the name of a project."""
    head, *names = title.split(" > ")
    file = next((word for word in head.split() if word.endswith(JAVASCRIPT)), "")
    if file and (names or ("(" if passed else " [ ") in head):
        reading.note(passed, file, *names)


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        if line.startswith((" ✓ ", " \u00d7 ", " FAIL  ")):
            _verdict(line[1] == "✓", untimed(line[1:].partition(" ")[2].strip()), reading)
    summaries(lines, "Test Files  ", "Tests  ", reading)


READER = Reader(
    read,
    signs={"Errors  * error": "alarmed", "⎯*⎯ Unhandled ": "alarmed", "No test files found": "summed"},
    valued="--reporter --pool --maxWorkers --testTimeout",
    naming="-t --testNamePattern",
    skipping="--exclude",
    narrowing="--changed --shard --project --dir -c --config related",
    idle="list bench",
    patterns=True,
    sums_up=True,
)
