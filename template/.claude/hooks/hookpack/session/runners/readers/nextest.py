"""cargo nextest."""

from __future__ import annotations

from . import Reader, Reading, cargo

FAILURES = ("FAIL", "TIMEOUT", "ABORT", "SIGSEGV", "SIGABRT")


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        verdict, timed, rest = line.strip().partition(" [ ")
        if timed and verdict in ("PASS", *FAILURES):  # a try that is repeated starts with TRY
            reading.note(verdict == "PASS", "", *rest.rpartition(" ")[2].split("::"))
    cargo.broken_files(lines, reading)


READER = Reader(
    read,
    totals=("Summary [",),
    signs={"Summary [*/* run": "stopped"},
    valued=cargo.VALUED,
    skipping="--skip",
    narrowing=f"{cargo.TARGETS} -E --filterset --partition",
    idle="--no-run list archive",
    patterns=True,
    sums_up=True,
)
