"""Whether the code at a place always runs, sometimes runs, or never does."""

from __future__ import annotations

from . import query
from .tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .tree import Node, Tokens

    Truth = Callable[[Tokens], "bool | None"]

CONDITIONS = ("if", "elif", "elseif", "while")
BRANCHES = (*CONDITIONS, "else", "except", "catch", "switch", "match", "case", "select", "trap", "default")
ELSES = ("else", "elif", "elseif")
LOOPS = ("for", "foreach", "while", "loop")
OVER_NOTHING = ("in []", "in ()", "of []", "in range (0)")
CONTROL = (*BRANCHES, *LOOPS, "try", "finally", "with", "do", "unsafe", "synchronized")


def condition(tokens: Tokens) -> Tokens:
    """What an `if` tests; nothing for any other statement."""
    start = 2 if query.words(tokens[:2]) == ["else", "if"] else 1
    if tokens[start - 1].text not in CONDITIONS or len(tokens) <= start:
        return []
    if not tokens[-1].block and tokens[start].text == "(":  # no braces
        return tokens[start : start + 1]
    return (query.split(tokens[start:-1], (";",)) or [[]])[-1]


def trailing_condition(node: Node) -> Tokens:
    """The `c` of `x if (c)`, for a node within `x`."""
    last = node.run[-1]
    trails = last.text == "(" and last.prev.text == "if" and node.start < last.prev.start
    return [last] if trails and node.parent.block else []


def enclosing(node: Node, top: Node) -> Iterator[Node]:
    """`node` and each bracket around it, within `top`."""
    while node is not top and node is not NIL:
        yield node
        node = node.parent


def _gate(node: Node, truth: Truth = query.truth) -> bool | None:
    """Whether its own statement lets `node` run: always, never, or (None) sometimes."""
    tokens = node.run
    if node.parent.block and tokens[0].text in BRANCHES and node is not tokens[0]:
        return _gate_in_branch(node, truth)
    if node.parent.block and tokens[0].text in LOOPS and node.block:
        return False if query.spell(tokens[-4:-1]).endswith(OVER_NOTHING) else None
    return _gate_in_expression(node, truth)


def _gate_in_branch(node: Node, truth: Truth) -> bool | None:
    tokens, test = node.run, condition(node.run)
    if test and node.start <= test[-1].start:
        return True
    value = truth(test) if test else True if tokens[0].text == "else" else _guard(tokens, truth)
    return _left_over(tokens, truth) if value and tokens[0].text in ELSES else value


def _guard(tokens: Tokens, truth: Truth) -> bool | None:
    """False for a `case` whose guard never holds."""
    parts = query.split(tokens[:-1], ("if",)) if tokens[0].text == "case" else []
    return False if len(parts) == 2 and truth(parts[1]) is False else None


def _left_over(tokens: Tokens, truth: Truth) -> bool | None:
    """Whether the branches before an `else` leave the run to it."""
    first = query.preceding(tokens)
    return query.negated(truth(condition(first))) if first and first[0].text == "if" else None


def _gate_in_expression(node: Node, truth: Truth) -> bool | None:
    tokens = node.run
    if test := trailing_condition(node):
        return truth(test)
    if (
        len(tokens) > 2
        and tokens[1].text in query.AND
        and node.start > tokens[1].start
        and query.truth(tokens[:1]) is False
    ):
        return False
    if node.prev.text == "forEach" and query.spell(tokens[:2]) == "[] .":
        return False
    return None if node.prev.text in ("&&", "||", "?", "and", "or") else True


def will_run(node: Node, top: Node, truth: Truth = query.truth) -> bool | None:
    """Once `top` is entered: always, never, or (None) sometimes."""
    gates = [_gate(step, truth) for step in enclosing(node, top)]
    return False if False in gates else None if None in gates else True


def is_function(block: Node) -> bool:
    tokens = block.run
    if not block.block or block.prev.text == "=>":
        return block.block
    return (
        tokens[0].text not in CONTROL
        and (tokens[0] is not block or block.parent.text == "(")
        and "with" not in query.words(tokens[:2])
    )


def dead_spans(top: Node, exits: list[Node], truth: Truth = query.truth) -> list[tuple[int, int]]:
    """What follows each of `exits` (a `return`, say) that is always reached within its function or loop."""
    return [
        (node.run[-1].end, _left_by(node, top, truth).end)
        for node in exits
        if node.prev is NIL or node.run[0].text == "if"
        if _gate(node, truth) is True and node.parent.run[0].text not in ("switch", "select", "match")
    ]


def _left_by(leaving: Node, top: Node, truth: Truth) -> Node:
    """The widest block that an exit is sure to leave."""
    block = leaving.parent
    while not (block is top or is_function(block) or block.run[0].text in (*LOOPS, "try")) and _gate(block, truth):
        block = block.parent
    return block
