"""Expressions with their names replaced by what they stand for, so that `got` and `fee(2)` can be compared.

The result is a copy. Each token keeps its place in the text, which tells where a value came from.
"""

from __future__ import annotations

from . import query
from .names import RECEIVERS, bound, parameters
from .tree import NIL, detached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .names import Names
    from .tree import Node, Source, Tokens

ROOM = 1500  # characters of code that may take the place of names in one expression
STEP = 40  # the least that following one name counts for
UNSAID = ("await",)


def linked(statements: list[Tokens], parent: Node = NIL) -> list[Tokens]:
    for tokens in statements:
        for before, node, following in zip([NIL, *tokens], tokens, [*tokens[1:], NIL]):
            node.prev, node.next, node.run, node.parent = before, following, tokens, parent
    return statements


def _twin(node: Node, statements: list[Tokens] | None = None) -> Node:
    """A bracket that is given no `statements` shares what it holds."""
    twin = detached(node.text, node.start, node.end, node.source)
    if node.source or node._runs:  # any other node holds nothing
        twin.block, twin._runs = node.block, node.runs if statements is None else linked(statements, twin)
    return twin


def _is_key(node: Node) -> bool:
    """The name of an argument or a field."""
    return node.prev.text in ("", ",") and node.next.text in ("=", ":") and node.parent.text != "["


def _is_argument(node: Node) -> bool:
    return node.prev.text in ("", ",", "=") and node.next.text in ("", ",") and node.parent.source is not None


def _is_operand(node: Node) -> bool:
    return bool(node.is_word or node.source or query.is_literal(node)) or node.text in query.DOTS or node.text[0] == "["


def _placed(value: Tokens, source: Source, *, alone: bool) -> Tokens:
    """In brackets, where its operators would otherwise mix with those around it."""
    if alone or all(map(_is_operand, value)) or query.number(value) is not None:
        return [_twin(node) for node in value]
    return [_twin(detached("(", value[0].start, value[-1].end, source), [[_twin(node) for node in value]])]


def _field(literal: Node, key: str) -> Tokens:
    return query.named(literal).get(key, []) if literal.text == "{" else []


def substitute(tokens: Tokens, given: dict[str, Tokens], source: Source) -> Tokens:
    """With only the given names replaced."""
    return Scope(source, None, lambda _: [], given).resolve(tokens)


