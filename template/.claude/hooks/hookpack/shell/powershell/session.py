"""What PowerShell knows while a command is followed, and what cmdlets may ask of it."""

from __future__ import annotations

from hookpack.shell.tree import UNKNOWN

from .values import joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.shell.state import Shell, Status

    from .values import Value
    from .words import Node

    Stream = Iterable[str]  # lazy, so that a listing whose output goes unused never walks the disk
    Arguments = list[tuple[str, "Value | None"]]  # a parameter's name and any attached value, or "" and a value


class Session:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.status: Status = None  # of the last command
        self._variables: dict[str, Value] = {"null": [], "false": [], "true": ["True"]}
        self._functions: dict[str, Node] = {}

    def run(self, node: Node) -> Stream:
        raise NotImplementedError

    def source(self, text: str) -> None:
        raise NotImplementedError

    def program(self, name: str, arguments: Arguments, feed: Stream | None) -> Stream:
        raise NotImplementedError

    def value(self, node: Node) -> Value:
        return list(self.run(node))

    def perhaps(self, node: Node) -> Stream:
        """Run a branch that may not be taken."""
        self.shell.disk.lose_track()
        stream = self.run(node)
        self.shell.disk.lose_track()
        return self.roughly(stream)

    def roughly(self, stream: Stream) -> Iterator[str]:
        """Good enough to tell which files are meant, but not what a file will hold."""
        for text in stream:
            self.shell.call.misled = True
            yield text

    def each(self, name: str, items: Stream, body: Node) -> Value:
        output: Value = []
        for text in list(items):
            going = self.shell.repeat()
            self.set(name, [text if going else UNKNOWN])
            output += self.run(body)
            if not going:
                break
        return output

    def set(self, name: str, value: Value) -> None:
        scope, _, rest = name.rpartition(":")
        if scope.lower() == "env":
            self.shell.exported[rest.upper()] = joined(value)
        else:
            self._variables[rest.lower()] = value
