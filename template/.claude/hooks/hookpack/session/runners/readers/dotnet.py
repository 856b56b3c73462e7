"""dotnet test, with xUnit, NUnit or MSTest, on VSTest or on Microsoft.Testing.Platform."""

from __future__ import annotations

import os

from . import Reader, Reading, fits, labelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

BLOCKS = ("Test run summary: ", "Test Run Successful.", "Test Run Failed.")  # a count on each line that follows


def _names(title: str) -> tuple[str, ...]:
    """xUnit's `Namespace.Class+Inner.Test(a: 1)`, the others' `Test(1)` or `Test (1)`, or a display name."""
    dotted, _, case = title.partition("(")
    if " " in dotted.strip():
        return (title,)
    names = "+".join(dotted.strip().split(".")[-2:]).split("+")
    return (*names, f"[{case.rstrip(')')}]") if case else tuple(names)


def _verdict(text: str) -> tuple[bool, tuple[str, ...]] | None:
    """`Failed NAME [3 ms]`, or the platform's `failed NAME (3ms)`."""
    word, _, rest = text.partition(" ")
    if word in ("Passed", "Failed") and rest.endswith(("s]", " m]")):
        return word == "Passed", _names(rest.rpartition(" [")[0])
    if word in ("passed", "failed") and rest.endswith("ms)"):
        return word == "passed", _names(rest.rpartition(" (")[0])
    return None


def _locate(frame: str, reading: Reading) -> None:
    """`at Namespace.Class.Test() in FILE:line 8` gives the file and class of a failure that it names."""
    method, _, location = frame[3:].partition(" in ")
    known, framed = reading.failed[-1][1], _names(method.partition("(")[0])
    if framed[-1] in known:
        reading.failed[-1] = (location.rpartition(":")[0], known if known[0] != framed[-1] else (*framed[:-1], *known))


def read(lines: list[str], reading: Reading) -> None:
    for at, line in enumerate(lines):
        text = line.strip()
        if verdict := _verdict(text):
            reading.note(verdict[0], "", *verdict[1])
        elif fits(text, "at *.cs:") and reading.lacks_file:
            _locate(text, reading)
        elif text.startswith(BLOCKS):
            reading.tally(labelled(" ".join(below for below in lines[at + 1 : at + 6] if below.count(":") == 1)))
        elif "): error CS" in text:
            reading.note(False, text.partition("): error CS")[0].rpartition("(")[0])


def pattern(value: str) -> tuple[str, str]:
    """`FullyQualifiedName~Cart&Category!=Slow`: only what it says of names can be followed."""

    def term(condition: str) -> str:
        key, sign, name = condition.strip("() ").replace("=", "~").rpartition("~")
        if sign and not key.rstrip("!").endswith("Name"):
            return ""
        return "not " * key.endswith("!") + name.rstrip(".*").rpartition(".")[2]

    return "|".join(" and ".join(map(term, part.split("&"))) or "*" for part in value.split("|")), ""


def target(word: str, cwd: str) -> Test:
    """A project stands for its folder. A solution's projects may lie anywhere below."""
    if word.endswith((".csproj", ".sln", ".slnx")):
        return os.path.join(os.path.dirname(word), "**"), ()
    return (f"{word.rstrip('/')}/**" if os.path.isdir(os.path.join(cwd, word)) else word), ()


READER = Reader(
    read,
    totals=("Passed! *Total", "Failed! *Total", "Skipped! *Total", "Test summary: total"),
    signs={"Test Run Aborted": "alarmed", "The active test run was aborted": "alarmed", "No test matches ": "summed"},
    naming="--filter --filter-class --filter-method",
    narrowing="--filter-trait --filter-not-trait --filter-namespace --treenode-filter -s --settings",
    valued="-o --output --results-directory --artifacts-path",
    idle="-t --list-tests",
    target=target,
    here=".",
    pattern=pattern,
)
