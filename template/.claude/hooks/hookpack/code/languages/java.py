"""Java: JUnit 3 to 5, TestNG, AssertJ and Truth."""  # codespell:ignore

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.mask import Masker
from hookpack.code.testcode.assertions import Assertion, of_chain, of_condition, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from .base import Language, typed_start
from .swallows import empty_handler, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Property")


class Lexer(Masker):
    def step(self, at: int, char: str) -> int:
        if self.text.startswith('"""', at):
            return self.mark(at, self.quoted(at + 3, '"""', lines=True))
        return super().step(at, char)


class Java(Language):
    lexer = Lexer
    stateless = True
    semicolons = True
    expected_first = True
    definers = ("void ",)
    own_name = "this"
    assertion_errors = ("AssertionError", "Throwable", "Error", "AssertionFailedError")

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        in_main = "/src/main/" in f"/{'/'.join(folders)}/"
        return not in_main and (stem.endswith(("Test", "Tests", "TestCase", "IT")) or stem.startswith("Test"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        if not tokens[-1].block or query.has(tokens, "="):
            return NOTHING
        if names := [node.next.text for node in tokens if node.text == "class" and node.prev.text != "."]:
            return "suite", names[0], tokens[-1]
        name = query.first(tokens[::-1], "(").prev.text
        return ("test" if _is_test(name, tokens, owner) else "helper", name, tokens[-1]) if name else NOTHING

    def is_collected(self, test: Unit) -> bool:
        return {"private", "static"}.isdisjoint(query.words(test.code))

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, call = node.text, node.next
        if name == "assert":
            yield from of_condition(node, (query.split(query.after(node), (":",)) or [[]])[0])
        elif name == "expected" and call.text == "=" and node.parent.prev.text == "Test":
            yield Assertion(node, "raises", [query.after(call)])
        elif call.text == "(" and node.prev.text != "void":
            yield from _of_call(node, call)

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name in ("Disabled", "Ignore"):
            return node in annotation_names(node.run)
        if name == "enabled":
            return node.parent.prev.text == "Test" and node.next.next.text == "false"
        parts = query.arguments(node.next) if name in ("assumeTrue", "assumeFalse") else []
        never = any(unit.truth(part) is (name == "assumeFalse") for part in parts if part[0].text[0] != '"')
        return (never or (name == "abort" and query.dotted(node)[0] in ("abort", "Assumptions"))) and always_runs(
            node, unit
        )

    def collection_start(self, bracket: Node) -> Node:
        if (
            bracket.text == "("
            and bracket.prev.text in ("of", "asList")
            and bracket.prev.prev.prev.text in ("List", "Set", "Arrays")
        ):
            return bracket.prev.prev.prev
        return typed_start(bracket) if bracket.text == "{" else super().collection_start(bracket)

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        rows = [node for node in tokens if node.text in ("of", "arguments") and node.prev.prev.text != "Stream"]
        return rows if rows and "Arguments" in query.words(list(query.walk(unit.code[:-1]))) else []

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("catch"):
            yield from empty_handler(
                source, node, [name for name in type_names(node.next.kids[:-1]) if name != "final"]
            )


def annotation_names(tokens: Tokens) -> list[Node]:
    found = [node.next for node in tokens if node.text == "@"]
    for index, node in enumerate(found):
        while node.next.text == ".":
            found[index] = node = node.next.next
    return found


def _is_test(name: str, tokens: Tokens, owner: Unit | None) -> bool:
    """By its annotation or, in a file of JUnit 3, by its name."""
    if query.has(annotation_names(tokens), *TESTS):
        return True
    if not (owner and name.startswith("test") and "extends" in owner.header()):
        return False
    return not any(map(owner.file.holds, ("junit.Test", "api.Test")))


def _of_call(node: Node, call: Node) -> Iterator[Assertion]:
    name, parts = node.text, query.arguments(call)
    if name.startswith("assert") and call.next.text == "." and name != "assertThrows":
        yield from of_chain(node, call)
    elif name.startswith("assert") or name == "fail" or (name == "verify" and node.prev.text != "."):
        yield from of_matcher(node, name, _less_message(parts))


def _less_message(parts: list[Tokens]) -> list[Tokens]:
    """JUnit 4 has it first."""
    return parts[1:] if len(parts) > 2 and parts[0][0].is_string and not parts[-1][0].is_string else parts


LANGUAGE = Java()
