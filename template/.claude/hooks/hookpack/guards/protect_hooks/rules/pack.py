"""A file of the pack is changed or removed.

An agent that can edit its guards, or the records that they go by, is not guarded. An update by Copier passes, and so
does a repair that puts back the recorded text.
"""

from __future__ import annotations

import os

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.system.config import PACK, STATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach
    from hookpack.model import Change, Effect
    from hookpack.shell.programs.git import Invocation
    from hookpack.system.workspace import Place

ID = "protect_hooks/pack"
SEVERITY = "block"
FAILS = [Example(command="echo > .claude/hooks/_dispatch.py")]
PASSES = [Example(command="echo 'exit 0' > .claude/hooks/lint.sh")]
RECORDS = "the pack's own records, which the guards go by"
# What one guard is tried with by hand, and the prompt, which has a rule of its own.
OTHER_EVENTS = ("PreToolUse", "SubagentStop", "UserPromptSubmit")


def check(reach: Reach) -> Iterator[Finding]:
    faults = [*_edits(reach), *_effects(reach), *_commands(reach)]
    faults += [(place.shown, f"the command changes {RECORDS}") for place in _reached(reach) if _is_state(place, reach)]
    return (Finding(ID, path, 0, fault) for path, fault in dict.fromkeys(faults))


def _is_state(place: Place, reach: Reach) -> bool:
    """Evidence, approvals, baselines and the log."""
    checkout = reach.workspace.checkout
    shared = checkout and f"{place.path}{os.sep}".startswith(os.path.join(checkout.common, "hookpack", ""))
    return bool(shared) or f"{place.rel}/".startswith(f"{STATE}/")


def _reached(reach: Reach) -> Iterator[Place]:
    for effect in reach.effects:
        if effect.kind == "write" or os.path.lexists(effect.place.path):
            yield effect.place
        if effect.target:
            yield effect.target


def _edits(reach: Reach) -> Iterator[tuple[str, str]]:
    for change in reach.changes:
        place = reach.place_of(change)
        if reach.action.origin == "call" and (_is_state(change.source, reach) or _is_state(change.place, reach)):
            yield change.place.shown, f"changes {RECORDS}"
        elif reach.is_pack(place) and not reach.reader(place) and not _is_rendered(change, place, reach):
            yield place.shown, f"{'removes' if change.removed else 'changes'} a file of the pack"


def _is_rendered(change: Change, place: Place, reach: Reach) -> bool:
    from hookpack.guards.protect_hooks import updates

    may_repair = reach.action.origin != "diff" and place is change.place
    return reach.is_update(change) or (may_repair and updates.is_repair(change))


def _effects(reach: Reach) -> Iterator[tuple[str, str]]:
    for effect in reach.altered():
        if fault := _harm(effect, reach):
            yield effect.place.shown, fault
    for place in reach.disabled():
        if reach.is_pack(place) or reach.held_by(place):
            yield place.shown, "takes the right to run from a hook"


def _harm(effect: Effect, reach: Reach) -> str:
    place = effect.place
    if effect.kind == "write":
        return "the command changes a file of the pack" if reach.is_pack(place) else ""
    if not effect.existed or "__pycache__" in place.rel or place.rel.endswith(".pyc"):
        return ""
    if reach.is_pack(place):
        return "the command removes a file of the pack"
    holds = any(os.path.lexists(os.path.join(place.root, name)) for name in reach.held_by(place))
    return f"`{effect.program}` removes a folder that holds the pack" if holds else ""


def _commands(reach: Reach) -> Iterator[tuple[str, str]]:
    if any(event not in OTHER_EVENTS for event in reach.forged_events()):
        yield "", "only the client tells the pack what has happened"
    wiring = [PACK, *(client.wiring for client in reach.action.clients.chosen(reach.config))] if reach.git else []
    for rel in [reach.workspace.place(path, git.cwd).rel for git, _ in reach.git for path in _from_another_commit(git)]:
        if rel.startswith(PACK) or any(f"{name}/".startswith(f"{rel}/") for name in wiring):
            yield "", "taking the pack from another commit changes it"


def _from_another_commit(git: Invocation) -> list[str]:
    """The paths that it takes from a commit other than HEAD. A whole commit may be checked out."""
    from hookpack.shell import UNKNOWN
    from hookpack.shell.programs import Options

    if git.name not in ("checkout", "restore") or not git.cwd:
        return []
    end = git.args.index("--") if "--" in git.args else len(git.args)
    options = Options(git.args[:end], "-s --source -b -B")
    revisions, paths = options.values("-s", "--source"), options.operands
    names_revision = paths and (end < len(git.args) or not os.path.lexists(os.path.join(git.cwd, paths[0])))
    if git.name == "checkout" and names_revision:
        revisions, paths = paths[:1], paths[1:]
    return (
        [] if {*revisions} <= {"HEAD", "@"} else [path for path in paths + git.args[end + 1 :] if UNKNOWN not in path]
    )
