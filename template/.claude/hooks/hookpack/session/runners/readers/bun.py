"""bun test."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, counts, untimed

VERDICTS = ("(pass)", "(fail)", "✓", "✗")  # other runners print the last two as well


def _test(passed: bool, file: str, title: str, reading: Reading, *, recap: bool) -> None:
    names = tuple(untimed(title).split(" > "))
    if not recap:
        reading.note(passed, file, *names)
    elif all(names != known for _, known in reading.failed[:100]):
        reading.note(False, "", *names)


def _totals(lines: list[str], reading: Reading) -> None:
    """A count on each line, the passes first. An error between tests is not always counted as a failure."""
    found: dict[str, int] = {}
    for line in (line for line in lines if len(line.split()) == 2):
        found.update(counts(line))
        if "fail" in found:
            if found["fail"] or "pass" in found:
                reading.tally(found)
            found = {}
    reading.alarmed |= reading.summed and bool(found.get("error") or found.get("errors"))


def read(lines: list[str], reading: Reading) -> None:
    file, recap = "", False
    for line in lines:
        first, _, rest = line.strip().partition(" ")
        if line.endswith(":") and line[:-1].endswith(JAVASCRIPT) and not rest:
            file, recap = first[:-1], False
        elif first in VERDICTS[: None if file else 2]:
            _test(first in ("(pass)", "✓"), file, rest, reading, recap=recap)
        elif line == "# Unhandled error between tests" and file:
            reading.note(False, file)
        recap |= rest == "tests failed:"  # they are listed again, with no files
    _totals(lines, reading)


READER = Reader(
    read,
    signs={"# filtered out": "narrowed"},
    valued="--timeout",
    naming="-t --test-name-pattern",
    narrowing="--only",
    patterns=True,
    sums_up=True,
)
