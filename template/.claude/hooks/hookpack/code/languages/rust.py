"""Rust: the built-in harness, rstest and test-case."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import Assertion, of_matcher
from hookpack.code.testcode.units import NOTHING

from .base import Language
from .lexing import Scanner
from .swallows import swallow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

TESTS = ("test", "rstest", "test_case", "quickcheck", "wasm_bindgen_test")
NEVER = ("cfg (any ())", "cfg (false)", "cfg (FALSE)", "cfg (not (test))", "cfg (never)", "cfg (ignore)")


class Lexer(Scanner):
    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == '"':
            fence = self.back_over(at, "#")
            start = self.prefix(fence, "rbc")
            if text[start:fence].endswith("r"):
                return self.mark(start, self.past('"' + text[fence:at], at + 1))
            return self.mark(start if fence == at else at, self.quoted(at + 1, '"', lines=True))
        if char == "'" and text[at + 1 : at + 2] != "\\" and text[at + 2 : at + 3] != "'":
            return at + 1  # a lifetime
        return self.nested_comment(at) if text.startswith("/*", at) else super().step(at, char)


class Rust(Language):
    lexer = Lexer
    stateless = True
    semicolons = True
    definers = ("fn ", "macro_rules! ")
    openers = ("#[", "fn ", "pub ", "impl")
    inline_marks = ("test]", "(test)")

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return "tests" in folders or stem in ("tests", "test") or stem.endswith(("_test", "_tests"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        keyword = next((node for node in tokens if node.text in ("fn", "mod", "macro_rules")), NIL)
        if keyword is NIL or not tokens[-1].block:
            return NOTHING
        name = (keyword.next.next if keyword.next.text == "!" else keyword.next).text
        return "suite" if keyword.text == "mod" else "test" if _is_test(tokens) else "helper", name, tokens[-1]

    def is_test_module(self, tokens: Tokens) -> bool:
        return any(
            node.text == "test" and node.parent.prev.text != "not"
            for attribute in _attributes(tokens)
            if attribute[0].text == "cfg"
            for node in query.walk(attribute)
        )

    def inline_tests(self, source: Source) -> list[Tokens]:
        marks = [node for node in source.find("test", within=(0, len(source.text))) if not node.parent.block]
        return [tokens for tokens in map(query.statement, marks) if self.is_test_module(tokens) or _is_test(tokens)]

    def test_modules(self, source: Source) -> dict[str, bool]:
        return {node.next.text: node.next.next is NIL for node in source.find("mod") if self.is_test_module(node.run)}

    def assertions(self, node: Node) -> Iterator[Assertion]:
        call = node.next.next if node.next.text == "!" else node.next
        if call.source and node.prev.text != "fn" and (node.text.startswith(("assert", "prop_assert"))):
            yield from of_matcher(node, node.text, query.arguments(call))

    def is_skip(self, node: Node, unit: Unit) -> bool:
        if node.parent.text != "[" or node.prev is not NIL or node.parent.prev.text not in ("#", "!"):
            return False
        spelt = query.spell(node.run)
        return (
            node.text == "ignore"
            or spelt in NEVER
            or (
                spelt.startswith("cfg (all (")
                and any(f"cfg ({query.spell(part)})" in NEVER for part in query.arguments(node.next.kids[-1]))
            )
            or spelt.startswith(("cfg_attr (test , ignore", "cfg_attr (all () , ignore"))
        )

    def silences(self, bracket: Node) -> bool:
        """`catch_unwind` round an assertion, with a result that nothing reads."""
        if bracket.prev.text != "catch_unwind" or not bracket.parent.block:
            return False
        lead, rest = query.words(bracket.run[:2]), query.words(query.after(bracket))
        unread = lead[1].startswith("_") if lead[0] == "let" else lead[0] not in ("if", "match", "return")
        return unread and rest in ([], [".", "ok", "("])

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        return [node for node in tokens if node.text in ("case", "test_case") and node.parent.prev.text == "#"]

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("Err"):
            arm = _arm_for_every_error(node)
            in_test = any(self.is_test_module(block.run) or _is_test(block.run) for block in node.ancestors())
            if arm.source and not arm.kids and not in_test:
                yield swallow(source, "empty-handler", "an empty `Err` arm swallows every error", node, arm)


def _attributes(tokens: Tokens) -> list[Tokens]:
    return [node.kids for node in tokens if node.text == "[" and node.prev.text in ("#", "!") and node.kids]


def _is_test(tokens: Tokens) -> bool:
    names = [[node.text for node in attribute if node.is_word][-1:] for attribute in _attributes(tokens)]
    return any(name and name[0] in TESTS for name in names)


def _arm_for_every_error(node: Node) -> Node:
    """What runs where `Err(_)` or `Err(name)` matches, in a `match` or an `if let`; NIL for a narrower pattern."""
    pattern = query.spell(node.next.kids)
    if node.next.text != "(" or " " in pattern.replace(". .", "") or pattern[:1].isupper():
        return NIL
    if node.prev.text == "let" and node.prev.prev.text == "if":
        return query.body(node.run)
    return node.next.next.next if node.next.next.text == "=>" else NIL


LANGUAGE = Rust()