class Scope:
    """`given` holds a helper's arguments, already resolved. `define` finds the statement of a function."""

    def __init__(
        self,
        source: Source,
        names: Names | None,
        define: Callable[[str], Tokens],
        given: dict[str, Tokens] | None = None,
    ) -> None:
        self.source, self._names, self._define, self.given = source, names, define, given or {}
        self._room = 0
        self._entered: dict[Node, Scope] = {}
        self._applied = NIL  # the last name whose call gave way to its result

    def resolve(self, tokens: Tokens) -> Tokens:
        self._room = ROOM
        return linked([self._copy(tokens)])[0]

    def follow(self, tokens: Tokens) -> Tokens:
        """What a lone name stands for, as it is written and however long."""
        for _ in range(3):
            is_name = len(tokens) == 1 and tokens[0].is_word
            value = self._names.value(tokens[0]) if is_name and self._names else []
            if value is None:
                value = self.given.get(tokens[0].text) or returned(self._define(tokens[0].text), self.source)[1]
            tokens = value or tokens
        return tokens

    def truth(self, test: Tokens) -> bool | None:
        return query.truth(self.resolve(test))

    def arguments(self, call: Node, body: Node, source: Source) -> dict[str, Tokens]:
        """What a call made here gives to each parameter of the function with that body."""
        declared = parameters(body, source)
        given = {name: default for name, default in declared if default}
        for at, part in enumerate(query.arguments(call) if call.source else ()):
            if len(part) > 2 and _is_key(part[0]):
                given[part[0].text] = self._copy(part[2:])
            elif at < len(declared):
                given[declared[at][0]] = self._copy(part)
        return given

    def entered(self, call: Node, body: Node, other: Scope) -> Scope:
        """The scope within a function of the file that `other` is in, as it is called from here."""
        if call not in self._entered:
            self._room = ROOM
            self._entered[call] = Scope(
                other.source, other._names, other._define, self.arguments(call, body, other.source)
            )
        return self._entered[call]

    def _copy(self, tokens: Tokens) -> Tokens:
        done: Tokens = []
        consumed = NIL
        for node in tokens:
            if node is consumed or node.text in UNSAID:
                continue
            if node.source:
                done.append(_twin(node, [self._copy(inner) for inner in node.runs]))
                continue
            value, taken = self._meaning(node, done) if node.is_word and not _is_key(node) else ([], 0)
            if value and node is self._applied and node.next.text == "(":
                consumed = node.next
            del done[len(done) - taken :]
            alone = (not done and tokens[-1] in (node, consumed)) or _is_argument(node)
            done += _placed(value, self.source, alone=alone) if value else [_twin(node)]
        return done

    def _meaning(self, node: Node, done: Tokens) -> tuple[Tokens, int]:
        """What a word stands for, and how many of the tokens before it that takes in."""
        if node.prev.text in query.DOTS and len(done) > 1:
            return self._of_member(node, done)
        value = self._names.value(node) if self._names and self._room > 0 else None
        if not value and node.text in self.given:
            return self.given[node.text], 0
        return self._of_name(node, value) if self._room > 0 else [], 0

    def _of_name(self, node: Node, value: Tokens | None) -> Tokens:
        """`value` is what the name is bound to, and None for a parameter, which may ask for a fixture."""
        is_call = node.next.text == "(" or value is None
        result = self._result(node, value or self._define(node.text)) if is_call else []
        return result or (self._followed(value) if value and not _is_function(value) else [])

    def _of_member(self, node: Node, done: Tokens) -> tuple[Tokens, int]:
        owner = done[-2]
        if field := _field(owner, node.text) or self.given.get(f"{owner.text}.{node.text}"):
            return field, 2
        of_class = owner.text == "(" and query.words(done[-3:-2]) == ["type"]
        if self._names and self._room > 0 and (owner.text in RECEIVERS or of_class):
            called = node.next.text == "("
            value = self._result(node, self._define(node.text)) if called else self._followed(self._names.member(node))
            return value, 2 + of_class if value else 0
        return [], 0

    def _followed(self, value: Tokens) -> Tokens:
        size = max(STEP, max(node.end for node in value[-2:]) - value[0].start) if value else 0
        if not 0 < size <= self._room:
            return []
        self._room -= size
        return self._copy(value)

    def _result(self, name: Node, function: Tokens) -> Tokens:
        """What a function returns, if that is all it does."""
        body, result = returned(function, self.source)
        if not result:
            return []
        self._room -= STEP
        inner = Scope(
            self.source,
            self._names,
            self._define,
            self.arguments(name.next if name.next.text == "(" else NIL, body, self.source),
        )
        inner._room = self._room
        value = inner._followed(result)
        self._room, self._applied = inner._room, name
        return value


def _is_function(value: Tokens) -> bool:
    return query.has(value, "=>", "lambda", "function", "func")


def returned(function: Tokens, source: Source) -> tuple[Node, Tokens]:
    """A function's body, and its result where it only binds names and then returns."""
    if query.words(function[:2]) == ["lambda", ":"]:
        return NIL, function[2:]
    if not function or not function[-1].block or not function[-1].runs:
        rest = function[len(query.until(function, "=>")) + 1 :]
        return (rest[0], rest) if rest and not rest[0].block else (NIL, [])
    if query.has(function, "=") and not _is_function(function):
        return NIL, []
    return function[-1], _sole_result(function[-1], source)


def _sole_result(body: Node, source: Source) -> Tokens:
    *steps, last = body.runs
    simple = len(steps) < 6 and all(
        bound(tokens, source) or (len(tokens) == 1 and query.is_literal(tokens[0])) for tokens in steps
    )
    return last[1:] if simple and last[0].text in ("return", "yield") else []
