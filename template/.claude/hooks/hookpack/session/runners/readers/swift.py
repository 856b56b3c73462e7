"""XCTest and Swift Testing, under `swift test` or xcodebuild. One run may print both."""

from __future__ import annotations

from . import Reader, Reading, counts, last_names, like

# Swift Testing prints last. Unless one of these is in sight, XCTest's failures may have been cut off.
EARLIER = ("Executed ", "Build complete", "[*] Testing ")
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
    sums = like(lines, "Executed * failure")
    if any(" 0 failures" not in line for line in sums) or "** TEST FAILED **" in lines:
        reading.add(len(reading.passed), len(reading.failed) or 1)
    elif sums and any(line.startswith(FINISHED) for line in lines):
        reading.tally(counts(sums[-1].replace("tests skipped", "skipped").replace("test skipped", "skipped")))
    elif "** TEST SUCCEEDED **" in lines:
        reading.summed = reading.passing = True
    elif like(lines, "*Test run with "):  # with --parallel, a test that passes is only started
        reading.summed = reading.passing = bool(like(lines, "[*] Testing "))


def _title(text: str) -> str:
    """`"A display name" ...` or `function(label:) ...`."""
    return text[1:].partition('" ')[0] if text[:1] == '"' else text.partition("(")[0]


def _testing(texts: list[str], reading: Reading, *, has_start: bool) -> None:
    """`texts` are what follows "Test" in its lines."""
    issues = like(texts, "* recorded an issue *.swift:")
    files = {_title(text): text.partition(".swift:")[0].rpartition(" ")[2] + ".swift" for text in issues}
    runs, before = like(texts, "run with "), len(reading.failed)
    for text in like(texts, "* failed after ") + like(texts, "* passed after "):
        if not text.startswith(("run with ", "case ")):
            reading.note(" passed after " in text, files.get(_title(text), ""), _title(text))
    for text in runs:
        failures = (len(reading.failed) - before or 1) if " failed after " in text else 0
        if failures or has_start:
            reading.tally({**counts(text), "failed": failures, "skipped": len(like(texts, "* skipped"))})


def read(lines: list[str], reading: Reading) -> None:
    _xctest(lines, reading)
    _totals(lines, reading)
    said = like([line.partition(" ")[2] for line in lines], "Test ")  # after a symbol, which differs between systems
    _testing([text.strip()[5:] for text in said], reading, has_start=any(like(lines, mark) for mark in EARLIER))


READER = Reader(
    read,
    naming="--filter",
    skipping="--skip",
    valued="--package-path --scratch-path --build-path",
    idle="list -l --list-tests build-for-testing",
    pattern=last_names,
)
