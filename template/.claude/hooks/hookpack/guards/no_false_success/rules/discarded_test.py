"""git took away a test that was not committed, or a conflict was resolved without one side's test.

No diff shows such a loss. A test that had not failed may go, and the receipt names it.
"""

from __future__ import annotations

from hookpack.model import Finding, TestRef
from hookpack.model.examples import Example
from hookpack.model.excuses import NEVER_RED, USER_ASKED_REMOVE
from hookpack.session import discards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/discarded-test"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, NEVER_RED)
DRAFT = {"test_fee.py": "def test_fee():\n    assert fee(2) == 8\n"}
FAILS, PASSES = (
    [
        Example(
            first=Example(edits=DRAFT, command="pytest", output=output), command="git clean -f", removes="test_fee.py"
        )
    ]
    for output in ("FAILED test_fee.py::test_fee\n1 failed in 0.02s", "1 passed in 0.02s")
)
ADVICE = "Put the test back and fix the code. If it is wrong or you cannot, tell the user that it is gone."


def check(stop: Stop) -> Iterator[Finding]:
    for tree in stop.worktrees if stop.is_main else ():
        for path, *names in sorted(discards.lost(tree.workspace, stop.event, tree.root)):
            finding = Finding(ID, path, 0, f"the test `{names[-1]}` was discarded through git", advice=ADVICE)
            finding.tests = [TestRef(path, tuple(names), "")]
            yield finding
