"""node:test's spec and TAP reporters."""

from __future__ import annotations

from hookpack.session.runners import JAVASCRIPT

from . import Reader, Reading, labelled, untimed

OPENERS = ("▶ ", "# Subtest: ")


def _verdict(text: str) -> tuple[bool, str] | None:
    if " # SKIP" in text or " # TODO" in text:
        return None
    if text.startswith(("✔ ", "✖ ")) and text.endswith("ms)"):
        return text[0] == "✔", untimed(text[2:])
    return (text[0] == "o", text.partition(" - ")[2]) if text.startswith(("ok ", "not ok ")) and " - " in text else None


def _note(passed: bool, name: str, suites: list[str], reading: Reading) -> None:
    if not name.endswith(JAVASCRIPT):
        reading.note(passed, "", *suites, name)
    elif not passed:
        reading.note(False, name)


def _tests(lines: list[str], reading: Reading) -> None:
    suites: dict[int, str] = {}  # by indentation
    last = 0  # the indentation of the verdict before: a suite's own comes after its tests'
    awaited = False
    for line in lines:
        text = line.lstrip()
        depth = len(line) - len(text)
        if text.startswith(OPENERS) and not text.endswith("ms)"):
            suites[depth] = text.removeprefix(OPENERS[0]).removeprefix(OPENERS[1])
        elif verdict := _verdict(text):
            passed, name = verdict
            awaited = depth >= last and not passed
            if depth >= last:
                _note(passed, name, [suites[outer] for outer in sorted(suites) if outer < depth], reading)
            last = depth
        elif awaited and text.startswith("location: ") and reading.failed[-1][1]:
            reading.failed[-1] = (text[11:].removeprefix("file://").partition(":")[0], reading.failed[-1][1])


def _recap(lines: list[str], reading: Reading) -> None:
    """The failures again, each under its file, without its suites."""
    for above, line in zip(lines, lines[1:]):
        verdict = _verdict(line) if above.startswith("test at ") else None
        if verdict and not verdict[1].endswith(JAVASCRIPT):
            known = next((test for test in reading.failed[:100] if not test[0] and test[1][-1] == verdict[1]), None)
            if known:
                reading.failed.remove(known)
            reading.note(False, above[8:].partition(":")[0], *(known[1] if known else verdict[1:]))


def read(lines: list[str], reading: Reading) -> None:
    end = next((at for at, line in enumerate(lines) if line.startswith("test at ")), len(lines))
    _tests(lines[:end], reading)
    _recap(lines[end:], reading)
    found: dict[str, int] = {}
    for line in lines:
        if line.startswith(("# ", "\u2139 ")) and line.count(" ") == 2:
            found.update(labelled(line))
            if "todo" in found:
                _summary(found, reading)
    _summary(found, reading)


def _summary(found: dict[str, int], reading: Reading) -> None:
    if "fail" in found and (found["fail"] or "pass" in found):
        reading.tally(found)
    found.clear()


READER = Reader(
    read,
    naming="--test-name-pattern",
    skipping="--test-skip-pattern",
    narrowing="--test-only --test-shard",
    alarm="fail",
)
