"""The conditions under which a unit's assertions run."""

from __future__ import annotations

from hookpack.code.syntax import flow, query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion

    from .inventory import Inventory

LEAVES = ("return", "continue", "skip", "skiptest", "skipf", "skipnow", "xfail")
ASSUMES = ("assumeTrue", "assumeFalse", "assumeThat", "assume")
COMPARED = 200


class Condition:
    """The code in a span runs if the test holds, or for a branch that `leaves`, if it does not."""

    def __init__(self, test: Tokens, start: int, end: int, *, leaves: bool = False) -> None:
        self.test, self._span, self.leaves = test, range(start, end), leaves

    def governs(self, node: Node) -> bool:
        return node.start in self._span


def _is_assertion(branch: Tokens, assertions: list[Assertion]) -> bool:
    """In `if got != want { fail() }` the condition is the assertion."""
    inside = [found for found in assertions if found.node.parent is branch[-1] and not found.calls]
    starts = [operand[0].start for found in inside for operand in found.operands]
    return any(found.relation == "fail" for found in inside) or any(at < branch[-1].start for at in starts)


def _asserts(tokens: Tokens, assertions: list[Assertion]) -> bool:
    return any(query.covers(tokens, found.node) for found in assertions)


def _leaves(branch: Tokens) -> bool:
    last = branch[-1].runs[-1] if branch[-1].block and branch[-1].runs else branch[2:]
    return any(token.text.lower() in LEAVES for token in last[:3])


def _of_branch(branch: Tokens, assertions: list[Assertion]) -> Iterator[Condition]:
    """None where its `else` asserts or fails too."""
    test, others = flow.condition(branch), [node for clause in query.clauses(branch, *flow.ELSES) for node in clause]
    if (
        not test
        or _is_assertion(branch, assertions)
        or _asserts(others, assertions)
        or query.mentions(others, "raise", "throw")
    ):
        return
    if _leaves(branch) and not _asserts(branch, assertions):
        yield Condition(test, branch[-1].end, branch[0].parent.end, leaves=True)
    else:
        yield Condition(test, test[-1].end, branch[-1].end)


def _within_expressions(inventory: Inventory) -> Iterator[Condition]:
    """`assume(test)`, and `test && assertion`."""
    for node in inventory.tokens:
        if node.text in ASSUMES and node.parent.block and query.has(node.next.kids, "("):
            yield Condition(node.next.kids, node.run[-1].end, node.parent.end)
    for node in [assertion.node for assertion in inventory.assertions]:
        if node.prev.text in ("&&", "||") and node.parent.block and (test := query.before(node.prev)):
            yield Condition(test, node.start, node.run[-1].end)


def find(inventory: Inventory) -> list[Condition]:
    branches = [node.run for node in inventory.tokens if node.text == "if" and node.starts_statement][:COMPARED]
    found = [each for branch in branches for each in _of_branch(branch, inventory.assertions)]
    return [*_within_expressions(inventory), *found][:COMPARED]
