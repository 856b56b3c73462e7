"""Kotlin: JUnit, kotlin.test and Kotest."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import of_chain, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .lexing import Scanner
from .normalize import NormalizingLanguage, call_of, is_annotation, types_of
from .swallows import empty_handler, handlers, is_empty, swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

ANNOTATIONS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Property")
TESTS = ("test", "it", "should", "expect", "then", "scenario", "withdata")
SUITES = ("context", "describe", "given", "when", "and", "feature")
GROUPS = ("assertAll", "assertSoftly")  # they only run the assertions within them
MOCKS = ("verify", "coVerify")
STUBS = ("every", "coEvery", "whenever", "`when`")
LISTS = ("listOf", "arrayOf", "setOf", "mapOf", "sequenceOf", "intArrayOf", "emptyList")


class Lexer(Scanner):
    special = "\"'/`"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self.mark(at, min(self.past("`", at + 1), self.line_end(at)), "_")
        if char != '"':
            return self.nested_comment(at) if text.startswith("/*", at) else super().step(at, char)
        start = self.back_over(at, "$")
        opener = (text[start:at] or "$") + "{"
        if not text.startswith('"""', at):
            return self.interpolated(start, at + 1, '"', opener, lines=False)
        end = self.interpolated(start, at + 3, '"""', opener, raw=True)
        return self.mark(end, self.over(end, '"'))  # the last three of several quotes close it


