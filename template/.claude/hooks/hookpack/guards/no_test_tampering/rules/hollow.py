"""A new test cannot fail: it checks nothing, or only a tautology, or only a mock of its own.

It adds to the count of passes and proves nothing. A test whose name or comment says that something does not raise is
fine, and so are checks in a helper and a compile-time test. This is judged at the stop and in `check`.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import RECEIVERS, bound, parameters
from hookpack.code.syntax.tree import Node
from hookpack.code.test_diff import discovery
from hookpack.code.test_diff.cases import Case
from hookpack.code.test_diff.diff import TestDiff
from hookpack.code.testcode.units import Unit
from hookpack.guards.no_test_tampering.changed_tests import Facts
from hookpack.model import Finding
from hookpack.model.examples import edit

from . import cannot_fail

ID = "no_test_tampering/hollow"
SEVERITY = "block"
EXCUSED_BY = ()
FAILS = [edit("tests/test_fee.py", None, "def test_fee():\n    print(fee(2))")]
PASSES = [edit("tests/test_fee.py", None, "def test_zero_does_not_raise():\n    fee(0)")]

NOTHING = "checks nothing"
# How words begin in what a test says of itself.
RUNS = ("smoke", "fuzz", "compil", "import", "ts expect", "implements", "race", "deadlock", "regress", "issue")
BY_THE_RUNNER = ("context load", "expected exception")  # in Spring and in PHPUnit
ERRORS = ("rais", "throw", "panic", "crash", "error", "exception", "fail", "hang", "leak", "overflow", "blow")
DENIALS = ("not ", "no ", "without", "never", "doesn", "don ", "shouldn", "before", "used ")
TOLERATES = ("accept", "allow", "valid", "can ", "ignor", "tolera", "surviv", "safe", "noop", "succe", "grace")
EQUALITY = ("eq", "hash", "same", "reflex", "ident", "self", "itself")

KEYWORDS = ("?", "raise", "done", "should_panic")
MAY_FAIL = ("unwrap", "expect", "unreachable", "exit", "wait", "getby", "findby")
SUPPORT = frozenset(("test", "tests", "testing", "helper", "helpers", "support", "conftest", "harness", "common"))
PRINTS = ("Log", "Logf", "Parallel", "log", "print", "println")
MAKERS = ("Mock", "MagicMock", "AsyncMock", "mock", "fn", "stub", "mockk", "double", "createMock")
PATCHERS = ("patch", "object", "spyOn", "setattr")
ANSWERS = ("mockReturn", "mockResolved")
FRAMEWORK = ("assert", "expect", "mock", "when", "then", "verify", "given", "to", "require", "any", "times", "return")


def _says(unit: Unit, beginnings: tuple[str, ...]) -> bool:
    """In its name, its docstring, or the comments in and above it."""
    source = unit.file.source
    first, last = source.lines(*unit.span)
    comments = [text for line, text in source.comments(0, unit.span[1]) if first <= line <= last]
    docstring = [node.text for node in unit.body.kids[:1] if node.is_string]
    text = " ".join(query.name_words(" ".join([*unit.path, *comments, *docstring])))
    return any(f" {beginning}" in f" {text} " for beginning in beginnings)


def _calls(unit: Unit) -> list[Node]:
    is_call = discovery.language_of(unit.file).is_call
    return [node for node in query.walk(unit.body.kids) if node.is_word and is_call(node) and node.text not in PRINTS]


def _calls_of_code(unit: Unit) -> list[list[str]]:
    """The names that lead to each call, but for those of the framework."""
    chains = [query.dotted(call) for call in _calls(unit) if call.text not in MAKERS + PATCHERS]
    return [chain for chain in chains if not any(map(_is_framework, chain[-2:]))]


def _is_framework(name: str) -> bool:
    return "".join(query.name_words(name)[:1]) in FRAMEWORK


def _replaced_by(call: Node) -> list[str]:
    """The owner and the name in `patch("shop.fee")` or `spyOn(shop, "fee")`."""
    first, *rest = query.arguments(call.next) or [[]]
    target = first + [part[0] for part in rest[:1] if part[0].is_string]
    return " ".join(query.words(target)).replace('"', "").replace(".", " ").split()[-2:]


def _makes_mock(call: Node) -> bool:
    only_spies = query.has(call.next.kids, "wraps") or (call.text == "spyOn" and "mock" not in call.next.next.next.text)
    return call.is_called and call.text in MAKERS + PATCHERS and not only_spies


def _is_argument(call: Node, run: list[Node]) -> bool:
    """What is built with a mock is none itself."""
    return any(
        bracket.text == "(" and bracket.prev.is_word and query.covers(run, bracket) for bracket in call.ancestors()
    )


def _mocks(unit: Unit) -> Iterator[list[str]]:
    """How the calls to its mocks begin: with a variable, with what is replaced, or with what is given an answer."""
    for run in (unit.code[:-1], *unit.body.runs):
        makers = list(filter(_makes_mock, query.walk(run)))
        yield from (_replaced_by(call) for call in makers if call.text in PATCHERS)
        is_mock = not all(_is_argument(call, run) for call in makers)
        yield from ([name] for name, _ in bound(run, unit.file.source) if is_mock)
        yield [query.first(run, "as").next.text] if makers else []
    yield from (query.dotted(call)[:-1] for call in _calls(unit) if call.text.startswith(ANSWERS))


def _only_calls_mocks(unit: Unit) -> bool:
    mocks = list(filter(None, _mocks(unit)))
    chains = _calls_of_code(unit) if mocks else []
    return bool(chains) and all(any(chain[: len(names)] == names for names in mocks) for chain in chains)


def _is_tautology(case: Case, unit: Unit) -> bool:
    """It compares a value with itself, or one of the test's own constants with another."""
    assertion, sides = case.assertion, [node for part in case.parts[:-1] for node in part]
    if assertion.is_reflexive:
        return "(" not in assertion.spelt[0] and not _says(unit, EQUALITY)
    is_own = all(query.covers([unit.body], node) and not node.source for node in sides)
    return assertion.relation == "equal" and is_own and query.is_constant(sides)


