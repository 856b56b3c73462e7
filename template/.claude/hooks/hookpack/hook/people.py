"""The person's side of an event: their requests and approvals come in, codes and the receipt go out."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Event, Outcome
    from hookpack.policy import GuardResult
    from hookpack.system.workspace import Workspace


def attend(workspace: Workspace, event: Event, results: list[GuardResult], outcome: Outcome) -> None:
    if event.kind == "prompt":
        _listen(workspace, event, outcome)
    elif event.action and event.action.stop:
        from . import turn_end

        turn_end.close(event.action, event, results, outcome)
    elif event.action and event.action.origin == "call" and outcome.block:
        _refuse(workspace, event, event.action, outcome)
    elif event.action and event.action.origin == "call":
        _let_through(workspace, event, results, outcome)


def _listen(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    if not event.typed:
        return
    from hookpack.session import store, user_requests

    store.drop_old_sessions(workspace)
    user_requests.record(workspace, event.session, event.text)
    if "hookpack allow" in event.text.lower():
        from hookpack.policy import approvals

        outcome.notice += approvals.hear(workspace, event.session, event.text)


def _refuse(workspace: Workspace, event: Event, action: Action, outcome: Outcome) -> None:
    from hookpack.policy import approvals, refusals

    outcome.block, outcome.context = outcome.block + outcome.context, []  # the code comes last
    outcome.block[-1] += f"\n{approvals.offer(action)}"
    refusals.count(workspace, event)


def _let_through(workspace: Workspace, event: Event, results: list[GuardResult], outcome: Outcome) -> None:
    if all(finding.level == "warn" for finding in event.findings):
        return
    from hookpack.policy import wording
    from hookpack.session import notes

    for guard, finding in ((result.guard, finding) for result in results for finding in result.findings):
        lines = wording.reminders(guard, finding, workspace.config)
        outcome.context += [line for line in lines if notes.is_new(workspace, event.session, line)]
        if note := notes.of_finding(finding, event):
            notes.add(workspace, event.session, note)
