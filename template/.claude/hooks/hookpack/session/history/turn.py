"""When a turn begins and ends. A prompt is not always a beginning: it may be a message typed in mid-turn, "continue"
after an interrupt, a task's notification or a stop's reason sent again. Only a stop that goes through is an end.
"""

from __future__ import annotations

import os

from hookpack.system import gitdir

from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

STOPPED, SENT_BACK, BACKGROUND = "stopped", "sent-back", "background"
# For how long after each kind of event the agent may be writing files, if the pack hears no more of it.
BUSY_SECONDS = {"shell": 600, "shell-done": 0}
USUAL_BUSY_SECONDS = 2


def worktrees(workspace: Workspace, event: Event) -> Iterator[tuple[str, gitdir.Checkout]]:
    """The project's root, and the checkout, in each worktree where the event shows the agent to be working."""
    folders = [event.cwd]
    if event.agent_id and event.action and event.action.shell:
        # A subagent that is sent to a sibling worktree gets there by `cd` in each command.
        folders += (command.cwd for command in event.action.shell.commands if command.cwd)
    roots = [workspace.root_of(os.path.realpath(folder)) for folder in folders]
    for root in dict.fromkeys([roots[0] or workspace.root, *roots]):
        if checkout := gitdir.find(root) if root else None:
            yield root, checkout


def watch(workspace: Workspace, event: Event, journal: Journal) -> None:
    if event.kind in ("prompt", "subagent-start"):
        _prompted(workspace, event, journal)
    elif not journal.baseline_paths():
        return  # one taken now would hide what the turn has done so far
    elif event.kind in ("stop", "subagent-stop"):
        _stopped(workspace, event, journal)
    elif event.kind != "shell-done":
        _called(workspace, event, journal)
    journal.busy_for(BUSY_SECONDS.get(event.kind, USUAL_BUSY_SECONDS))


def _remember(workspace: Workspace, event: Event, journal: Journal) -> None:
    for root, checkout in worktrees(workspace, event):
        if not os.path.exists(journal.baseline_path(checkout)):
            from . import baseline

            baseline.save(journal.baseline_path(checkout), journal, root, checkout, workspace.config)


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
    from .baseline import Baseline

    idle_since = None if journal.has(BACKGROUND) else journal.idle_since()
    for path in journal.baseline_paths() if idle_since else ():
        try:
            baseline = Baseline(journal, path)
        except LookupError:
            continue  # the stop will say so
        if idle_since and workspace.root_of(baseline.root) == baseline.root and gitdir.find(baseline.root):
            baseline.adopt(set(baseline.changed_after(idle_since)) - set(baseline.notes("edited")), workspace.config)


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
    _remember(workspace, event, journal)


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
