"""PHPUnit, plain and with --testdox."""

from __future__ import annotations

from . import Reader, Reading, fits, respelled


def names(title: str) -> list[str]:
    """A data set is a case, under its test's name."""
    test, _, case = title.partition(" with data set ")
    return [test.strip(), *([f"[{case.partition(' (')[0].strip('# ')}]"] if case else [])]


def _locate(frame: str, reading: Reading, *, failing: bool) -> None:
    file, known = frame.lstrip(" │╵").rpartition(":")[0], reading.failed[-1]
    if file.endswith(known[0]) and (failing or frame[:1] == " "):
        reading.failed[-1] = (file, known[1])


def _failures(lines: list[str], reading: Reading) -> None:
    """Skipped and risky tests are numbered just as failures are, under another heading."""
    failing, suite = False, ""
    for line in lines:
        if line.startswith(("There was 1 ", "There were ")) or " triggered " in line:
            failing = line.split()[3:] in (["failure:"], ["failures:"], ["error:"], ["errors:"])
        elif failing and fits(line, "#) *::"):
            owner, _, test = line.partition(") ")[2].partition("::")
            suite = owner.rpartition("\\")[2]
            reading.note(False, f"{suite}.php", suite, *names(test))
        elif line.startswith(" ✘ "):
            reading.note(False, "", *filter(None, [suite]), *names(line[3:]))
        elif "Test.php:" in line and reading.failed:  # of a stack, in which the test comes last
            _locate(line, reading, failing=failing)
        elif line[:1].isupper():
            suite = line.rstrip(")").rpartition("\\")[2] if line.endswith(")") and "\\" in line else ""


def broken_files(lines: list[str], reading: Reading) -> None:
    inside = "An error occurred inside PHPUnit." in lines
    for line in lines:
        if (inside and line.startswith("Location: ")) or line.startswith(("PHP Fatal error: ", "PHP Parse error: ")):
            file = line.partition(" on line ")[0].rpartition(" ")[2].partition(":")[0]
            reading.failed += [(file, ())] if file.endswith(".php") and "/vendor/" not in file else []


def read(lines: list[str], reading: Reading) -> None:
    _failures(lines, reading)
    broken_files(lines, reading)


GROUPS = "--group --exclude-group --testsuite --exclude-testsuite -c --configuration"
READER = Reader(
    read,
    totals=("OK (* assertion", "Tests: *, Assertions: "),
    signs={"No tests executed!": "summed"},
    naming="--filter",
    skipping="--exclude-filter",
    narrowing=GROUPS,
    idle="--list-tests --list-groups --list-suites",
    sums_up=True,
    same=respelled,
)
