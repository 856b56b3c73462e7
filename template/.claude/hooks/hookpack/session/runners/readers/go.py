"""go test: plain, -v and -json."""

from __future__ import annotations

from hookpack.system import fastjson

from . import Reader, Reading, counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

NO_PACKAGE = ("directory not found", "build constraints exclude", "no Go files", "no such file", "main module")


def _plain(line: str) -> str:
    """-json wraps each line of the usual output."""
    _, marked, rest = line.partition('"Output":')
    try:
        return str(fastjson.scan(rest, 0)[0]).rstrip("\n") if marked and rest.startswith('"') else ""
    except (ValueError, SystemError):  # the line was cut
        return ""


def _close(package: str, pending: list[tuple[bool, tuple[str, ...]]], reading: Reading) -> None:
    """A test fails with any of its subtests: only the innermost failure is kept."""
    parents = {names[:end] for passed, names in pending if not passed for end in range(len(names))}
    for passed, names in pending:
        if passed or names not in parents:
            reading.note(passed, package, *names)
    pending.clear()


def _package(line: str, pending: list[tuple[bool, tuple[str, ...]]], reading: Reading) -> None:
    package, passed = line[5:].replace("\t", " ").partition(" ")[0] + "/", line.startswith("ok")
    _close(package, pending, reading)
    if line.endswith("[no tests to run]"):
        reading.narrowed = reading.summed = True
        return
    reading.add(0, 0)
    reading.passing |= passed
    reading.alarmed |= not passed
    if passed or line.endswith(" failed]"):
        reading.note(passed, package)


def _gotestsum(line: str, reading: Reading) -> None:
    """`=== FAIL: package TestName (0.00s)`, and `DONE 3 tests, 1 skipped, 1 failure in 0.2s`."""
    parts = line.split()
    if parts[0] == "DONE" and " in " in line and (found := counts(line.replace("test ", "tests "))):
        reading.tally(found)
    elif len(parts) > 4:
        reading.note(False, "", *parts[3].split("/"))


def read(lines: list[str], reading: Reading) -> None:
    pending: list[tuple[bool, tuple[str, ...]]] = []  # a package is named after its tests
    mistyped = any(sign in line for line in lines[:20] for sign in NO_PACKAGE)
    for line in lines:
        line = _plain(line) if line.startswith('{"') else line
        if line.lstrip().startswith(("--- FAIL: ", "--- PASS: ")):
            pending.append(("--- PASS" in line, tuple(line.partition(": ")[2].partition(" ")[0].split("/"))))
        elif line.lstrip().startswith("--- SKIP: "):
            reading.skipped.append(("", tuple(line.partition(": ")[2].partition(" ")[0].split("/"))))
        elif line.startswith(("=== FAIL: ", "DONE ")):
            _gotestsum(line, reading)
        elif line.startswith(("ok  \t", "FAIL\t")):
            if line.endswith("[setup failed]") and mistyped:
                reading.summed = True
            else:
                _package(line, pending, reading)
        elif line.endswith("[no test files]") or line == "no packages to test":
            reading.summed = True
        elif line == "FAIL" and not mistyped:
            reading.alarmed = True
    _close("", pending, reading)
    reading.failures = reading.failures or len(reading.failed)
    reading.stopped = any(line.startswith("panic: ") for line in lines)


def target(word: str, cwd: str) -> Test:
    """A package is one folder, unless it ends in `/...`."""
    return (word.removesuffix("...") + "**" if word.endswith("...") else word.rstrip("/") + "/"), ()


READER = Reader(
    read,
    naming="-run --run",
    skipping="-skip",
    narrowing="-short",
    idle="-list -c",
    target=target,
    here=".",
    valued="-tags -timeout -count -coverprofile -coverpkg -o -p -parallel --format",
    alarm="FAIL",
)
