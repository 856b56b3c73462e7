"""At a stop, feeds the pipeline what the turn really did to the files, by whatever route.

A guard that takes the kind `diff` answers for its own findings. `turn_audit` answers for those of the guards of calls.
"""

from __future__ import annotations

import os
import time

from hookpack.model import Action
from hookpack.policy import levels
from hookpack.session import trees
from hookpack.session.history import turn, unjudged
from hookpack.session.history.attribution import Attribution
from hookpack.session.history.baseline import Baseline
from hookpack.session.history.journal import Journal
from hookpack.system import gitdir
from hookpack.system.errors import PackError

from . import pipeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change, Event, Finding, Waiver
    from hookpack.policy import GuardResult
    from hookpack.system.config import Part

NAMED_FILES = 5


def judge(action: Action, guards: list[Part]) -> list[GuardResult]:
    """`guards` are those that watch the turn."""
    owned: dict[str, list[Finding]] = {guard.id: [] for guard in guards}
    for finding in _findings(action, action.stop) if action.stop else ():
        if finding.guard in owned:
            owned[finding.guard].append(finding)
        else:
            finding.advice = ""  # that was for a call
            owned["turn_audit"].append(finding)
    return [pipeline.decide(guard, owned[guard.id], action) for guard in guards]


def _findings(action: Action, stop: Event) -> list[Finding]:
    workspace, began, is_main = action.workspace, time.monotonic(), stop.kind == "stop"
    if not workspace.checkout:
        if is_main:
            raise PackError(f"turn_audit cannot work, because {workspace.root} is not in a git repository.")
        return []
    journal = Journal(workspace.checkout, stop.session, stop.agent_id)
    stop.again = stop.again or journal.has(turn.SENT_BACK)  # not every client says so
    stale = journal.has(turn.STOPPED) and not os.access(journal.folder, os.W_OK)  # it is an earlier turn's
    paths, findings = [] if stale else journal.baseline_paths(), []
    if not paths and is_main:  # a subagent's work is also in its parent's turn
        action.notes.append(_not_audited(f"{journal.top} has no record of how it began"))
    for path in paths:
        try:
            findings += _in_worktree(action, stop, Baseline(journal, path), began)
        except (LookupError, OSError, PackError) as error:
            action.notes.append(_not_audited(error))
    return findings


def _not_audited(why: object) -> str:
    return f"this turn was not audited: {str(why).rstrip('.')}. `.claude/hookpack check` judges what is uncommitted."


def _in_worktree(action: Action, stop: Event, baseline: Baseline, began: float) -> list[Finding]:
    root, config = baseline.root, action.workspace.config
    checkout = gitdir.find(root)
    if not checkout or action.workspace.root_of(root) != root or not os.path.isdir(root):
        return []  # the worktree is gone
    state, cleared = trees.state(action.workspace, stop, root), baseline.notes("cleared")
    with baseline.files:
        attribution = Attribution(lambda changes: _review(action, changes, cleared), checkout, baseline, state)
        findings = attribution.findings(config, began)
        action.notes += unjudged.not_text(attribution.changes, config)
    if late := attribution.out_of_time:
        more = f" and {len(late) - NAMED_FILES} more" if len(late) > NAMED_FILES else ""
        action.notes.append(f"the audit ran out of time. Not judged: {', '.join(late[:NAMED_FILES])}{more}.")
    for name in unjudged.changed_submodules(root, checkout, config, baseline.mark.moment):
        action.notes.append(f"{name} is a submodule, so what changed in it was not judged: run check inside it.")
    return findings


def _review(stop: Action, changes: list[Change], cleared: list[list[str]]) -> list[Finding]:
    """`cleared` are paths, each with the marker and reason of a shell command that touched it."""

    def granted(finding: Finding) -> Waiver:
        covering = ((name, reason) for path, name, reason in cleared if f"{finding.path}/".startswith(f"{path}/"))
        return next(covering, None) if finding.guard == "no_test_tampering" else None

    config, action = stop.workspace.config, Action(stop.workspace, "turn", changes=changes)
    action.session, action.event, action.granted, action.notes = stop.session, stop.event, granted, stop.notes
    kinds = ("change", "diff") if config.guard("turn_audit") else ("diff",)
    return [
        finding
        for result in pipeline.judge(action, pipeline.guards_for(config, *kinds))
        for finding in result.findings
        if result.guard.watches or levels.counts(finding, config)
    ]
