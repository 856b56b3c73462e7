"""An `if`, a `case`, a match arm or a ternary, as a test and what it leads to."""

from __future__ import annotations

from itertools import takewhile

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL, Node, count_from, detached

Tokens = list[Node]

BEFORE_VALUE = ("=", ":=", ",", ":", "?", "=>", "->", "return", "else")
WORD_OPERATORS = ("and", "or", "in", "is", "not", "as", "else")
CONDITIONS = (*query.OR, *query.AND, "==", "===", "in", "equals", "includes", "contains")
RAISES = ("raise", "throw", "panic", "Err", "Errorf", "bail")


class Branch:
    """`subject` is what a label is compared with, and for a condition the condition itself."""

    def __init__(self, node: Node, test: Tokens, then: list[Tokens], subject: Tokens | None = None) -> None:
        self.node, self.test, self.then = node, query.bare(test), [run for run in then if run]
        self.subject = self.test if subject is None else subject
        self.result = result(self.then)


def result(statements: list[Tokens]) -> Tokens:
    """What they return, or else the value of the last one that does more than leave."""
    for run in statements:
        if query.has(run[:-1], "return"):
            return run[query.words(run).index("return") + 1 :]
    last = next((run for run in reversed(statements) if run[0].text not in ("return", "break", "continue")), [])
    return last[query.words(last).index("=") + 1 :] if query.has(last, "=") else last


def _statements(rest: Tokens) -> list[Tokens]:
    return rest[0].runs if rest and rest[0].block else [rest]


def _of_if(node: Node) -> Branch:
    rest, following = query.after(node, until=("else", "=>", ",")), node.next.next
    is_statement = query.is_literal(following) or (following.is_word and following.text not in WORD_OPERATORS)
    if node.next.text == "(" and is_statement:  # no braces
        return Branch(node, rest[:1], [query.after(node.next, until=("else",))])
    block = query.body(query.after(node, until=("else", "=>")))
    if block is not NIL:
        return Branch(node, query.before(block, until=(";", node.text)), block.runs)
    return Branch(node, rest, [query.before(node, until=BEFORE_VALUE[:4])])  # `a if b`


def _of_ternary(node: Node) -> Branch:
    return Branch(node, query.before(node, until=BEFORE_VALUE), [query.after(node, until=(":",))])


def _of_case(node: Node) -> Branch:
    label, subject = query.after(node, until=(":", "->", "=>")) or [NIL], node.parent.run[1:-1]
    if label[-1].block:
        return Branch(node, label[:-1], label[-1].runs, subject)
    siblings = node.parent.runs
    at = count_from(siblings, node.start)
    later = takewhile(lambda run: run[0].text not in ("case", "default"), siblings[at : at + 3])
    return Branch(node, label, [*_statements(query.after(label[-1].next)), *later], subject)


def _of_arm(node: Node) -> Branch:
    if not node.parent.block or not query.has(node.parent.run, "switch", "match", "when") or node.run[0].text == "case":
        return Branch(node, [], [])
    label, then = query.before(node, until=(",", "{")), _statements(query.after(node, until=(",",)))
    return Branch(node, label, then, query.before(node.parent, until=BEFORE_VALUE))


def _of_return(node: Node) -> Branch:
    """A condition that is returned leads to true."""
    test = query.after(node)
    is_condition = query.has(test, *CONDITIONS) and not query.has(test, "if", "?", "for")
    return Branch(node, test if is_condition else [], [[detached("true")]])


READERS = {"if": _of_if, "elif": _of_if, "elseif": _of_if, "?": _of_ternary, "return": _of_return}
READERS |= {"case": _of_case, "=>": _of_arm, "->": _of_arm}


def find(tokens: Tokens) -> list[Branch]:
    found = (READERS[node.text](node) for node in tokens if node.text in READERS)
    return [branch for branch in found if branch.test and branch.then]
