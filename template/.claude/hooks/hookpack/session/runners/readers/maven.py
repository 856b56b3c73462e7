"""Maven's Surefire and Failsafe."""

from __future__ import annotations

from hookpack.session.runners import JVM

from . import Reader, Reading, labelled, last_names


def _classes(dotted: str) -> list[str]:
    return dotted.rpartition(".")[2].split("$")


def _names(title: str) -> list[str]:
    """`package.Class.test(int)[1]` since Surefire 3, and `test(package.Class)` before."""
    name, _, inner = title.partition("(")
    if "." not in name:
        return [*_classes(inner.partition(")")[0]), name.partition("[")[0]]
    suite, _, test = name.partition("[")[0].rpartition(".")
    return [*_classes(suite), test] if test[:1].islower() else test.split("$")


def read(lines: list[str], reading: Reading) -> None:
    suspects: list[list[str]] = []  # a later try may pass, and only the summary tells
    for line in lines:
        text = line.partition("] ")[2] if line.startswith("[") else line
        if text.startswith("Tests run: ") and "Time elapsed" not in text:
            reading.tally(labelled(text))
        elif text.endswith(("<<< FAILURE!", "<<< ERROR!")):
            suspects.append(_names(text.partition(" ")[0]))
        elif text.partition(":[")[0].endswith(JVM) and line.startswith("[ERROR] "):
            reading.note(False, text.partition(":[")[0])
    if reading.red or not reading.summed:
        reading.failed += [("", tuple(filter(None, names))) for names in suspects]


READER = Reader(
    read,
    signs={"*There are test failures": "alarmed"},
    naming="-Dtest -Dit.test",
    narrowing="-pl --projects -Dgroups -DexcludedGroups -rf -f",
    idle="-DskipTests -Dmaven.test.skip",
    alarm="BUILD",
    pattern=last_names,
)
