"""XCTest and Swift Testing, under `swift test` or xcodebuild. One run may print both."""

from __future__ import annotations

from . import Reader, Reading, counts, last_names

# Swift Testing prints last. Unless one of these is in sight, XCTest's failures may have been cut off.
EARLIER = ("Executed ", "Build complete", "] Testing ")
FINISHED = ("Test Suite 'All tests' passed", "Test Suite 'Selected tests' passed")


def _names(title: str) -> tuple[str, ...]:
    """`-[Module.Class test]` on macOS, `Class.test` on Linux, and `Class/test()` from xcodebuild."""
    return tuple(title.partition("(")[0].strip("-[] ").replace(" ", ".").replace("/", ".").split(".")[-2:])


def _xctest(lines: list[str], reading: Reading) -> None:
    files = {}
    for line in lines:
        location, error, rest = line.partition(": error: ")
        if error and location.count(":") == 1:
            files[_names(rest.partition(" : ")[0])] = location.partition(":")[0]
        elif error and location.partition(":")[0].endswith(".swift"):
            reading.note(False, location.partition(":")[0])
        elif line.startswith(("Test Case '", "Test case '")):
            title, _, verdict = line[11:].partition("' ")
            if verdict.startswith(("passed", "failed")):
                reading.note(verdict[0] == "p", files.get(_names(title), ""), *_names(title))


def _totals(lines: list[str], reading: Reading) -> None:
    """XCTest sums up each suite, and the outermost last. Its failures are checks, not tests."""
    sums = [line for line in lines if line.lstrip().startswith("Executed ") and " failure" in line]
    if any(" 0 failures" not in line for line in sums) or "** TEST FAILED **" in lines:
        reading.add(len(reading.passed), len(reading.failed) or 1)
    elif sums and any(line.startswith(FINISHED) for line in lines):
        total, _, rest = sums[-1].partition(",")
        skips = sum(counts(rest.partition("skipped")[0]).values()) if "skipped" in rest else 0
        reading.add(sum(counts(total).values()) - skips, 0, skips)
    elif "** TEST SUCCEEDED **" in lines:
        reading.add(len(reading.passed), 0)
        reading.passing = True
    elif any("Test run with " in line for line in lines):  # with --parallel, a test that passes is only started
        reading.passes += sum(line.startswith("[") and "] Testing " in line for line in lines)
        reading.summed |= bool(reading.passes)


def _title(text: str) -> str:
    """`"A display name" ...` or `function(label:) ...`."""
    return text[1:].partition('" ')[0] if text[:1] == '"' else text.partition("(")[0]


def _testing(lines: list[str], reading: Reading) -> None:
    """Each line starts with a symbol, which differs between systems."""
    files, before = {}, len(reading.failed)
    for line in lines:
        kind, _, text = line.partition(" ")[2].strip().partition(" ")
        if kind != "Test" or text.startswith("case "):
            continue
        if text.startswith("run with "):
            total = sum(list(counts(text).values())[:1])
            if " failed after " in text:
                failures = len(reading.failed) - before or 1
                reading.add(max(0, total - failures), failures)
            elif total and any(mark in line for line in lines for mark in EARLIER):
                reading.add(total, 0)
        elif " recorded an issue " in text:
            files[_title(text)] = (
                text.partition(".swift:")[0].rpartition(" ")[2] + ".swift" if ".swift:" in text else ""
            )
        elif " failed after " in text or " passed after " in text:
            reading.note(" passed after " in text, files.get(_title(text), ""), _title(text))


def read(lines: list[str], reading: Reading) -> None:
    _xctest(lines, reading)
    _totals(lines, reading)
    _testing(lines, reading)


READER = Reader(
    read,
    naming="--filter",
    skipping="--skip",
    valued="--package-path --scratch-path --build-path",
    idle="list -l --list-tests build-for-testing",
    pattern=last_names,
)
