"""When a turn begins and ends. A prompt is not always a beginning: it may be a message typed in mid-turn, "continue"
after an interrupt, a task's notification or a stop's reason sent again. Only a stop that goes through is an end.
"""

from __future__ import annotations

import os
import time

from hookpack.system import gitdir

from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Event
    from hookpack.system.workspace import Workspace

    from .baseline import Baseline

STOPPED, SENT_BACK, BACKGROUND = "stopped", "sent-back", "background"
# For how long the agent may be writing files, if the pack hears no more: after a command starts, and any other event.
COMMAND_SECONDS = 600
USUAL_BUSY_SECONDS = 2
NAMED_PATHS = 20


def _reached(action: Action) -> Iterator[str]:
    """The paths where a call may write: its known targets, and the folders that it runs a program in or names."""
    yield from (change.place.path for change in action.changes)
    if not action.shell:
        return
    from hookpack.shell.programs import EXACT, READERS, ROUGH

    yield from (effect.place.path for effect in action.shell.effects)
    for command in action.shell.commands:
        if command.cwd and command.argv[0] not in (*EXACT, *READERS, *ROUGH, "git"):  # `effects` has all that these do
            yield command.cwd
            words = (word.rpartition("=")[2] for word in command.argv[1:NAMED_PATHS] if "\0" not in word)
            yield from (os.path.join(command.cwd, word) for word in words)


def worktrees(workspace: Workspace, event: Event) -> Iterator[tuple[str, gitdir.Checkout]]:
    """The project's root, and the checkout, in each worktree where the event shows the agent to be working."""
    roots = [workspace.root_of(os.path.realpath(event.cwd)) or workspace.root]
    if event.action and workspace.checkout and workspace.checkout.has_others:
        roots += (workspace.root_of(os.path.realpath(path)) for path in _reached(event.action))
    for root in filter(None, dict.fromkeys(roots)):
        if checkout := gitdir.find(root):
            yield root, checkout


def watch(workspace: Workspace, event: Event, journal: Journal) -> None:
    if event.kind in ("prompt", "subagent-start"):
        _prompted(workspace, event, journal)
    elif not journal.baseline_paths():
        return  # one taken now would hide what the turn has done so far
    elif event.kind in ("stop", "subagent-stop"):
        _stopped(workspace, event, journal)
    elif event.kind == "shell-done":
        journal.note("finished", [] if event.running else [_call(event)])
    else:
        _called(workspace, event, journal)
    journal.busy_for(0 if event.kind == "shell-done" else USUAL_BUSY_SECONDS)


def _call(event: Event) -> str:
    """What pairs a command's start with its end. Not every client has ids, and the text may hold a secret."""
    return event.call_id or str(sum(map(ord, event.text[:1000])))


def _remember(workspace: Workspace, event: Event, journal: Journal) -> None:
    for root, checkout in worktrees(workspace, event):
        if not os.path.exists(journal.baseline_path(checkout)):
            from . import baseline, scan

            state = event.states[root] = event.states.get(root) or scan.Scan(root, hidden=True).state()
            baseline.save(journal.baseline_path(checkout), journal, root, checkout, workspace.config, state)


def _prompted(workspace: Workspace, event: Event, journal: Journal) -> None:
    ended = journal.has(STOPPED) and (event.typed or not journal.has(BACKGROUND))
    if ended or event.kind == "subagent-start" or not journal.baseline_paths():
        journal.restart()
    elif journal.has(STOPPED):
        journal.clear(STOPPED, BACKGROUND)
    elif event.typed:
        journal.clear(SENT_BACK)
        _spare_the_person(workspace, journal)
    _remember(workspace, event, journal)


def _spare_the_person(workspace: Workspace, journal: Journal) -> None:
    """They may have interrupted the agent in order to change something themselves."""
    from contextlib import suppress

    from .baseline import Baseline

    idle = None if journal.has(BACKGROUND) else journal.idle_since()
    if not idle:
        return
    for path in journal.baseline_paths():
        try:
            baseline = Baseline(journal, path)
        except LookupError:
            continue  # the stop will say so
        if workspace.root_of(baseline.root) == baseline.root and gitdir.find(baseline.root):
            later = baseline.changed_after(max(idle, _running_until(baseline)))
            theirs = list(set(later) - set(baseline.notes("edited")))
            baseline.adopt(theirs, workspace.config)
            with suppress(LookupError):  # they are no more the session's work than the turn's
                Baseline(journal, os.path.join(journal.session, os.path.basename(path))).adopt(theirs, workspace.config)


def _running_until(baseline: Baseline) -> int:
    """In nanoseconds: how long the commands that have not reported back may go on."""
    from collections import Counter

    finished, until = Counter(baseline.notes("finished")), 0
    for call, start in baseline.notes("started"):
        finished[call] -= 1
        if finished[call] < 0:
            until = start + COMMAND_SECONDS * 10**9
    return until


def _called(workspace: Workspace, event: Event, journal: Journal) -> None:
    assert event.action
    journal.clear(STOPPED)  # some other hook sent it back
    journal.note("edited", [change.place.rel for change in event.action.changes])
    if event.action.shell:
        for finding in event.findings:
            if finding.waiver:
                from hookpack.system import secrets

                journal.note("cleared", [[path, *map(secrets.mask, finding.waiver)] for path in finding.covers])
        journal.note_revisions(event.action.shell.commands)
    if event.background:
        journal.mark(BACKGROUND)
    _remember(workspace, event, journal)  # a baseline has only the notes that follow it
    if event.action.shell:
        journal.note("started", [[_call(event), time.time_ns()]])


def _stopped(workspace: Workspace, event: Event, journal: Journal) -> None:
    if any(finding.level == "block" for finding in event.findings):
        journal.mark(SENT_BACK)
        return
    if event.kind == "stop" and (event.background or journal.has(BACKGROUND)):
        # What the command writes from here on belongs to the turn that its notification will start.
        journal.restart()
        _remember(workspace, event, journal)
        journal.mark(BACKGROUND)
    journal.mark(STOPPED)
