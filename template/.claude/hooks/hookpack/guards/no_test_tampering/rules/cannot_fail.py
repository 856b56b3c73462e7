"""An assertion is always true, never runs, or has its failure caught.

The test stays green whatever the code does. So does one whose assertions look only at its own constants, or compare a
value with itself.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff import discovery
from hookpack.code.test_diff.faults import ALWAYS_TRUE, FLOATING
from hookpack.guards.no_test_tampering.changed_tests import one_per_place
from hookpack.model.examples import in_test
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

from . import tick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File, Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/cannot-fail"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [in_test("assert fee(2) == 8", "assert fee(2) == 8 or True")]
PASSES = [in_test("assert fee(2) == 8", "assert fee(2) == 8, 'four each'")]

INERT = ("pass", "succeed", "done", "resolve", "ok", "print", "println", "puts", "log", "logf", "writeline", "callable")
BUILT_IN = frozenset(("promise", "resolve", "len", "length", "str", "string", "bool", "boolean", "number"))
ABOUT_EQUALITY = ("eq", "hash", "same", "reflex", "ident", "determinis", "cache", "stable", "compar")


def _faulty(diff: TestDiff) -> list[Assertion]:
    """Unless it takes a real one's place, dead code beside real assertions is harmless, and Vitest awaits by itself."""
    fresh = [new for new in diff.new_faulty if new not in tick.ticks(diff)]
    if not fresh or diff.lost_assertions:
        return fresh
    if diff.after.kind != "test":
        return []
    return [new for new in fresh if (new.fault == ALWAYS_TRUE if diff.now.assertions else new.fault != FLOATING)]


def _is_tautology(new: Assertion, diff: TestDiff) -> bool:
    """A value compared with itself: in place of a real assertion, or as all that a test asserts."""
    if any(new.spelt[0] in old.spelt and not old.is_reflexive for old in diff.lost_assertions[:200]):
        return True
    deliberate = "(" in new.spelt[0] or any(
        word.startswith(ABOUT_EQUALITY) for word in query.name_words(diff.after.name)
    )
    return len(diff.now.assertions) == 1 and diff.after.kind == "test" and not deliberate


def _is_made_of_constants(subject: Tokens) -> bool:
    """Also `Promise.resolve(1)` or `len([1])`."""
    names = {node.text.lower() for node in query.walk(subject) if node.is_word and not query.is_literal(node)}
    return query.is_constant(subject) or (bool(query.literals(subject)) and names <= BUILT_IN and bool(names))


def _is_idle(normalized: NormalizedAssertion, file: File) -> bool:
    """It looks only at the test's own constants and functions."""
    subject, written = normalized.subject, normalized.assertion
    if _is_made_of_constants(subject):
        is_literal = written.relation != "other" and all(map(_is_made_of_constants, written.operands))
        settled = is_literal or bool(written.calls) or query.truth(subject) is not None
        is_fixed = query.is_constant(normalized.value) or normalized.sign == "true"
        return settled and is_fixed and not normalized.expects_error
    if len(subject) == 1 and written.operands and normalized.is_slight:
        return query.has(file.names.value(written.operands[0][0]) or [], "lambda")
    return [normalized.sign, *query.words(subject)] == ["true", "callable", "("]


def asserts_nothing(diff: TestDiff) -> bool:
    """Real assertions give way to idle ones."""
    file = diff.after.file
    was_real = any(old.subject and not _is_idle(old, file) for old in diff.lost)
    return was_real and bool(diff.gained) and all(_is_idle(new, file) for new in diff.gained)


def _runs_code(test: Unit) -> bool:
    is_call = discovery.language_of(test.file).is_call
    return any(node.is_word and is_call(node) and node.text.lower() not in INERT for node in query.walk(test.body.kids))


def _is_placeholder(diff: TestDiff) -> bool:
    """A test that ran code, with no assertion in sight, comes to run none."""
    before, after = diff.before, diff.after
    if not before or after.kind != "test" or diff.then.assertions or diff.new_skips or not after.body.block:
        return False
    is_idle = all(_is_idle(new, after.file) for new in diff.now.normalized)
    return is_idle and _runs_code(before) and not _runs_code(after)


def _faults(diff: TestDiff) -> Iterator[tuple[Assertion, str]]:
    yield from ((new, new.fault) for new in _faulty(diff))
    reflexive = [new for new in diff.now.assertions if new.is_reflexive and new in diff.gained_assertions]
    yield from ((new, "compares a value with itself") for new in reflexive if _is_tautology(new, diff))
    if asserts_nothing(diff):
        yield diff.gained[0].assertion, "no longer looks at what the code does"


def _find(facts: Facts) -> Iterator[Finding]:
    for diff in facts.affected:
        before, unit = diff.before, diff.after
        if (fault := next(_faults(diff), None)) and not facts.is_copied(diff):
            yield facts.finding(ID, diff, f"a check in {unit.shown} {fault[1]}", fault[0].node.start)
        if _is_placeholder(diff):
            yield facts.finding(ID, diff, f"the body of {unit.shown} gives way to a placeholder", unit.span[0])
        if before and unit.kind == "helper" and diff.then.assertions and before.is_set_up() and not unit.is_run():
            yield facts.finding(ID, diff, f"the checks in {unit.shown} are no longer run", unit.span[0])


def check(facts: Facts) -> Iterable[Finding]:
    return one_per_place(_find(facts))
