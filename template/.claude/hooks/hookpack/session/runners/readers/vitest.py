"""Vitest."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, counts, untimed


def _verdict(passed: bool, title: str, reading: Reading) -> None:
    """`file > suite > test`, `file (3 tests)` or `file [ file ]`, perhaps after the name of a project."""
    head, *names = title.split(" > ")
    file = next((word for word in head.split() if word.endswith(JAVASCRIPT)), "")
    if file and (names or ("(" if passed else " [ ") in head):
        reading.note(passed, file, *names)


def read(lines: list[str], reading: Reading) -> None:
    files = None
    for line in lines:
        if line.startswith((" ✓ ", " \u00d7 ")):
            _verdict(line[1] == "✓", untimed(line[3:]), reading)
        elif line.startswith(" FAIL  "):
            _verdict(False, line[7:], reading)
        elif line.startswith(" Test Files  "):
            files = counts(line)
        elif line.startswith("      Tests  "):
            tests = counts(line)
            failures = max(tests.get("failed", 0), (files or {}).get("failed", 0))
            if failures or files is not None:  # a file that did not load is counted only among the files
                reading.tally({**tests, "failed": failures})
        elif line.startswith("     Errors  ") or "⎯ Unhandled " in line:
            reading.alarmed = True
        elif line.startswith("No test files found"):
            reading.add(0, 0)


READER = Reader(
    read,
    naming="-t --testNamePattern",
    skipping="--exclude",
    narrowing="--changed --shard --project --dir -c --config related",
    idle="list bench",
    patterns=True,
    sums_up=True,
)
