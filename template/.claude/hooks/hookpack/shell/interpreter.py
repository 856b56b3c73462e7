"""Follows a parsed command as bash would. Where a result cannot be known, it takes every branch."""

from __future__ import annotations

import os

from ..core import limits
from ..core.errors import LimitError
from ..model import ShellRun
from . import UNKNOWN, expand, programs
from .disk import Disk
from .parser import Parser
from .words import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Optional

    from ..host.workspace import Workspace
    from .parser import Node
    from .words import Word

    Output = Callable[[], str]  # lazy, so that a `find` whose output goes unused never walks the disk
    Status = Optional[bool]  # whether it succeeded, where that is known

REPEATS = 20_000  # loop rounds and function calls that are followed one by one
WRITES = (">", ">>", ">|", "&>", "&>>", "<>", ">&")


class Call:
    """What all the shells of one tool call share."""

    def __init__(self, workspace: Workspace) -> None:
        self.run = ShellRun()
        self.disk = Disk(workspace, self.run.effects)
        self.repeats = REPEATS
        self.depth = 0
        self.in_text = 0  # within `sh -c` or `eval`, whose lines are not the call's
        self.opaque = False  # a program has run that may have made any folder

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
        self.variables: dict[str, list[str]] = {}
        self.exported: dict[str, str] = {}
        self.functions: dict[str, Node] = {}
        self.stdin: Output = lambda: UNKNOWN
        self.stdout: list[Output] = []

    def fork(self) -> Shell:
        child = Shell(self.call, self.cwd)
        child.variables, child.exported = dict(self.variables), dict(self.exported)
        child.functions, child.stdin, child.stdout = dict(self.functions), self.stdin, self.stdout
        return child

    def print(self, text: str) -> None:
        self.stdout.append(lambda: text)

    def paths(self, arguments: list[str]) -> list[str]:
        """What the arguments name, from this shell's folder."""
        return [path for argument in arguments for path in self.disk.paths(argument, self.cwd)]

    def capture(self, node: Node) -> Output:
        child = self.fork()
        child.stdout = []
        child.run(node)
        return _joined(child.stdout)

    def source(self, text: str) -> Status:
        """Run text as commands, as `sh -c` and `eval` do."""
        parser = Parser(text, self.call.depth)
        script = parser.script()
        self.call.run.comments += [(self.disk.span[0], comment) for _, comment in parser.comments]
        self.call.in_text += 1
        status = self.run(script)
        self.call.in_text -= 1
        return status

    def run(self, node: Node) -> Status:
        if not self.call.in_text and (node.kind == "simple" or node.redirects):
            self.disk.span = node.span
        with self.call:
            status: Status = self._redirected(node) if node.redirects else getattr(self, f"_{node.kind}")(node)
        return status

    def _redirected(self, node: Node) -> Status:
        saved, span = (self.stdin, self.stdout), self.disk.span
        targets: list[tuple[str, bool, bool]] = []  # the path, whether it is appended to, and whether it is stdout
        for descriptor, operator, word in node.redirects:
            if operator in WRITES:
                names = expand.arguments(self, [word])[:1]
                if names and not (operator == ">&" and (names[0].isdigit() or names[0] == "-")):
                    main = descriptor in ("", "1") and operator != "<>"
                    self.stdout = [] if main else self.stdout
                    targets += [(path, ">>" in operator, main) for path in self.disk.paths(names[0], self.cwd)]
            elif operator != "<&":
                self.stdin = self._input(operator, word)
        status: Status = getattr(self, f"_{node.kind}")(node)
        printed, (self.stdin, self.stdout) = self.stdout, saved
        self.disk.program, self.disk.span = ">", span
        cheap = node.kind == "simple" and programs.name_of(node.words) in programs.CHEAP
        for path, append, main in targets:
            text = _joined(printed)() if main and cheap else UNKNOWN
            self.disk.write(path, (self.disk.read(path) if append and self.disk.exists(path) else "") + text)
        return status

    def _input(self, operator: str, word: Word) -> Output:
        if operator == "<" and word and word[0].body and word[0].text == "<":
            return self.capture(word[0].body)
        text = expand.joined(self, word)
        if operator != "<":
            return lambda: text + "\n" * (operator == "<<<")
        paths = self.disk.paths(text, self.cwd)
        return lambda: self.disk.read(paths[0]) if paths else UNKNOWN

    def assign(self, word: Word) -> str:
        """Carry out `name=value`, and return the name; "" if the word is no assignment."""
        name, equals, rest = (
            word[0].text.partition("=") if word[0].kind == "text" and not word[0].quoted else ("", "", "")
        )
        if not equals or not name.removesuffix("+").isidentifier():
            return ""
        if word[-1].kind == "list":
            values = expand.arguments(self, word[-1].items)
            kept = self.variables.get(name[:-1], []) if name.endswith("+") else []
            self.variables[name.removesuffix("+")] = (kept + values)[:REPEATS]
        else:
            value = expand.joined(self, [Part("text", rest), *word[1:]])
            lead = "".join(self.variables.get(name[:-1], [UNKNOWN])[:1]) if name.endswith("+") else ""
            self.variables[name.removesuffix("+")] = [lead + value]
        return name.removesuffix("+")

    def _simple(self, node: Node) -> Status:
        words, span = node.words, self.disk.span
        before = dict(self.variables) if len(words) > 1 and "=" in words[0][0].text else self.variables
        env = {}
        while words and (name := self.assign(words[0])):
            env[name], words = "".join(self.variables[name][:1]), words[1:]
        if not words:
            return None
        self.variables = before
        if programs.name_of(words) in ("export", "local", "declare", "readonly", "typeset"):
            for word in words[1:]:
                name = self.assign(word) or expand.joined(self, word)
                if programs.name_of(words) == "export" and name in self.variables:
                    self.exported[name] = "".join(self.variables[name][:1])
            return True
        argv = expand.arguments(self, words[:1])
        name = os.path.basename(argv[0]) if argv else ""
        argv += expand.arguments(self, words[1:], deep=name in self.functions or programs.is_followed(name))
        self.disk.span = span
        if name in self.functions:
            return self._call(name, argv[1:])
        return programs.execute(self, argv, {**self.exported, **env})

    def _call(self, name: str, argv: list[str]) -> Status:
        body, saved = (self.functions.pop(name), self.variables.get("@", [UNKNOWN]))  # popped, so it cannot recurse
        self.variables["@"] = argv
        if self.repeat():
            self.run(body)
        self.functions[name], self.variables["@"] = body, saved
        return None

    def repeat(self) -> bool:
        self.call.repeats -= 1
        return self.call.repeats > 0

    def _function(self, node: Node) -> Status:
        self.functions[expand.joined(self, node.words[0])] = node.bodies[0]
        return True

    def _list(self, node: Node) -> Status:
        status: Status = True
        for item in node.bodies:
            if not item.joint or status is (item.joint == "&&"):
                status = self.run(item)
            elif status is None:
                result = self.run(item)
                status = result if result is (item.joint == "||") else None
        return status

    def _pipe(self, node: Node) -> Status:
        feed = self.stdin
        for stage in node.bodies:
            child = self.fork()
            child.stdin, child.stdout = feed, self.stdout if stage is node.bodies[-1] else []
            child.run(stage)
            feed = _joined(child.stdout) if len(node.bodies) < limits.NESTING else lambda: UNKNOWN
        return None

    def _not(self, node: Node) -> Status:
        status = self.run(node.bodies[0])
        return None if status is None else not status

    def _subshell(self, node: Node) -> Status:
        return self.fork().run(node.bodies[0])

    def _if(self, node: Node) -> Status:
        for test, body in zip(node.bodies[::2], node.bodies[1::2]):
            status = self.run(test)
            if status is not False:
                self.run(body)
            if status:
                return None
        if len(node.bodies) % 2:
            self.run(node.bodies[-1])
        return None

    def _case(self, node: Node) -> Status:
        expand.arguments(self, node.words, deep=False)
        for body in node.bodies:
            self.run(body)
        return None

    def _for(self, node: Node) -> Status:
        name = expand.joined(self, node.words[0])
        for value in expand.arguments(self, node.words[1:]):
            going = self.repeat()
            self.variables[name] = [value if going else UNKNOWN]
            self.run(node.bodies[0])
            if not going:
                break
        return None

    def _while(self, node: Node) -> Status:
        """Only `while read` has rounds that can be told apart."""
        feed = self.stdin
        reads = any(programs.name_of(part.words[at:]) == "read" for part in node.bodies[0].bodies for at in (0, 1))
        for line in feed().splitlines() if reads else [UNKNOWN]:
            going = self.repeat()
            self.stdin = _joined([], line if going else UNKNOWN)
            if self.run(node.bodies[0]) is not False:
                self.run(node.bodies[1])
            if not going:
                break
        self.stdin = feed
        return None


def _joined(pieces: list[Output], lead: str = "") -> Output:
    known: list[str] = []

    def output() -> str:
        if not known:
            known.append(UNKNOWN)  # should it ask for itself
            known[0] = lead + "".join([piece() for piece in pieces])
        return known[0]

    return output


def interpret(command: str, cwd: str, workspace: Workspace, *, finished: bool) -> ShellRun:
    if len(command) > limits.COMMAND_BYTES:
        raise LimitError(f"the command is over {limits.COMMAND_BYTES // 2**20} MiB. Write files with the edit tool.")
    call = Call(workspace)
    call.opaque = finished
    parser = Parser(command.replace("\r\n", "\n").replace(UNKNOWN, ""))
    script = parser.script()
    call.run.comments += parser.comments
    Shell(call, os.path.join(workspace.root, cwd)).run(script)
    return call.run
