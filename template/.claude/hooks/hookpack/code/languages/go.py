"""Go: testing and testify."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import Assertion, of_condition, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from .base import Language, typed_start
from .swallows import discards, is_empty, swallow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

FAILS = ("Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow")
TESTERS = ("t", "tt", "tb", "b", "f", "T")
SUITE = ("Equal", "NoError", "True", "False", "Nil", "NotNil", "Len", "Contains", "Error", "Empty", "ErrorIs")
PLATFORMS = (
    "linux darwin windows freebsd netbsd openbsd dragonfly solaris illumos aix plan9 android ios js wasm wasip1 "
    "unix amd64 arm64 arm 386 ppc64 ppc64le s390x riscv64 mips mips64 loong64 race cgo gc gccgo"
)
VISITS = frozenset(("each", "walk", "range", "iterate", "visit"))
ZEROES = ("nil", "false", "0", '"')


class Lexer(Masker):
    special = "\"'/`"

    def step(self, at: int, char: str) -> int:
        return self.mark(at, self.past("`", at + 1)) if char == "`" else super().step(at, char)


class Go(Language):
    lexer = Lexer
    stateless = True
    definers = ("func ",)
    shares_folder = True
    names_first = True
    expected_first = True
    openers = ("func ",)

    def in_header(self, tokens: Tokens) -> bool:
        return tokens[0].text in ("if", "else", "for", "switch") and not tokens[-1].block

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return stem.endswith("_test") and not stem.startswith(("_", "."))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        if tokens[0].text != "func" or len(tokens) < 4:
            return NOTHING
        name = (tokens[2] if tokens[1].text == "(" else tokens[1]).text
        is_test = name.startswith(("Test", "Fuzz")) and not name[4:5].islower() and name != "TestMain"
        return "test" if is_test else "helper", name, tokens[-1]

    def assertions(self, node: Node) -> Iterator[Assertion]:
        if node.next.text != "(" or node.prev.text != ".":
            return iter(())
        chain, parts = query.dotted(node), query.arguments(node.next)
        owner = chain[-3] if chain[-2] == "(" and len(chain) > 2 else chain[-2]
        in_suite = owner in ("s", "suite") and node.text in SUITE and parts
        if in_suite or owner in ("assert", "require", "Require", "Assert"):
            return _of_testify(node, parts)
        return _of_testing(node, owner, parts)

    def can_fail_test(self, call: Node) -> bool:
        return query.words(call.next.kids[:2]) == ["t", ","]

    def is_skip(self, node: Node, unit: Unit) -> bool:
        if node.text == "TestMain" and node.prev.text == "func" and node.next.kids:  # it has to use its argument
            return node.next.kids[0].text not in query.words(list(query.walk(unit.body.kids)))
        chain = query.dotted(node)
        return (
            node.text in ("Skip", "Skipf", "SkipNow")
            and any(_is_tester(name, node) for name in chain[-3:-1])
            and always_runs(node, unit)
        )

    def exclusions(self, file: File) -> dict[str, tuple[int, int]]:
        source, found = file.source, {}
        package = source.code.find("package")
        for line, comment in reversed(source.comments(0, package)) if file.path.endswith("_test.go") else ():
            if comment.startswith(("//go:build ", "// +build ")) and "||" not in comment:
                for tag in comment.partition("build")[2].replace(",", " ").replace("&&", " ").split():
                    if tag[0] not in "!(" and tag not in PLATFORMS.split() and not tag.startswith("go1"):
                        found[f"the build tag `{tag}` takes the file out of `go test`"] = line, source.line(package)
        return found

    def collection_start(self, bracket: Node) -> Node:
        if bracket.text != "{":
            return super().collection_start(bracket)
        first = typed_start(bracket)
        return first if first.text in ("[", "map") else NIL

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("_"):
            yield from _assigned_to_blank(source, node)
        for node in source.find("nil"):
            yield from _idle_check(source, node)
        for node in source.find("recover"):
            if node.next.text == "(" and node.prev.text != "." and _is_dropped(node):
                yield swallow(source, "discarded", "`recover` drops every panic", node, node.run[-1])


def _is_dropped(call: Node) -> bool:
    """Its result is not read, or leads only to an empty block."""
    tokens = call.run
    if tokens[0].text == "if":
        return is_empty(tokens[-1]) and not any(query.clauses(tokens, "else"))
    return call.parent.block and query.words(tokens[:-2]) in ([], ["_", "="])


def _assigned_to_blank(source: Source, node: Node) -> Iterator[Occurrence]:
    rest = query.after(node)
    if discards(node.run) and _is_error(node.run[-1]):
        yield swallow(source, "discarded", "an error is assigned to `_`", node, node.run[-1])
    elif node.prev.text == "," and node.next.text in (":=", "=") and _is_call(rest[1:]):
        yield swallow(source, "unread-result", "the last result of a call is dropped", node, rest[-1])


def _idle_check(source: Source, node: Node) -> Iterator[Occurrence]:
    """An `if err != nil` that does nothing about it. One with another condition picks out an error that is expected."""
    test, block = flow.condition(node.run), node.run[-1]
    if len(test) != 3 or node not in test or test[1].text != "!=" or not any(map(_is_error, test[::2])):
        return
    if not block.runs:
        yield swallow(source, "empty-handler", "an error check has an empty body", node, block)
    elif _returns_zeroes(block) and _returns_error(node):
        rule = "narrow-handler" if _is_in_visitor(node) else "discarded"
        yield swallow(source, rule, "an error check returns nil in place of the error", node, block)


def _returns_zeroes(block: Node) -> bool:
    only = block.runs[0]
    zeroes = all(query.spell(value) in ZEROES for value in query.split(only[1:]))
    return len(block.runs) == 1 and only[0].text == "return" and only[-1].text == "nil" and zeroes


def _is_in_visitor(node: Node) -> bool:
    """In a function that is called for each of many, `return nil` goes on to the next."""
    function = next((block for block in node.ancestors() if block.block and "func" in query.words(block.run)), NIL)
    return function.parent.text == "(" and not VISITS.isdisjoint(query.name_words(function.parent.prev.text))


def _is_error(node: Node) -> bool:
    """`err`, `readErr` and `cerr`, but not `stderr`."""
    last = "".join(query.name_words(node.text)[-1:])
    return node.text == "e" or last == "error" or (last.endswith("err") and len(last) <= 5)


def _returns_error(node: Node) -> bool:
    for block in node.ancestors():
        if block.block and block.run[0].text != "if" and "func" in query.words(block.run):
            results = block.prev.kids if block.prev.text == "(" and block.prev.prev.text == "(" else [block.prev]
            return bool(results) and results[-1].text == "error"
    return False


def _is_call(tokens: Tokens) -> bool:
    """Not a `range` over one, and not a type assertion."""
    return bool(tokens) and tokens[-1].text == "(" and tokens[0].text != "range" and tokens[-1].prev.text != "."


def _is_tester(name: str, call: Node) -> bool:
    """By its usual names, or by its declared type."""
    source = call.next.source
    return name in TESTERS or bool(source and f"({name} *testing." in source.code)


def _of_testify(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    given = parts[1:] if parts and _is_tester(parts[0][0].text, node) else parts
    if node.text != "New":
        yield from of_matcher(
            node, node.text.removesuffix("f"), given[1::-1] if node.text.startswith("IsType") else given
        )


def _of_testing(node: Node, owner: str, parts: list[Tokens]) -> Iterator[Assertion]:
    """`t.Fatal` and its kin assert the opposite of the condition that they stand under."""
    if node.text in FAILS and _is_tester(owner, node) and (parts or node.text.startswith("Fail")):
        test = flow.condition(node.parent.run)
        yield from of_condition(node, test, holds=False) if test else [Assertion(node, "fail", [])]


LANGUAGE = Go()
