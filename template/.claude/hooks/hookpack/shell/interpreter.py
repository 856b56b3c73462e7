"""Follows a parsed command as bash would. Where a result cannot be known, it takes every branch."""

from __future__ import annotations

import os

from ..core import limits
from ..core.errors import LimitError
from . import expand, programs
from .parser import Parser
from .state import REPEATS, Call, Shell, gathered
from .tree import UNKNOWN, Node, Part, Word, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.workspace import Workspace
    from ..model import ShellRun
    from .state import Output, Status

WRITES = (">", ">>", ">|", "&>", "&>>", "<>", ">&")


class Interpreter(Shell):
    def source(self, text: str) -> Status:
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
        cheap = node.kind == "simple" and _name_of(node.words) in programs.CHEAP
        for path, append, main in targets:
            text = gathered(printed)() if main and cheap else UNKNOWN
            self.disk.write(path, (self.disk.read(path) if append and self.disk.exists(path) else "") + text)
        return status

    def _input(self, operator: str, word: Word) -> Output:
        if operator == "<" and word and word[0].body and word[0].text == "<":
            return self.capture(word[0].body)
        text = expand.joined(self, word)
        if operator != "<":
            return lambda: text + "\n" if operator == "<<<" else text
        paths = self.disk.paths(text, self.cwd)
        return lambda: self.disk.read(paths[0]) if paths else UNKNOWN

    def assign(self, word: Word) -> str:
        """Carry out `name=value`, and return the name; "" if the word is no assignment."""
        name, equals, rest = plain(word[:1]).partition("=")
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
        if _name_of(words) in ("export", "local", "declare", "readonly", "typeset"):
            for word in words[1:]:
                name = self.assign(word) or expand.joined(self, word)
                if _name_of(words) == "export" and name in self.variables:
                    self.exported[name] = "".join(self.variables[name][:1])
            return True
        argv = expand.arguments(self, words[:1])
        name = os.path.basename(argv[0]) if argv else ""
        argv += expand.arguments(self, words[1:], deep=name in self.functions or programs.is_followed(name))
        self.disk.span = span
        if name in self.functions:
            return self._call(name, argv[1:])
        return self.execute(argv, {**self.exported, **env})

    def _call(self, name: str, argv: list[str]) -> Status:
        body, saved = (self.functions.pop(name), self.variables.get("@", [UNKNOWN]))  # popped, so it cannot recurse
        self.variables["@"] = argv
        if self.repeat():
            self.run(body)
        self.functions[name], self.variables["@"] = body, saved
        return None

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
            feed = gathered(child.stdout) if len(node.bodies) < limits.NESTING else lambda: UNKNOWN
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
        reads = any(_name_of(part.words[at:]) == "read" for part in node.bodies[0].bodies for at in (0, 1))
        for line in feed().splitlines() if reads else [UNKNOWN]:
            going = self.repeat()
            self.stdin = gathered([], line if going else UNKNOWN)
            if self.run(node.bodies[0]) is not False:
                self.run(node.bodies[1])
            if not going:
                break
        self.stdin = feed
        return None


def _name_of(words: list[Word]) -> str:
    return (plain(words[0]) or UNKNOWN) if words else ""


def interpret(command: str, cwd: str, workspace: Workspace, *, finished: bool) -> ShellRun:
    if len(command) > limits.COMMAND_BYTES:
        raise LimitError(f"the command is over {limits.COMMAND_BYTES // 2**20} MiB. Write files with the edit tool.")
    call = Call(workspace)
    call.unforeseen = finished
    parser = Parser(command.replace("\r\n", "\n").replace(UNKNOWN, ""))
    script = parser.script()
    call.run.comments += parser.comments
    Interpreter(call, os.path.join(workspace.root, cwd)).run(script)
    return call.run
