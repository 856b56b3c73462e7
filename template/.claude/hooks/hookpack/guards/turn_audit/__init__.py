"""At a stop, the change guards judge what the turn really did to the files, by whatever route."""

from __future__ import annotations

import os
import time

from hookpack.model import Action
from hookpack.session.history import turn
from hookpack.session.history.journal import Journal
from hookpack.system import gitdir
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Change, Event, Finding, Waiver
    from hookpack.session.history.baseline import Baseline
    from hookpack.system.workspace import Workspace

ADVICE = (
    "These files changed during your turn. Undo the weakening and fix the cause, then send your whole final "
    "message again. If a change is not yours or has to stay, leave it and tell the user. "
    "A deliberate one takes its guard's marker."
)
NAMED_FILES = 5


def watch(workspace: Workspace, event: Event) -> None:
    if workspace.checkout:
        journal = Journal(workspace.checkout, event.session, event.agent_id)
        try:
            turn.watch(workspace, event, journal)
        except OSError as error:
            raise PackError(f"the audit cannot keep its state in {journal.top} ({error.strerror}).") from None


def _reviewer(action: Action, cleared: list[list[str]]) -> Callable[[list[Change]], list[Finding]]:
    """The other guards' findings in some changes. `cleared` are paths, with a shell command's marker and reason."""

    def granted(finding: Finding) -> Waiver:
        covering = ((name, reason) for path, name, reason in cleared if f"{finding.path}/".startswith(f"{path}/"))
        return next(covering, None) if finding.guard == "no_test_tampering" else None

    def review(changes: list[Change]) -> list[Finding]:
        inner = Action(action.workspace, "turn", changes=changes)
        inner.session, inner.granted, inner.notes = action.session, granted, action.notes
        return action.review(inner)

    return review


def _audit(action: Action, baseline: Baseline, began: float) -> list[Finding]:
    from hookpack.session.history.scan import Scan

    root, config = baseline.root, action.workspace.config
    checkout = gitdir.find(root)
    if not checkout or action.workspace.root_of(root) != root or not os.path.isdir(root):
        return []  # the worktree is gone
    scan = Scan(root, hidden=True)
    from hookpack.session.history import unjudged  # while git runs
    from hookpack.session.history.attribution import Attribution

    with baseline.files:
        attribution = Attribution(_reviewer(action, baseline.notes("cleared")), checkout, baseline, scan.state())
        findings = attribution.findings(config, began)
        action.notes += unjudged.not_text(attribution.changes, config)
    if late := attribution.out_of_time:
        more = f" and {len(late) - NAMED_FILES} more" if len(late) > NAMED_FILES else ""
        action.notes.append(f"the audit ran out of time. Not judged: {', '.join(late[:NAMED_FILES])}{more}.")
    for name in unjudged.changed_submodules(root, checkout, config, baseline.mark.moment):
        action.notes.append(f"{name} is a submodule, so what changed in it was not judged: run check inside it.")
    for finding in findings:
        finding.advice = ""  # that was for a call
    return findings


def _not_audited(why: object) -> str:
    return f"this turn was not audited: {str(why).rstrip('.')}. `.claude/hookpack check` judges what is uncommitted."


def check(action: Action) -> list[Finding]:
    from hookpack.session.history.baseline import Baseline

    workspace, stop, began = action.workspace, action.stop, time.monotonic()
    if not stop:
        return []
    if not workspace.checkout:
        if stop.kind == "stop":
            raise PackError(f"turn_audit cannot work, because {workspace.root} is not in a git repository.")
        return []
    journal = Journal(workspace.checkout, stop.session, stop.agent_id)
    stop.again = stop.again or journal.has(turn.SENT_BACK)  # not every client says so
    stale = journal.has(turn.STOPPED) and not os.access(journal.folder, os.W_OK)  # it is an earlier turn's
    paths, findings = [] if stale else journal.baseline_paths(), []
    if not paths and stop.kind == "stop":  # a subagent's work is also in its parent's turn
        action.notes.append(_not_audited(f"{journal.top} has no record of how it began"))
    for path in paths:
        try:
            findings += _audit(action, Baseline(journal, path), began)
        except (LookupError, OSError, PackError) as error:
            action.notes.append(_not_audited(error))
    return findings
