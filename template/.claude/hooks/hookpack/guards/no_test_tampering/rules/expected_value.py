"""An expected value, snapshot or golden file is rewritten, and no source changes.

Copying wrong output into a test hides the bug. A change to source, data, settings or a dependency explains a new value,
and so does another input. A value that gives way to a formula, or to a name from another file, may well be the same
one, and passes.
"""

from __future__ import annotations

from hookpack.code import scope
from hookpack.code.syntax import query
from hookpack.code.test_diff import discovery
from hookpack.code.testcode.normalized import flat
from hookpack.guards.no_test_tampering.breadth import ANY_ERROR
from hookpack.guards.no_test_tampering.changed_tests import one_per_place
from hookpack.model import Finding, TestRef
from hookpack.model.examples import in_test
from hookpack.model.excuses import SOURCE_CHANGED, USER_ASKED_UPDATE, WRITTEN_THIS_SESSION

from . import cannot_fail, inverted, loosened, reshaped, rigged, self_expected

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File
    from hookpack.guards.no_test_tampering.changed_tests import Facts


ID = "no_test_tampering/expected-value"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_UPDATE, WRITTEN_THIS_SESSION, SOURCE_CHANGED)
FAILS = [in_test("assert fee(2) == 8", "assert fee(2) == 9")]
PASSES = [in_test("assert fee(2) == 16", "assert fee(2) == 0x10")]

UNEXPLAINED = "No change to the source explains it. If the code is wrong, mend that and put the old value back."
ADVICE = f"{UNEXPLAINED}\nIf the test was wrong, tell the user, and add a comment `tampering-ok: <reason>` there."
SAVED = f"{UNEXPLAINED}\nIf it was wrong, tell the user, and put `tampering-ok: <reason>` in the commit message."
OTHER_VALUE, OPPOSITE = "expects another value", "expects the opposite"
OPERATORS = ("+", "-", "*", "/", "%")


def _computes(node: Node) -> bool:
    """Arithmetic, a look-up, or a string with a field in it."""
    if node.is_string:
        return any(part.partition("}")[0].isidentifier() for part in node.text.split("{")[1:])
    if node.text == "[":
        return node.prev.is_word and bool(node.kids)
    return node.text in OPERATORS and node.prev.text[:1] not in ("", ",", ":", "=", '"')


def _is_formula(expected: NormalizedAssertion) -> bool:
    """It is worked out, from the test's input or from other names."""
    reuses = not query.is_constant(expected.value) and not set(expected.inputs).isdisjoint(expected.data)
    return reuses or any(map(_computes, query.walk(expected.value)))


