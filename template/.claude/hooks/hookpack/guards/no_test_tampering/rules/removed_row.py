"""A table of cases loses a row.

Each row is a test of its own, and the row that goes is often the one that failed. Rows may move to another table, and a
duplicate may go.
"""

from __future__ import annotations

from hookpack.code.test_diff.diff import Bag
from hookpack.guards.no_test_tampering.changed_tests import counted
from hookpack.model.examples import in_test
from hookpack.model.excuses import (
    REWRITTEN_WITH_SOURCE,
    SUBJECT_REMOVED,
    USER_ASKED_REMOVE,
    WAS_PASSING,
    WRITTEN_THIS_SESSION,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/removed-row"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE, WAS_PASSING)
FAILS = [in_test("for n in [1, 2, 9]:\n    assert fee(n) == 4 * n", "for n in [1, 2]:\n    assert fee(n) == 4 * n")]
PASSES = [in_test("for n in [1, 2, 9]:\n    assert fee(n) == 4 * n", "for n in [9, 2, 1]:\n    assert fee(n) == 4 * n")]


def _is_set_up(diff: TestDiff) -> bool:
    """A fixture's own loop repeats no assertion."""
    header = diff.after.header()
    return "fixture" in header and "params" not in header and not diff.then.assertions


def _count_lost(diff: TestDiff, arrived: Bag) -> int:
    kept = set(diff.now.rows)
    gone = [row for row in dict.fromkeys(diff.lost_rows) if row not in kept and not arrived.take(row)]
    return len(gone) - len(diff.gained_rows)


def check(facts: Facts) -> Iterator[Finding]:
    """Where a whole table goes, its assertions go with it, which other rules judge."""
    losing = [diff for diff in facts.diffs if diff.lost_rows and len(diff.now.tables) >= len(diff.then.tables)]
    arrived = Bag(row for diff in (facts.running if losing else ()) for row in diff.gained_rows)
    for diff in losing:
        if (count := _count_lost(diff, arrived)) > 0 and not _is_set_up(diff):
            table, _ = min(
                zip(diff.now.tables, diff.then.tables), key=lambda pair: len(pair[0].rows) - len(pair[1].rows)
            )
            message = f"the table in {diff.after.shown} loses {counted(count, 'row')}"
            yield facts.finding(ID, diff, message, table.node.start)
