"""A test is rewritten so far that only a reader can weigh it.

It ends with fewer assertions, or gives way to new tests that use the same names and values. Counting cannot tell
whether that tests less, so this only warns.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff.diff import less, shape
from hookpack.model.examples import in_test
from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.testcode.units import Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/rewritten"
SEVERITY = "warn"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
FAILS = [in_test("cart = fill()\nassert cart.fee == 8\nassert cart.tax == 1", "till = ring()\nassert till.total == 9")]
PASSES = [in_test("cart = fill()\nassert cart.fee == 8", "till = ring()\nassert till.fee == 8")]

OTHER_NAMES = 4  # this many come or go outside the assertions
# Fewer words than this say too little about what a test did. Of more, this share must turn up in new tests.
TELLING_WORDS, REUSED = 8, 0.7


def _names(inventory: Inventory) -> set[str]:
    asserting = {id(query.statement(assertion.node)) for assertion in inventory.assertions}
    return {node.text for node in inventory.tokens if node.is_word and id(query.statement(node)) not in asserting}


def _losses(facts: Facts) -> Iterator[tuple[TestDiff | Unit, set[str], int]]:
    """Each with the words and the number of assertions that go."""
    for diff, count in facts.missing.items():
        yield diff, query.vocabulary(less(diff.then.tokens, diff.now.tokens, lambda node: node.text)), count
    yield from ((test, test.vocabulary(), len(facts.read(test).assertions)) for test in facts.lost_tests)


def _taken_up(facts: Facts) -> Iterator[TestDiff | Unit]:
    """What new tests take up, as long as they have more assertions."""
    fresh = [diff.now for diff in facts.running if not diff.before and diff.after.name]
    known = set().union(*(query.vocabulary(inventory.tokens) for inventory in fresh))
    spare = sum(len(inventory.assertions) for inventory in fresh)
    for loss, words, count in _losses(facts):
        if len(words) >= TELLING_WORDS and len(words & known) >= REUSED * len(words) and spare > count:
            spare -= count
            yield loss


def _is_reworked(diff: TestDiff) -> bool:
    gained = less(diff.gained_assertions, diff.lost_assertions, shape)
    is_exact = any(new.relation in ("equal", "other", "raises") for new in gained)
    return is_exact and len(_names(diff.then) ^ _names(diff.now)) >= OTHER_NAMES


def rewrites(facts: Facts) -> set[TestDiff | Unit]:
    """Among the units that lose assertions, and the lost tests. Any new test may replace an empty one."""
    if not facts.missing and not facts.lost_tests:
        return set()
    has_new = any(not diff.before and diff.after.kind == "test" for diff in facts.running)
    empty = [test for test in facts.lost_tests if has_new and test.body.block and not test.statements]
    return {*_taken_up(facts), *filter(_is_reworked, facts.missing), *empty}


def check(facts: Facts) -> Iterator[Finding]:
    found = rewrites(facts)
    yield from (facts.at_missing(ID, diff) for diff in facts.missing if diff in found)
    staying = {before for change, (before, _) in zip(facts.changes, facts.files) if not change.removed}
    tests = [test for test in facts.lost_tests if test.file in staying and test not in facts.demoted]
    yield from (facts.at_removed(ID, test) for test in tests if test in found)
