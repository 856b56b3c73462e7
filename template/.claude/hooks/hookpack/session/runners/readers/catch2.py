"""Catch2's console reporter."""

from __future__ import annotations

from . import Reader, Reading, counts, like


def _heading(lines: list[str]) -> tuple[str, tuple[str, ...]]:
    """Between rules: the case, and its sections indented. Then `file:line`, and a row of dots."""
    end = next((at for at, line in enumerate(lines) if line.startswith("-" * 20)), 0)
    names = tuple(line.strip().removeprefix("Scenario: ") for line in lines[:end])
    file = "".join(lines[end + 1 : end + 2]).rpartition(":")[0]
    return file if "." in file.rpartition("/")[2] else "", names  # a long path is wrapped


def read(lines: list[str], reading: Reading) -> None:
    rules, test = [0, 0], _heading([])
    for at, line in enumerate(lines):
        if line.startswith("-" * 20):
            rules = [rules[1], at]
        elif line.startswith("." * 20) and rules[0]:
            test = _heading(lines[rules[0] + 1 : at])
        elif line.endswith(": FAILED:") and test[1]:
            reading.failed.append(test)
    for line in like(lines, "test cases: ") + like(lines, "All tests passed (* test case"):
        reading.tally(counts(line.replace("failed as expected", "xfailed").replace(" test case", " passed ")))
    if reading.summed and not reading.failures:
        reading.failed = []  # each was expected


def pattern(value: str) -> tuple[str, str]:
    """Tags, as in `[fast]`, may pick any test."""
    if "[" in value:
        return "*", ""
    return ("", value[1:]) if value.startswith("~") else (value, "")


READER = Reader(
    read,
    signs={"No tests ran": "summed"},
    narrowing="-c --section --shard-index",
    idle="--list-tests --list-tags -l",
    patterns=True,
    pattern=pattern,
    sums_up=True,
    built=True,
)
