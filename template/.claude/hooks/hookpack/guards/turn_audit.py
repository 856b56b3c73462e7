"""At a stop, the change guards judge what the turn really did to the files, by whatever route."""

from __future__ import annotations

import os

from ..core.errors import PackError
from ..history.journal import Journal
from ..host import gitdir
from ..model import Action, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..host.workspace import Workspace
    from ..model import Change, Command, Event, Waiver

ADVICE = (
    "These files changed during your turn. Undo the weakening and fix the cause, then send your whole final "
    "message again. If a change is not yours or has to stay, leave it and tell the user. "
    "A deliberate one takes its guard's marker."
)
DRAWS_FILES = ("checkout", "restore", "merge", "pull", "cherry-pick")


def watch(workspace: Workspace, event: Event, *_: object) -> None:
    """Record how things stand when a turn starts, what its shell commands explain, and how it stopped."""
    if not workspace.checkout:
        return
    journal = Journal(workspace.checkout, event)
    folders = [event.cwd]
    if event.action and not os.path.isdir(journal.folder):
        return
    if event.action and event.action.stop:
        journal.mark("sent-back" if any(finding.level == "block" for finding in event.findings) else "stopped")
        return
    if event.action and event.action.shell:
        commands = event.action.shell.commands
        if event.agent_id:  # one that is sent to a sibling worktree gets there by `cd` in each command
            folders += (command.cwd or event.cwd for command in commands)
        _note(journal, commands, event.findings)
    elif journal.has("stopped") or not event.text.startswith("<task-notification>"):
        journal.restart()
    for folder in dict.fromkeys(folders):
        _remember(workspace, journal, folder)


def _note(journal: Journal, commands: list[Command], findings: list[Finding]) -> None:
    journal.note("cleared", [path for finding in findings if finding.waiver for path in finding.covers])
    journal.note("named", [revision for command in commands for revision in _revisions(command)])


def _remember(workspace: Workspace, journal: Journal, folder: str) -> None:
    root = workspace.root_of(os.path.realpath(folder))
    checkout = gitdir.find(root) if root else None
    if checkout and not os.path.exists(journal.baseline_path(checkout)):
        from ..history import baseline

        baseline.save(journal, root, checkout, workspace.config)


def _revisions(command: Command) -> list[str]:
    """Words that may name the commit from which a git command takes files, leaving HEAD where it is."""
    if command.argv[:1] != ["git"] or not any(word in DRAWS_FILES for word in command.argv):
        return []
    words = command.argv[: command.argv.index("--")] if "--" in command.argv else command.argv
    names = [word.removeprefix("--source=") for word in words[2:10]]
    if "pull" in words:
        names.append("FETCH_HEAD")
    return [name for name in names if name[:1] not in "-" and "\0" not in name]


def _reviewer(action: Action, cleared: list[str]) -> Callable[[list[Change]], list[Finding]]:
    """The other guards' findings in some changes. `cleared` are the tests that a shell command's marker covered."""
    folders = tuple(f"{name}/" for name in cleared)

    def granted(finding: Finding) -> Waiver:
        covered = finding.guard == "no_test_tampering" and f"{finding.path}/".startswith(folders)
        return ("tampering-ok", "waived in the shell") if covered else None

    def review(changes: list[Change]) -> list[Finding]:
        turn = Action(action.workspace, "turn", changes=changes)
        turn.session, turn.granted = action.session, granted
        return action.review(turn)

    return review


def check(action: Action) -> list[Finding]:
    from ..history.attribution import Attribution
    from ..history.baseline import Baseline

    workspace, stop = action.workspace, action.stop
    if not stop:
        return []
    if not workspace.checkout:
        if stop.kind == "stop":
            raise PackError(f"turn_audit cannot work, because {workspace.root} is not in a git repository.")
        return []
    journal = Journal(workspace.checkout, stop)
    findings = []
    for path in journal.baseline_paths():
        baseline = Baseline(journal, path)
        checkout = gitdir.find(baseline.root)
        if not checkout or workspace.root_of(baseline.root) != baseline.root:
            continue  # the worktree is gone
        review = _reviewer(action, journal.notes("cleared", baseline.notes))
        own = Attribution(review, checkout, baseline, journal.notes("named", baseline.notes)).findings()
        findings += [
            Finding(found.rule, found.path, found.line, found.message) for alike in own.values() for found in alike
        ]
    stop.again = stop.again or journal.has("sent-back")  # not every client says so
    return findings
