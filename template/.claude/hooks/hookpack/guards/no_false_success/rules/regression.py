"""The last message calls a failure pre-existing, unrelated or flaky, and that test passed until the code changed.

The session's own regression then reaches the person as somebody else's problem.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop
    from hookpack.session.evidence import Evidence
    from hookpack.session.failures import Failure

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
    for tree, word, meant in stop.excused_failures():
        broken = [failure for failure in meant if _is_own_doing(tree, failure)]
        # Words that name no test may mean those that did fail before.
        if blamed := [failure for failure in broken if broken == meant or stop.said.names(failure.test)]:
            message = f"the message calls a failure {word}, but {blamed[0].shown} passed until the code changed"
            yield Finding(ID, "", 0, message, advice=ADVICE)


def _is_own_doing(tree: Evidence, failure: Failure) -> bool:
    """What a merge, a pull or the person changed in between may be the cause."""
    green = tree.passed_before(failure)
    if not green or not green.tree:
        return False
    own = {change.place.rel for change in tree.since_start or ()}
    return tree.since_start is None or own.issuperset(tree.changed(green.tree, failure.reds[0].tree))
