"""Gradle, with any framework. It prints only failures, so a pass is a test task in a build that succeeded."""

from __future__ import annotations

from .. import JVM
from . import Reader, Reading, counts


def read(lines: list[str], reading: Reading) -> None:
    tested = False
    for line in lines:
        title, _, verdict = line.rpartition(" ")
        if line.startswith("> Task :"):
            task, _, verdict = line[7:].partition(" ")
            name = task.rpartition(":")[2]
            if name == "test" or (name.endswith("Test") and not name.startswith("compile")):
                tested |= verdict in ("", "UP-TO-DATE", "FROM-CACHE")
        elif verdict in ("FAILED", "PASSED") and " > " in title:
            suite, *names = title.split(" > ")
            tests = [name.partition("(")[0] if name.endswith(")") else name for name in names]
            reading.note(verdict == "PASSED", "", *suite.rpartition(".")[2].split("$"), *tests)
        elif " completed, " in line and line[:1].isdigit():
            found = counts(line)
            ran, failures = found.get("tests", 1) - found.get("skipped", 0), found.get("failed", 0)
            reading.add(max(0, ran - failures), failures)
        elif line.startswith("> There were failing tests"):
            reading.failures = reading.failures or 1
        elif line.startswith("e: ") or ": error: " in line:
            file = line.strip().removeprefix("e: ").removeprefix("file://").partition(":")[0]
            reading.failed += [(file, ())] if file.endswith(JVM) else []
        elif line.startswith("BUILD SUCCESSFUL") and tested:
            reading.add(1, 0)


READER = Reader(read, naming="--tests", narrowing="-x --exclude-task -p --project-dir", idle="--dry-run -m")
