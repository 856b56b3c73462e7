"""Unity, the framework for C, alone or under Ceedling."""

from __future__ import annotations

from . import Reader, Reading, labelled


def _names(title: str) -> list[str]:
    """`test_a`, `test_a(1, 2)` for a case, or a fixture's `TEST(Group, Name)`."""
    name, _, inner = title.rstrip(")").partition("(")
    return inner.split(", ") if name == "TEST" else [name, *([f"[{inner}]"] if inner else [])]


def _ceedling(lines: list[str], reading: Reading) -> None:
    """Its own report: sections of `[file]` and `  Test: name`, and then the counts."""
    failing, file = False, ""
    for at, line in enumerate(lines):
        if line.endswith(" TEST SUMMARY"):
            failing = line.startswith("FAILED")
        elif line.startswith("[") and line.endswith(".c]"):
            file = line[1:-1]
        elif failing and line.startswith("  Test: "):
            reading.note(False, file, *_names(line[8:]))
        elif line.startswith("TESTED: "):
            found = labelled(" ".join(lines[at : at + 4]))
            if "failed" in found:
                reading.tally(found)


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        parts = line.split(":", 4)
        if len(parts) > 3 and parts[1].isdecimal() and parts[3].strip() in ("PASS", "FAIL"):
            reading.note(parts[3].strip() == "PASS", parts[0].lstrip("."), *_names(parts[2]))
    _ceedling(lines, reading)


READER = Reader(read, totals=("# Tests * Failures * Ignored",), naming="-n -f", skipping="-x", idle="-l", built=True)
