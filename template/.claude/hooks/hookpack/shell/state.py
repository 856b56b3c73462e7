"""What a shell knows while a command is followed, and what programs may ask of it."""

from __future__ import annotations

import os

from hookpack.model import Command, ShellRun
from hookpack.system import limits, load

from . import programs, spelling
from .disk import Disk
from .tree import UNKNOWN, Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Optional

    from hookpack.system.workspace import Workspace

    Output = Callable[[], str]  # lazy, so that a `find` whose output goes unused never walks the disk
    Status = Optional[bool]  # whether it succeeded, where that is known

INHERITED = ("HOME", "TMPDIR", "CLAUDE_PROJECT_DIR")
REPEATS = 20_000  # loop rounds and function calls that are followed one by one


class Call:
    """What all the shells of one tool call share."""

    def __init__(self, workspace: Workspace) -> None:
        self.run = ShellRun()
        self.disk = Disk(workspace, self.run.effects)
        self.repeats = REPEATS
        self.depth = 0
        self.in_text = 0  # within `sh -c` or `eval`, whose lines are not the call's
        self.unforeseen = False  # a program has run that may have made any folder
        self.guesses = 0  # commands whose output is only known roughly, and branches that may not be taken
        self.misled = False  # rough output has become part of a word

    def __enter__(self) -> None:
        """One level deeper, be it a compound command or a program that runs another."""
        self.depth += 1
        limits.require_nesting(self.depth // 2)

    def __exit__(self, *_: object) -> None:
        self.depth -= 1


class Shell:
    def __init__(self, call: Call, cwd: str) -> None:
        self.call = call
        self.disk = call.disk
        self.cwd = cwd
        self.folders: list[str] = []
        self.variables = {name: [os.environ[name]] for name in INHERITED if name in os.environ}
        self.variables.setdefault("CLAUDE_PROJECT_DIR", [call.disk.workspace.root])
        self.exported: dict[str, str] = {}
        self.exports_all = False  # after `set -a`
        self.functions: dict[str, Node] = {}
        self.stdin: Output = lambda: UNKNOWN
        self.stdout: list[Output] = []
        self.mark: int | None = None  # the call's guesses when this pipeline or redirection began

    def fork(self, *folders: str) -> Shell:
        """A child, which enters each of `folders` in turn."""
        child = type(self)(self.call, self.cwd)
        child.variables, child.exported = dict(self.variables), dict(self.exported)
        child.functions, child.stdin, child.stdout = dict(self.functions), self.stdin, self.stdout
        child.mark = self.mark
        for folder in folders:
            child.enter(folder)
        return child

    def print(self, text: str) -> None:
        self.stdout.append(lambda: text)

    def streams_exactly(self) -> bool:
        """Whether what flows through this pipeline or redirection is known to the letter."""
        return self.mark in (None, self.call.guesses) and not self.call.misled

    def enter(self, folder: str) -> None:
        self.cwd = spelling.entered(self.cwd, folder)

    def paths(self, arguments: list[str]) -> list[str]:
        """What the arguments name, from this shell's folder."""
        return [path for argument in arguments for path in self.disk.paths(argument, self.cwd)]

    def redirect(self, paths: list[str], text: str, argv: list[str], *, append: bool) -> None:
        """Write what `argv` has printed. If that is a whole file, from the disk or from a commit, this is a copy."""
        shown = argv[0] == "git" and not {"show", "cat-file"}.isdisjoint(argv[:4]) and ":" in argv[-1]
        names = [argv[-1].rpartition(":")[2]] if shown else argv[1:] if argv[:-1] == ["cat"] else []
        self.disk.program = "git show" if shown else ">"
        for path in paths:
            self.disk.write(path, text, append=append, source="" if append else "".join(self.paths(names)[:1]))

    def repeat(self) -> bool:
        self.call.repeats -= 1
        return self.call.repeats > 0

    def for_each(self, items: list[str], argv: list[str], hole: str, env: dict[str, str]) -> None:
        """Run a command once for each item, which takes the place of `hole`."""
        for item in items:
            if self.repeat():
                self.fork().execute([arg.replace(hole, item) for arg in argv], env)

    def capture(self, node: Node) -> Output:
        child = self.fork()
        child.stdout = []
        child.run(node)
        return gathered(child.stdout)

    def run(self, node: Node) -> Status:
        raise NotImplementedError

    def source(self, text: str) -> Status:
        """Run text as commands, as `sh -c` and `eval` do."""
        raise NotImplementedError

    def execute(self, argv: list[str], env: dict[str, str]) -> Status:
        if not argv:
            return None
        command = Command([spelling.program(argv[0]), *argv[1:]], self.cwd, env, self.disk.span[0])
        command.stdin = self.stdin
        name = self.disk.program = programs.family(command.argv[0])
        module = programs.MODULES.get(name)
        self.call.run.commands.append(command)
        if name not in programs.EXACT:
            self.call.guesses += 1
        if module not in ("builtins", "printers") and name not in programs.FORESEEN:
            self.call.unforeseen = True
        if not module:
            self._run_unknown(name, argv[0], command)
            return None
        status: Status = load(f"shell.programs.{module}").run(self, name, command)
        return status

    def _run_unknown(self, name: str, spelt: str, command: Command) -> None:
        args = command.argv[1:]
        if name in programs.READERS:
            self.print(UNKNOWN)
        elif spelt != name and (name.endswith(".sh") or any(map(self.disk.is_changed, self.paths([spelt])))):
            child = self.fork()
            child.exported = dict(command.env)
            load("shell.programs.untracked_scripts").follow(child, [spelt, *args])
        elif programs.may_carry(args):
            load("shell.programs.unknown_wrappers").run(self, name, command)
        else:
            self.disk.lose_track(*args)
            self.print(UNKNOWN)


def gathered(pieces: list[Output], lead: str = "") -> Output:
    known: list[str] = []

    def output() -> str:
        if not known:
            known.append(UNKNOWN)  # should it ask for itself
            known[0] = lead + "".join([piece() for piece in pieces])
        return known[0]

    return output
