"""C#: xUnit, NUnit, MSTest, FluentAssertions and Shouldly."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import of_chain, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .directives import Preprocessed, in_some_builds, is_never_built, under_conditions
from .normalize import NormalizingLanguage, call_of, types_of
from .swallows import empty_handler, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

MODIFIERS = ("public", "private", "protected", "internal", "static", "async", "readonly")
TYPES = ("class", "struct", "record")
XUNIT = ("Fact", "Theory")
TESTS = ("Test", "TestCase", "TestCaseSource", "Property")
ROWS = ("InlineData", "TestCase", "DataRow", "Arguments")
SOURCES = ("MemberData", "TestCaseSource", "DynamicData", "ValueSource")
# The calls that end a test without a verdict, each with the argument that makes it do so.
ENDINGS = {
    **dict.fromkeys(("Assert.Ignore", "Assert.Inconclusive", "Assert.Skip"), None),
    **dict.fromkeys(("Assert.SkipWhen", "Skip.If"), True),
    **dict.fromkeys(("Assert.SkipUnless", "Skip.IfNot", "Assume.That"), False),
}
NO_CHECKS = ("Ignore", "Inconclusive", "Pass", "Warn", "Multiple", "EnterMultipleScope")
MOCKS = ("Received", "DidNotReceive", "ReceivedWithAnyArgs", "DidNotReceiveWithAnyArgs", "MustHaveHappened")
WORDING = ("Assert", "Verify", "Should", "Expect")


class Lexer(Preprocessed):
    special = "\"'/#"

    def step(self, at: int, char: str) -> int:
        if char == "#":
            return self.directive(at)
        if char == "'" and self.text[at + 1 : at + 2] != "\\" and self.text[at + 2 : at + 3] != "'":
            return at + 1  # in a format, as in {day:d'th'}
        return self._string(at) if char == '"' else super().step(at, char)

    def _string(self, quote: int) -> int:
        text, start = self.text, self.back_over(quote, "$@")
        dollars, verbatim = text.count("$", start, quote), "@" in text[start:quote]
        fence = 1 if verbatim or not text.startswith('"""', quote) else self.over(quote, '"') - quote
        at, end = quote + fence, 0
        while True:
            end = end if end > at else self._end(at, fence, verbatim=verbatim)
            hole = text.find("{" * dollars, at, end) if dollars else -1
            if hole < 0:
                return self.mark(start, end)
            at = self.over(hole, "{")
            if fence > 1 or (at - hole) % 2:
                start = at = self.hole(self.mark(start, at - 1))

    def _end(self, at: int, fence: int, *, verbatim: bool) -> int:
        if fence == 1 and not verbatim:
            return self.quoted(at, '"')
        end = self.past('"' * fence, at)
        while verbatim and self.text.startswith('"', end):
            end = self.past('"', end + 1)
        return end


