"""The rows of parametrised and table-driven tests."""

from __future__ import annotations

from ..syntax import query
from ..syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node, Run, Source
    from .units import Unit

FEEDERS = ("parametrize", "each", "expand", "parameterized", "for", "CsvSource", "ValueSource")
FEEDS_AFTER = ("in", "of", "range", "-testcases", "-foreach")
ROW_ATTRIBUTES = ("case", "test_case")
ASSIGNS = ("=", ":=")


class Table:
    def __init__(self, node: Node, rows: list[str]) -> None:
        self.node = node
        self.rows = rows


def _is_fed(first: Node, last: Node) -> bool:
    """Whether the expression from `first` to `last` is what a test is repeated over."""
    while first.prev.text in ("&", "@", "!", "vec") and first.prev.prev.text != "|":
        first = first.prev
    if first.prev.text in FEEDS_AFTER or (first.prev.text == ":" and first.parent.prev.text == "for"):
        return query.statement(first)[0].text in ("for", "foreach", "it", "describe", "context")
    if last.next.text == "." and last.next.next.text in ("forEach", "iter", "into_iter", "items"):
        return True
    if query.words([first.prev.prev, first.prev]) in (["params", "="], ["argvalues", "="]):
        return True
    caller = first.parent.prev.text
    names = caller == "parametrize" and first.prev is NIL
    return (
        first.parent.text == "("
        and caller in FEEDERS
        and caller != "for"
        and not names
        and first.prev.prev.text != "ids"
    )


def _start(node: Node) -> Node:
    """Where a literal begins: Go and Java put its type in front."""
    while node.text == "{" or (node.prev.text not in ("", ",", "return", *ASSIGNS, *FEEDS_AFTER) and node.text != "{"):
        if node.prev is NIL or node.prev.text in (",", "return", *ASSIGNS, *FEEDS_AFTER):
            break
        node = node.prev
    return node


def _is_table(node: Node, source: Source) -> bool:
    if source.language in ("go", "java") and node.text == "{":
        first = _start(node)
        if node.prev.text == "struct" or (source.language == "go" and first.text not in ("[", "map")):
            return False
        if first is not node and node.run[0].text == "for" and node is node.run[-1]:
            return False
    elif (
        node.text == "["
        or (node.text == "(" and source.language in ("python", "powershell"))
        or (node.text == "{" and source.language == "python" and not node.block)
    ):
        first = node
        if (node.prev.is_word and node.prev.text not in FEEDS_AFTER) or node.prev.text in ("(", "["):
            return False
    else:
        return False
    if _is_fed(first, node):
        return True
    while first.prev.text in ("&", "@", "!", "vec"):
        first = first.prev
    if first.prev.text not in ASSIGNS or not node.parent.block:
        return False
    name = next((part for part in node.run if part.is_word and part.text not in ("const", "let", "var", "static")), NIL)
    scope = node.parent
    uses = list(source.find(name.text, within=(name.end, scope.end))) if name is not NIL else []
    return any(_is_fed(use, use) for use in uses)


def _rows(node: Node) -> list[str]:
    if node.text == "(" and all(kid.text in ("@", "{", ",") for kid in node.kids):  # Pester needs no commas
        return [query.spell([kid]) for kid in node.kids if kid.text == "{"]
    return [] if "for" in query.words(node.kids) else [query.spell(part) for part in query.arguments(node)]


def find(unit: Unit, tokens: Run) -> Iterator[Table]:
    source = unit.file.source
    listed = [
        node
        for node in tokens
        if (node.text in ROW_ATTRIBUTES and node.parent.prev.text == "#")
        or (
            node.text in ("of", "arguments")
            and source.language == "java"
            and "Arguments" in query.words(list(query.walk(unit.code[:-1])))
            and node.prev.prev.text != "Stream"
        )
    ]
    if listed:
        yield Table(listed[0], [query.spell(node.next.kids) for node in listed])
    for node in tokens:
        if node.source and _is_table(node, source):
            yield Table(node, _rows(node))
        elif node.prev.text == "each" and node.text[0] == '"':  # a tagged template
            end = query.statement(node)[-1].start
            yield Table(
                node, [" ".join(line.split()) for line in source.text[node.start : end].split("\n") if "${" in line]
            )
