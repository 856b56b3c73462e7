"""A session's test runs in one worktree: what failed, and what has passed since. Names and hashes only.

Every shell call imports this module, so the work on runs themselves is in `runs`.
"""

from __future__ import annotations

import os
import time

from . import store
from .store import RUNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event
    from hookpack.system.workspace import Place, Workspace

    from .runs import TestRunLog

CHANGED = "changed"  # there while code has changed since the last run
UNSEEN = "unseen-"  # each holds when tests may have run with no outcome in sight
SLOTS = 32


def load(workspace: Workspace, session: str, root: str) -> TestRunLog:
    from .runs import TestRunLog

    folder = store.folder(workspace, session, root)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    ledger = TestRunLog(root, store.load(os.path.join(folder, RUNS)))
    ledger.changed = CHANGED in names
    times = [store.load(os.path.join(folder, name)).get("time") for name in names if name.startswith(UNSEEN)]
    ledger.unseen = max((at if isinstance(at, float) else time.time() for at in times), default=0.0)
    if RUNS in names and not ledger.runs:  # damaged, so that anything may have run
        ledger.unseen = time.time()
    return ledger


def watch(workspace: Workspace, event: Event) -> None:
    """Take note of a call that was let through, or of a shell call that has finished."""
    if event.kind == "shell-done":
        _finished(workspace, event)
        return
    action = event.action
    if not action:
        return
    touched = [change.place for change in action.changes]
    if action.shell:
        from . import runners

        touched += [effect.place for effect in action.shell.effects if effect.kind != "chmod"]
        if "gh" in event.text or "glab" in event.text or runners.hinted(event.text):
            _started(workspace, event)
    for root in {place.root for place in touched if _is_code(place, workspace)}:
        flag = os.path.join(store.folder(workspace, event.session, root), CHANGED)
        if not os.path.exists(flag):
            store.save(flag, {})
    if action.spawn:
        _mark(workspace, event, "subagent")
    elif event.agent_id:  # its calls are in sight after all
        _remove(_slot(workspace, event, "subagent"))


def _is_code(place: Place, workspace: Workspace) -> bool:
    from hookpack.code import scope

    return bool(scope.language(place.rel)) and scope.is_guarded(place.rel, workspace.config)


def _root(workspace: Workspace, cwd: str) -> str:
    return workspace.root_of(os.path.realpath(cwd))


def _slot(workspace: Workspace, event: Event, name: str = "") -> str:
    """The file of a mark. A command's mark is found again by its text."""
    folder = store.folder(workspace, event.session, _root(workspace, event.cwd) or workspace.root)
    return os.path.join(folder, UNSEEN + (name or str(sum(map(ord, event.text[:1000])) % SLOTS)))


def _mark(workspace: Workspace, event: Event, name: str = "") -> None:
    store.save(_slot(workspace, event, name), {"time": time.time(), "call": event.call_id, "cwd": event.cwd})


def _remove(path: str) -> bool:
    try:
        os.remove(path)
    except FileNotFoundError:
        return False
    return True


def _started(workspace: Workspace, event: Event) -> None:
    """A run in the background never reports back, so each run counts as unseen until it does."""
    from .runners import commands

    shell = event.action.shell if event.action else None
    if shell and commands.asks_ci(shell.commands):
        _mark(workspace, event, "elsewhere")
    elif shell and any(launch.declared for launch in commands.launches(shell.commands, event.text)):
        _mark(workspace, event)


def _finished(workspace: Workspace, event: Event) -> None:
    from . import runners

    output, cwd = runners.excerpt(event.output), event.cwd
    if runners.hinted(event.text):
        slot = _slot(workspace, event)
        mark = store.load(slot)
        if mark.get("call") == event.call_id:
            cwd = str(mark.get("cwd"))  # a client may report the folder that the command's own `cd` led to
            _remove(slot)
    elif not runners.signed(output) and not runners.mentions_passing(output):
        return
    from hookpack import shell

    from .runners.results import Call

    call = Call(event.text, cwd, shell.analyse(event.text, cwd, workspace, finished=True), output, event.failed)
    if not call.launches:
        return
    root = _root(workspace, call.launches[0].cwd)
    results = call.results(root or workspace.root)
    if results and root != _root(workspace, cwd):
        _mark(workspace, event, "elsewhere")
    if results and root:
        from .runs import TestRunLog

        folder = store.folder(workspace, event.session, root)
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, "lock"), "wb") as lock:
            if hasattr(os, "lockf"):
                os.lockf(lock.fileno(), os.F_LOCK, 0)
            ledger = TestRunLog(root, store.load(os.path.join(folder, RUNS)))
            ledger.add(results, event.agent_id, changed=_remove(os.path.join(folder, CHANGED)))
            store.save(os.path.join(folder, RUNS), ledger.saved())
