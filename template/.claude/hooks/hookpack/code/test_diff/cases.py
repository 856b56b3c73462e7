"""An assertion as it is really made: through its helpers and variables, and once for each row of its table."""

from __future__ import annotations

from hookpack.code.languages.base import FEEDS_AFTER
from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import DECLARES, parameters
from hookpack.code.syntax.resolve import substitute
from hookpack.code.syntax.tree import NIL

from .discovery import language_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.resolve import Scope
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import Unit

DECORATORS = ("parametrize", "each", "for", "expand")
EXPANDED = 20_000  # rows times assertions, in one unit


class Feed:
    """A table that an assertion is repeated over."""

    def __init__(self, names: list[str], rows: list[Tokens], scope: Scope) -> None:
        self.names, self.rows, self.scope = names, rows, scope
        self._cells: list[tuple[str, dict[str, Tokens]]] | None = None

    @property
    def cells(self) -> list[tuple[str, dict[str, Tokens]]]:
        """Each row as text, and by column."""
        if self._cells is None:
            self._cells = [(query.spell(row[-3:]), _cells(self.names, row)) for row in self.rows]
        return self._cells


class Case:
    """`key` is cheap, and equal for a case that a change leaves alone. Only the others are normalized."""

    def __init__(
        self, assertion: Assertion, unit: Unit, parts: list[Tokens], key: str, feed: Feed | None = None, row: int = 0
    ) -> None:
        self.assertion, self._unit, self._feed = assertion, unit, feed
        self.parts = parts  # the operands and then the further arguments, resolved
        spelt, self.row = feed.cells[row] if feed else ("", {})
        self.key = (assertion.relation, assertion.name, key, spelt)
        self._normalized: list[NormalizedAssertion] | None = None

    @property
    def normalized(self) -> list[NormalizedAssertion]:
        if self._normalized is None:
            from hookpack.code.testcode.normalized import normalize

            file, parts = self._unit.file, self.parts
            if self._feed:
                cells = {name: self._feed.scope.resolve(cell) for name, cell in self.row.items()}
                parts = [substitute(part, cells, file.source) for part in parts]
            flipped = language_of(file).expected_first
            self._normalized = list(normalize(self.assertion, parts[:-1], parts[-1], expected_first=flipped))
        return self._normalized


def looped_over(block: Node) -> tuple[list[str], Tokens]:
    """A loop's variables, and what it runs over."""
    statement, call = block.run, block.parent.prev
    if (call.prev.text, call.text) == (".", "forEach"):
        return [], query.before(call.prev, until=(";",))
    header = statement[1].kids if len(statement) == 3 else statement[1:-1]
    keyword = query.first(header, *FEEDS_AFTER, ":")
    if statement[0].text not in ("for", "foreach") or block is not statement[-1] or keyword is NIL:
        return [], []
    at = header.index(keyword)
    names = [node.text for node in query.walk(header[:at]) if node.is_word and node.text not in DECLARES]
    return names[-1:] if keyword.text in ("range", ":") else names, header[at + 1 :]


def _rows(collection: Tokens) -> list[Tokens]:
    """Of a literal, whatever type or sign stands before it."""
    last = collection[-1] if collection else NIL
    called = last.text in ("(", "[") and len(collection) > 1 and last.prev.text not in ("!", "&", "@", "of", "asList")
    if called or query.has(last.kids, "for"):
        return []
    fields = next((node for node in collection[:-1] if node.block), NIL)
    return query.arguments(last) if fields is NIL else [[fields, row[-1]] for row in query.arguments(last)]


def _fields(name: str, struct: Node, row: Node) -> dict[str, Tokens]:
    fields = [part[0].text for statement in struct.runs for part in query.split(statement)]
    cells = query.named(row) or dict(zip(fields, query.arguments(row)))
    return {f"{name}.{field}": value for field, value in cells.items()}


def _cells(names: list[str], row: Tokens) -> dict[str, Tokens]:
    """Each column's value, by position or by key. A field of a struct is found as `row.field`."""
    if len(row) == 2 and row[0].block and row[1].block:
        return _fields(names[0], *row)
    if len(names) == 1 and (len(row) == 1 or row[-1].prev.text != "param"):
        return {names[0]: row}
    keyed = query.named(row[-1]) if row[-1].text == "{" else {}
    return keyed or dict(zip(names, query.arguments(row[-1])))


def _loops(node: Node, top: Node, scope: Scope, known: dict[tuple[Node, Scope], Feed]) -> Iterator[Feed]:
    for block in flow.enclosing(node.parent, top):
        if (block, scope) not in known:
            names, collection = looped_over(block) if block.block else ([], [])
            names = names or [name for name, _ in (parameters(block, scope.source) if collection else ())]
            known[block, scope] = Feed(names, _rows(scope.follow(collection)), scope)
        if known[block, scope].rows:
            yield known[block, scope]


def _of_decorator(node: Node, names: list[str], scope: Scope) -> Feed:
    """pytest names the columns itself."""
    parts = query.arguments(node.next) or [[]]
    if node.text == "parametrize" and parts[1:]:
        columns = " ".join(word.text[1:] for word in query.walk(parts.pop(0)) if word.is_string)
        names = columns.replace(",", " ").split()
    return Feed(names, _rows(scope.follow(parts[0])), scope)


def _declared(unit: Unit) -> Iterator[Feed]:
    """The tables in a test's header."""
    scope, language = unit.file.scope, language_of(unit.file)
    names = [name for name, _ in parameters(unit.body, scope.source)] if unit.kind == "test" else []
    header = list(query.walk(unit.code, skip=unit.body))
    if names:
        yield from (_of_decorator(node, names, scope) for node in header if node.text in DECORATORS)
        listed = language.listed_rows(unit, header)
        yield Feed(names, [node.next.kids if len(names) == 1 else [node.next] for node in listed], scope)
        yield from (Feed(names, rows, scope) for _, rows in language.tables(unit, header))


def of_unit(unit: Unit, assertions: list[Assertion]) -> Iterator[Case]:
    declared = [feed for feed in _declared(unit) if feed.rows]
    loops: dict[tuple[Node, Scope], Feed] = {}
    room = EXPANDED
    for assertion in assertions:
        scope, top, feeds = unit.file.scope, unit.top, declared[:]
        for call, body, file in assertion.calls:
            feeds += _loops(call, top, scope, loops)
            scope, top = scope.entered(call.next, body, file.scope), body.parent
        if assertion.calls and flow.will_run(assertion.origin, top, scope.truth) is False:
            continue  # not with these arguments
        feeds += _loops(assertion.origin, top, scope, loops)
        parts = [scope.resolve(tokens) for tokens in (*assertion.operands, assertion.extra)]
        key, feed = " , ".join(map(query.spell, parts)), _most_used(feeds, parts)
        if feed and len(feed.rows) <= room:
            room -= len(feed.rows)
            yield from (Case(assertion, unit, parts, key, feed, row) for row in range(len(feed.rows)))
        else:
            yield Case(assertion, unit, parts, key)


def _most_used(feeds: list[Feed], parts: list[Tokens]) -> Feed | None:
    used = {node.text for part in parts for node in query.walk(part)} if feeds else set()
    touched = [feed for feed in feeds if not used.isdisjoint(feed.names)]
    return max(touched, key=lambda feed: len(used.intersection(feed.names)), default=None)
