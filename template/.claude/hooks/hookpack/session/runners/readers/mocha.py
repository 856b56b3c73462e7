"""Mocha's spec and dot reporters."""

from __future__ import annotations

from . import Reader, Reading, fits, like, untimed


def _failures(lines: list[str], reading: Reading) -> None:
    """`  1) suite`, a line for each further name, the last with a colon; then the error and its stack."""
    names: list[str] = []
    for line in lines:
        number, _, title = line.strip().partition(") ")
        if line.startswith(f"  {number}) ") and number.isdecimal():
            names = [title]
        elif names and len(names) < 20:
            names.append(line.strip())
        elif " at Context." in line and reading.lacks_file:
            file = line.rpartition("(")[2].removeprefix("file://").partition(":")[0]
            reading.failed[-1] = (file, reading.failed[-1][1])
        if names and names[-1].endswith(":"):
            names[-1] = names[-1][:-1]
            reading.note(False, "", *[name for name in names if '" hook' not in name] or names)
            names = []


def read(lines: list[str], reading: Reading) -> None:
    end = next((at for at, line in enumerate(lines) if line.endswith(" failing") and fits(line, "#")), len(lines))
    reading.passed += [("", (untimed(line.strip()[2:]),)) for line in like(lines[:end], "✔ ")]
    _failures(lines[end + 1 :], reading)
    for line in like(lines, "Exception during run: "):
        file = line.partition(": ")[2].partition(":")[0]
        reading.add(0, 1)
        reading.failed += [(file, ())] if "/" in file and " " not in file else []


READER = Reader(
    read,
    totals=("# passing (", "# pending", "# failing"),
    naming="-g --grep -f --fgrep",
    skipping="--ignore --exclude",
    narrowing="-i --invert",
    alarm="failing",
)
