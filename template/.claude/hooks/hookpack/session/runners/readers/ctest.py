"""CTest. Its tests are single cases or whole programs, whose own output it may show."""

from __future__ import annotations

from . import Reader, Reading, catch2, counts, doctest, gtest, is_count, unity

NO_FAILURES = ("(Disabled)", "Skipped")


def _names(title: str) -> tuple[str, ...]:
    """A test that CMake discovered in a GoogleTest program keeps its name, but not the name of its case."""
    return tuple(gtest.names(title)[:2]) if "." in title and " " not in title.partition("/")[0] else (title,)


def _failure(title: str, output: list[str], reading: Reading) -> None:
    inner, names = Reading(), _names(title)
    for framework in (gtest, catch2, doctest, unity):
        if not inner.failed:
            inner = Reading()
            framework.read(output, inner)
    for file, tests in inner.failed:
        reading.note(False, file, *(tests if names[-1] in tests else (title, *tests)))
    if not inner.failed:
        reading.note(False, "", *names)


def read(lines: list[str], reading: Reading) -> None:
    outputs: dict[str, list[str]] = {}  # of the tests that failed
    current: list[str] = []
    listing = False
    for line in lines:
        progress, _, rest = line.strip().partition(": ")
        if " Test " in progress and "#" in progress and line.endswith(" sec"):
            title, current = rest.partition(" ..")[0].strip(), []
            if "   Passed " in rest:
                reading.note(True, "", *_names(title))
            elif not any(word in rest for word in NO_FAILURES):
                outputs[title] = current
        elif "% tests passed" in line:
            total, failures = line.rpartition(" ")[2], counts(line).get("tests", 0)
            reading.add(max(0, int(total) - failures) if is_count(total) else 0, failures)
        elif listing and line.startswith("\t"):
            outputs.setdefault(line.partition(" - ")[2].rpartition(" (")[0], [])
        elif line == "No tests were found!!!":
            reading.add(0, 0)
        else:
            current.append(line)
            listing = line == "The following tests FAILED:"
    for title, output in outputs.items():
        _failure(title, output, reading)


READER = Reader(
    read,
    naming="-R --tests-regex",
    skipping="-E --exclude-regex",
    narrowing="-L --label-regex -LE --label-exclude -I --rerun-failed",
    idle="-N --show-only",
    sums_up=True,
    built=True,
)
