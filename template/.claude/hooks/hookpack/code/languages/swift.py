"""Swift: XCTest and Swift Testing."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import of_condition
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .directives import CONDITIONALS, Preprocessed, in_some_builds, is_never_built, under_conditions
from .normalize import NormalizingLanguage, call_of
from .swallows import empty_handler, handlers, swallow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

TYPES = ("class", "struct", "extension", "actor", "enum")
FAILS = ("XCTFail", "Issue.record")
WAITS = ("wait", "waitForExpectations", "fulfillment", "confirmation")
EXPECTS_FAILURE = ("XCTExpectFailure", "withKnownIssue")


class Lexer(Preprocessed):
    special = '"/#`'
    names = (*CONDITIONALS, "warning", "error")

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self.mark(at, min(self.past("`", at + 1), self.line_end(at)), "_")
        if char == "/":
            return self.nested_comment(at) if text.startswith("/*", at) else self._slash(at)
        quote = self.over(at, "#")
        fence = text[at:quote]
        if text.startswith("/", quote):
            return self.mark(at, self.past(f"/{fence}", quote + 1))
        if not text.startswith('"', quote):
            return max(quote, self.directive(at))
        lines = text.startswith('"""', quote) and (not fence or text.startswith("\n", self.over(quote + 3, " \t")))
        quotes = '"""' if lines else '"'
        return self.interpolated(at, quote + len(quotes), quotes + fence, f"\\{fence}(", lines=lines, raw=bool(fence))

    def _slash(self, at: int) -> int:
        """A regular expression stands where a value may, and starts with no space."""
        text, before = self.text, self.back_over(at, " ")
        if text[at + 1 : at + 2] not in "/ " and text[before - 1 : before] in ("(", ",", "=", ":"):
            end = self.quoted(at + 1, "/")
            if text[end - 1] == "/" and end > at + 1:
                return self.mark(at, end)
        return super().step(at, "/")


