"""Commands that get round git's hooks, or that start a client, Copier or the pack so as to lose the guards."""

from __future__ import annotations

import os

from hookpack.hook import clients
from hookpack.model import Command
from hookpack.shell import spelling
from hookpack.shell.programs import Options
from hookpack.shell.tree import UNKNOWN
from hookpack.system.config import PACK

from .programs import HOOK_MANAGERS, INSTALLERS, RUN_HOOKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action
    from hookpack.shell.programs.git import Invocation
    from hookpack.system.config import Config
    from hookpack.system.workspace import Workspace

    Faults = Iterator[tuple[str, str]]  # a rule, and a message

# Programs that commit through git, and the flag with which each skips its hooks.
COMMITTERS = {"gt": "--no-verify", **dict.fromkeys(("npm", "pnpm", "yarn", "lerna"), "--no-commit-hooks")}
INTERPRETERS = ("python", "pypy", "py")


def _takes_old_pack(git: Invocation, workspace: Workspace) -> bool:
    """Some paths from another commit, the pack among them. A whole commit may be checked out, and HEAD's pack too."""
    end = git.args.index("--") if "--" in git.args else len(git.args)
    options = Options(git.args[:end], "-s --source -b -B")
    revisions, paths = options.values("-s", "--source"), options.operands
    if (
        git.name == "checkout"
        and paths
        and (end < len(git.args) or not os.path.lexists(os.path.join(git.cwd, paths[0])))
    ):
        revisions, paths = paths[:1], paths[1:]
    if not git.cwd or all(name in ("HEAD", "@") for name in revisions):
        return False
    places = [workspace.place(path, git.cwd).rel for path in paths + git.args[end + 1 :] if UNKNOWN not in path]
    wiring = [PACK, *(client.wiring for client in clients.chosen(workspace.config))]
    return any(rel.startswith(PACK) or f"{name}/".startswith(f"{rel}/") for rel in places for name in wiring)


def _git(command: Command, workspace: Workspace) -> Faults:
    from hookpack.shell.programs.git import Invocation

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
    elif git.name in RUN_HOOKS:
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


def _unwrapped(command: Command, programs: tuple[str, ...]) -> Command:
    """The command that it has for arguments, as in `uvx copier update` or `python .claude/hookpack`; else itself."""
    from hookpack.shell.programs import unknown_wrappers

    argv = command.argv
    names = [argv[0], *(arg.partition("@")[0] for arg in argv[1:])]
    at = 0 if argv[0] in programs else unknown_wrappers.start(names, programs)
    env = {**command.env, **unknown_wrappers.settings(argv[1:at])}
    inner = Command([spelling.program(names[at]), *argv[at + 1 :]], command.cwd, env, command.line)
    inner.stdin = command.stdin
    return inner


def _client(command: Command, action: Action) -> Faults:
    from . import impersonation

    name, workspace = command.argv[0], action.workspace
    for switch in clients.get(name).switches(command):
        yield "switched-off", f"{switch} starts a client without its guards"
    is_here = bool(workspace.root_of(os.path.realpath(command.cwd or workspace.root)))
    is_own = is_here and name == (action.event.client if action.event else clients.DEFAULT)
    yield from impersonation.client_faults(command, action.session, is_own=is_own)


def faults(command: Command, action: Action) -> Faults:
    config = action.workspace.config
    if command.argv[0] == "git":
        yield from _git(command, action.workspace)
        return
    from . import impersonation

    yield from impersonation.faults(command)
    inner = _unwrapped(command, (*INSTALLERS, *HOOK_MANAGERS, *clients.names(config)))
    program, *args = inner.argv
    if program in clients.names(config):
        yield from _client(inner, action)
    elif program in INSTALLERS:
        yield from _installer(inner, config)
    elif COMMITTERS.get(program) in args:
        yield "git-hooks", f"`{program} {COMMITTERS[program]}` skips git's hooks"
    elif program in HOOK_MANAGERS and args[:1] in (["uninstall"], ["--uninstall"]):
        yield "git-hooks", f"`{program} {args[0]}` removes git's hooks"
