"""Statements rewritten into the one form that the other layers read: `if (c) {...}`, `try {...}`, `f(x)`.

A node that is made here keeps to the order of positions, and has no width where the text has nothing for it.
"""

from __future__ import annotations

from hookpack.code.syntax.brackets import left_open
from hookpack.code.syntax.tree import NIL, SECTION, SECTIONS, Node, Source, detached

from .base import Language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.mask import Masker
    from hookpack.code.syntax.tree import Tokens

IN_TYPES = frozenset((",", ".", "::", "?", "*", "&", "[", "(", ":", "->", "..."))
TYPE_TOKENS = 60
# Where a line's end may end a statement, it does not after one of the first, or before one of the second.
OPEN_ENDED = frozenset(("=", ",", ".", "?.", "&&", "||", "+", "-", "==", "===", "!=", "!==", ":", "+=", "=>"))
CONTINUES = frozenset((".", "?.", "?", ":", "&&", "||", "==", "!=", "=", "{", "->", "as", "where"))
CLAUSES = ("else", "catch", "finally")


class NormalizedSource(Source):
    def __init__(self, lexer: Masker, language: NormalizingLanguage) -> None:
        super().__init__(lexer, language)
        self.lexer = lexer
        self._language = language
        self._spans: dict[Node, list[tuple[int, int]]] = {}
        self._parts: dict[tuple[int, int], list[Tokens]] = {}

    def parse(self, group: Node) -> list[Tokens]:
        return self.runs_near(group, group.start, group.end) if self._sections_of(group) else super().parse(group)

    def runs_near(self, group: Node, start: int, end: int) -> list[Tokens]:
        """Here a long file is mostly one class, so that too is read by sections."""
        spans = self._sections_of(group)
        if not spans:
            return super().runs_near(group, start, end)
        start, end = (max(spans[0][0], min(at, spans[-1][1] - 1)) for at in (start, end))
        touched = [span for span in spans if span[0] <= end and start < span[1]]
        parts = [self._part(group, span) for span in touched]
        return parts[0] if len(parts) == 1 else [tokens for statements in parts for tokens in statements]

    def _part(self, group: Node, span: tuple[int, int]) -> list[Tokens]:
        if span not in self._parts:
            self._parts[span] = self._statements(group, *span)
        return self._parts[span]

    def _sections_of(self, group: Node) -> list[tuple[int, int]]:
        if group.end - group.start < 2 * SECTION or group.start < 0:
            return []
        if group not in self._spans:
            cuts = (
                list(self._cuts_in(group))
                if group.block and group._runs is None and self._language.divides(group)
                else []
            )
            self._spans[group] = list(zip([group.start + 1, *cuts], [*cuts, group.end - 1])) if cuts else []
        return self._spans[group]

    def _cuts_in(self, group: Node) -> Iterator[int]:
        """Where a statement of the block follows another's closing brace and a blank line."""
        code, step = self.code, max(SECTION, (group.end - group.start) // SECTIONS)
        done, at, depth = group.start + 1, group.start + step, 0
        while (at := code.find("}\n\n", at, group.end - SECTION) + 1) > 0:
            depth += left_open(self._flat[done:at])
            done, following = at, code[at : at + 200].lstrip()
            if (
                not depth
                and (following[:1].isalpha() or following[:1] in tuple('[@#"'))
                and not following.startswith(CLAUSES)
            ):
                yield at
                at += step

    def _statements(self, group: Node, at: int, end: int) -> list[Tokens]:
        return link(self._language.normalize(super()._statements(group, at, end), group), group)


class NormalizingLanguage(Language):
    stateless = True

    def source(self, lexer: Masker) -> Source:
        return NormalizedSource(lexer, self)

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        """What a bracket holds, in the common form. The links between its nodes are set afterwards."""
        raise NotImplementedError

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        """With semicolons, only a block ends a statement without one."""
        if not tokens[-1].block:
            return False
        return node.is_word or node.text in ("[", "#") or (newline and node.text in ("{", "(", "~", "*", "::"))

    def divides(self, block: Node) -> bool:
        """Whether a block's statements can be normalized a few at a time."""
        return True

    def is_call(self, node: Node) -> bool:
        return call_of(node).text == "("


def lexer_of(bracket: Node) -> Masker:
    assert isinstance(bracket.source, NormalizedSource)
    return bracket.source.lexer


def initial(bracket: Node) -> str:
    """The character that the file has where a bracket opens."""
    return bracket.source.text[bracket.start : bracket.start + 1] if bracket.source else ""


def link(statements: list[Tokens], parent: Node) -> list[Tokens]:
    for tokens in statements:
        last = NIL
        for node in tokens:
            node.parent, node.prev, node.next, node.run = parent, last, NIL, tokens
            if last is not NIL:
                last.next = node
            last = node
    return [tokens for tokens in statements if tokens]


def word(text: str, start: int, end: int = 0) -> Node:
    return detached(text, start, max(start, end))


def bracket(text: str, statements: list[Tokens], group: Node, span: tuple[int, int] | None = None) -> Node:
    """A bracket around statements of `group`."""
    node = word(text, *(span or (statements[0][0].start, statements[-1][-1].end)))
    node.source, node.block = group.source, text == "{"
    node._runs = link(statements, node)
    return node


def condition(test: Tokens, group: Node, *, holds: bool = True) -> Node:
    """`(test)`, or `(!(test))`."""
    inner = bracket("(", [test], group)
    return inner if holds else bracket("(", [[word("!", inner.start), inner]], group)


def fold_types(tokens: Tokens, group: Node) -> Tokens:
    """Type arguments become a square bracket, so that they read as neither a comparison nor several arguments."""
    shaped: Tokens = []
    opened: list[int] = []
    for node in tokens:
        if node.text == "<" and shaped and _is_joined_name(shaped[-1], node):
            opened.append(len(shaped))
        elif opened and node.text == ">" and len(shaped) - opened[-1] < TYPE_TOKENS:
            at = opened.pop()
            shaped[at:] = [bracket("[", [shaped[at + 1 :]], group, (shaped[at].start, node.end))]
            continue
        elif opened and not _may_be_in_type(node):
            opened.clear()
        shaped.append(node)
    return shaped


def _is_joined_name(name: Node, following: Node) -> bool:
    return name.is_word and name.end == following.start


def _may_be_in_type(node: Node) -> bool:
    return node.is_word or node.text in IN_TYPES or node.text.isdigit()


def types_of(name: Node) -> Tokens:
    """The type arguments after a name."""
    after = name.next
    return after.kids if after.text == "[" and initial(after) == "<" else []


def call_of(name: Node) -> Node:
    """What follows a name and its type arguments."""
    return name.next.next if types_of(name) else name.next


def callee(call: Node) -> Node:
    """The name in front of a call's bracket."""
    return call.prev.prev if call.prev.text == "[" and types_of(call.prev.prev) else call.prev


def expression_body(tokens: Tokens, at: int, group: Node) -> Tokens:
    """`f() => x` as `f() { x }`, where `at` is the arrow."""
    return [*tokens[:at], bracket("{", [tokens[at + 1 :]], group, (tokens[at].start, tokens[-1].end))]


def written_as(text: str, source: Source) -> Iterator[Node]:
    """The tokens in the window where the file has this text, whatever they have become."""
    at, end = source.window
    while (at := source.code.find(text, at, end) + 1) > 0:
        *_, node = source.path(at, at + 1)
        if node.start == at - 1:
            yield node


def mentions(bracket: Node, words: tuple[str, ...]) -> bool:
    """Whether the code in a bracket holds any of these, without reading its statements."""
    code = bracket.source.code if bracket.source else ""
    return any(code.find(text, bracket.start, bracket.end) >= 0 for text in words)


def ends_with_line(tokens: Tokens, node: Node, newline: bool) -> bool:
    """For languages without semicolons, whose annotations may stand on lines of their own."""
    last = tokens[-1]
    if last.block and node.text in CLAUSES:
        return True
    annotated = tokens[0].text == "@" and is_annotation(last.prev if last.text == "(" else last)
    return newline and not (annotated or last.text in OPEN_ENDED or node.text in CONTINUES)


def is_annotation(name: Node) -> bool:
    """`@Name`, `@package.Name`, `@target:Name` or `@[One Another]`."""
    while name.prev.text in (".", ":") and name.prev.end == name.start:
        name = name.prev.prev
    return name.prev.text == "@" or (name.parent.text == "[" and name.parent.prev.text == "@")
