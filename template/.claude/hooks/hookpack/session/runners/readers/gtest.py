"""GoogleTest."""

from __future__ import annotations

from . import Reader, Reading, counts, is_count, like


def names(title: str) -> list[str]:
    """`Suite.Test`, `Prefix/Suite.Test/0` with a value, or `Suite/0.Test` with a type."""
    suite, _, test = title.partition(" ")[0].rstrip(",").partition(".")
    parts = [part for part in suite.split("/") if not part.isdecimal()]
    test, _, case = test.partition("/")
    return [*parts[-1:], test, *([f"[{case}]"] if case else [])]


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        tag, _, rest = line.partition("] ")
        count = rest.partition(" ")[0]
        if tag in ("[  PASSED  ", "[  FAILED  ", "[  SKIPPED ") and is_count(count):
            reading.tally({tag.strip("[ ").lower(): int(count)})
        elif tag in ("[  FAILED  ", "[       OK ") and "." in count:
            reading.note("OK" in tag, "", *names(rest))
    reading.skips += sum(sum(counts(line).values()) for line in like(lines, "YOU HAVE * DISABLED TEST"))


def pattern(value: str) -> tuple[str, str]:
    """`A.*:B.*-A.Slow`: what to run, and after a dash what to leave out."""
    wanted, _, unwanted = value.replace(":", "|").partition("-")
    return "|".join(".".join(names(part)[:2]) for part in wanted.split("|") if part), unwanted


READER = Reader(
    read,
    signs={"# FAILED TEST": "alarmed", "Note: Google Test filter = ": "narrowed"},
    naming="--gtest_filter",
    idle="--gtest_list_tests",
    pattern=pattern,
    built=True,
    alarm="FAILED",
)
