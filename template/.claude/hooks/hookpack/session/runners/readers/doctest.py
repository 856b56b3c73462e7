"""doctest, the framework for C++."""

from __future__ import annotations

from . import Reader, Reading


def read(lines: list[str], reading: Reading) -> None:
    file, heading = "", False
    names: list[str] = []
    for above, line in zip(["", *lines], lines):
        if above.startswith("=" * 20):
            file, names = line.partition(":")[0], []
        elif line.startswith(("TEST CASE:  ", "  Scenario: ")):
            names, heading = [line.partition(":")[2].strip()], True
        elif heading and line:
            names.append(line.strip())
        elif names and ": ERROR: " in line.replace("FATAL ", ""):
            reading.note(False, file, *names)
        heading &= bool(line)
    if reading.summed and not reading.failures:
        reading.failed = []  # each was allowed to fail


READER = Reader(
    read,
    totals=("[doctest] test cases: ",),
    naming="-tc --test-case",
    skipping="-tce --test-case-exclude",
    narrowing="-ts --test-suite -tse -sc --subcase -sce -sf --source-file -sfe",
    idle="-ltc --list-test-cases -nr --no-run",
    sums_up=True,
    built=True,
)
