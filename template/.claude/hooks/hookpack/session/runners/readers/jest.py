"""Jest."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, summaries, untimed

ARROW = " \u203a "
NO_TESTS = ("Console", "Validation ", "Deprecation ", "Cannot log after")  # other headings with a bullet


def read(lines: list[str], reading: Reading) -> None:
    file = ""
    for line in lines:
        verdict, _, rest = line.strip().partition(" ")
        if verdict in ("PASS", "FAIL") and " > " not in rest and " [ " not in rest:  # those are Vitest's
            file = _file(verdict == "PASS", rest, reading)
        elif verdict == "✓" and file:
            reading.note(True, file, untimed(rest))
        elif line.startswith("  ● "):
            _failure(file, rest, reading)
    summaries(lines, "Test Suites: ", "Tests:  * total", reading)


def _file(passed: bool, title: str, reading: Reading) -> str:
    file = next((word for word in title.split() if word.endswith(JAVASCRIPT)), "")
    reading.passed += [(file, ())] if file and passed else []
    reading.alarmed |= bool(file) and not passed
    return file


def _failure(file: str, title: str, reading: Reading) -> None:
    if (file or ARROW in title) and not title.startswith(NO_TESTS):
        reading.note(False, file, *(() if title == "Test suite failed to run" else title.split(ARROW)))


READER = Reader(
    read,
    signs={"Ran all test suites with tests matching": "narrowed", "No tests found, exiting": "summed"},
    valued="-w --maxWorkers --reporters --testTimeout",
    naming="-t --testNamePattern --testPathPattern --testPathPatterns",
    skipping="--testPathIgnorePatterns",
    narrowing="-o --onlyChanged --onlyFailures --changedSince --findRelatedTests --shard --selectProjects -c --config",
    idle="--listTests --showConfig --clearCache",
    patterns=True,
    sums_up=True,
)
