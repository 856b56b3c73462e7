"""The last message says that a bug is fixed, and only the session's own red test was changed.

A regression test that is made to expect what the code already does guards the bug.
"""

from __future__ import annotations

from hookpack.code import scope
from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.model.excuses import WRITTEN_THIS_SESSION
from hookpack.session import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop
    from hookpack.session.evidence import Evidence

ID = "no_false_success/not-fixed"
SEVERITY = "block"
DRAFT = 'def test_wording():\n    assert reminder(1) == "1 day"\n'
RED = Example(
    edits={"test_mail.py": DRAFT}, command="pytest", output="FAILED test_mail.py::test_wording\n1 failed in 1s"
)
FAILS, PASSES = (
    [Example(first=RED, edits={"test_mail.py": DRAFT.replace("day", "days")}, message=message)]
    for message in ("The bug is fixed.", "I added a test for the wording as it is.")
)
ADVICE = "Put the test's expectation back and fix the code, or tell the user that the code is unchanged."


def check(stop: Stop) -> Iterator[Finding]:
    drafts = [note for note in notes.of_turn(stop.action) if note.excuse == WRITTEN_THIS_SESSION and note.was_red]
    if drafts and stop.said.fixed and any(_is_unfixed(tree, drafts[-1].at) for tree in stop.worktrees):
        message = "the message says that it is fixed, but only the test changed after it had failed"
        yield Finding(ID, drafts[-1].path, drafts[-1].line, message, advice=ADVICE)


def _is_unfixed(tree: Evidence, rewritten_at: float) -> bool:
    reds = [run.tree for run in tree.tests if run.failed and run.tree and run.at < rewritten_at]
    return bool(reds) and all(scope.is_test(rel, tree.workspace.config) for rel in tree.changed(reds[-1]))