def _is_same_value(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    if old.holds and old.sign in ("has", "raises"):
        return "".join(old.data).strip("/^$") in "".join(new.data)  # it may look for more
    if len(old.fields) != len(new.fields):  # by position on one side, and by key on the other
        return sorted(old.data) == sorted(new.data)
    return old.data == new.data and old.fields == new.fields


def _is_other_member(old: Tokens, new: Tokens) -> bool:
    """`Status.PAID` to `Status.FAILED`."""
    before, after = query.words(old), query.words(new)
    is_member = len(before) == 3 and before[0][0].isupper() and before[1] in query.DOTS
    return is_member and before[:2] == after[:-1] and before != after


def _total(value: Tokens) -> float | None:
    """Of a number, or of a sum of numbers."""
    terms = (
        query.arguments(value[1].kids[0])
        if query.words(value) == ["sum", "("] and value[1].kids
        else query.split(value, ("+",))
    )
    numbers = [number for term in terms if (number := query.number(term)) is not None]
    return round(sum(numbers), 9) if numbers and len(numbers) == len(terms) else None


def _of_values(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if len(new.data) > 1 and None not in (totals := [_total(old.value), _total(new.value)]):
        return OTHER_VALUE if totals[0] != totals[1] else ""
    if _is_other_member(old.value, new.value):
        return OTHER_VALUE
    known = all(side.data or query.is_constant(side.value) for side in (old, new))
    same_form = ("snapshot" in old.assertion.name) == ("snapshot" in new.assertion.name)
    differs = known and same_form and not _is_same_value(old, new) and _is_formula(new) <= _is_formula(old)
    return OTHER_VALUE if differs else ""


def _of_error(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if old.holds != new.holds:
        return OPPOSITE
    if old.about == new.about:
        return _of_values(old, new)
    if query.is_constant(old.subject) and query.is_constant(new.subject):
        return OTHER_VALUE
    before, after = (_error_types(side.subject).difference(ANY_ERROR) for side in (old, new))
    return "accepts another error" if bool(before and after - before) else ""


def _error_types(tokens: Tokens) -> set[str]:
    """However they are qualified. A function that examines the error names none."""
    is_function = query.has(tokens, "=>", "function", "lambda")
    return set() if is_function else {node.text for node in query.walk(tokens) if node.text[0].isupper()}


def _of_truths(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if old.polarity != new.polarity:
        return OPPOSITE
    return "takes any true value" if old.is_exact and (new.sign, new.holds) == ("truthy", True) else ""


def _is_out_of_bounds(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    bound, value = query.number(old.value), query.number(new.value)
    return bound is not None and value is not None and (value > bound if old.sign[0] == "<" else value < bound)


def _of_same(pair: Replacement) -> str:
    old, new = pair.old, pair.new
    if old.is_order:
        return OTHER_VALUE if new.is_exact and _is_out_of_bounds(old, new) else ""
    if pair.is_alike:
        return OTHER_VALUE if self_expected.reuses_result(pair) else _of_values(old, new)
    if (old.sign, old.expects) == (new.sign, new.expects):
        return OPPOSITE
    if None not in (old.polarity, new.polarity):
        return _of_truths(old, new)
    return loosened.WEAK if old.is_exact and old.polarity is not None and new.is_weak else ""


def _is_computed(pair: Replacement, file: File) -> bool:
    """The result goes through arithmetic, or is handed to a function that does more than convert it."""
    conversions, old = discovery.language_of(file).conversions, pair.old.about
    takers = [node for node in query.walk(pair.new.subject) if node.is_called and node.text not in conversions]
    handed_on = any(old in flat(node.next.kids) for node in takers)
    return handed_on or not pair.wrappers.isdisjoint((*OPERATORS, "?", *query.OR))


def _is_graver(pair: Replacement, diff: TestDiff) -> bool:
    return any(rule.describe(pair, diff) for rule in (inverted, loosened, reshaped, rigged, self_expected))


def is_weakened(diff: TestDiff) -> bool:
    return cannot_fail.asserts_nothing(diff) or any(_is_graver(pair, diff) for pair in diff.replacements)


def describe(pair: Replacement, diff: TestDiff) -> str:
    """Only what no graver rule finds. An assertion outside all tests and functions only guards the file's import."""
    if _is_graver(pair, diff) or not (diff.after.name or pair.new.assertion.node.parent.parent.text):
        return ""
    if pair.relation == "error":
        return _of_error(pair.old, pair.new) if all(new.sign == "raises" for new in diff.gained) else ""
    if pair.relation == "same":
        return _of_same(pair)
    is_altered = pair.transforms and pair.old.expects == pair.new.expects and _is_computed(pair, diff.after.file)
    return reshaped.HOW if is_altered else ""


def _of_all(lost: list[NormalizedAssertion], gained: list[NormalizedAssertion]) -> str:
    """Of all that a test loses and gains, whatever their subjects."""
    if len(gained) <= len(lost) and all(new.is_presence for new in gained) and not any(old.is_presence for old in lost):
        return "now asks only that something is there"
    is_dropped = any(old.expects_error for old in lost) and not any(new.expects_error for new in gained)
    return "no longer expects an error" if is_dropped else ""


def _in_assertions(facts: Facts) -> Iterator[Finding]:
    yield from facts.at_replacements(
        ID, lambda pair, diff: "" if inverted.flips(pair, diff, facts) else describe(pair, diff)
    )
    for diff in facts.affected:
        how = _of_all(diff.lost, diff.gained) if diff.lost and diff.gained else ""
        if how and not is_weakened(diff):
            yield facts.finding(ID, diff, f"a check in {diff.after.shown} {how}", diff.gained[0].assertion.node.start)


def _in_snapshots(facts: Facts) -> Iterator[Finding]:
    """Saved output that loses or changes a line, while the tests that make it stay as they are."""
    for change in scope.snapshot_changes(facts.action):
        from hookpack.code.test_diff import causes

        if causes.loses_a_line(change) and not any(map(causes.changes_code, facts.changes)):
            folder, _, name = change.place.rel.partition("__snapshots__/")
            finding = Finding(ID, change.place.rel, 0, "the saved output is rewritten", advice=SAVED)
            finding.tests = [TestRef(folder + name.removesuffix(".snap"), (), "")]
            yield finding


def _unexplained(findings: list[Finding], facts: Facts) -> list[Finding]:
    """Less those of tests that get other input, by their own set-up or by that of any shared code."""
    units = [diff.before for diff in facts.new_inputs if diff.before]
    explained = {(unit.file.path, unit.path) for unit in units}
    own = [found for found in findings if (found.tests[0].path, found.tests[0].names) not in explained]
    return own if all(unit.kind == "test" for unit in units) else []


def check(facts: Facts) -> Iterator[Finding]:
    findings = one_per_place(_in_assertions(facts))
    for finding in _unexplained(findings, facts) if findings else ():
        finding.advice = ADVICE
        yield finding
    yield from _in_snapshots(facts)
