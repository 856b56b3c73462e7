"""The work tree as it stood when a session began, for telling what the session wrote.

It is kept for each worktree, is shared with subagents, and outlasts compaction and resume. Where it is unknown or
damaged, the answer is a LookupError.
"""

from __future__ import annotations

import os

from hookpack.system import files, gitdir

from . import turn
from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change, Event
    from hookpack.system.workspace import Workspace

    from .baseline import Baseline
    from .states import State


def watch(workspace: Workspace, event: Event) -> None:
    """For a prompt, a subagent's start and a shell call. After the audit's `watch`, it shares that one's scan."""
    if not workspace.checkout:
        return
    journal = Journal(workspace.checkout, event.session, event.agent_id)
    if event.action:
        if not event.action.shell or not os.path.isdir(journal.session):
            return
        journal.note_revisions(event.action.shell.commands)
    for root, checkout in turn.worktrees(workspace, event):
        path, shared = journal.start_path(checkout), journal.baseline_path(checkout)
        if os.path.exists(shared) and not os.path.exists(path):
            with open(shared, "rb") as file:
                files.replace(path, file.read())
        elif not os.path.exists(path):
            from . import baseline

            journal.open()
            baseline.save(path, journal, root, checkout, workspace.config)


def _start(workspace: Workspace, session: str, root: str) -> tuple[Baseline, gitdir.Checkout]:
    from .baseline import Baseline

    checkout = gitdir.find(root) if root else None
    if not workspace.checkout or not checkout:
        raise LookupError(f"{root or 'the file'} is not in the project's repository")
    journal = Journal(workspace.checkout, session)
    return Baseline(journal, journal.start_path(checkout)), checkout


def adopt(workspace: Workspace, session: str, root: str, rels: list[str]) -> None:
    """Count the files, as they are now, among what the session found."""
    try:
        baseline = _start(workspace, session, root)[0] if rels else None
    except LookupError:
        return  # then nothing counts as the session's work anyway
    if baseline:
        baseline.adopt(rels, workspace.config)


def changes_since_start(workspace: Workspace, session: str, root: str, now: State) -> list[Change]:
    """The files that the session changed, committed since or not, each from before its first change to now."""
    from hookpack.system import git

    from .states import State, unchanged
    from .timeline import Timeline

    baseline, checkout = _start(workspace, session, root)
    changes: list[Change] = []
    try:
        timeline = Timeline(baseline, checkout, now.commit)
        # What was uncommitted at the start and is untouched, a checkout has merely carried along.
        settled = set(baseline.state.dirty) - _paths(baseline, baseline.state, now)
        for stretch, end in timeline.worked(now):
            own = _paths(baseline, stretch.start, end) - settled
            for old, new in [*timeline.merged(stretch), *timeline.drawn(stretch)] if own else ():
                brought = own & _paths(baseline, State(old), State(new))
                reworked = baseline.files.between(State(new), now, brought)
                own -= brought - {change.place.rel for change in reworked if not unchanged(change)}
            changes += baseline.files.between(stretch.start, now, own)
            settled |= own
        with baseline.files:
            return [change for change in changes if not unchanged(change)]
    except git.GitError as error:
        raise LookupError(str(error)) from None


def _paths(baseline: Baseline, old: State, new: State) -> set[str]:
    return {rel for rel, _, _ in baseline.files.differing(old, new)}
