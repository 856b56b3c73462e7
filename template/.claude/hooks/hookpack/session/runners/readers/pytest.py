"""pytest, with or without xdist."""

from __future__ import annotations

from . import Reader, Reading, counts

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
        reading.add(found.get("passed", 0), sum(found.get(word, 0) for word in ("failed", "error", "errors")))
        reading.narrowed |= "deselected" in found


def _verdict(line: str, reading: Reading) -> None:
    """`FAILED path::test - why`, `path::test PASSED [ 50%]`, or `path ..F. [ 50%]`."""
    if line.startswith("[gw"):
        line = line.partition("%] ")[2]
    first, _, rest = line.partition(" ")
    if first in VERDICTS:
        file, test = rest.partition(" - ")[0].partition("::")[0], rest.partition("::")[2]
        if file.endswith(".py"):
            reading.note(first == "PASSED", file, *(_names(test, "::") if rest.startswith(f"{file}::") else ()))
    elif "::" in first:
        file, _, test = line.partition("::")
        verdicts = [verdict for verdict in VERDICTS if f" {verdict}" in test]
        if verdicts:
            reading.note(verdicts[-1] == "PASSED", file, *_names(test, "::"))
    elif first.endswith(".py") and rest.endswith("%]") and rest.partition(" ")[0].strip(".sx") == "":
        reading.note(True, first)


def read(lines: list[str], reading: Reading) -> None:
    headed = []  # the tracebacks' headings, for a run that lists no failures at its end
    for line in lines:
        if line.startswith("_") and line.endswith("_") and " " in line:
            headed.append(line.strip("_ "))
        elif ".py" in line:
            _verdict(line, reading)
        elif " in " in line:
            _summary(line, reading)
    if reading.failures and not reading.failed:
        for heading in filter(None, headed):
            if heading.startswith("ERROR collecting "):
                reading.note(False, heading.rpartition(" ")[2])
            else:
                reading.note(False, "", *_names(heading.partition(" of ")[2] or heading, "."))


READER = Reader(
    read,
    naming="-k",
    skipping="--deselect --ignore --ignore-glob",
    narrowing="-m --lf --last-failed --sw --stepwise --testmon",
    idle="--collect-only --co --fixtures -h",
    sums_up=True,
)
