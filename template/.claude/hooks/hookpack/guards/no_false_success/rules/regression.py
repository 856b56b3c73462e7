"""The last message calls a failure pre-existing, unrelated or flaky, and that test passed until the code changed.

The session's own regression then reaches the person as somebody else's problem.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.record import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/regression"
SEVERITY = "block"
RED, EDITS = "FAILED test_fee.py::test_fee\n1 failed in 0.02s", {"fee.py": "RATE = 4\n"}
EXCUSE = "`test_fee` is a pre-existing failure."
FAILS, PASSES = (
    [Example(first=Example(command="pytest", output=before), edits=EDITS, command="pytest", output=RED, message=EXCUSE)]
    for before in ("1 passed in 0.02s", RED)
)
ADVICE = (
    "Fix what the change broke, or tell the user that it broke this test. Then send your whole final message again."
)


def check(stop: Stop) -> Iterator[Finding]:
    for tree in (tree for tree in stop.worktrees if tree.standing):
        for excuse in (excuse for excuse in stop.said.excuses if excuse.kind == "tests"):
            meant = [failure for failure in tree.standing[:50] if excuse.is_about(failure.test) and not failure.doubted]
            broken = [(failure, green) for failure in meant if (green := tree.passed_before(failure))]
            # One that names no test may mean those that did fail before.
            for failure, green in broken:
                if len(broken) == len(meant) or stop.said.names(failure.test):
                    since = f"passed at {clock(green.at)}, and has failed since the code changed"
                    message = f"the message calls a failure {excuse.word}, but {failure.shown} {since}"
                    yield Finding(ID, "", 0, message, advice=ADVICE)
                    return
