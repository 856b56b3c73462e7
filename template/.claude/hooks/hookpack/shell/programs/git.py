"""git's commands that remove, move or list files."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell import spelling
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN
from hookpack.system import globs

from . import Options

CHANGES_FILES = (
    *("checkout", "switch", "restore", "reset", "stash", "clean", "pull", "merge", "rebase", "cherry-pick", "revert"),
    *("apply", "am"),
)


class Invocation:
    """A git command line: `settings` from -c, then the subcommand's `name` and `args`."""

    def __init__(self, command: Command) -> None:
        options = Options(command.argv[1:], "-C -c --git-dir --work-tree --namespace --config-env", in_order=True)
        self.settings = options.values("-c", "--config-env")
        self.name, *self.args = options.operands or [""]
        self.cwd = command.cwd
        for folder in options.values("-C"):
            self.cwd = spelling.entered(self.cwd, folder)


def _pathspecs(shell: Shell, specs: list[str]) -> list[str]:
    """In a pathspec, `*` also crosses folders."""
    paths = []
    for spec in specs:
        if shell.cwd and any(char in spec for char in "*?["):
            files, pattern = shell.disk.files(shell.cwd), spelling.path(spec, shell.cwd)
            paths += [path for path in files if globs.name_matches(pattern, spelling.relative(path, shell.cwd))]
        else:
            paths += shell.disk.paths(spec, shell.cwd)
    return paths


def _listed(shell: Shell, options: Options) -> str:
    if options.has("-o", "--others", "-d", "--deleted", "-i", "-m"):
        return UNKNOWN
    tops = _pathspecs(shell, options.operands or ["."])
    files = [path for top in tops for path in shell.disk.files(top)]
    return "".join([spelling.relative(path, shell.cwd or "/") + "\n" for path in files])


def _remove(shell: Shell, options: Options) -> None:
    shell.disk.program = "git rm --cached" if options.has("--cached") else "git rm"
    for path in _pathspecs(shell, options.operands):
        shell.disk.remove(path)


def _output(shell: Shell, git: Invocation) -> str:
    if git.name == "ls-files":
        return _listed(shell, Options(git.args))
    asks_root = git.cwd and [git.name, *git.args] == ["rev-parse", "--show-toplevel"]
    return f"{root}\n" if (root := asks_root and shell.disk.workspace.root_of(os.path.realpath(git.cwd))) else UNKNOWN


def run(shell: Shell, name: str, command: Command) -> None:
    git, here = Invocation(command), shell.fork()
    here.cwd, options = git.cwd, Options(git.args)
    shell.stdout.append(lambda: _output(here, git))
    if git.name == "apply":
        from .patchers import git_apply

        git_apply(here, git.args)
    elif git.name in ("rm", "mv") and not options.has("-n", "--dry-run"):
        from .files import move

        (move if git.name == "mv" else _remove)(here, options)
    only_branches = len(git.args) == 2 and git.args[0] in ("-b", "-c")
    if git.name in CHANGES_FILES and not only_branches:
        shell.disk.stale = True
        shell.disk.lose_track()
