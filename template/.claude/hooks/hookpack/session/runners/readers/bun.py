"""bun test."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, is_count, untimed


def _test(passed: bool, file: str, title: str, reading: Reading, *, recap: bool) -> None:
    names = tuple(untimed(title).split(" > "))
    if not recap:
        reading.note(passed, file, *names)
    elif all(names != known for _, known in reading.failed[:100]):
        reading.note(False, "", *names)


def read(lines: list[str], reading: Reading) -> None:
    file, passes, recap = "", None, False
    for line in lines:
        first, _, rest = line.strip().partition(" ")
        if not rest and first.endswith(":") and first[:-1].endswith(JAVASCRIPT):
            file, recap = first[:-1], False
        elif first in ("(pass)", "(fail)") or (file and line.startswith(("✓ ", "✗ "))):
            _test(first in ("(pass)", "✓"), file, rest, reading, recap=recap)
        elif line == "# Unhandled error between tests" and file:
            reading.note(False, file)
        elif is_count(first):
            recap |= rest == "tests failed:"  # they are listed again, with no files
            reading.skips += int(first) if rest in ("skip", "todo") else 0
            reading.narrowed |= rest == "filtered out"
            passes = int(first) if rest == "pass" else passes
            if rest == "fail" and (passes is not None or first != "0"):
                reading.add(passes or 0, int(first))
                passes = None
            elif rest in ("error", "errors") and reading.summed and not reading.failures:
                reading.add(0, int(first))  # thrown between tests, and not always counted as a failure


READER = Reader(read, naming="-t --test-name-pattern", narrowing="--only", patterns=True, sums_up=True)
