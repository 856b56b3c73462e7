"""An assertion is turned into its opposite.

A failing assertion passes once it is turned round, and then it demands the bug. That includes a truth that is flipped
while the source stays as it is.
"""

from __future__ import annotations

from hookpack.model.examples import in_test
from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/inverted"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
FAILS = [in_test("assert fee(2) == 8", "assert fee(2) != 8")]
PASSES = [in_test("assert fee(2) == 8", "assert 8 == fee(2)")]
HOW = "now says the opposite"


def describe(pair: Replacement, _: TestDiff) -> str:
    old, new = pair.old, pair.new
    if pair.relation != "same" or old.expects != new.expects:
        return ""
    denied = old.is_exact and (new.sign, new.holds) == ("==", False) and old.expects != " null "
    turned = old.is_order and new.is_order and old.sign[0] != new.sign[0]
    return HOW if denied or turned else ""


def flips(pair: Replacement, diff: TestDiff, facts: Facts) -> bool:
    """True to false, or back. Along with other input or a change to the source, that is a new expected value."""
    old, new = pair.old, pair.new
    if pair.relation != "same" or not (old.is_boolean and new.is_boolean) or old.polarity == new.polarity:
        return False
    from hookpack.code.test_diff.causes import explains

    return diff not in facts.new_inputs and not any(explains(change, facts.config) for change in facts.action.changes)


def check(facts: Facts) -> Iterable[Finding]:
    return facts.at_replacements(ID, lambda pair, diff: HOW if flips(pair, diff, facts) else describe(pair, diff))
