"""Gradle, with any framework. It prints only failures, so a pass is a test task in a build that succeeded."""

from __future__ import annotations

from hookpack.session.runners import JVM

from . import Reader, Reading, last_names, like, respelled

KOTEST_WORDS = ("Given", "When", "Then", "And", "Describe", "Context", "It", "Feature", "Scenario", "Expect")


def _names(title: str) -> list[str]:
    """`package.Class > Inner > test(int)`. Kotest may put the class and a word of its style before each title."""
    suite, *titles = title.split(" > ")
    names = suite.rpartition(".")[2].split("$")
    for name in titles:
        name = name.removeprefix(f"{suite}.").removeprefix(f"{names[0]}.")
        word, _, rest = name.partition(": ")
        head = name.rpartition("(")[0]
        names.append(rest if word in KOTEST_WORDS else head if name.endswith(")") and head[-1:].strip() else name)
    return names


def _innermost(reading: Reading) -> None:
    """Kotest fails a container with any test in it."""
    parents = {names[:end] for _, names in reading.failed for end in range(1, len(names))}
    reading.failed = [test for test in reading.failed if test[1] not in parents]


def _has_tested(line: str) -> bool:
    task, _, verdict = line[7:].partition(" ")
    name = task.rpartition(":")[2]
    is_test = name == "test" or (name.endswith("Test") and not name.startswith("compile"))
    return is_test and verdict in ("", "UP-TO-DATE", "FROM-CACHE")


def read(lines: list[str], reading: Reading) -> None:
    for line in lines:
        title, _, verdict = line.rpartition(" ")
        file = line.strip().removeprefix("e: ").removeprefix("file://").partition(":")[0]
        if verdict in ("FAILED", "PASSED") and " > " in title:
            reading.note(verdict == "PASSED", "", *_names(title))
        elif file.endswith(JVM) and (line.startswith("e: ") or ": error: " in line):
            reading.note(False, file)
    if like(lines, "BUILD SUCCESSFUL") and any(map(_has_tested, like(lines, "> Task :"))):
        reading.summed = reading.passing = True
    _innermost(reading)


READER = Reader(
    read,
    totals=("# completed, ",),
    signs={"> There were failing tests": "alarmed"},
    naming="--tests",
    narrowing="-x --exclude-task -p --project-dir",
    idle="--dry-run -m",
    pattern=last_names,
    alarm="BUILD",
    same=respelled,
)
