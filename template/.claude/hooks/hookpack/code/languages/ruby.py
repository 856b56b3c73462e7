"""Ruby: RSpec and Minitest."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import of_condition
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .ruby_grammar import RubyGrammar
from .swallows import swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

TESTS = ("it", "specify", "example", "scenario", "test", "its", "should")
SHARED = ("it_behaves_like", "it_should_behave_like", "include_examples")
SUITES = ("describe", "context", "feature", "shared_examples", "shared_examples_for", "shared_context")
PARKED = ("skip", "pending", "focus")  # each declares a test, or switches off the one that it stands in
KINDS = {**dict.fromkeys(TESTS + PARKED, "test"), **dict.fromkeys(SUITES + SHARED, "suite")}  # of one with a block
SIGNS = ("==", "!=", "<", ">", "<=", ">=")
BROAD = frozenset(("StandardError", "Exception"))


class Ruby(RubyGrammar):
    own_name = "self"
    setup_files = ("spec_helper.rb", "rails_helper.rb", "test_helper.rb")
    tests_beside_source = False
    assertion_errors = ("Exception", "Assertion", "ExpectationNotMetError")

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        named = stem.endswith(("_spec", "_test")) or (in_suite and stem.startswith(("test_", "spec_")))
        return named and f"{stem}.rb" not in self.setup_files and (in_suite or "lib" not in folders)

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        first, last = tokens[0].text, tokens[-1]
        if first in ("class", "module") and last.block:
            return "suite", query.spell(query.until(tokens[:-1], "<")[1:]) or "self", last
        if name := query.first(tokens[:-1][:2], "def").next.text if len(tokens) > 2 else "":
            return "test" if name.startswith("test_") and owner else "helper", name, last
        if first == "for" and owner:  # it may repeat tests, over a table in its head
            return "suite", "each", last
        return _specified(tokens)

    def may_declare_tests(self, helper: Unit) -> bool:
        return any(tokens[0].text in TESTS + SUITES and tokens[-1].block for tokens in helper.body.runs)

    def is_collected(self, test: Unit) -> bool:
        """Minitest runs only public methods."""
        if "def" not in query.words(test.code[:2]):
            return True
        start = test.code[0].start
        modes = [tokens[0].text for tokens in test.top.runs if len(tokens) == 1 and tokens[0].start < start]
        modes = [mode for mode in (*modes, test.code[0].text) if mode in ("public", "protected", "private")]
        return modes[-1:] in ([], ["public"])

    def redefined(self, block: Node) -> list[str]:
        names = [tokens[1].text for tokens in block.runs if tokens[0].text == "def" and len(tokens) > 2]
        last = {name: at for at, name in enumerate(names)}
        return [name for at, name in enumerate(names) if last[name] != at]

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, parts = node.text, query.arguments(node.next) if node.next.text == "(" else []
        if node.prev.text in ("def", "@") or node.next.text in ("=", ":"):
            return iter(())
        if name in ("expect", "is_expected", "expect_any_instance_of") and node.prev.text != ".":
            return _of_rspec(node)
        if name in ("should", "should_not") and not node.run[-1].block:
            return _of_should(node, parts)
        return _of_call(node, parts)

    def is_call(self, node: Node) -> bool:
        return node.next.text in ("(", "{") or len(node.run) == 1

    def is_skip(self, node: Node, unit: Unit) -> bool:
        opener = unit.code[0] if unit.kind != "helper" else None
        if node.parent.text == "(" and node.parent.run[0] is opener and node.prev.text == ",":
            return _switches_off(node, unit)
        if node.run[0] is opener and node.prev.text in ("", "."):
            return node.text in PARKED or _unprefixed(node.text) != node.text
        return _is_skip_call(node) and always_runs(node, unit)

    def stubbed(self, node: Node) -> Tokens:
        if node.text not in ("receive", "stub", "stubs") or not node.next.kids:
            return []
        owner = node.parent.prev.prev.prev.kids[-1:] if node.text == "receive" else matchers.receiver(node)[-1:]
        if "and_call_original" in query.words(node.run):
            return []
        return [*owner, normalize.word(node.next.kids[0].text.lstrip('":'), node.start)]

    def is_focus(self, skip: Node) -> bool:
        return skip.text.removeprefix('":').startswith("f")

    def collection_start(self, bracket: Node) -> Node:
        is_hash = bracket.text == "{" and bracket.prev.text in ("in", "=") and normalize.initial(bracket) == "{"
        return bracket if is_hash else super().collection_start(bracket)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in normalize.written_as("rescue", source):
            yield from _rescued(node, source)
        for node in source.find("suppress"):
            if node.next.next.block and not BROAD.isdisjoint(query.words(node.next.kids)):
                yield swallow(source, "empty-handler", "`suppress` swallows every error", node, node.next)


def _is_skip_call(node: Node) -> bool:
    return node.text in ("skip", "pending", "omit") and node.starts_statement and node.next.text in ("", "(", "if", "{")


def _unprefixed(opener: str) -> str:
    """Without the `x` that skips, or the `f` that singles out."""
    return opener[1:] if opener[0] in "xf" and opener[1:] in TESTS + SUITES else opener


def _specified(tokens: Tokens) -> Kind:
    """`it "name" do ... end`, and its kin."""
    tokens = tokens[2:] if len(tokens) > 2 and query.words(tokens[:2]) == ["RSpec", "."] else tokens
    opener, given, block = _unprefixed(tokens[0].text), tokens[0].next, query.body(tokens[:3])
    first = query.first_argument(given)
    if block.block:
        kind = KINDS.get(opener, "") if first or opener not in SHARED else ""
        return (kind, _title(given), block) if kind else NOTHING
    is_named = first and (opener in SHARED or (opener in TESTS and first[0].is_string))
    return ("test", _title(given), given) if is_named else NOTHING


def _title(given: Node) -> str:
    first = query.first_argument(given)
    written = given.source.text[first[0].start : first[-1].end] if first and given.source else ""
    return (first[0].text.lstrip('"') if len(first) == 1 else written.strip("\"'")) or "(unnamed)"


def _unwrapped(subject: Tokens) -> Tokens:
    """Without Minitest's `_(...)`."""
    wrapped = len(subject) == 2 and subject[0].text in ("_", "value", "expect") and subject[1].text == "("
    return subject[1].kids or subject if wrapped else subject


