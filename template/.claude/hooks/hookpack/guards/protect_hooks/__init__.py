"""The agent must not edit the pack, unwire it, switch it off, or get round git's hooks."""

from __future__ import annotations

import os

from hookpack.hook import clients
from hookpack.model import Change, Finding
from hookpack.system import text
from hookpack.system.config import CONFIG, PACK, PROVENANCE

from .programs import HOOK_MANAGERS, INSTALLERS, RUN_HOOKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.hook.clients.record import Client
    from hookpack.model import Action, Command, Effect
    from hookpack.system.config import Config
    from hookpack.system.workspace import Place, Workspace

FILES = (
    PACK,
    PROVENANCE,
    ".claude/hookpack",
    ".claude/hooks/_dispatch.py",
    ".claude/rules/hookpack.md",
    ".github/workflows/hookpack.yml",
)
GIT_HOOKS = (
    *(".githooks", ".husky", ".pre-commit-config.yaml", "prek.toml", "hk.pkl", ".overcommit.yml"),
    *("lefthook.yml", "lefthook.yaml", ".lefthook.yml"),
)
WORDS = ("_dispatch.py", "--no-", *INSTALLERS)
GIT_WORDS = ("config", "checkout", "restore", "update-index", "alias.", *RUN_HOOKS)
STATE = ".claude/hooks/state"
RECORDS = "the pack's own records, which the guards go by"
ADVICE = "Leave the hooks on and fix what they report. If one is wrong, stop and tell the user, who can change it."


def _files(place: Place, config: Config) -> list[str]:
    return [*FILES, *(name for client in clients.near(place, config) for name in client.files)]


def _is_pack(place: Place, config: Config) -> bool:
    names = (*_files(place, config), config.answers_file)
    if any(rel == name or rel.startswith(name + "/") for rel in (place.rel, place.alias) for name in names):
        return True
    if not place.rel.startswith(".") or "/" not in place.rel or _reader(place, config):
        return False
    from . import updates

    return place.rel in updates.recorded(place.root)


def _is_state(place: Place, workspace: Workspace) -> bool:
    """Evidence, approvals, baselines and the log."""
    shared = workspace.checkout and os.path.join(workspace.checkout.common, "hookpack", "")
    return f"{place.rel}/".startswith(f"{STATE}/") or bool(shared and f"{place.path}{os.sep}".startswith(shared))


def _reader(place: Place, config: Config) -> Client | None:
    """The client whose settings these are."""
    return next((client for client in clients.near(place, config) if client.is_settings(place)), None)


def _held(folder: Place, config: Config) -> list[str]:
    """The pack's files and the settings that belong below the folder."""
    names = _files(folder, config) + [name for client in clients.near(folder, config) for name in client.settings]
    return [name for name in names if folder.rel == "." or name.startswith(folder.rel + "/")]


def _settings_faults(client: Client, change: Change, place: Place, *, rewired: bool) -> list[str]:
    faults = client.faults(change if change.place is place else Change(place, change.before, None))
    # An update may rewire. What would be wrong even in a new file is a switch, and not Copier's doing.
    return [fault for fault in faults if not rewired or fault in client.faults(Change(place, None, change.after))]


def _edit(action: Action, change: Change, *, updated: bool) -> list[tuple[str, Place, str]]:
    config = action.workspace.config
    if action.origin == "call" and any(_is_state(side, action.workspace) for side in (change.source, change.place)):
        return [("pack", change.place, f"changes {RECORDS}")]
    place = change.source if _is_pack(change.source, config) or _reader(change.source, config) else change.place
    client = _reader(place, config)
    if not (client or _is_pack(place, config)):
        return []
    from . import updates

    rendered = updated and updates.is_update(change, action.changes)
    if client:
        faults = _settings_faults(client, change, place, rewired=rendered and place.rel == client.wiring)
        return [("switched-off", place, fault) for fault in faults]
    if rendered:
        rule = "weaker-answers" if action.origin == "diff" else "answers"  # a person's choice, or the agent's
        return [(rule, place, fault) for fault in (updates.weaker_answers(change) if place.rel == CONFIG else ())]
    if action.origin != "diff" and place is change.place and updates.is_repair(change):
        return []
    return [("pack", place, f"{'removes' if change.removed else 'changes'} a file of the pack")]


def _mode_faults(action: Action, effect: Effect) -> Iterator[tuple[str, str]]:
    from .git_hooks import is_git_hook, stops_running

    place, config = effect.place, action.workspace.config
    hook = is_git_hook(place, action.workspace)
    if stops_running(effect.text or "") and (hook or _is_pack(place, config) or _held(place, config)):
        yield "git-hooks" if hook else "pack", "takes the right to run from a hook"


def _effect_faults(config: Config, effect: Effect) -> Iterator[tuple[str, str]]:
    place, rel, program, writes = effect.place, effect.place.rel, f"`{effect.program}`", effect.kind == "write"
    if _is_pack(place, config):
        if writes or (effect.existed and not ("__pycache__" in rel or rel.endswith(".pyc"))):
            yield "pack", f"the command {'changes' if writes else 'removes'} a file of the pack"
    elif client := _reader(place, config):
        if writes and effect.text is None:
            yield "switched-off", "the command rewrites settings in a way that cannot be checked: use the edit tool"
        else:
            faults = client.faults(Change(place, text.read(place.path), effect.text))
            yield from (("switched-off", fault) for fault in faults)
    elif not writes and effect.existed:
        if any(os.path.lexists(os.path.join(place.root, name)) for name in _held(place, config)):
            yield "pack", f"{program} removes a folder that holds the pack"
        elif rel.partition("/")[0] in GIT_HOOKS and os.path.lexists(place.path):
            yield "git-hooks", f"{program} removes a git hook"


def _state_reached(action: Action, effect: Effect) -> list[Place]:
    places = [effect.place] if effect.kind == "write" or os.path.lexists(effect.place.path) else []
    return [place for place in [*places, effect.target] if place and _is_state(place, action.workspace)]


def _command_faults(action: Action, command: Command) -> Iterable[tuple[str, str]]:
    """Most commands have none of the words that could make them a fault, and load nothing more."""
    line = " ".join(command.argv).lower()
    names = (*HOOK_MANAGERS, *clients.names(action.workspace.config))
    if not any(word in line for word in (GIT_WORDS if command.argv[0] == "git" else (*WORDS, *names))):
        return ()
    from . import commands

    return commands.faults(command, action)


def check(action: Action) -> list[Finding]:
    config, effects = action.workspace.config, action.shell.effects if action.shell else []
    updated = action.origin != "call" and any(change.place.rel == PROVENANCE for change in action.changes)
    written = {effect.place.path for effect in effects if effect.kind == "write"}
    found = [
        (rule, place.shown, fault)
        for change in action.changes
        if change.place.path not in written
        for rule, place, fault in _edit(action, change, updated=updated)
    ]
    for effect in effects:
        faults = _mode_faults(action, effect) if effect.kind == "chmod" else _effect_faults(config, effect)
        found += [(rule, effect.place.shown, fault) for rule, fault in faults]
        found += [("pack", place.shown, f"the command changes {RECORDS}") for place in _state_reached(action, effect)]
    for command in action.shell.commands if action.shell else ():
        found += [(rule, "", fault) for rule, fault in _command_faults(action, command)]
    return [Finding(rule, path, 0, fault) for rule, path, fault in dict.fromkeys(found)]