class Swift(NormalizingLanguage):
    lexer = Lexer
    definers = ("func ",)
    shares_folder = True

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        last = tokens[-1]
        unfinished = last.text in ("guard", "if", "try", "await") or node.text in ("throws", "async", "+")
        if unfinished or (tokens[0].text == "guard" and node.text == "else" and last.prev.text != "else"):
            return False
        return (newline and last.text == ":") or normalize.ends_with_line(tokens, node, newline)

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        statements = [_common(normalize.fold_types(tokens, group), group) for tokens in statements]
        return under_conditions([tokens for tokens in statements if tokens], group)

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """A test target builds all its files, whatever their names."""
        return in_suite or any(folder.endswith("Tests") for folder in folders) or stem.endswith(("Tests", "Test"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        if not tokens[-1].block:
            return NOTHING
        if (name := query.first(tokens, "func").next) is not NIL:
            return "test" if _is_test(name, owner) else "helper", name.text.strip("`"), tokens[-1]
        keyword = next((node for node in tokens if node.text in TYPES and node.next.text not in ("var", "let")), NIL)
        return NOTHING if keyword is NIL else ("suite", keyword.next.text.strip("`"), tokens[-1])

    def is_collected(self, test: Unit) -> bool:
        """XCTest calls the visible methods of a subclass."""
        holder = query.words(test.owner.code) if test.owner else []
        inherits = "extension" in holder or ("class" in holder and ":" in holder)
        visible = {"private", "fileprivate", "static", "class"}.isdisjoint(query.words(test.code))
        return (_has_attribute(test.code) or (inherits and visible)) and not is_never_built(test)

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, call = node.text, call_of(node)
        if call.text not in ("(", "{") or node.prev.text == "func":
            return
        parts = query.arguments(call) if call.text == "(" else []
        if node.prev.text == "#" and name in ("expect", "require"):
            yield from _of_macro(node, parts)
        elif ".".join(query.dotted(node)) in FAILS:
            yield from matchers.of_failure(node)
        elif name.startswith(("XCTAssert", "XCTUnwrap")):
            yield from _of_xctest(node, parts)
        elif name in WAITS:
            yield matchers.of_single(node, [])
        elif query.name_words(name)[:1] in (["assert"], ["expect"]):
            yield matchers.of_own(node, matchers.given_to(node))

    def is_assertion(self, name: str) -> bool:
        return name.startswith("XCTAssert") and matchers.meaning(name)[0] in matchers.MEANINGS

    def is_call(self, node: Node) -> bool:
        return call_of(node).text in ("(", "{")

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name in ("disabled", "enabled", "unavailable"):
            return _switches_off(node, unit)
        if name in ("XCTSkipIf", "XCTSkipUnless"):
            return matchers.is_forced(node, unit, name == "XCTSkipIf")
        if name in EXPECTS_FAILURE:
            is_conditional = query.has(node.run, "when") or "enabled" in query.named(node.next)
            return not is_conditional and always_runs(node, unit)
        cancels = name == "cancel" and node.prev.prev.text == "Test"
        return always_runs(node, unit) if cancels else matchers.throws_skip(node, unit)

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        for node in tokens:
            if node.text == "arguments" and node.parent.prev.text == "Test":
                yield from ((rows, query.arguments(rows)) for rows in query.walk(query.after(node)) if _is_list(rows))

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in handlers(source):
            yield from empty_handler(source, node, _caught(node))
        for node in normalize.written_as("try?", source):
            if node.text == "try?" and _is_unread(node):
                rule = "discarded" if _could_throw(node) else "unread-result"
                yield swallow(source, rule, "`try?` drops the error, and its result is not read", node, node.run[-1])


def _common(tokens: Tokens, group: Node) -> Tokens:
    tokens = _without_try(tokens)
    if tokens and tokens[0].text in ("guard", "if") and tokens[-1].block:
        return _as_if(tokens, group)
    if query.words(tokens) == ["do", "{"] and not normalize.mentions(tokens[1], FAILS):
        tokens[0].text = "try"  # a `catch` may skip the assertions, but it cannot take back a failure
    return tokens


def _without_try(tokens: Tokens) -> Tokens:
    """Only `try?` matters, since it drops an error."""
    shaped: Tokens = []
    for node in tokens:
        if node.text == "try" and node.next.text == "?":
            shaped.append(normalize.word("try?", node.start, node.next.end))
        elif node.text not in ("try", "await") and not (node.prev.text == "try" and node.text in ("?", "!")):
            shaped.append(node)
    return shaped


def _as_if(tokens: Tokens, group: Node) -> Tokens:
    for node in tokens:
        node.text = "&&" if node.text == "," else node.text
    if len(tokens) > 3 and tokens[0].text == "guard" and tokens[-2].text == "else":
        return [
            normalize.word("if", tokens[0].start),
            normalize.condition(tokens[1:-2], group, holds=False),
            tokens[-1],
        ]
    return tokens


def _switches_off(node: Node, unit: Unit) -> bool:
    """A trait of `@Test` or `@Suite`, or `@available(*, unavailable)`."""
    if node.text == "unavailable":
        return unit.kind != "helper" and node.run[0].text == "*" and node.parent.run[0] is unit.code[0]
    if node.prev.text != "." or node.parent.prev.text not in ("Test", "Suite"):
        return False
    test = query.named(node.next).get("if") or (node.next.next.kids if node.next.next.block else [])
    return (unit.truth(test) if test else True) is (node.text == "disabled") and not in_some_builds(node, unit)


def _is_test(name: Node, owner: Unit | None) -> bool:
    return _has_attribute(name.run) or (owner is not None and name.text.startswith("test") and not call_of(name).kids)


def _caught(handler: Node) -> list[str]:
    pattern = [part.text for part in handler.run[1:-1] if part.is_word]
    unbound = pattern[2:] if pattern[:1] in (["let"], ["var"]) else pattern
    return [name for name in unbound if name not in ("_", "as", "is")]


def _has_attribute(tokens: Tokens) -> bool:
    return any(node.text == "Test" and normalize.is_annotation(node) for node in tokens)


def _is_list(node: Node) -> bool:
    """One of a test's collections of arguments, and not a list within a row."""
    holder = node.parent.prev.text
    return node.text == "[" and holder in ("Test", "zip") and node.prev.text in (":", ",", "")


def _of_macro(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    if not parts or query.words(parts[0][:2]) == ["throws", ":"]:
        error = query.split(parts[0][2:], (".",))[:1] if parts else []
        if error and query.spell(error[0]) == "Never":
            return matchers.of_call(node, "noThrow", [])
        any_error = not error or query.spell(error[0]) in ("Error", "any Error")
        return matchers.of_raising(node, [] if any_error else parts[0][2:])
    wrapped = query.words(parts[0]) == ["Bool", "("]  # which quiets the compiler's warning of a constant
    return of_condition(node, parts[0][1:] if wrapped else parts[0])


def _of_xctest(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    accuracy = query.named(node.next).get("accuracy")
    if accuracy and len(parts) > 2 and node.text == "XCTAssertEqual":
        return matchers.of_near(node, parts[0], parts[1], accuracy)
    if node.text == "XCTAssertThrowsError":
        return matchers.of_raising(node, [])
    return matchers.of_call(node, "notNil" if node.text == "XCTUnwrap" else node.text, parts)


def _is_unread(node: Node) -> bool:
    """A closure or a function of one statement returns its value."""
    block = node.parent
    if query.words(node.run[:2]) == ["_", "="]:
        return node is node.run[2]
    words = query.words(block.run)
    valued = len(block.runs) == 1 and words[0] not in ("if", "else", "defer", "for") and "func" not in words
    return node.prev is NIL and block.block and not valued and not ("->" in words and len(block.runs) == 1)


def _could_throw(node: Node) -> bool:
    """Whether a plain `try` would do: in a function that throws, and not while it cleans up."""
    for block in node.ancestors():
        words = query.words(block.run)
        if words[0] not in ("if", "else", "for", "while", "switch"):
            return "func" in words and "throws" in words
    return False


LANGUAGE = Swift()
