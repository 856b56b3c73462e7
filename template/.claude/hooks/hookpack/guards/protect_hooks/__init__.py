"""The agent must not edit the pack, unwire it, switch it off, or get round git's hooks."""

from __future__ import annotations

from hookpack.model import ShellRun

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Command
    from hookpack.system.workspace import Place

    from .reach import Reach

ADVICE = "Leave the hooks on and fix what they report. If one is wrong, stop and tell the user, who can change it."
INSTALLERS = ("copier", "hookpack")
HOOK_MANAGERS = ("pre-commit", "pre_commit", "prek", "lefthook", "husky", "hk", "overcommit")
RUN_HOOKS = ("commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert")  # git's commands that do
HOOK_NAMES = ("pre-commit", "pre-push", "commit-msg", "prepare-commit-msg", "pre-merge-commit", "pre-rebase")
WORDS = ("_dispatch.py", "--no-", *INSTALLERS, *HOOK_MANAGERS)
GIT_WORDS = ("config", "checkout", "restore", "update-index", "alias.", *RUN_HOOKS)


def _may_be_ours(place: Place, action: Action) -> bool:
    """The pack and the clients keep their files hidden, or outside the project."""
    is_hidden = place.rel[:1] in ("", ".") or place.alias.startswith(".")
    return is_hidden or place.rel == action.workspace.config.answers_file


def _may_switch_off(command: Command, action: Action) -> bool:
    line = " ".join(command.argv).lower()
    words = GIT_WORDS if command.argv[0] == "git" else (*WORDS, *action.clients.names(action.workspace.config))
    return any(word in line for word in words)


def facts(action: Action) -> Reach | None:
    """Most actions come near none of this, and load nothing more."""
    shell = action.shell or ShellRun()
    effects = [effect for effect in shell.effects if effect.kind != "write" or _may_be_ours(effect.place, action)]
    commands = [command for command in shell.commands if _may_switch_off(command, action)]
    changes = [one for one in action.changes if _may_be_ours(one.place, action) or _may_be_ours(one.source, action)]
    if not (effects or commands or changes):
        return None
    from .reach import Reach

    return Reach(action, changes, effects, commands)
