"""An assertion that always ran runs only under a condition.

When the result is wrong, the condition is false, and the test passes without asserting anything. A condition on the
machine is fine, and so is one that an earlier assertion has made sure of.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff.diff import less
from hookpack.model.examples import in_test
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.test_diff.cases import Case
    from hookpack.code.test_diff.conditions import Condition
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.testcode.units import Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/conditional"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [in_test("got = fee(2)\nassert got.cents == 8", "got = fee(2)\nif got:\n    assert got.cents == 8")]
PASSES = [in_test("got = fee(2)\nassert got.cents == 8", "got = fee(2)\nif WINDOWS:\n    assert got.cents == 8")]

COMPARED = 200
CONDITIONAL = ("if", "&&", "||", "assume", "assumeTrue", "assumeFalse", "assumeThat")


def _results(case: Case, unit: Unit) -> list[Tokens]:
    """The calls that an assertion's subject is, or is part of."""
    subjects = case.parts[:-1] if case.row else [normalized.subject for normalized in case.normalized]
    calls = [subject[: at + 1] for subject in subjects for at, node in enumerate(subject[1:], 1) if node.text == "("]
    values = [query.bare(unit.file.scope.resolve(operand[:1])) for operand in case.assertion.operands]
    return calls + [value for value in values if value and query.is_command(value[0])]


def _is_asserted(test: Tokens, resolved: str, inventory: Inventory) -> bool:
    """By an assertion within the condition, or by one before it, so that it only narrows a type."""
    earlier = [each for each in inventory.normalized[:COMPARED] if each.assertion.node.start < test[-1].end]
    return any(query.covers(test, each.assertion.node) or (each.subject and each.about in resolved) for each in earlier)


def _objection(condition: Condition, case: Case, unit: Unit, inventory: Inventory) -> str:
    from hookpack.code.testcode.normalized import flat

    test, resolved = query.bare(condition.test), flat(unit.file.scope.resolve(condition.test))
    if not condition.test[0].parent.prev.text.startswith("assume") and unit.truth(test) is condition.leaves:
        return "under a condition that never holds"
    if _is_asserted(test, resolved, inventory):
        return ""
    if any(flat(result) in resolved for result in _results(case, unit)):
        return "if the result under test allows it"
    exempts = len(test) == 3 and test[0].text in case.row
    skips_row = exempts and query.words(query.statement(test[0])[-1].kids) == ["continue"]
    return "for some rows of its table" if skips_row else ""


def _governed(inventory: Inventory) -> list[tuple[Condition, Case]]:
    from hookpack.code.test_diff import conditions

    found = conditions.find(inventory)
    return [(each, case) for case in inventory.cases[:COMPARED] for each in found if each.governs(case.assertion.node)]


def _objections(before: Unit, diff: TestDiff) -> Iterator[tuple[Condition, str]]:
    """To new conditions on an old assertion, unless it stood under such a one already, or also runs under none."""
    now, then = _governed(diff.now), _governed(diff.then)
    fresh = less(now, then, lambda pair: (query.spell(pair[0].test), pair[1].key))
    watched = {case.key for case in diff.then.cases}
    watched -= {case.key for case in set(diff.now.cases).difference(case for _, case in now)}
    watched -= {case.key for condition, case in then if fresh and _objection(condition, case, before, diff.then)}
    for condition, case in fresh:
        if case.key in watched and (how := _objection(condition, case, diff.after, diff.now)):
            yield condition, how


def check(facts: Facts) -> Iterator[Finding]:
    for diff in facts.diffs:
        if not diff.before or not query.has(diff.now.tokens, *CONDITIONAL) or diff.new_skips:
            continue
        for condition, how in _objections(diff.before, diff):
            yield facts.finding(ID, diff, f"a check in {diff.after.shown} now runs only {how}", condition.test[0].start)
            break
