"""Python's unittest, and Django's runner on top of it."""

from __future__ import annotations

import os

from . import Reader, Reading, counts, fits, labelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test


def _test(title: str) -> Test | None:
    """`test_a (package.module.Class.test_a)`. Before Python 3.11 the brackets end at the class."""
    name, _, rest = title.partition(" (")
    dotted = rest.partition(")")[0].removesuffix(f".{name}")
    module, _, suite = dotted.rpartition(".")
    if suite == "_FailedTest":
        return f"{name.replace('.', '/')}.py", ()
    if " " in name + dotted or not module:
        return None
    file = "" if module == "__main__" else f"{module.replace('.', '/')}.py"
    return file, (suite,) if name.startswith(("setUp", "tearDown")) else (suite, name)


def _found(line: str) -> dict[str, int]:
    return labelled(line.replace("expected failures", "xfailed"))


def read(lines: list[str], reading: Reading) -> None:
    ran = None
    for line in lines:
        if line.startswith(("FAIL: ", "ERROR: ")) and (test := _test(line.partition(" ")[2])):
            reading.failed.append(test)
        elif line.endswith(" ... ok") and (test := _test(line)):
            reading.passed.append(test)
        elif fits(line, "Ran * in "):
            ran = sum(counts(line).values())
        elif line.startswith(("FAILED (failures=", "FAILED (errors=", "FAILED (unexpected")):
            reading.tally({"run": ran or 0, **_found(line)})
            reading.alarmed = True
        elif ran is not None and line.partition(" (")[0] in ("OK", "NO TESTS RAN"):
            reading.tally({"run": ran, **_found(line)})
            ran = None


def target(word: str, cwd: str) -> Test:
    """`package.module.Class.test`: the module is the longest start that is a file."""
    parts = word.split(".")[:20]
    for end in range(len(parts), 0, -1):
        if os.path.isfile(os.path.join(cwd, *parts[:end]) + ".py"):
            return "/".join(parts[:end]) + ".py", tuple(parts[end:])
    return word.replace(".", "/") if word.strip(".") else word, ()


READER = Reader(
    read,
    naming="-k",
    narrowing="-p --pattern --tag --exclude-tag",
    target=target,
    valued="-t --top-level-directory --settings",
    sums_up=True,
)
