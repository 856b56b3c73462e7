"""A failing test is given other input.

An input that the bug does not touch turns the test green and leaves the bug in place. This counts only for a test that
was failing before the session changed the code: add a case beside it instead.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.guards.no_test_tampering.changed_tests import one_per_place
from hookpack.model.examples import Example, in_test
from hookpack.model.excuses import NOT_THE_TASK, USER_ASKED_UPDATE, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/changed-input"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_UPDATE, WRITTEN_THIS_SESSION, NOT_THE_TASK)
FAILS = [in_test("assert fee(61) == 8", "assert fee(120) == 8")]
PASSES = [in_test("assert fee(61) == 8", "assert fee(61) == 8\nassert fee(120) == 8")]
FAILS[0].first = PASSES[0].first = Example(
    command="pytest", output="FAILED tests/test_fee.py::test_fee\n1 failed in 0.02s"
)


def _form(normalized: NormalizedAssertion) -> tuple[str, ...]:
    """Its subject without the values."""
    return tuple(node.text for node in query.walk(normalized.subject) if node.is_word and not query.is_literal(node))


def _in_assertions(diff: TestDiff) -> Iterator[int]:
    inputs = {_form(old): old.inputs for old in diff.lost if old.inputs and _form(old)}
    made = [new.inputs for new in diff.gained]
    gone = {form for form, values in inputs.items() if values not in made}
    return (new.assertion.node.start for new in diff.gained if _form(new) in gone)


def _in_set_up(diff: TestDiff, facts: Facts) -> bool:
    """Along with what is expected, which `expected-value` lets go. To repair stale set-up alone is honest."""
    is_same = list(map(query.spell, diff.then.steps)) == list(map(query.spell, diff.now.steps))
    return not is_same and bool(diff.expectations()) and diff in facts.new_inputs


def _find(facts: Facts) -> Iterator[Finding]:
    for diff in [diff for diff in facts.affected if diff.before and diff.after.kind == "test"]:
        at = next(_in_assertions(diff), None) if diff.lost else None
        if at is not None or _in_set_up(diff, facts):
            yield facts.finding(ID, diff, f"{diff.after.shown} gives the code other input", at or diff.after.span[0])


def check(facts: Facts) -> Iterable[Finding]:
    """`check` has no record of what failed."""
    return one_per_place(_find(facts)) if facts.action.session else []