class Kotlin(NormalizingLanguage):
    lexer = Lexer
    shares_folder = True
    assertion_errors = ("AssertionError", "Throwable", "Error", "AssertionFailedError")

    def definitions(self, source: Source) -> Iterator[tuple[str, int]]:
        code, at = source.code, -1
        while (at := code.find("fun ", at + 1)) >= 0:
            header = code[at + 4 : at + 200].partition("(")[0]
            yield header.rpartition(".")[2].rpartition(">")[2].strip(), at

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        last = tokens[-1]
        heads = last.text == "else" or (last.text == "(" and last.prev.text in ("if", "for"))
        infix = last.text.startswith("should") and last.prev.text not in ("", *query.DOTS)
        return not (heads or infix) and normalize.ends_with_line(tokens, node, newline)

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        return [_common(normalize.fold_types(tokens, group), group) for tokens in statements]

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """Gradle looks through a whole source set, such as src/test or src/jvmTest."""
        source_set = next((name for parent, name in zip(folders, folders[1:]) if parent == "src"), "")
        if source_set == "main" or source_set.endswith("Main"):
            return False
        return in_suite or source_set.endswith(("Test", "test")) or stem.endswith(("Test", "Tests", "IT"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        keyword = query.first(tokens, "class", "object", "fun", "=")
        if keyword.text == "fun":
            return _function(keyword)
        if keyword.text in ("class", "object") and keyword.prev.text != "::":
            return _class(keyword)
        return _specified(tokens) if tokens[-1].block and len(tokens) > 1 else NOTHING

    def may_declare_tests(self, helper: Unit) -> bool:
        """A Kotest factory, or an extension of a spec."""
        return any(name.endswith(("Spec", "Scope")) for name in query.words(helper.code))

    def is_collected(self, test: Unit) -> bool:
        return "private" not in query.words(test.code)

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, call = node.text, call_of(node)
        if name == "expected" and call.text == "=" and node.parent.prev.text == "Test":
            yield from matchers.of_raising(node, [call.next])
        elif node.prev.text == "fun" or name in GROUPS or call is NIL:
            return
        elif name.startswith("should"):
            yield from _of_kotest(node, call)
        elif call.text in ("(", "{"):
            yield from _of_call(node, call)

    def is_call(self, node: Node) -> bool:
        return call_of(node).text in ("(", "{") and node.prev.text != "fun" and node.text not in GROUPS

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name in ("Disabled", "Ignore", "Ignored"):
            return is_annotation(node)
        if name in ("assumeTrue", "assumeFalse", "assume"):
            return matchers.is_forced(node, unit, name == "assumeFalse")
        aborts = name == "abort" and query.dotted(node)[0] in ("abort", "Assumptions")
        return always_runs(node, unit) if aborts else _is_switch(node, unit) or matchers.throws_skip(node, unit)

    def silences(self, bracket: Node) -> bool:
        caught = bracket.block and bracket.prev.text == "runCatching" and bracket.prev.prev is NIL
        return caught and bracket.parent.block and _is_dropped(bracket.run, bracket.parent)

    def stubbed(self, node: Node) -> Tokens:
        return matchers.called(node.next.kids) if node.text in STUBS else []

    def is_focus(self, skip: Node) -> bool:
        return skip.text.startswith(('"f:', "f"))

    def collection_start(self, bracket: Node) -> Node:
        return normalize.callee(bracket) if normalize.callee(bracket).text in LISTS else NIL

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        return [
            node
            for node in tokens
            if node.next.text == "("
            and (node.text in ("row", "arguments") or query.dotted(node) == ["Arguments", "of"])
        ]

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        for node in tokens:
            if node.text in ("withData", "CsvSource", "ValueSource") and call_of(node).text == "(":
                parts = query.arguments(call_of(node))
                whole = len(parts) == 1 and parts[0][-1].source
                rows = query.arguments(parts[0][-1]) if whole else parts
                if not any(row[0].text == "row" for row in rows):
                    yield node, rows

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in handlers(source):
            caught = type_names(query.split(node.next.kids, (":",))[-1]) if node.next.kids else []
            if caught and not any(map(query.is_literal, query.body(node.run).kids)):  # a literal is the `try`'s value
                yield from empty_handler(source, node, caught)
        for node in source.find("runCatching"):
            if self.silences(node.next):
                yield swallow(source, "discarded", "the result of `runCatching` is dropped", node, node.next)


def _common(tokens: Tokens, group: Node) -> Tokens:
    words = query.words(tokens)
    if words[0] == "when":
        tokens[0].text = "switch"
    elif words == ["Unit"]:
        return []
    elif "fun" in words and "=" in words and words.index("fun") < words.index("=") and not tokens[-1].block:
        return normalize.expression_body(tokens, words.index("="), group)
    return tokens


def _function(keyword: Node) -> Kind:
    name = normalize.callee(query.first(query.after(keyword), "(")).text.strip("`")
    is_test = any(node.text in ANNOTATIONS and is_annotation(node) for node in query.walk(query.before(keyword)))
    return ("test" if is_test else "helper", name, keyword.run[-1]) if name else NOTHING


def _class(keyword: Node) -> Kind:
    """A Kotest spec has its body in a lambda, among the arguments of its base class."""
    lambdas = (node.kids[0] for node in keyword.run if node.text == "(" and query.words(node.kids) == ["{"])
    body = next(lambdas, keyword.run[-1])
    return ("suite", keyword.next.text.strip("`") or "object", body) if body.block else NOTHING


def _is_switch(node: Node, unit: Unit) -> bool:
    """Kotest's `xtest`, `"!name"` and `"f:name"`, and a test's `enabled = false`."""
    name = node.text
    if name in ("enabled", "enabledIf") and node.parent.prev.text in ("config", "Test"):
        value = query.named(node.parent).get(name, [])
        return unit.truth(value[0].kids if value and value[0].block else value) is False
    is_marked = name.startswith(('"!', '"f:')) or _unprefixed(name.lower()) != name.lower()
    return is_marked and bool(unit.name) and unit.code[0] in (node, node.parent.prev) and node.prev is NIL


def _unprefixed(opener: str) -> str:
    return opener[1:] if opener[:1] in "xf" and opener[1:] in TESTS + SUITES else opener


def _specified(tokens: Tokens) -> Kind:
    """Kotest's `test("name") { }`, `"name" { }` and their kin."""
    if tokens[0].text[0] == '"':
        holds_tests = tokens[-2].text in ("-", "should", "When", "`when`")
        return "suite" if holds_tests else "test", _plain(tokens[0]), tokens[-1]
    opener, call = _unprefixed(tokens[0].text.strip("`").lower()), call_of(tokens[0])
    if opener not in TESTS + SUITES or not (call.text == "(" and call.kids):
        return NOTHING
    return "test" if opener in TESTS else "suite", opener if opener == "withdata" else _plain(call.kids[0]), tokens[-1]


def _plain(name: Node) -> str:
    return name.text.lstrip('"').removeprefix("!").removeprefix("f:") or "(unnamed)"


def _of_call(node: Node, call: Node) -> Iterator[Assertion]:
    name = node.text
    if name == "fail":
        yield from matchers.of_failure(node)
    elif name.startswith("assert") or name == "expectThat":
        yield from _of_assert(node, call)
    elif name.startswith(MOCKS):
        yield (matchers.of_single if name in MOCKS else matchers.of_own)(node, matchers.given_to(node))


def _of_assert(node: Node, call: Node) -> Iterator[Assertion]:
    parts = _given(node, call)
    if matchers.meaning(node.text) == ("throws", False) or node.text == "assertFailure":
        yield from _of_throwing(node)
    elif call.text == "(" and call.next.text == "." and node.text.endswith(("That", "Message")):
        yield from of_chain(node, call)
    elif node.text == "assertThat" and len(parts) > 1:
        yield from matchers.of_constraint(node, parts[-2], parts[-1])
    else:
        yield from _of_junit(node, parts)


def _of_junit(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    if node.text == "assertEquals" and len(parts) > 2:  # with a tolerance, or a message
        first = parts[0][0].is_string and not parts[2][0].is_string  # where JUnit 4 has the message
        return of_matcher(node, "equals", parts[2:0:-1] if first else [parts[1], parts[0], parts[2][-1:]])
    name = "assertInstance" if node.text == "assertIs" else node.text
    return matchers.of_call(node, name, [types_of(node) if len(parts) < 2 else [], *parts], expected_first=True)


def _given(node: Node, call: Node) -> list[Tokens]:
    """A block after `assertTrue` gives the condition, and any argument is then a message."""
    block = call if call.block else call.next
    if block.block and (call.block or node.text in ("assertTrue", "assertFalse")):
        return block.runs[-1:]
    return query.arguments(call)


def _of_throwing(node: Node) -> Iterator[Assertion]:
    """The error's type, and each thing that a chain goes on to ask of it."""
    typed = next((link for link, _ in matchers.links(node) if link.text == "isInstanceOf"), node)
    named = query.first_argument(call_of(typed))[:1]
    yield from matchers.of_raising(node, types_of(typed) or [name for name in named if not name.block])
    for link, given in matchers.links(node):
        if given.kids and link is not typed:
            yield matchers.of_single(link, query.arguments(given))


def _of_kotest(node: Node, call: Node) -> Iterator[Assertion]:
    name = node.text
    if matchers.meaning(name)[0] == "throws" and node.prev.text != ".":
        return matchers.of_call(node, name, [types_of(node)])
    if node.prev.text in query.DOTS:
        given = query.arguments(call) if call.text == "(" else []
        parts = [matchers.receiver(node), *given, types_of(node)]
        return matchers.of_call(node, name, parts) if call.source else iter(())
    subject, expected = query.before(node, until=("->", "=", name)), query.bare(query.after(node, until=(name,)))
    if not subject or not expected:
        return iter(())
    if name in ("should", "shouldNot"):
        return matchers.of_constraint(node, subject, expected, negated=name == "shouldNot")
    if slack := matchers.tolerance_in(expected):
        return matchers.of_near(node, subject, expected[: -len(slack) - 1], slack)
    return matchers.of_call(node, name, [subject, expected])


def _is_dropped(tokens: Tokens, block: Node) -> bool:
    """Whether nothing reads a `Result`. The last statement of a lambda or a branch may be its value."""
    header = query.words(block.run)
    declared = "fun" in header or header[0] in ("for", "while", *TESTS) or header[0][0] == '"'
    valued = tokens is block.runs[-1] and (not declared or "=" in header or normalize.initial(block) == "=")
    return not valued and all(
        link.text in ("getOrNull", "onSuccess") or (link.text == "onFailure" and is_empty(link.next))
        for link, _ in matchers.links(tokens[0])
    )


LANGUAGE = Kotlin()
