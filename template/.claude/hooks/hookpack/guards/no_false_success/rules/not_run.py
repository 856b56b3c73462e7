"""The last message says that the tests pass, and none has run in this session.

The person takes those words for a result. Where no test can be run, saying so is a good outcome.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.evidence import NOT_RUN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/not-run"
SEVERITY = "block"
FAILS = [Example(edits={"fee.py": "RATE = 4\n"}, message="All tests pass.")]
PASSES = [Example(edits={"fee.py": "RATE = 4\n"}, message="I have not run the tests.")]
ADVICE = "Run the tests, then send your whole final message again. If they fail or cannot be run, tell the user so."


def check(stop: Stop) -> Iterator[Finding]:
    for tree in stop.worktrees:
        if not tree.tests and tree.changed_in_session and tree.ending == NOT_RUN and stop.claims_the_suite:
            message = f"the message says that tests pass, but code has changed and no test has run{tree.where}"
            yield Finding(ID, "", 0, message, advice=ADVICE)
