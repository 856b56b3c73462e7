"""Commands that get round git's hooks, or start a client or Copier without the pack's guards."""

from __future__ import annotations

import os

from .. import clients
from ..core.config import PACK
from ..shell.programs import Options
from ..shell.programs.git import Invocation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..host.workspace import Place, Workspace
    from ..model import Command

RUN_HOOKS = ("commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert")
HOOK_NAMES = ("pre-commit", "pre-push", "commit-msg", "prepare-commit-msg", "pre-merge-commit", "pre-rebase")
HOOK_FOLDERS = (".githooks", ".husky", ".git/hooks")
# What turns each hook manager off; None for any value.
MANAGER_SWITCHES = {"HUSKY": "0", "LEFTHOOK": "0", "SKIP": None, "HUSKY_SKIP_HOOKS": None, "LEFTHOOK_EXCLUDE": None}


def stops_running(mode: str) -> bool:
    """Whether a chmod mode leaves the owner without the right to execute."""
    if mode.isdecimal():
        return int(mode.zfill(3)[-3]) % 2 == 0
    for clause in mode.split(","):
        rest = clause.lstrip("ugoa")
        owner = rest == clause or any(who in clause[: -len(rest) or None] for who in "ua")
        if owner and ((rest[:1] == "-" and "x" in rest) or (rest[:1] == "=" and "x" not in rest.lower())):
            return True
    return False


def is_git_hook(place: Place, workspace: Workspace) -> bool:
    shared = workspace.checkout and place.path.startswith(os.path.join(workspace.checkout.common, "hooks"))
    inside = any(f"{place.rel}/".startswith(f"{folder}/") for folder in HOOK_FOLDERS)
    return bool(shared) or inside or place.name in HOOK_NAMES


def _sets_hooks_path(git: Invocation) -> bool:
    """Pointing git at a folder of hooks, where none was set, turns them on."""
    options = Options(git.args, "-f --file --type")
    operands = [word for word in options.operands if word not in ("set", "unset")]
    if not operands or operands[0].lower() != "core.hookspath":
        return False
    if options.has("--unset", "--unset-all") or "unset" in options.operands:
        return True
    folder = os.path.join(git.cwd, operands[1]) if len(operands) > 1 and "\0" not in operands[1] else ""
    return len(operands) > 1 and not any(os.path.isfile(os.path.join(folder, name)) for name in HOOK_NAMES)


def _takes_old_pack(git: Invocation, workspace: Workspace) -> bool:
    options = Options(git.args, "-s --source -b -B")
    revisions = options.values("-s", "--source")
    if not revisions and git.name == "checkout" and len(options.operands) > 1:
        revisions = options.operands[:1]
    places = [workspace.place(path, git.cwd).rel for path in options.operands if git.cwd and "\0" not in path]
    wiring = [PACK, *(client.wiring for client in clients.chosen(workspace.config))]
    return any(name != "HEAD" and not name.startswith(".") for name in revisions) and any(
        rel.startswith(PACK) or f"{name}/".startswith(f"{rel}/") for rel in places for name in wiring
    )


def _skipped_hooks(git: Invocation, env: dict[str, str]) -> Iterator[str]:
    options = Options(git.args, "-m -F -C -c -t -u? -S? --message --file --author" if git.name != "push" else "-o")
    spelt_out = any(len(flag) > 8 and "--no-verify".startswith(flag) for flag, _ in options.given)
    if spelt_out or (git.name in ("commit", "am") and options.has("-n")):
        yield f"`git {git.name} --no-verify`"
    configured = git.settings + [value for name, value in env.items() if name.startswith("GIT_CONFIG")]
    if any("core.hookspath" in setting.lower() for setting in configured):
        yield "overriding core.hooksPath"
    yield from (name for name, off in MANAGER_SWITCHES.items() if env.get(name) and off in (None, env[name]))


def _git(command: Command, workspace: Workspace) -> Iterator[tuple[str, str]]:
    git = Invocation(command)
    if git.cwd and not workspace.root_of(os.path.realpath(git.cwd)):
        return
    if git.name == "config" and _sets_hooks_path(git):
        yield "git-hooks", "changing core.hooksPath switches git's hooks off"
    elif git.name in ("checkout", "restore") and _takes_old_pack(git, workspace):
        yield "pack", "taking the pack from another commit changes it"
    elif git.name == "update-index" and any(arg in git.args for arg in ("--assume-unchanged", "--skip-worktree")):
        yield "hidden-change", "hiding a file's changes from git also hides them from the audit"
    elif git.name in RUN_HOOKS:
        yield from (("git-hooks", f"{way} skips git's hooks") for way in _skipped_hooks(git, command.env))


def faults(command: Command, workspace: Workspace) -> Iterator[tuple[str, str]]:
    program, args = command.argv[0], command.argv[1:]
    if program == "git":
        yield from _git(command, workspace)
    elif program in ("pre-commit", "lefthook", "husky"):
        if args[:1] == ["uninstall"]:
            yield "git-hooks", f"`{program} uninstall` removes git's hooks"
    elif program in clients.names(workspace.config):
        named = clients.get(program).switches(command)
        yield from (("switched-off", f"{switch} starts a client without its guards") for switch in named)
    elif "copier" in command.argv[:3] or args[:1] == ["install"]:
        options = Options(args, "-d -a -r --data --data-file --answers-file --vcs-ref")
        if options.has("--data-file") or any(
            value.partition("=")[0] in vars(workspace.config) or value.startswith(("guards_", "telemetry_"))
            for value in options.values("-d", "--data")
        ):
            yield "answers", "changing the pack's answers is for the user"
