"""CTest. Its tests are single cases or whole programs, whose own output it may show."""

from __future__ import annotations

from . import Reader, Reading, catch2, counts, doctest, fits, gtest, labelled, like, unity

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
        if fits(progress, "#/* Test *#") and line.endswith(" sec"):
            title, current = rest.partition(" ..")[0].strip(), []
            if "   Passed " in rest:
                reading.note(True, "", *_names(title))
            elif not any(word in rest for word in NO_FAILURES):
                outputs[title] = current
        elif listing and line.startswith("\t"):
            outputs.setdefault(line.partition(" - ")[2].rpartition(" (")[0], [])
        else:
            current.append(line)
            listing = line == "The following tests FAILED:"
    for line in like(lines, "#% tests passed"):  # its total has the skipped tests, and not the disabled ones
        found = {"run": labelled(line).get("of", 0), "failed": counts(line).get("tests", 0)}
        reading.tally({**found, "skipped": len(like(lines, "# - *(Skipped)"))})
    for title, output in outputs.items():
        _failure(title, output, reading)


READER = Reader(
    read,
    signs={"No tests were found!!!": "summed"},
    naming="-R --tests-regex",
    skipping="-E --exclude-regex",
    narrowing="-L --label-regex -LE --label-exclude -I --rerun-failed",
    idle="-N --show-only",
    sums_up=True,
    built=True,
)
