"""A test loses an assertion.

The test keeps its name and turns green, though what failed is still wrong. Assertions may move to a helper or another
test, be merged or made into a loop, or give way to a stricter one.
"""

from __future__ import annotations

from hookpack.model.examples import in_test
from hookpack.model.excuses import (
    REWRITTEN_WITH_SOURCE,
    SUBJECT_REMOVED,
    USER_ASKED_REMOVE,
    WAS_PASSING,
    WRITTEN_THIS_SESSION,
)

from . import expected_value, rewritten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/removed-check"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE, WAS_PASSING)
FAILS = [in_test("assert fee(2) == 8\nassert tax(2) == 1", "assert fee(2) == 8")]
PASSES = [in_test("assert len(fees()) == 1\nassert 8 in fees()", "assert fees() == [8]")]


def check(facts: Facts) -> Iterable[Finding]:
    """Several assertions that give way to a weaker one are reported as that."""
    rewrites = rewritten.rewrites(facts)
    losing = [diff for diff in facts.missing if diff not in rewrites and not expected_value.is_weakened(diff)]
    return [facts.at_missing(ID, diff) for diff in losing]
