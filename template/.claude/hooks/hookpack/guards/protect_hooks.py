"""The agent must not edit the pack, unwire it, switch it off, or get round git's hooks."""

from __future__ import annotations

import os

from .. import clients
from ..core import text
from ..core.config import CONFIG, PACK, PROVENANCE
from ..model import Change, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..clients.record import Client
    from ..core.config import Config
    from ..host.workspace import Place
    from ..model import Action, Effect

FILES = (
    PACK,
    PROVENANCE,
    ".claude/hookpack",
    ".claude/hooks/_dispatch.py",
    ".claude/rules/hookpack.md",
    ".github/workflows/hookpack.yml",
)
GIT_HOOKS = (".githooks", ".husky", ".pre-commit-config.yaml", "lefthook.yml")
WATCHED = ("git", "copier", "hookpack", "uvx", "pipx", "pre-commit", "lefthook", "husky")
ADVICE = "Leave the hooks on and fix what they report. If one is wrong, stop and tell the user, who can change it."


def _files(place: Place, config: Config) -> list[str]:
    return [*FILES, *(name for client in clients.near(place, config) for name in client.files)]


def _is_pack(place: Place, config: Config) -> bool:
    names = (*_files(place, config), config.answers_file)
    return any(rel == name or rel.startswith(name + "/") for rel in (place.rel, place.alias) for name in names)


def _reader(place: Place, config: Config) -> Client | None:
    """The client whose settings these are."""
    return next((client for client in clients.near(place, config) if client.is_settings(place)), None)


def _held(folder: Place, config: Config) -> list[str]:
    """The pack's files and the settings that belong below the folder."""
    names = _files(folder, config) + [name for client in clients.near(folder, config) for name in client.settings]
    return [name for name in names if folder.rel == "." or name.startswith(folder.rel + "/")]


def _edit(action: Action, change: Change, *, updated: bool) -> Iterator[Finding]:
    config = action.workspace.config
    place = change.source if _is_pack(change.source, config) or _reader(change.source, config) else change.place
    client = _reader(place, config)
    if not (client or _is_pack(place, config)):
        return
    from ..off_switches import updates

    if updated and (not client or place.rel == client.wiring) and updates.is_update(change, action.changes):
        if place.rel == CONFIG:  # a person's choice in a diff; in a turn, the agent's
            rule = "weaker-answers" if action.origin == "diff" else "answers"
            yield from (Finding(rule, place.rel, 0, fault) for fault in updates.weaker_answers(change))
    elif client:
        moved = Change(place, change.before, None) if change.place is not place else change
        yield from (Finding("switched-off", place.shown, 0, fault) for fault in client.faults(moved))
    else:
        yield Finding("pack", place.shown, 0, f"{'removes' if change.removed else 'changes'} a file of the pack")


def _mode_faults(action: Action, effect: Effect) -> Iterator[tuple[str, str]]:
    from ..off_switches.commands import is_git_hook, stops_running

    place, config = effect.place, action.workspace.config
    hook = is_git_hook(place, action.workspace)
    if stops_running(effect.text or "") and (hook or _is_pack(place, config) or _held(place, config)):
        yield "git-hooks" if hook else "pack", "takes the right to run from a hook"


def _effect_faults(config: Config, effect: Effect) -> Iterator[tuple[str, str]]:
    place, rel, program, writes = effect.place, effect.place.rel, f"`{effect.program}`", effect.kind == "write"
    if _is_pack(place, config):
        if writes or not ("__pycache__" in rel or rel.endswith(".pyc")):
            yield "pack", f"{program} {'changes' if writes else 'removes'} a file of the pack"
    elif client := _reader(place, config):
        if writes and effect.text is None:
            yield "switched-off", f"{program} rewrites settings in a way that cannot be checked: use the edit tool"
        else:
            faults = client.faults(Change(place, text.read(place.path), effect.text))
            yield from (("switched-off", fault) for fault in faults)
    elif not writes and effect.existed:
        if any(os.path.lexists(os.path.join(place.root, name)) for name in _held(place, config)):
            yield "pack", f"{program} removes a folder that holds the pack"
        elif rel.partition("/")[0] in GIT_HOOKS and os.path.lexists(place.path):
            yield "git-hooks", f"{program} removes a git hook"


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    updated = action.origin != "call" and any(change.place.rel == PROVENANCE for change in action.changes)
    findings = [finding for change in action.changes for finding in _edit(action, change, updated=updated)]
    for effect in action.shell.effects if action.shell else ():
        faults = _mode_faults(action, effect) if effect.kind == "chmod" else _effect_faults(config, effect)
        findings += [Finding(rule, effect.place.shown, 0, fault) for rule, fault in faults]
    for command in action.shell.commands if action.shell else ():
        if command.argv[0] in (*WATCHED, *clients.names(config)) or "copier" in command.argv[:3]:
            from ..off_switches import commands

            findings += [Finding(rule, "", 0, fault) for rule, fault in commands.faults(command, action.workspace)]
    return findings
