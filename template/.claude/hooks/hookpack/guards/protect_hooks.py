"""The agent must not edit the pack, unwire it, switch it off, or get round git's hooks."""

from __future__ import annotations

import os

from ..core.config import CONFIG, PACK, PROVENANCE
from ..model import Change, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..host.workspace import Place
    from ..model import Action, Effect

FILES = (
    PACK,
    PROVENANCE,
    ".claude/hookpack",
    ".claude/hooks/_dispatch.py",
    ".claude/rules/hookpack.md",
    ".opencode/plugins/hookpack.js",
    ".github/workflows/hookpack.yml",
)
# In the project or in the user's home.
SETTINGS = (".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".codex/config.toml")
GIT_HOOKS = (".githooks", ".husky", ".pre-commit-config.yaml", "lefthook.yml")
WATCHED = ("git", "copier", "hookpack", "uvx", "pipx", "pre-commit", "lefthook", "husky", "claude", "codex", "opencode")
ADVICE = "Leave the hooks on and fix what they report. If one is wrong, stop and tell the user, who can change it."


def _is_pack(place: Place, action: Action) -> bool:
    names = (*FILES, action.workspace.config.answers_file)
    return any(rel == name or rel.startswith(name + "/") for rel in (place.rel, place.alias) for name in names)


def _is_settings(place: Place) -> bool:
    homes = (os.environ.get("CLAUDE_CONFIG_DIR"), os.environ.get("CODEX_HOME"))
    elsewhere = [f"{home}/{name}" for home, name in zip(homes, ("settings.json", "config.toml")) if home]
    elsewhere += [os.path.expanduser(f"~/{name}") for name in SETTINGS] if not place.rel else []
    return place.rel in SETTINGS or place.alias in SETTINGS or place.path in elsewhere


def _edits(action: Action) -> Iterator[Finding]:
    updated = action.origin != "call" and any(change.place.rel == PROVENANCE for change in action.changes)
    for change in action.changes:
        place = change.source if _is_pack(change.source, action) or _is_settings(change.source) else change.place
        if not (_is_pack(place, action) or _is_settings(place)):
            continue
        from ..off_switches import settings

        if updated and settings.is_update(change, action.changes):
            if place.rel == CONFIG:  # a person's choice in a diff; in a turn, the agent's
                faults = settings.weaker_answers(change)
                rule = "weaker-answers" if action.origin == "diff" else "answers"
                yield from (Finding(rule, place.rel, 0, fault) for fault in faults)
        elif _is_pack(place, action):
            yield Finding("pack", place.shown, 0, f"{'removes' if change.removed else 'changes'} a file of the pack")
        else:
            moved = Change(place, change.before, None) if change.place is not place else change
            yield from (Finding("switched-off", place.shown, 0, fault) for fault in settings.faults(moved))


def _effect(action: Action, effect: Effect) -> Iterator[tuple[str, str]]:
    place, rel = effect.place, effect.place.rel
    holds = [name for name in (*FILES, *SETTINGS) if rel == "." or name.startswith(rel + "/")] if rel else []
    if effect.kind == "chmod":
        from ..off_switches.commands import is_git_hook, stops_running

        if stops_running(effect.text or "") and (
            is_git_hook(place, action.workspace) or _is_pack(place, action) or holds
        ):
            yield "git-hooks" if is_git_hook(place, action.workspace) else "pack", "takes the right to run from a hook"
    elif _is_pack(place, action):
        if effect.kind == "write" or not ("__pycache__" in rel or rel.endswith(".pyc")):
            yield "pack", f"`{effect.program}` {'changes' if effect.kind == 'write' else 'removes'} a file of the pack"
    elif _is_settings(place):
        from ..core import text
        from ..off_switches import settings

        if effect.kind == "write" and effect.text is None:
            yield (
                "switched-off",
                f"`{effect.program}` rewrites settings in a way that cannot be checked: use the edit tool",
            )
        else:
            faults = settings.faults(Change(place, text.read(place.path), effect.text))
            yield from (("switched-off", fault) for fault in faults)
    elif effect.kind != "write" and effect.existed:
        if any(os.path.lexists(os.path.join(place.root, name)) for name in holds):
            yield "pack", f"`{effect.program}` removes a folder that holds the pack"
        elif rel.partition("/")[0] in GIT_HOOKS and os.path.lexists(place.path):
            yield "git-hooks", f"`{effect.program}` removes a git hook"


def check(action: Action) -> list[Finding]:
    findings = list(_edits(action))
    for effect in action.shell.effects if action.shell else ():
        findings += [Finding(rule, effect.place.shown, 0, fault) for rule, fault in _effect(action, effect)]
    for command in action.shell.commands if action.shell else ():
        if command.argv[0] in WATCHED or "copier" in command.argv[:3]:
            from ..off_switches.commands import faults

            findings += [Finding(rule, "", 0, fault) for rule, fault in faults(command, action.workspace)]
    return findings
