"""Follows a parsed PowerShell command. Where a result cannot be known, it takes every branch."""

from __future__ import annotations

import os
from collections.abc import Iterator

from hookpack.shell.programs import untracked_scripts
from hookpack.shell.state import gathered
from hookpack.shell.tree import UNKNOWN

from . import cmdlets, dotnet, values
from .parser import Parser
from .session import Session
from .values import Block, Number, Table, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .session import Arguments, Stream
    from .values import Value
    from .words import Node

SCOPES = ("script", "global", "local", "using", "private")
CERTAIN = ("try", "finally", "do", "begin", "process", "end")


class Interpreter(Session):
    def call(self, text: str) -> None:
        """Run a tool call's own command."""
        parser = Parser(text)
        script = parser.script()
        self.shell.call.run.comments += parser.comments
        self.run(script)

    def source(self, text: str) -> None:
        """Run text that a command holds. Its lines count as that command's."""
        call = self.shell.call
        parser = Parser(text.replace("\r\n", "\n"), call.depth // 4)
        script = parser.script()
        call.run.comments += [(call.disk.span[0], comment) for _, comment in parser.comments]
        call.in_text += 1
        self.run(script)
        call.in_text -= 1

    def run(self, node: Node) -> Stream:
        with self.shell.call:
            stream: Stream = getattr(self, f"_{node.kind}")(node)
        return stream

    def _variable(self, node: Node) -> Value:
        scope, _, name = node.text.lower().rpartition(":")
        if scope == "env":
            folders = {"CLAUDE_PROJECT_DIR": self.shell.disk.workspace.root, "USERPROFILE": os.path.expanduser("~")}
            return [{**folders, **self.shell.exported}.get(name.upper(), UNKNOWN)]
        if name == "pwd":
            return [values.item(self.shell.cwd, is_folder=True) if self.shell.cwd else UNKNOWN]
        unset = os.path.expanduser("~") if name == "home" else UNKNOWN
        return self._variables.get("_" if name == "psitem" else name, [unset]) if scope in ("", *SCOPES) else [UNKNOWN]

    _splat = _variable

    def _text(self, node: Node) -> Value:
        return [Number(node.text) if node.text.isdecimal() else node.text]

    def _string(self, node: Node) -> Value:
        return [joined([joined(self.value(part)) for part in node.kids], "")]

    _word = _string

    def _type(self, node: Node) -> Value:
        return [UNKNOWN]

    def _block(self, node: Node) -> Value:
        block = Block(UNKNOWN)
        block.body = node.kids[0]
        return [block]

    def _table(self, node: Node) -> Value:
        table, found = Table(UNKNOWN), [self.value(kid) for kid in node.kids]
        table.entries = {joined(key).lower(): value for key, value in zip(found[::2], found[1::2])}
        return [table]

    def _list(self, node: Node) -> Stream:
        streams = [self.run(kid) for kid in node.kids]
        return streams[0] if len(streams) == 1 else (text for stream in streams for text in stream)

    def _array(self, node: Node) -> Value:
        return [text for kid in node.kids for text in self.run(kid)][: 2**17]

    def _unary(self, node: Node) -> Value:
        value = self.value(node.kids[0])
        if node.text in ("!", "-not"):
            holds = values.truth(value)
            return values.boolean(None if holds is None else not holds)
        return value if node.text in ("", ",") else [UNKNOWN]

    def _operation(self, node: Node) -> Value:
        value = self.value(node.kids[0])
        for operator, operand in zip(node.kids[1::2], node.kids[2::2]):
            value = values.operate(operator.text, value, self.value(operand))
        return value

    def _member(self, node: Node) -> Value:
        return values.member(self.value(node.kids[0]), node.text)

    def _index(self, node: Node) -> Value:
        value, *subscripts = map(self.value, node.kids)
        index = "".join(map(joined, subscripts))
        known = index.isdecimal() and len(index) < 9 and values.truth(value) is not None
        return value[int(index) :][:1] if known and (len(value) > 1 or index == "0") else [UNKNOWN]

    def _call(self, node: Node) -> Stream:
        owner = node.kids[0]
        subject, *given = map(self.value, node.kids)
        if node.text in ("foreach", "where") and given:
            return cmdlets.run(self, node.text, [("", given[0])], subject)
        return dotnet.call(self, owner.text if owner.kind == "type" else "", subject, node.text, given)

    def _assign(self, node: Node) -> Value:
        target, value = node.kids[0], self.value(node.kids[1])
        while target.kind == "unary":
            target = target.kids[0]
        if target.kind == "variable":
            self.set(
                target.text, value if node.text == "=" else values.operate(node.text[:-1], self.value(target), value)
            )
        elif target.kids and target.kids[0].kind == "variable":  # a part of it changes
            self.set(target.kids[0].text, [UNKNOWN])
        return []

    def _if(self, node: Node) -> Stream:
        output: Value = []
        run = self.run
        for test, body in zip(node.kids[::2], node.kids[1::2]):
            holds = values.truth(self.value(test))
            run = self.perhaps if holds is None else run
            output += run(body) if holds is not False else ()
            if holds:
                return output
        return [*output, *run(node.kids[-1])] if len(node.kids) % 2 else output

    def _foreach(self, node: Node) -> Stream:
        return self.each(node.text, self.run(node.kids[0]), node.kids[1])

    def _clause(self, node: Node) -> Stream:
        streams = [(self.run if node.text in CERTAIN else self.perhaps)(kid) for kid in node.kids]
        return () if node.text == "param" else self.roughly(streams[-1])

    def _function(self, node: Node) -> Value:
        self._functions[node.text.lower()] = node
        return []

    def _chain(self, node: Node) -> Stream:
        streams = [self.run(node.kids[0])]
        for pipeline in node.kids[1:]:
            if self.status is not (pipeline.text == "||"):
                streams.append(self.perhaps(pipeline) if pipeline.text == "||" else self.run(pipeline))
        return streams[0] if len(streams) == 1 else (text for stream in streams for text in stream)

    def _pipeline(self, node: Node) -> Stream:
        stream: Stream | None = None
        for element in node.kids:
            self.status = None
            self._place(node)
            stream = self._command(element, stream, node) if element.kind == "command" else self.run(element)
            for operator, target in element.redirects:
                stream = self._redirect(operator, self.value(target), stream, element)
        return stream or ()

    def _place(self, pipeline: Node) -> None:
        if not self.shell.call.in_text:
            self.shell.disk.span = pipeline.span

    def _redirect(self, operator: str, target: Value, stream: Stream, element: Node) -> Stream:
        shell, main = self.shell, operator[0] in ">1*"
        ran = shell.call.run.commands[-1].argv if element.kind == "command" and shell.call.run.commands else [""]
        if target:
            text = joined([f"{line}\n" for line in stream], "") if main else UNKNOWN
            text += UNKNOWN if shell.call.misled else ""
            shell.redirect(shell.paths(target), text, ran, append=operator.endswith(">>"))
        return () if main else stream

    def _command(self, node: Node, feed: Stream | None, pipeline: Node) -> Stream:
        arguments: Arguments = []
        for kid in node.kids:
            if kid.kind == "parameter":
                arguments.append((kid.text, self.value(kid.kids[0]) if kid.kids else None))
            elif kid.kind == "splat":
                arguments += _spread(self.value(kid))
            else:
                arguments.append(("", self.value(kid)))
        self._place(pipeline)
        program = (arguments[0][1] or [UNKNOWN])[0] if arguments else UNKNOWN
        name = program.lower().removeprefix("microsoft.powershell.management\\")
        if isinstance(program, Block):
            return self._invoke([], program.body, arguments[1:])
        if name in self._functions:
            function = self._functions.pop(name)  # so that it cannot recurse
            output = self._invoke(function.kids[:1], function.kids[1], arguments[1:])
            self._functions[name] = function
            return output
        if name in cmdlets.METHODS:
            return cmdlets.run(self, name, arguments[1:], feed)
        if name.endswith(".ps1"):
            self.source(untracked_scripts.read(self.shell, program))
        return self.program(program, arguments[1:], feed)

    def _invoke(self, heads: list[Node], body: Node, arguments: Arguments) -> Stream:
        heads = heads + [kid for kid in body.kids[:1] if kid.text == "param"]
        names = [name.lower() for head in heads for name in _declared(head)]
        given = cmdlets.bind(arguments, names, names, [])
        for name in names:
            self.set(name, given.get(name, [UNKNOWN]))
        self.set("args", given.get("", []))
        return self.run(body) if self.shell.repeat() else [UNKNOWN]

    def program(self, name: str, arguments: Arguments, feed: Stream | None) -> Stream:
        """A program, or a cmdlet that is not known. A script block that it is given may run."""
        argv = [name, *(word for argument in arguments for word in _words(*argument))]
        for block in (word for word in argv if isinstance(word, Block)):
            self.perhaps(block.body)
        child = self.shell.fork()
        child.stdout, child.mark = [], -1  # PowerShell recodes what passes through it
        child.stdin = gathered([lambda: UNKNOWN if feed is None else joined([f"{line}\n" for line in feed], "")])
        self.status = child.execute([str(word) for word in argv if word != "--%"], dict(child.exported))
        return self.roughly(line for output in [gathered(child.stdout)] for line in output().splitlines())


def _words(parameter: str, value: Value | None) -> Value:
    return [f"{parameter}:{joined(value)}" if value else parameter] if parameter else value or []


def _spread(value: Value) -> Arguments:
    if value and isinstance(value[0], Table):
        return [(f"-{name}", entry) for name, entry in value[0].entries.items()]
    return [("", [text]) for text in value]


def _declared(node: Node) -> Iterator[str]:
    if node.kind == "variable" and node.text.lower() not in ("true", "false", "null"):
        yield node.text
    for kid in node.kids:
        yield from _declared(kid)
