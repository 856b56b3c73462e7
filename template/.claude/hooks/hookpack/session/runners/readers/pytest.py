"""pytest, with or without xdist."""

from __future__ import annotations

from . import Reader, Reading, counts, fits

OUTCOMES = frozenset(("passed", "failed", "error", "errors", "skipped", "deselected", "xfailed", "xpassed"))
VERDICTS = ("PASSED", "FAILED", "ERROR")


def _names(test: str, separator: str) -> tuple[str, ...]:
    """A case's parameters are a name of their own, under the test's."""
    name, bracket, case = test.partition("[")
    names = tuple(name.split(" ")[0].split(separator))
    return (*names, f"[{case.partition(']')[0]}]") if bracket and " " not in name else names


def _summary(line: str, reading: Reading) -> None:
    tally, _, seconds = line.strip("= ").rpartition(" in ")
    found = counts(tally)
    if seconds[:1].isdigit() and (tally == "no tests ran" or (tally[:1].isdigit() and OUTCOMES & found.keys())):
        reading.tally(found)
        reading.narrowed |= "deselected" in found


def _verdict(line: str, reading: Reading) -> None:
    """`FAILED path::test - why`, or `path::test PASSED [ 50%]`."""
    line = line.partition("%] ")[2] if line.startswith("[gw") else line
    first, _, rest = line.partition(" ")
    if first in VERDICTS:
        file = rest.partition(" - ")[0].partition("::")[0]
        names = _names(rest[len(file) + 2 :], "::") if rest.startswith(f"{file}::") else ()
        if file.endswith(".py"):
            reading.note(first == "PASSED", file, *names)
    elif "::" in first:
        file, _, test = line.partition("::")
        said = test.removesuffix("%]").rpartition("] ")[2].split()
        verdict = next(filter((*VERDICTS, "SKIPPED", "XFAIL", "XPASS").__contains__, said), "")
        if verdict in VERDICTS:
            reading.note(verdict == "PASSED", file, *_names(test, "::"))
        elif verdict in ("SKIPPED", "XFAIL"):
            reading.skipped.append((file, _names(test, "::")))


def _marks(lines: list[str]) -> dict[str, str]:
    """By file, from `path ..F. [ 50%]` and the rows below it that have no path."""
    marks: dict[str, str] = {}
    file = ""
    for *before, row in (line.rpartition("[")[0].split() or ["?"] for line in lines if line.endswith("%]")):
        if not row.strip(".sxXFE") and len(before) < 2:
            file = "".join(before) or file
            marks[file] = marks.get(file, "") + row
    return marks


def _progress(lines: list[str], reading: Reading) -> None:
    """With -qq nothing else tells the outcome."""
    marks = _marks(lines)
    reading.passed += [(file, ()) for file, row in marks.items() if file and "." in row and not row.strip(".sxX")]
    if not reading.summed:
        row = "".join(marks.values())
        reading.failures = row.count("F") + row.count("E")
        reading.passing = "." in row and "".join(lines[-1:]).endswith("[100%]")


def _headings(lines: list[str], reading: Reading) -> None:
    """Of the tracebacks, for a run that lists no failures at its end."""
    for heading in filter(None, (line.strip("_ ―") for line in lines if line.endswith((" _", "__", "――")))):
        if heading.startswith("ERROR collecting "):
            reading.note(False, heading.rpartition(" ")[2])
        else:
            reading.note(False, "", *_names(heading.partition(" of ")[2] or heading, "."))


def read(lines: list[str], reading: Reading) -> None:
    for at, line in enumerate(lines):
        if line.startswith("ImportError while loading conftest "):
            reading.note(False, line.partition("'")[2].rpartition("'")[0])
        elif fits(line, "Results (*s):"):  # pytest-sugar
            reading.tally(counts(" ".join(below for below in lines[at + 1 :] if len(below.split()) == 2)))
        elif ".py" in line:
            _verdict(line, reading)
        elif " in " in line:
            _summary(line, reading)
    _progress(lines, reading)
    if reading.failures and not reading.failed:
        _headings(lines, reading)


READER = Reader(
    read,
    signs={"!!": "stopped", "FAIL Required test coverage": "alarmed"},
    passing=" PASSED ",
    naming="-k",
    skipping="--deselect --ignore --ignore-glob",
    narrowing="-m --lf --last-failed --sw --stepwise --testmon -c --config-file --override-ini -o",
    valued="--cov --cov-report --cov-config --rootdir --basetemp --junitxml -p -W",
    idle="--collect-only --co --fixtures -h --setup-only --setup-plan",
    sums_up=True,
)
