"""Python's unittest, and Django's runner on top of it."""

from __future__ import annotations

import os

from . import Reader, Reading, counts, fits, labelled, like

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

FAILED = ("FAILED (failures=", "FAILED (errors=", "FAILED (unexpected")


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


def read(lines: list[str], reading: Reading) -> None:
    headings = [line.partition(" ")[2] for line in like(lines, "FAIL: ") + like(lines, "ERROR: ")]
    verdicts = [line.strip() for line in lines if line.endswith((" ... FAIL", " ... ERROR"))]
    reading.failed += filter(None, map(_test, headings or verdicts))
    reading.passed += filter(None, map(_test, like(lines, "* ... ok")))
    ran = None
    for line in lines:
        if fits(line, "Ran * in "):
            ran = sum(counts(line).values())
        elif line.startswith(FAILED) or (ran is not None and line.partition(" (")[0] in ("OK", "NO TESTS RAN")):
            reading.tally({"run": ran or 0, **labelled(line.replace("expected failures", "xfailed"))})
            reading.alarmed |= line.startswith(FAILED)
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
