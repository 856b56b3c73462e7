"""Named functions, in any language."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import RECEIVERS
from hookpack.code.syntax.tree import NIL, Node, Source

TYPES = ("class", "impl", "struct", "interface", "trait", "protocol", "enum", "extension", "object", "module", "record")
NO_HEADER = (*flow.CONTROL, *TYPES, "=", "return", "new", "when", "using", "lock", "guard")


class Function:
    def __init__(self, header: list[Node], name: Node, body: Node) -> None:
        self.tokens, self.node, self.name, self.body = [*header, body], name, name.text, body
        parts = query.arguments(query.first(header[header.index(name) :], "("))
        declared = [node for part in parts for run in query.split(part, (":", "="))[:1] for node in query.walk(run)]
        self.parameters = {node.text for node in declared if node.is_word} - {*RECEIVERS, "mut"}  # C's types too
        outer = body.parent.run[:-1]
        self.owner_header = outer if query.has(outer, *TYPES) else name.prev.kids  # or else Go's receiver
        has_docstring = len(body.runs) > 1 and len(body.runs[0]) == 1 and body.runs[0][0].is_string
        self.docstring = body.runs[0][0].text if has_docstring else ""
        self.statements = body.runs[has_docstring:]

    @property
    def owner(self) -> str:
        """The name of its class."""
        header = self.owner_header
        keyword = query.first(header[::-1], "for", *TYPES)
        return keyword.next.text if keyword is not NIL else "".join(query.words(header[-1:]))


def _header(block: Node) -> list[Node]:
    """In an object literal, it starts after a comma."""
    in_object = block.parent.prev.text in ("=", "default", "return")
    return query.before(block, until=("{", ",") if in_object else ("{",))


def _name(header: list[Node]) -> Node:
    keyword = query.first(header, "def", "fn", "func", "fun", "function")
    if keyword.next.text not in ("", "("):
        return keyword.next
    if keyword.next.next.is_called:  # after Go's receiver
        return keyword.next.next
    if keyword is not NIL or query.has(header[-1:], "=>"):
        return query.first(header, "=", ":", ":=").prev
    called = (node for node in header if node.next.text == "(" and node.prev.text not in ("@", "."))
    return NIL if query.has(header, *NO_HEADER) else next(called, NIL)


def _of(block: Node) -> Function | None:
    header = _header(block) if block.block else []
    name = _name(header)
    return Function(header, name, block) if name in header else None


def find(tokens: list[Node]) -> list[Function]:
    return list(filter(None, map(_of, tokens)))


def around(node: Node) -> Function | None:
    """The function that a token names, or else the innermost one that holds it."""
    own = _of(query.first(query.after(node), "{")) if node.parent.block else None
    return own if own and own.node is node else next(filter(None, map(_of, node.ancestors())), None)


def named(source: Source, name: str) -> list[Function]:
    uses = source.find(name, within=(0, len(source.text)))
    return [function for use in uses if (function := around(use)) and function.node is use]
