"""Follows a parsed command as bash would. Where a result cannot be known, it takes every branch."""

from __future__ import annotations

import os

from hookpack.system import limits
from hookpack.system.errors import LimitError

from . import expand, programs, spelling
from .parser import Parser
from .state import REPEATS, Call, Shell, gathered
from .tree import UNKNOWN, Node, Part, Word, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import ShellRun
    from hookpack.system.workspace import Workspace

    from .state import Output, Status

WRITES = (">", ">>", ">|", "&>", "&>>", "<>", ">&")
DECLARES = ("export", "local", "declare", "readonly", "typeset")
STEADY = (">", "sed", "gsed", "echo", "printf", "cat", "tee", "cp", "mv", "rm", "mkdir", "touch", "cd", "perl")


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

    def _perhaps(self, node: Node) -> Status:
        """Run a branch that may not be taken."""
        self._branch()
        status = self.run(node)
        self.disk.lose_track()
        return status

    def _branch(self) -> None:
        self.call.guesses += 1
        self.disk.lose_track()

    def _connect(self, node: Node) -> list[tuple[str, bool, bool]]:
        """Set up the redirections. Each file to write: its path, whether it is appended to, and if it is stdout."""
        targets: list[tuple[str, bool, bool]] = []
        for descriptor, operator, word in node.redirects:
            if operator not in WRITES:
                self.stdin = self._input(operator, word)
                continue
            name = "".join(expand.arguments(self, [word])[:1])
            main = descriptor in ("", "1") and operator != "<>"
            if operator == ">&" and (name.isdigit() or name == "-"):
                self.call.guesses += main
            else:
                self.stdout = [] if main else self.stdout
                targets += [(path, ">>" in operator, main) for path in self.disk.paths(name, self.cwd)]
        return targets

    def _redirected(self, node: Node) -> Status:
        disk, commands = self.disk, self.call.run.commands
        saved = self.stdin, self.stdout, self.mark, disk.span, disk.emptied
        self.mark = self.call.guesses if self.mark is None else self.mark
        targets = self._connect(node)
        files = {path: append for path, append, main in targets if main and not disk.is_device(path)}
        disk.emptied = disk.emptied + [path for path in files if not files[path]]
        count = len(commands)
        status: Status = getattr(self, f"_{node.kind}")(node)
        argv = commands[count].argv if node.kind == "simple" and len(commands) == count + 1 else [""]
        printed = self._printed(argv[0]) if len(files) == 1 else UNKNOWN
        self.stdin, self.stdout, self.mark, disk.span, disk.emptied = saved
        for path, append, main in targets:
            self.redirect([path], printed if main else UNKNOWN, argv, append=append or not main)
        return status

    def _printed(self, program: str) -> str:
        if self.streams_exactly():
            return gathered(self.stdout)()
        return gathered(self.stdout)() + UNKNOWN if program in ("echo", "printf", "cat") else UNKNOWN

    def _input(self, operator: str, word: Word) -> Output:
        if operator == "<&":
            return self.stdin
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
            self.exported.update({name: env[name] for name in env if self.exports_all or name in self.exported})
            return None
        self.variables = before
        return self._declare(words) if _name_of(words) in DECLARES else self._command(words, env, span)

    def _command(self, words: list[Word], env: dict[str, str], span: tuple[int, int]) -> Status:
        argv = expand.arguments(self, words[:1])
        name = spelling.program(argv[0]) if argv else ""
        followed = name in self.functions or programs.is_followed(name) or programs.may_carry(list(map(plain, words)))
        argv += expand.arguments(self, words[1:], deep=followed)
        self.disk.span = span
        if name in self.functions:
            return self._call(name, argv[1:])
        return self.execute(argv, {**self.exported, **env})

    def _declare(self, words: list[Word]) -> Status:
        exports = _name_of(words) == "export" or "-x" in map(plain, words)
        for word in words[1:]:
            name = self.assign(word) or expand.joined(self, word)
            if exports and name in self.variables:
                self.exported[name] = "".join(self.variables[name][:1])
        return True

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
        """After a program that may well fail, the rest of an `&&` chain is one branch."""
        status: Status = True
        in_branch = False
        for item in node.bodies:
            if in_branch and item.joint != "&&":
                self.disk.lose_track()
                in_branch = False
            if not item.joint or status is (item.joint == "&&"):
                status = self.run(item)
            elif status is None:
                if item.joint == "||" or self.disk.program not in STEADY:
                    self._branch()
                    in_branch = True
                result = self.run(item)
                status = result if result is (item.joint == "||") else None
        if in_branch:
            self.disk.lose_track()
        return status

    def _pipe(self, node: Node) -> Status:
        feed, mark = self.stdin, self.call.guesses if self.mark is None else self.mark
        for stage in node.bodies:
            child = self.fork()
            child.stdin, child.stdout, child.mark = feed, self.stdout if stage is node.bodies[-1] else [], mark
            child.run(stage)
            feed = gathered(child.stdout) if len(node.bodies) < limits.NESTING else lambda: UNKNOWN
        return None

    def _not(self, node: Node) -> Status:
        status = self.run(node.bodies[0])
        return None if status is None else not status

    def _subshell(self, node: Node) -> Status:
        return self.fork().run(node.bodies[0])

    def _if(self, node: Node) -> Status:
        run = self.run
        for test, body in zip(node.bodies[::2], node.bodies[1::2]):
            status = run(test)
            run = self._perhaps if status is None else run
            if status is not False:
                run(body)
            if status:
                return None
        if len(node.bodies) % 2:
            run(node.bodies[-1])
        return None

    def _case(self, node: Node) -> Status:
        expand.arguments(self, node.words, deep=False)
        for body in node.bodies:
            self._perhaps(body)
        return None

    def _test(self, node: Node) -> Status:
        return self.execute(["test", *expand.arguments(self, node.words, deep=False)], {})

    def _for(self, node: Node) -> Status:
        name = expand.joined(self, node.words[0])
        for value in expand.arguments(self, node.words[1:]):
            going = self.repeat()
            self.variables[name] = [value if going else UNKNOWN]
            self.call.guesses += 1 if UNKNOWN in value else 0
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
                self._perhaps(node.bodies[1])
            if not going:
                break
        self.stdin = feed
        return None


def _name_of(words: list[Word]) -> str:
    return (plain(words[0]) or UNKNOWN) if words else ""


def interpret(command: str, cwd: str, workspace: Workspace, *, finished: bool, powershell: bool) -> ShellRun:
    if len(command) > limits.COMMAND_BYTES:
        raise LimitError(f"the command is over {limits.COMMAND_BYTES // 2**20} MiB. Write files with the edit tool.")
    call = Call(workspace)
    if finished:
        call.unforeseen, call.disk.budget = True, 0
    command = command.replace("\r\n", "\n").replace(UNKNOWN, "")
    shell = Interpreter(call, os.path.join(workspace.root, spelling.path(cwd, workspace.root)))
    if powershell:
        from .powershell import interpreter

        interpreter.Interpreter(shell).call(command)
    else:
        parser = Parser(command)
        script = parser.script()
        call.run.comments += parser.comments
        shell.run(script)
    if not finished and any(effect.text is not None and effect.place.rel for effect in call.run.effects):
        from . import changes

        call.run.effects[:] = [effect for effect in call.run.effects if not changes.passes_over(effect, command)]
        call.run.changes += changes.of(call.run, workspace.config)
    return call.run
