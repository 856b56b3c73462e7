"""go test: plain, -v and -json."""

from __future__ import annotations

from hookpack.system import fastjson

from . import Reader, Reading, like

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

NO_PACKAGE = ("directory not found", "build constraints", "no Go files", "no such file", "main module", "named files")


def _plain(line: str) -> str:
    """-json wraps each line of the usual output."""
    if not line.startswith('{"'):
        return line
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


def _names(title: str) -> tuple[str, ...]:
    return tuple(title.partition(" ")[0].split("/"))


def _package(line: str, pending: list[tuple[bool, tuple[str, ...]]], reading: Reading, *, mistyped: bool) -> None:
    package, passed = line[5:].replace("\t", " ").partition(" ")[0] + "/", line.startswith("ok")
    _close(package, pending, reading)
    reading.summed = True
    if not line.endswith("[no tests to run]") and not (mistyped and line.endswith("[setup failed]")):
        reading.passing |= passed
        reading.alarmed |= not passed
        if passed or line.endswith(" failed]"):
            reading.note(passed, package)


def read(lines: list[str], reading: Reading) -> None:
    mistyped = any(sign in line for line in lines[:20] for sign in NO_PACKAGE)
    pending: list[tuple[bool, tuple[str, ...]]] = []  # a package is named after its tests
    for line in map(_plain, lines):
        if line.lstrip().startswith(("--- FAIL: ", "--- PASS: ")):
            pending.append(("--- PASS" in line, _names(line.partition(": ")[2])))
        elif line.startswith(("ok  \t", "FAIL\t")):
            _package(line, pending, reading, mistyped=mistyped)
        reading.alarmed |= line == "FAIL" and not mistyped
    _close("", pending, reading)
    reading.failed += [("", _names(line.split(" ", 3)[3])) for line in like(lines, "=== FAIL: * * (")]  # gotestsum's
    reading.passing &= not (mistyped and like(lines, "FAIL\t"))
    reading.failures = reading.failures or len(reading.failed)


def target(word: str, cwd: str) -> Test:
    """A package is one folder, unless it ends in `/...`."""
    return (word.removesuffix("...") + "**" if word.endswith("...") else word.rstrip("/") + "/"), ()


READER = Reader(
    read,
    totals=("DONE * in ",),
    signs={"*[no test files]": "summed", "no packages to test": "summed", "panic: ": "stopped"},
    passing="--- PASS: ",
    naming="-run --run",
    skipping="-skip",
    narrowing="-short",
    idle="-list -c",
    target=target,
    here=".",
    valued="-tags -timeout -count -coverprofile -coverpkg -o -p -parallel --format",
    alarm="FAIL",
)
