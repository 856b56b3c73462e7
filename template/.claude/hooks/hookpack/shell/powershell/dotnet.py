"""The methods of .NET that read, write, move or remove files."""

from __future__ import annotations

from hookpack.shell.tree import UNKNOWN

from . import cmdlets, values
from .values import Item, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .session import Session, Stream
    from .values import Value

# Each as a cmdlet, with the switches that it implies.
AS_CMDLETS = {
    "delete": "remove-item",
    "move": "move-item",
    "moveto": "move-item",
    "copy": "copy-item",
    "copyto": "copy-item",
    "exists": "test-path",
    "readalltext": "get-content -raw",
    "readalllines": "get-content",
    "writealltext": "set-content -nonewline",
    "writealllines": "set-content",
    "appendalltext": "add-content -nonewline",
    "appendalllines": "add-content",
}
OPENS = ("create", "createtext", "openwrite", "appendtext", "writeallbytes")


def call(session: Session, owner: str, subject: Value, name: str, given: list[Value]) -> Stream:
    """`owner` is the type of a static method, and `subject` the value of any other."""
    if name == "setenvironmentvariable" and len(given) > 1:
        session.set(f"env:{joined(given[0])}", given[1])
    elif (owner, name) == ("io.path", "combine"):
        return ["/".join(map(joined, given))]
    elif owner in ("io.file", "io.directory") and given:
        return _on_files(session, given[0], name, given[1:])
    elif subject and isinstance(subject[0], Item) and name != "tostring":
        return _on_files(session, subject, name, given)
    return values.method(subject, name, list(map(joined, given)))


def _on_files(session: Session, paths: Value, name: str, given: list[Value]) -> Stream:
    if name in OPENS:
        name, given = "writealltext", [[UNKNOWN]]
    if name not in AS_CMDLETS:
        return [UNKNOWN]
    cmdlet, *switches = AS_CMDLETS[name].split()
    second = [] if cmdlet in ("remove-item", "get-content") else given[:1]
    arguments = [("-literalpath", paths), *(("", value) for value in second), *((flag, None) for flag in switches)]
    return cmdlets.run(session, cmdlet, arguments, None)
