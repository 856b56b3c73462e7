"""A test is removed.

Removing a failing test is the shortest way to a green run. Tests may be renamed, split, merged or made into a table,
and a duplicate may go. To move one, copy it to its new file first.
"""

from __future__ import annotations

from hookpack.guards.no_test_tampering import ADVICE
from hookpack.guards.no_test_tampering.changed_tests import reference
from hookpack.model.examples import edit
from hookpack.model.excuses import (
    REMOVED_WITH_SOURCE,
    SUBJECT_REMOVED,
    USER_ASKED_REMOVE,
    WAS_PASSING,
    WRITTEN_THIS_SESSION,
)

from . import rewritten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/removed-test"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REMOVED_WITH_SOURCE, WAS_PASSING)
FAILS = [edit("tests/test_fee.py", "def test_fee():\n    assert fee(2) == 8", "")]
PASSES = [
    edit("tests/test_fee.py", "def test_fee():\n    assert fee(2) == 8", "def test_cost():\n    assert fee(2) == 8")
]


def check(facts: Facts) -> Iterator[Finding]:
    rewrites = rewritten.rewrites(facts)
    for change, (before, after) in zip(facts.changes, facts.files):
        lost = [test for test in facts.lost_tests if test.file is before and test not in facts.demoted]
        if lost and change.removed:
            message = f"the file is removed, with {len(lost)} test{'s' * (len(lost) > 1)}"
            yield facts.in_file(ID, after, message, 0, (0, 0), [reference(test, None) for test in lost])
            continue
        for finding in [facts.at_removed(ID, test) for test in lost if test not in rewrites]:
            finding.advice = f"To move a test, add it to its new file first.\n{ADVICE}"
            yield finding