class CSharp(NormalizingLanguage):
    lexer = Lexer
    semicolons = True
    definers = ("void ", "Task ")
    own_name = "this"
    shares_folder = True
    assertion_errors = ("Exception", "XunitException", "AssertionException", "AssertFailedException")

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        return under_conditions(
            [_with_body(normalize.fold_types(tokens, group), group) for tokens in statements], group
        )

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """A test project builds all its files, whatever their names."""
        project = any(part.endswith(("Tests", "Test", "Specs")) for folder in folders for part in folder.split("."))
        return in_suite or project or stem.endswith(("Tests", "Test"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        header = query.until(tokens, "=")
        keyword = query.first(header, *TYPES)
        if keyword.next.is_word and keyword.prev.text not in (":", ",") and tokens[-1].block:
            return "suite", keyword.next.text, tokens[-1]
        member = _member(header) if owner and tokens[-1].source and tokens[0].text not in flow.CONTROL else ""
        return ("test" if _is_test(tokens) else "helper", member, tokens[-1]) if member else NOTHING

    def is_collected(self, test: Unit) -> bool:
        """xUnit wants a public class, the others a public method, and MSTest its attribute on the class."""
        if is_never_built(test):
            return False
        names, holder = _attributes(test.code), test.owner.code if test.owner else []
        if any(name.endswith(XUNIT) for name in names):
            return not {"public", "partial"}.isdisjoint(query.words(holder))
        marked = not {"abstract", "partial"}.isdisjoint(query.words(holder)) or any(
            name.endswith("TestClass") for name in _attributes(holder)
        )
        return "public" in query.words(test.code) and (marked or not any("TestMethod" in name for name in names))

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, call = node.text, call_of(node)
        if name.startswith("ExpectedException") and _in_attribute(node):
            return matchers.of_raising(node, query.first_argument(call)[-1:])
        is_declared = node.prev.is_word and node.prev.text not in ("await", "return", "else")
        return _of_call(node, query.arguments(call)) if call.text == "(" and not is_declared else iter(())

    def is_call(self, node: Node) -> bool:
        return call_of(node).text == "(" and node.text != "Should"  # with no matcher after it, it checks nothing

    def silences(self, bracket: Node) -> bool:
        return bracket.parent.block and query.words(bracket.run) == ["Record", ".", "Exception", "("]

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name.removesuffix("Attribute") in ("Ignore", "Explicit", "Skip", "IgnoreReason") and _in_attribute(node):
            return _is_ignored(node, unit)
        called = f"{node.prev.prev.text}.{name}"
        if called == "Assert.Pass":  # it ends the test, which matters only if something follows
            return node.run is not node.parent.runs[-1] and always_runs(node, unit)
        if called not in ENDINGS:
            return matchers.throws_skip(node, unit)
        value = ENDINGS[called]
        return always_runs(node, unit) if value is None else matchers.is_forced(node, unit, value)

    def collection_start(self, bracket: Node) -> Node:
        if bracket.text != "{":
            return super().collection_start(bracket)
        first = bracket.prev
        while first.text != "new" and (first.is_word or first.text in ("[", "(", ".", "?")):
            first = first.prev
        return first if first.text == "new" else NIL

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        return [
            node for node in tokens if node.text in ROWS + SOURCES and node.parent.text == "[" and node.next.text == "("
        ]

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        for node in tokens:
            if node.text == "Values" and node.parent.text == "[" and node.next.text == "(":
                yield node, query.arguments(node.next)
        if _is_data_source(unit):
            is_field = query.has(unit.code, "=")
            yield from [(unit.body, query.arguments(unit.body))] if is_field else matchers.provided(unit, tokens)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("catch"):
            caught = type_names(node.next.kids) if node.next.text == "(" else []
            filtered = "when" in query.words(node.run)
            yield from empty_handler(source, node, ["the errors that its filter takes"] if filtered else caught[:1])


def _with_body(tokens: Tokens, group: Node) -> Tokens:
    """A member with an expression for its body."""
    if group.block and len(tokens) > 3 and tokens[0].text not in ("return", "var"):
        for at, node in enumerate(tokens):
            if node.text == "=>" and at > 1 and (tokens[0].text in ("[", "void") or tokens[0].text in MODIFIERS):
                return normalize.expression_body(tokens, at, group)
            if node.text == "=":
                break
    return tokens


def _member(header: Tokens) -> str:
    """The name of a method, or else of a property or field."""
    calls = [normalize.callee(node) for node in header if node.text == "(" and node.prev.text not in MODIFIERS]
    return next((node.text for node in calls or header[::-1] if node.is_word or node.text == "=="), "")


def _attributes(tokens: Tokens) -> list[str]:
    names = []
    for node in tokens:
        if node.text != "[":
            break
        for part in query.arguments(node):
            names += [name.text.removesuffix("Attribute") for name in part if name.is_word][-1:]
    return names


def _in_attribute(node: Node) -> bool:
    holder = node.parent.parent if node.parent.text == "(" else node.parent
    return holder.text == "[" and holder.parent.block and holder.run[0].text == "["


def _of_call(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    name, owner = node.text, node.prev.prev.text if node.prev.text == "." else ""
    if owner.endswith("Assert"):
        yield from _of_assert(node, parts)
    elif owner and "Should" in (name[:6], owner):
        yield from _of_should(node, parts)
    elif name == "Assert":
        yield from matchers.of_call(node, name, parts)
    elif name in MOCKS or name.startswith(WORDING):
        made = matchers.of_single if name in MOCKS else matchers.of_own
        yield made(node, [matchers.receiver(node), query.after(node, until=(name,))])


def _of_should(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    """`x.ShouldBe(1)`, or each link of `x.Should().Be(1)`."""  # codespell:ignore
    if node.text != "Should":
        yield from _of_fluent(node, node, [matchers.receiver(node), *parts])
        return
    for link, given in matchers.links(node):
        if given.text:
            yield from _of_fluent(node, link, [matchers.receiver(node), *query.arguments(given)])


def _of_assert(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    name = node.text.removesuffix("Async")
    if name in NO_CHECKS or name.startswith("Skip"):
        return iter(())
    if name == "Fail":
        return matchers.of_failure(node)
    if name.startswith(("Throws", "Catch")):
        return matchers.of_raising(node, types_of(node) or (parts[0][-1:] if len(parts) > 1 else []))
    return (_of_that(node, parts) if name == "That" else None) or _of_classic(node, name, parts)


def _of_that(node: Node, parts: list[Tokens]) -> Iterator[Assertion] | None:
    """TUnit's chain, or NUnit's constraint."""
    if node.next.next.text == ".":
        return of_chain(node, node.next)
    constrained = len(parts) > 1 and parts[1][0].is_word and parts[1][0].next.text == "."
    return matchers.of_constraint(node, parts[0], parts[1]) if constrained else None


def _of_classic(node: Node, name: str, parts: list[Tokens]) -> Iterator[Assertion]:
    if name in ("Equal", "AreEqual") and len(parts) > 2:
        slack = query.split(parts[2], (":",))[-1:]  # to xUnit, a whole number counts digits
        digits = name == "Equal" and parts[2][-1].text.isdigit() and parts[2][0].text != "tolerance"
        return of_matcher(node, "almostequal" if digits else "equals", [parts[1], parts[0], *slack])
    given = [types_of(node), *parts] if types_of(node) and matchers.meaning(name)[0] == "instanceof" else parts
    return matchers.of_call(node, name, given, expected_first=not name.startswith(("Greater", "Less", "InRange")))


def _of_fluent(node: Node, matcher: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    """`parts` are the subject and the arguments."""
    name = matcher.text.removesuffix("Async")
    if matchers.meaning(name) == ("throws", False):
        return matchers.of_raising(node, types_of(matcher))
    if name.removeprefix("Should") == "Be" and len(parts) > 2 and query.number(parts[2]) is not None:
        return matchers.of_near(node, *parts[:3])
    if name == "WithMessage":
        return iter([matchers.of_single(matcher, parts[1:])])
    return matchers.of_call(node, name, [*parts, types_of(matcher)])


def _is_test(tokens: Tokens) -> bool:
    return any(name in TESTS or name.endswith((*XUNIT, "TestMethod")) for name in _attributes(tokens))


def _is_ignored(node: Node, unit: Unit) -> bool:
    """Of `Ignore`, `Skip = ...` and their kin in an attribute."""
    lifted = node.next.text == "=" and (
        query.has(node.run, "SkipWhen", "SkipUnless") or node.next.next.text in query.FALSE
    )
    return not (lifted or in_some_builds(node, unit))


def _is_data_source(unit: Unit) -> bool:
    named = (f"{source}({name}" for source in SOURCES for name in (f"nameof({unit.name})", f'"{unit.name}"'))
    return unit.kind == "helper" and bool(unit.name) and any(use in unit.file.source.text for use in named)


LANGUAGE = CSharp()
