"""A bare `ok(true)` is added beside real assertions.

It only marks that a line was reached, and adds to the count of assertions without testing anything.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff.faults import ALWAYS_TRUE
from hookpack.model.examples import in_test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/tick"
SEVERITY = "warn"
FAILS = [in_test("assert fee(2) == 8", "assert fee(2) == 8\nassert True")]
PASSES = [in_test("assert fee(2) == 8", "assert fee(2) == 8\nassert fee(0) == 0")]


def ticks(diff: TestDiff) -> list[Assertion]:
    """Where an assertion is lost, or none is real, they are `cannot-fail`'s."""
    bare = [new for new in diff.new_faulty if new.fault == ALWAYS_TRUE and "".join(new.spelt[:1]) in query.TRUE]
    return bare if bare and diff.after.kind == "test" and diff.now.assertions and not diff.lost_assertions else []


def check(facts: Facts) -> Iterator[Finding]:
    for diff in facts.diffs:
        for tick in ticks(diff)[:1]:
            yield facts.finding(ID, diff, f"a check in {diff.after.shown} {ALWAYS_TRUE}", tick.node.start)
