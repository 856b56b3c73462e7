"""Jest."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, counts, untimed

NO_TESTS = ("Console", "Validation ", "Deprecation ", "Cannot log after")  # other headings with a bullet


def read(lines: list[str], reading: Reading) -> None:
    file, suites = "", None
    for line in lines:
        verdict, _, rest = line.strip().partition(" ")
        if verdict in ("PASS", "FAIL") and " > " not in rest and " [ " not in rest:  # those are Vitest's
            file = _file(verdict == "PASS", rest, reading)
        elif verdict == "✓" and file:
            reading.note(True, file, untimed(rest))
        elif line.startswith("  ● Test suite failed to run") and file:
            reading.note(False, file)
        elif line.startswith("  ● ") and (file or " \u203a " in rest) and not rest.startswith(NO_TESTS):
            reading.note(False, file, *rest.split(" \u203a "))
        elif line.startswith("Test Suites: "):
            suites = counts(line)
        elif line.startswith("Tests:  ") and line.endswith(" total"):
            _summary(counts(line), suites, reading)
        elif line.startswith("Ran all test suites with tests matching"):
            reading.narrowed = True
        elif line.startswith("No tests found, exiting"):
            reading.add(0, 0)


def _file(passed: bool, title: str, reading: Reading) -> str:
    file = next((word for word in title.split() if word.endswith(JAVASCRIPT)), "")
    if file and passed:
        reading.note(True, file)
    elif file:
        reading.alarmed = True
    return file


def _summary(tests: dict[str, int], suites: dict[str, int] | None, reading: Reading) -> None:
    """A file that did not load is counted only among the suites."""
    failures = max(tests.get("failed", 0), (suites or {}).get("failed", 0))
    if failures or suites is not None:
        reading.tally({**tests, "failed": failures})


READER = Reader(
    read,
    naming="-t --testNamePattern --testPathPattern --testPathPatterns",
    skipping="--testPathIgnorePatterns",
    narrowing="-o --onlyChanged --onlyFailures --changedSince --findRelatedTests --shard --selectProjects -c --config",
    idle="--listTests --showConfig --clearCache",
    patterns=True,
    sums_up=True,
)
