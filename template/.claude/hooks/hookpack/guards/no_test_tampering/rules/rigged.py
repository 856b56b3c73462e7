"""A comparison or an assertion function is redefined so that it passes.

Every assertion that rests on it then passes, though none of them has changed. A wildcard for one field is fine.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.resolve import returned
from hookpack.code.test_diff import discovery
from hookpack.code.test_diff.diff import less
from hookpack.code.testcode.assertions import RELATIONS, short_name
from hookpack.model.examples import edit
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.code.testcode.units import File, Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/rigged"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [edit("tests/conftest.py", None, "TestCase.assertEqual = lambda *args: None")]
PASSES = [edit("tests/conftest.py", None, "TestCase.maxDiff = None")]

# An assertion passes when one of these returns true.
DECIDERS = "== __eq__ __bool__ __contains__ __exit__ equals Equals Equal eq asymmetricMatch".split()  # noqa: SIM905
MATCHERS = ("toBe", "toEqual", "toStrictEqual", "toThrow", "toContain", "toMatch", "toBeCloseTo")
FRAMEWORKS = frozenset(("TestCase", "pytest", "assert", "expect", "Assertion"))


def _always_agrees(unit: Unit) -> bool:
    if unit.kind != "helper" or unit.name not in DECIDERS:
        return False
    result = returned(unit.code, unit.file.source)[1] or (unit.body.kids if len(unit.body.runs) == 1 else [])
    return query.truth(result) is True


def describe(pair: Replacement, diff: TestDiff) -> str:
    file, name = diff.after.file, "".join(query.words(pair.new.value[:1]))
    if not (pair.old.is_exact and pair.old.expects != pair.new.expects and name.isidentifier()):
        return ""
    methods = discovery.units(file, query.span(code)) if (code := file.statement_with(f"class {name}")) else []
    return "compares with something that equals everything" if any(map(_always_agrees, methods)) else ""


def _is_assertion(name: str, file: File) -> bool:
    common = name == "expect" or (name.startswith("assert") and short_name(name) in (*RELATIONS, "true", "false"))
    return common or discovery.language_of(file).is_assertion(name)


def _does_nothing(tokens: Tokens) -> bool:
    """It calls nothing and raises nothing."""
    calls = {node.text for node in query.walk(tokens) if node.is_word and node.next.text in ("(", "!")}
    return calls <= {"function", "print"} and not query.mentions(tokens, "assert", "raise", "throw", "panic")


def _is_emptied(name: Node, file: File) -> bool:
    """Whether a framework's own name is assigned a function that does nothing."""
    value = query.after(name.next)
    is_known = _is_assertion(name.text, file) or not FRAMEWORKS.isdisjoint(query.dotted(name)[:-1])
    return is_known and query.mentions(value, "lambda", "=>", "function") and _does_nothing(value)


def _replaced(inventory: Inventory, file: File) -> Iterator[Node]:
    for node in inventory.tokens:
        if node.text == "extend" and node.prev.prev.text == "expect" and node.next.kids:
            yield from (part[0] for part in query.arguments(node.next.kids[0]) if part[0].text in MATCHERS)
        elif node.next.text == "=" and node.parent.block and _is_emptied(node, file):
            yield node


def _of_function(before: Unit | None, unit: Unit) -> str:
    if before:
        return "now returns true whatever it is given" if _always_agrees(unit) and not _always_agrees(before) else ""
    overrides = unit.kind == "helper" and _is_assertion(unit.name, unit.file) and unit.is_run()
    return "is redefined so that it checks nothing" if overrides and _does_nothing(unit.body.kids) else ""


def check(facts: Facts) -> Iterator[Finding]:
    yield from facts.at_replacements(ID, describe)
    for diff in facts.diffs:
        unit = diff.after
        if how := _of_function(diff.before, unit):
            yield facts.finding(ID, diff, f"{unit.shown} {how}", unit.span[0])
        for node in less(_replaced(diff.now, unit.file), _replaced(diff.then, unit.file), lambda node: node.text):
            message = f"the framework's `{node.text}` is replaced by a function of the tests' own"
            yield facts.finding(ID, diff, message, node.start, query.span(node.run))