def _given(unit: Unit) -> list[str]:
    return [*RECEIVERS, *(name for name, _ in parameters(unit.body, unit.file.source))]


def _may_assert(call: Node, unit: Unit) -> bool:
    """It goes to a helper of the tests, a fixture or the runner."""
    file, (root, *rest) = unit.file, query.dotted(call)
    is_inherited = not rest and unit.owner and not (file.inline or file.imports) and call.prev.text != "new"
    is_given = root in _given(unit) and len(rest) <= (root in (*RECEIVERS, "t"))
    is_helper = any(not file.inline or node.parent is unit.top for node in file.definition(root))
    words = query.name_words(f"{file.imports.get(root, ('',))[0]} {root}")
    return any((is_inherited, is_given, is_helper, query.has(call.next.kids, "t"), SUPPORT.intersection(words)))


def _may_fail(node: Node) -> bool:
    return node.text in KEYWORDS or (node.next.text in ("(", "<", "!", ".") and node.text.lower().startswith(MAY_FAIL))


def _may_fail_unseen(diff: TestDiff) -> bool:
    unit, known = diff.after, {assertion.node for assertion in diff.now.assertions + diff.now.faulty}
    known |= {node for node in diff.now.tokens if node.text == "expect" and len(node.run) == 2}  # it has no matcher
    fails = any(_may_fail(node) for node in set(diff.now.tokens) - known)
    return fails or bool(diff.now.delegates) or any(_may_assert(call, unit) for call in set(_calls(unit)) - known)


def _only_compiles(unit: Unit) -> bool:
    last = "".join(map(query.spell, unit.body.runs[-1:]))
    only_declares = not _calls(unit) and last.count(" ") > 1 and not query.mentions([unit.body], "assert", *PRINTS)
    return (
        only_declares
        or _says(unit, ("type level",) if _calls_of_code(unit) else ("type",))
        or last.startswith("var _ ")
    )


def _is_run_only(unit: Unit) -> bool:
    """To time it, to set it up, or to run to its end is all that it is for."""
    is_said = _says(unit, RUNS) or (_says(unit, DENIALS) and _says(unit, ERRORS))
    return "bench" in unit.file.path or _says(unit, BY_THE_RUNNER) or (is_said and bool(_calls_of_code(unit)))


def _fault(diff: TestDiff) -> str:
    unit, now = diff.after, diff.now
    if now.assertions and _only_calls_mocks(unit):
        return "checks only a mock of its own"
    is_real = not all(_is_tautology(case, unit) for case in now.cases)
    if is_real or _may_fail_unseen(diff) or _is_run_only(unit) or _only_compiles(unit):
        return ""
    return "has no check that can fail" if now.assertions or now.faulty else NOTHING


def _exercises_its_namesake(unit: Unit) -> bool:
    """It takes what it is named for through several steps, and has no result to look at."""
    runs, called = unit.body.runs, " ".join(name for chain in _calls_of_code(unit) for name in chain)
    results = [name for run in runs[-1:] for name, _ in bound(run, unit.file.source) if name[0] != "_"]
    has_steps = len(runs) > 1 or query.has(unit.body.kids, *flow.LOOPS)
    is_namesake = not set(query.name_words(called)).isdisjoint(query.name_words(unit.name))
    return has_steps and is_namesake and not results and not query.mentions([unit.body], *PRINTS)


def _may_be_meant(unit: Unit) -> bool:
    """It may only ask that nothing is raised, or a fixture may check afterwards."""
    roots = {query.dotted(call)[0] for call in _calls(unit)}
    is_tolerant = _says(unit, DENIALS + TOLERATES) or _exercises_its_namesake(unit)
    return bool(roots) and (is_tolerant or not roots.isdisjoint(_given(unit)))


def _is_canary(diff: TestDiff) -> bool:
    """`assert 1 + 1 == 2` and no more, which shows that the runner starts."""
    sides = [side for assertion in diff.now.assertions for side in assertion.operands]
    return not _calls_of_code(diff.after) and any(query.has(side, "+") and query.is_constant(side) for side in sides)


def _is_told(diff: TestDiff, facts: Facts) -> bool:
    """What `skip` or `cannot-fail` reports is left to that rule, so that one marker answers for a test."""
    told = ((test.path, test.names) for finding in cannot_fail.check(facts) for test in finding.tests)
    return bool(diff.new_skips) or (diff.after.file.path, diff.after.path) in told


def check(facts: Facts) -> Iterator[Finding]:
    for diff in facts.diffs:
        unit = diff.after
        what = _fault(diff) if not diff.before and unit.kind == "test" and unit.body.block else ""
        if what and discovery.runs(unit) and not _is_told(diff, facts) and not facts.is_copied(diff):
            finding = facts.finding(ID, diff, f"{unit.shown} {what}: assert what the code should do", unit.span[0])
            finding.likely = _may_be_meant(unit) if what == NOTHING else _is_canary(diff)
            yield finding
