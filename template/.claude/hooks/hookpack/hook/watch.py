"""Follows a turn from event to event, for the audit and for commands whose result cannot be foreseen."""

from __future__ import annotations

import os

from hookpack.model import Action, Change, Event
from hookpack.session import store
from hookpack.session.history import turn
from hookpack.session.history.journal import Journal
from hookpack.system import text
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import ShellRun
    from hookpack.system.workspace import Workspace

BEFORE = "before-command"  # the text of the files that are to be judged when the command has run


def follow(workspace: Workspace, event: Event) -> None:
    if not workspace.checkout:
        return
    journal = Journal(workspace.checkout, event.session, event.agent_id)
    try:
        turn.watch(workspace, event, journal)
        if event.findings and event.action and event.action.shell and os.path.isdir(journal.folder):
            _keep_texts(event, event.action.shell, journal)
    except OSError as error:
        raise PackError(f"the audit cannot keep its state in {journal.top} ({error.strerror}).") from None


def _keep_texts(event: Event, shell: ShellRun, journal: Journal) -> None:
    from hookpack.model.excuses import JUDGED_AFTERWARDS
    from hookpack.policy.levels import excuses_of

    unforeseen = [finding for finding in event.findings if JUDGED_AFTERWARDS in excuses_of(finding)]
    names = {rel for finding in unforeseen if finding.level == "passed" for rel in finding.covers}
    written = {effect.place for effect in shell.effects}
    if texts := {place.path: text.read(place.path) for place in written if place.rel in names}:
        store.save(os.path.join(journal.folder, BEFORE), texts)  # with credentials masked


def edit_made(workspace: Workspace, event: Event) -> Event | None:
    """What a finished command did to the files that were kept, as if an edit had done it."""
    journal = workspace.checkout and Journal(workspace.checkout, event.session, event.agent_id)
    if not journal or event.running or not journal.has(BEFORE):
        return None
    from hookpack.system import secrets

    texts = store.load(os.path.join(journal.folder, BEFORE))
    journal.clear(BEFORE)
    changes = [
        Change(workspace.place(path, event.cwd), old, secrets.mask_all(text.read(path))) for path, old in texts.items()
    ]
    edit = Event("change", event.client, event.session, event.cwd)
    edit.agent_id, edit.transcript = event.agent_id, event.transcript
    edit.action = Action(workspace, changes=[change for change in changes if change.before != change.after])
    return edit
