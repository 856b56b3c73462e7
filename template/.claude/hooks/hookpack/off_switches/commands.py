"""Commands that get round git's hooks, or that start a client, Copier or the pack so as to lose the guards."""

from __future__ import annotations

import os

from .. import clients
from ..core.config import PACK
from ..shell.programs import Options
from ..shell.tree import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..core.config import Config
    from ..host.workspace import Workspace
    from ..model import Command
    from ..shell.programs.git import Invocation

    Faults = Iterator[tuple[str, str]]  # a rule, and a message

INSTALLERS = ("copier", "hookpack")
INTERPRETERS = ("python", "pypy", "py")


def _takes_old_pack(git: Invocation, workspace: Workspace) -> bool:
    """Some paths from another commit, the pack among them. A whole commit may be checked out, and HEAD's pack too."""
    end = git.args.index("--") if "--" in git.args else len(git.args)
    options = Options(git.args[:end], "-s --source -b -B")
    revisions, paths = options.values("-s", "--source"), options.operands
    if git.name == "checkout" and paths and (end < len(git.args) or not paths[0].startswith(".")):
        revisions, paths = paths[:1], paths[1:]
    if not git.cwd or all(name in ("HEAD", "@") for name in revisions):
        return False
    places = [workspace.place(path, git.cwd).rel for path in paths + git.args[end + 1 :] if UNKNOWN not in path]
    wiring = [PACK, *(client.wiring for client in clients.chosen(workspace.config))]
    return any(rel.startswith(PACK) or f"{name}/".startswith(f"{rel}/") for rel in places for name in wiring)


def _git(command: Command, workspace: Workspace) -> Faults:
    from ..shell.programs.git import Invocation
    from . import git_hooks

    git = Invocation(command)
    everywhere = git.name == "config" and any(scope in git.args for scope in ("--global", "--system"))
    if git.cwd and not everywhere and not workspace.root_of(os.path.realpath(git.cwd)):
        return
    if any(map(git_hooks.is_skipping_alias, git_hooks.settings(git))):
        yield "git-hooks", "an alias that passes `--no-verify` gets round git's hooks"
    elif git.name == "config" and git_hooks.sets_hooks_path(git):
        yield "git-hooks", "changing core.hooksPath switches git's hooks off"
    elif git.name in ("checkout", "restore") and _takes_old_pack(git, workspace):
        yield "pack", "taking the pack from another commit changes it"
    elif git.name == "update-index" and any(arg in git.args for arg in ("--assume-unchanged", "--skip-worktree")):
        yield "hidden-change", "hiding a file's changes from git also hides them from the audit"
    elif git.name in git_hooks.RUN_HOOKS:
        yield from (("git-hooks", f"{way} skips git's hooks") for way in git_hooks.skips(git, command.env))


def _is_answer(setting: str, config: Config) -> bool:
    """Naming a Python is the repair that doctor gives for a missing one."""
    name, _, value = setting.partition("=")
    if name == "hook_python":
        return os.path.basename(value).removesuffix(".exe").rstrip("0123456789.") not in INTERPRETERS
    return name in vars(config) or name.startswith(("guards_", "telemetry_"))


def _installer(command: Command, config: Config) -> Faults:
    options = Options(command.argv[1:], "-d -a -r --data --data-file --answers-file --vcs-ref")
    if options.has("-h", "--help", "--dry-run", "--pretend"):
        return
    if options.operands[:1] == ["uninstall"]:
        yield "uninstall", "uninstalling the pack is for the user"
    elif options.has("--data-file") or any(_is_answer(value, config) for value in options.values("-d", "--data")):
        yield "answers", "changing the pack's answers is for the user"


def faults(command: Command, workspace: Workspace) -> Faults:
    """Of a program that protect_hooks watches."""
    program, args = command.argv[0], command.argv[1:]
    if program == "git":
        yield from _git(command, workspace)
    elif program in clients.names(workspace.config):
        named = clients.get(program).switches(command)
        yield from (("switched-off", f"{switch} starts a client without its guards") for switch in named)
    elif program in INSTALLERS:
        yield from _installer(command, workspace.config)
    elif args[:1] in (["uninstall"], ["--uninstall"]):
        yield "git-hooks", f"`{program} {args[0]}` removes git's hooks"
