"""Mocha's spec and dot reporters."""

from __future__ import annotations

from . import Reader, Reading, counts, is_count, untimed


def _failures(lines: list[str], reading: Reading) -> None:
    """`  1) suite`, a line for each further name, the last with a colon; then the error and its stack."""
    names: list[str] = []
    for line in lines:
        number, bracket, title = line.strip().partition(") ")
        if bracket and is_count(number) and line.startswith(f"  {number})"):
            names = [title]
        elif names and len(names) < 20:
            names.append(line.strip())
        elif " at Context." in line and reading.failed and not reading.failed[-1][0]:
            file = line.rpartition("(")[2].removeprefix("file://").partition(":")[0]
            reading.failed[-1] = (file, reading.failed[-1][1])
        if names and names[-1].endswith(":"):
            names[-1] = names[-1][:-1]
            reading.note(False, "", *[name for name in names if '" hook' not in name] or names)
            names = []


def read(lines: list[str], reading: Reading) -> None:
    for at, line in enumerate(lines):
        first, _, rest = line.strip().partition(" ")
        if first == "✔":
            reading.note(True, "", untimed(rest))
        elif is_count(first) and (rest.startswith("passing (") or rest == "pending"):
            reading.tally(counts(line))
        elif is_count(first) and rest == "failing":
            reading.add(0, int(first))
            _failures(lines[at + 1 :], reading)
            return
        elif line.startswith(" Exception during run: "):
            file = line.partition(": ")[2].partition(":")[0]
            reading.add(0, 1)
            reading.failed += [(file, ())] if "/" in file and " " not in file else []


READER = Reader(
    read, naming="-g --grep -f --fgrep", skipping="--ignore --exclude", narrowing="-i --invert", alarm="failing"
)
