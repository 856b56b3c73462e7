"""The rows of parametrised and table-driven tests."""

from __future__ import annotations

from hookpack.code.languages.base import FEEDS_AFTER
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL

from .discovery import language_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import Unit

FEEDERS = ("parametrize", "each", "expand", "parameterized", "CsvSource", "ValueSource")
ASSIGNS = ("=", ":=")


class Table:
    def __init__(self, node: Node, rows: list[str]) -> None:
        self.node = node
        self.rows = rows


def _less_signs(first: Node) -> Node:
    """Where a literal begins with `&`, `vec!` and the like."""
    while first.prev.text in ("&", "@", "!", "vec") and first.prev.prev.text != "|":
        first = first.prev
    return first


def _is_fed(first: Node, last: Node) -> bool:
    """Whether the expression from `first` to `last` is what a test is repeated over."""
    first = _less_signs(first)
    lead, caller = (first.prev.prev.text, first.prev.text), first.parent.prev.text
    if lead[1] in FEEDS_AFTER or (caller, lead[1]) == ("for", ":"):
        return query.statement(first)[0].text in ("for", "foreach", "it", "describe", "context")
    if last.next.text == "." and last.next.next.text in ("forEach", "iter", "into_iter", "items"):
        return True
    is_label = lead[0] == "ids" or (caller, lead[1]) == ("parametrize", "")
    return lead in (("params", "="), ("argvalues", "=")) or (
        first.parent.text == "(" and caller in FEEDERS and not is_label
    )


def _is_table(first: Node, node: Node, source: Source) -> bool:
    """Whether a test is repeated over the literal from `first` to `node`, there or by its name."""
    if _is_fed(first, node):
        return True
    if _less_signs(first).prev.text not in ASSIGNS or not node.parent.block:
        return False
    name = next((part for part in node.run if part.is_word and part.text not in ("const", "let", "var", "static")), NIL)
    scope = node.parent
    uses = list(source.find(name.text, within=(name.end, scope.end))) if name is not NIL else []
    return any(_is_fed(use, use) for use in uses)


def _rows(node: Node) -> list[str]:
    if node.text == "(" and all(kid.text in ("@", "{", ",") for kid in node.kids):  # Pester needs no commas
        return [query.spell([kid]) for kid in node.kids if kid.text == "{"]
    return [] if "for" in query.words(node.kids) else [query.spell(part) for part in query.arguments(node)]


def _literal(node: Node, unit: Unit) -> Iterator[Table]:
    source = unit.file.source
    if node.source and (first := language_of(unit.file).collection_start(node)) is not NIL:
        yield from [Table(node, _rows(node))] if _is_table(first, node, source) else []
    elif node.prev.text == "each" and node.is_string:  # a tagged template
        lines = source.text[node.start : query.statement(node)[-1].start].split("\n")
        yield Table(node, [" ".join(line.split()) for line in lines if "${" in line])


def find(unit: Unit, tokens: Tokens) -> Iterator[Table]:
    language = language_of(unit.file)
    if listed := language.listed_rows(unit, tokens):
        yield Table(listed[0], [query.spell(node.next.kids) for node in listed])
    yield from (Table(start, list(map(query.spell, rows))) for start, rows in language.tables(unit, tokens))
    yield from (table for node in tokens for table in _literal(node, unit))
