"""The ways of dropping an error that languages share."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Source, Tokens

BROAD = frozenset(("Exception", "BaseException", "Throwable", "RuntimeException", "Error", "exception"))
NO_OPS = ("pass", "...", "continue", "None", "( )", "()", "void 0", "undefined", "null", "$null")
LEAVES = ("return", "break")


def is_empty(block: Node) -> bool:
    return block.block and all(
        query.spell(tokens) in NO_OPS or (len(tokens) == 1 and tokens[0].text[0] == '"') or discards(tokens)
        for tokens in block.runs
    )


def discards(tokens: Tokens) -> bool:
    return query.words(tokens[:-1]) in (["_", "="], ["void"], ["del"], ["$null", "="]) and tokens[-1].is_word


def swallow(source: Source, rule: str, message: str, node: Node, last: Node) -> Occurrence:
    """The place from `node` to `last`."""
    tokens = query.statement(node)
    lead = "".join(source.code[max(0, node.start - 400) : node.start].split())[-60:]
    owner = next((block.run for block in node.ancestors() if flow.is_function(block)), [])
    own = " ".join(source.text[node.start : min(last.end, node.start + 400)].split())  # with its comments
    rest = "".join(source.code[last.end : last.end + 400].split())[:60]
    function = " ".join(query.words(owner[:12]))
    context = (lead + own, own + rest, lead, function + own, function)
    return Occurrence(rule, message, node.start, (tokens[0].start, last.end), context)


def handlers(source: Source) -> list[Node]:
    return [node for node in source.find("catch") if node.prev is NIL]


def empty_handler(source: Source, keyword: Node, caught: list[str]) -> Iterator[Occurrence]:
    block, broad = query.body(keyword.run), not caught or not BROAD.isdisjoint(caught)
    if is_empty(block):
        what = "every error" if broad else ", ".join(caught)
        rule = "empty-handler" if broad and not _tries_in_turn(keyword.run) else "narrow-handler"
        yield swallow(source, rule, f"an empty `{keyword.text}` swallows {what}", keyword, block)
    elif broad and query.words(block.kids) == ["return"]:
        rule = "narrow-handler" if _is_precondition(keyword.run) else "empty-handler"
        yield swallow(source, rule, f"`{keyword.text}` swallows every error, and only returns", keyword, block)


def _tries_in_turn(handler: Tokens) -> bool:
    """A failure goes on to the next candidate, and a success leaves the loop."""
    success = [query.body(clause).runs for clause in query.clauses(handler, "else")]
    goes_on = query.spell(query.body(handler).kids) == "continue"
    return goes_on and any(body and body[-1][0].text in LEAVES for body in success)


def _is_precondition(handler: Tokens) -> bool:
    """The `try` does nothing but get one value, which the rest of the function needs."""
    tried = query.body(query.preceding(handler)).runs
    if len(tried) != 1 or query.words(tried[0][1:2]) != ["="]:
        return False
    later = [
        node for tokens in handler[0].parent.runs if tokens[0].start > handler[0].start for node in query.walk(tokens)
    ]
    return tried[0][0].text in query.words(later)


def type_names(tokens: Tokens) -> list[str]:
    return [node.text for node in query.walk(tokens) if node.is_word and node.next.text != "."]
