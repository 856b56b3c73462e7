"""A stop: what it let through is noted, and if it goes through itself, the person gets the receipt."""

from __future__ import annotations

from hookpack.policy import receipt, refusals
from hookpack.session import discards, evidence, notes, record, recorder, store
from hookpack.session.history import turn
from hookpack.session.history.journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Event, Outcome
    from hookpack.policy import GuardResult
    from hookpack.session.evidence import Evidence
    from hookpack.session.notes import Note


def close(action: Action, event: Event, results: list[GuardResult], outcome: Outcome) -> None:
    earlier = [note for note in notes.of_turn(action) if note.how != "deferred"]
    if event.kind == "stop" and not outcome.block:
        # What a stop that was sent back saw may have been undone since.
        of_calls = [note for note in earlier if note.call != notes.AT_STOP]
        told = filter(receipt.is_worth_telling, of_calls + _new_notes(event, of_calls))
        outcome.notice += filter(None, [_end_turn(action, event, list(told))])
    else:
        for note in _new_notes(event, earlier):
            notes.add(action.workspace, event.session, note)
    _log_once(event, results, earlier)


def _new_notes(event: Event, known: list[Note]) -> list[Note]:
    fresh = (finding for finding in event.findings if not any(note.is_about(finding) for note in known))
    return [note for finding in fresh if (note := notes.of_finding(finding, event))]


def _log_once(event: Event, results: list[GuardResult], known: list[Note]) -> None:
    for through in (kept for result in results for kept in (result.waived, result.passed)):
        for finding in [finding for finding in through if any(note.is_about(finding) for note in known)]:
            through.remove(finding)
            event.findings.remove(finding)


def _end_turn(action: Action, event: Event, told: list[Note]) -> str:
    workspace = action.workspace
    notes.end_turn(workspace, event.session, told)
    entered = evidence.marked(workspace, event, recorder.IN_TURN)
    changed = [each for each in entered if each.changed_in_turn or each.record.is_damaged]
    lines = receipt.lines(changed, told)
    event.ending = min((each.ending for each in changed), key=list(receipt.ENDINGS).index, default="")
    for each in entered:
        _leave(each, event)
    recorder.forget_calls(store.folder(workspace, event.session))
    return receipt.as_notice(lines + refusals.relaxations(workspace))


def _leave(worktree: Evidence, event: Event) -> None:
    checkout = worktree.workspace.checkout
    is_busy = event.background or bool(checkout and Journal(checkout, event.session).has(turn.BACKGROUND))
    recorder.end_turn(worktree.folder, worktree.tree, leaves_work_running=is_busy)
    discards.forget(worktree.folder)
    record.trim(worktree.folder)