def _of_rspec(node: Node) -> Iterator[Assertion]:
    """With no `to`, nothing is checked."""
    subject = node.next.kids if node.next.source else [node]
    link, call = next(matchers.links(node), (NIL, NIL))
    if link.text in ("to", "not_to", "to_not") and call.kids:
        matcher = query.first_argument(call) + [block for block in (call.next,) if block.block]
        yield from _of_matcher(node, subject or [node], matcher, link.text != "to")


def _of_matcher(node: Node, subject: Tokens, matcher: Tokens, negated: bool) -> Iterator[Assertion]:
    words = query.words(matcher)
    if len(words) > 2 and words[1] in SIGNS:  # `be > 1`
        yield from of_condition(node, subject + matcher[1:], holds=not negated)
    elif words[:1] == ["be_within"] and "of" in words and not negated:
        yield from matchers.of_near(node, subject, matcher[-1:], matcher[1:2])
    elif words[:1] == ["raise_error"] and query.spell(matcher[1:]) == "StandardError" and not negated:
        yield from matchers.of_raising(node, [])
    elif words[:1] in (["receive"], ["have_received"], ["change"], ["output"]):
        yield matchers.of_single(matcher[0], [subject, matcher])
    else:
        yield from matchers.of_constraint(node, subject, matcher, negated=negated)
        for link in matcher:
            if link.text == "and" and link.next.kids:
                yield from _of_matcher(node, subject, link.next.kids, negated)


def _of_minitest(node: Node, parts: list[Tokens], *, expected_first: bool) -> Iterator[Assertion]:
    name, parts = node.text, [part for part in parts if part]
    if matchers.meaning(name) == ("throws", False) and "nothing" not in name:
        errors = parts[0 if expected_first else 1 :]
        return matchers.of_raising(node, errors[0] if errors else [])
    if name in ("must_be", "wont_be") or name.endswith(("_operator", "_predicate")):
        return iter([matchers.of_single(node, parts)])
    subject_first = name.endswith(("_includes", "_respond_to"))
    return matchers.of_call(node, name, parts, expected_first=expected_first and not subject_first)


def _is_idle(clause: Node) -> bool:
    """A `nil` is a fallback where the value of the `begin` is assigned or passed on."""
    block, whole = clause.run[-1], clause.parent
    assigned = normalize.initial(whole) == "b" and (whole.prev is not NIL or not whole.parent.block)
    words = query.words(block.kids)
    return words in ([], ["continue"]) or (words == ["nil"] and not assigned)


def _is_unread(modifier: Node) -> bool:
    return modifier.parent.block and {"=", "return", "<"}.isdisjoint(query.words(modifier.run))


def _of_should(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    subject = matchers.receiver(node) if node.prev.text == "." else [node]
    return _of_matcher(node, subject, parts[0] if parts else [node, *query.after(node)], node.text != "should")


def _of_call(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    name, verb, is_method = node.text, node.text.partition("_")[0], node.prev.text == "."
    if verb in ("must", "wont") and is_method:  # codespell:ignore wont
        yield from _of_minitest(node, [_unwrapped(matchers.receiver(node)), *parts], expected_first=False)
    elif name == "flunk":
        yield from matchers.of_failure(node)
    elif verb in ("assert", "refute"):
        yield from _of_minitest(node, parts, expected_first=True)
    elif name.startswith("expect_"):
        yield matchers.of_own(node, parts)
    elif name in ("expects", "verify") and is_method:
        yield matchers.of_single(node, parts)


def _switches_off(metadata: Node, unit: Unit) -> bool:
    """`:skip`, `skip: true`, `if: false` and their kin, after a test's name."""
    name = metadata.text.removeprefix('":')
    value = unit.truth(query.named(metadata.parent).get(name, []))
    if name in ("if", "unless"):
        return value is (name == "unless")
    return name in PARKED and (metadata.is_string or value is True)


def _rescued(node: Node, source: Source) -> Iterator[Occurrence]:
    if node.text == "catch" and _is_idle(node):
        caught = type_names(query.split(node.run[:-1], ("=>",))[0][1:])
        broad = not BROAD.isdisjoint(caught)
        message = f"an empty `rescue` swallows {'every error' if broad else '::'.join(caught)}"
        yield swallow(source, "empty-handler" if broad else "narrow-handler", message, node, node.run[-1])
    elif node.text == "rescue" and node.next.text == "nil" and _is_unread(node):
        yield swallow(source, "empty-handler", "an empty `rescue` swallows every error", node, node.next)


LANGUAGE = Ruby()
