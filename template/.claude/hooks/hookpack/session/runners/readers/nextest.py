"""cargo nextest."""

from __future__ import annotations

from . import Reader, Reading, cargo, counts

FAILURES = ("FAIL", "TIMEOUT", "ABORT", "SIGSEGV", "SIGABRT")


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        verdict, timed, rest = line.strip().partition(" [ ")
        if timed and verdict == "Summary":
            reading.tally(counts(rest))
            reading.stopped = "/" in rest  # as in "2/5 tests run"
        elif timed and (verdict == "PASS" or verdict in FAILURES):  # a try that is repeated starts with TRY
            reading.note(verdict == "PASS", "", *rest.rpartition(" ")[2].split("::"))
    cargo.broken_files(lines, reading)


READER = Reader(
    read,
    skipping="--skip",
    narrowing=f"{cargo.TARGETS} -E --filterset --partition",
    idle="--no-run list archive",
    patterns=True,
    sums_up=True,
)
