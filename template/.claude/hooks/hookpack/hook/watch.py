"""Follows a turn from event to event, for the audit and for commands whose result cannot be foreseen."""

from __future__ import annotations

import os

from hookpack import guards
from hookpack.model import Action, Change, Event
from hookpack.session.history import turn
from hookpack.session.history.journal import Journal
from hookpack.system import fastjson, files, text
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.workspace import Workspace

BEFORE = "before-command"  # the text of the files that are to be judged when the command has run


def follow(workspace: Workspace, event: Event) -> None:
    if not workspace.checkout:
        return
    journal = Journal(workspace.checkout, event.session, event.agent_id)
    try:
        turn.watch(workspace, event, journal)
        if event.kind == "shell" and event.findings and os.path.isdir(journal.folder):
            _keep_texts(event, journal)
    except OSError as error:
        raise PackError(f"the audit cannot keep its state in {journal.top} ({error.strerror}).") from None


def _keep_texts(event: Event, journal: Journal) -> None:
    from hookpack.model.excuses import JUDGED_AFTERWARDS

    assert event.action
    assert event.action.shell
    passed = [finding for finding in event.findings if finding.level == "passed" and finding.guard != "team_rules"]
    names = {rel for found in passed if JUDGED_AFTERWARDS in guards.rule(found.rule).excused_by for rel in found.covers}
    written = {effect.place for effect in event.action.shell.effects if effect.kind == "write"}
    if texts := {place.path: text.read(place.path) for place in written if place.rel in names}:
        files.replace(os.path.join(journal.folder, BEFORE), fastjson.dumps(texts).encode())


def edit_made(workspace: Workspace, event: Event) -> Event | None:
    """What a finished command did to the files that were kept, as if an edit had done it."""
    journal = workspace.checkout and Journal(workspace.checkout, event.session, event.agent_id)
    if not journal or not journal.has(BEFORE):
        return None
    from hookpack.session import store

    texts = store.load(os.path.join(journal.folder, BEFORE))
    journal.clear(BEFORE)
    changes = [Change(workspace.place(path, event.cwd), old, text.read(path)) for path, old in texts.items()]
    edit = Event("change", event.client, event.session, event.cwd)
    edit.agent_id, edit.transcript = event.agent_id, event.transcript
    edit.action = Action(workspace, changes=[change for change in changes if change.before != change.after])
    return edit
