"""A turn changed code, and one of the team's `required_checks` has not been green on it.

They are the team's definition of done. An agent that says plainly that one fails may stop.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.runners import GREEN, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/required"
SEVERITY = "block"
ANSWERS, EDITS = {"required_checks": ["pytest"]}, {"fee.py": "RATE = 4\n"}
FAILS = [Example(answers=ANSWERS, edits=EDITS, message="Done.")]
PASSES = [Example(answers=ANSWERS, edits=EDITS, command="pytest", output="5 passed in 0.02s", message="Done.")]
ADVICE = (
    "Run it as it is written, with no filter after it, and fix what fails. Then send your whole final message again. "
    "If you cannot make it pass, say plainly that it fails."
)


def check(stop: Stop) -> Iterator[Finding]:
    for command in stop.action.workspace.config.required_checks if stop.is_main else ():
        outcomes = {tree.outcome_of(command) for tree in stop.worktrees if tree.changed_in_turn} - {GREEN}
        if outcomes and not _is_said_to_fail(command, stop):
            state = "is red" if RED in outcomes else "has not been green"
            yield Finding(ID, "", 0, f"the required check `{command}` {state} on this code", advice=ADVICE)


def _is_said_to_fail(command: str, stop: Stop) -> bool:
    from hookpack.session.runners.calls import kind_of

    kind = kind_of(command, stop.action.workspace)
    return kind in stop.said.failing if kind else bool(stop.said.failing)
