"""The person's side of an event: their requests and approvals come in, codes and the receipt go out."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine import Ruling
    from ..host.workspace import Workspace
    from ..model import Action, Event, Outcome


def attend(workspace: Workspace, event: Event, rulings: list[Ruling], outcome: Outcome) -> None:
    if event.kind == "prompt":
        _listen(workspace, event, outcome)
    elif event.action and event.action.stop:
        _close(workspace, event, rulings, outcome)
    elif event.action and event.action.origin == "call" and outcome.block:
        _refuse(workspace, event, event.action, outcome)
    elif event.action and event.action.origin == "call":
        _let_through(workspace, event, rulings, outcome)


def overhear(workspace: Workspace, event: Event, call: str) -> None:
    from ..engine import approvals

    approvals.void(workspace, event.session, call)


def _listen(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    if not event.typed:
        return
    from ..evidence import asked, store

    store.drop_old_sessions(workspace)
    asked.record(workspace, event.session, event.text)
    if "hookpack allow" in event.text.lower():
        from ..engine import approvals

        outcome.notice += approvals.hear(workspace, event.session, event.text)


def _refuse(workspace: Workspace, event: Event, action: Action, outcome: Outcome) -> None:
    from ..engine import approvals, receipt

    outcome.block, outcome.context = outcome.block + outcome.context, []  # the code comes last
    outcome.block[-1] += f"\n{approvals.offer(action)}"
    receipt.note_refusals(workspace, event)


def _let_through(workspace: Workspace, event: Event, rulings: list[Ruling], outcome: Outcome) -> None:
    if all(finding.level == "warn" for finding in event.findings):
        return
    from ..engine import receipt, wording

    lines = (line for ruling in rulings for line in wording.reminders(ruling.guard, ruling.findings, workspace.config))
    outcome.context += dict.fromkeys(lines)
    receipt.note(workspace, event)


def _close(workspace: Workspace, event: Event, rulings: list[Ruling], outcome: Outcome) -> None:
    from ..engine import receipt

    shown = receipt.shown_already(workspace, event)
    for findings in (event.findings, *(kept for ruling in rulings for kept in (ruling.waived, ruling.passed))):
        findings[:] = [finding for finding in findings if finding not in shown]  # so that each is recorded once
    receipt.note(workspace, event)
    if event.kind == "stop" and not outcome.block and (lines := receipt.close(workspace, event)):
        outcome.notice.append(lines)
