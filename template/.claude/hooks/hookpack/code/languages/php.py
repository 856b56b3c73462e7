"""PHP: PHPUnit and Pest."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .lexing import NAME, Scanner
from .normalize import NormalizingLanguage
from .swallows import empty_handler, handlers, swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

PEST = {"it": "test", "test": "test", "arch": "test", "describe": "suite"}
SPELLINGS = {"->": ".", "\\": ".", ".": "+", "TRUE": "true", "FALSE": "false", "NULL": "null"}
NO_CHECKS = ("expectNotToPerformAssertions", "addToAssertionCount")
MOCKS = (
    "expects",
    "shouldReceive",
    "shouldNotReceive",
    "shouldHaveReceived",
    "shouldNotHaveReceived",
    "shouldBeCalled",
)
SELVES = ("$this", "self", "static", "Assert")


class Lexer(Scanner):
    special = "\"'/#<?`"

    def __init__(self, text: str, **dialect: bool) -> None:
        super().__init__(text, **dialect)
        self._has_tag = "<?" in text  # or else it is a fragment of code
        self._stops = b"\0" + self._stops[1:] if self._has_tag else self._stops

    def step(self, at: int, char: str) -> int:
        text = self.text
        if not at and self._has_tag:
            return self._markup(0)
        if text.startswith("?>", at):
            return self._markup(self.mark(at, at + 2, ";"))
        if text.startswith("<<<", at):
            return self._heredoc(at)
        if text.startswith(("//", "#"), at) and not text.startswith("#[", at):
            end = self.line_end(at)
            return self.mark(at, text.find("?>", at, end) % (end + 1), "#")
        if char in '"`':
            return self.interpolated(at, at + 1, char, "{$")
        if char == "'":
            return self.mark(at, self.quoted(at + 1, char, lines=True))
        return super().step(at, char) if char == "/" else at + 1

    def _markup(self, at: int) -> int:
        """What lies outside the tags, with the next opening one."""
        end = self.past("<?", at)
        return self.mark(at, self.over(end, "=") if self.text[end : end + 3].lower() != "php" else end + 3, " ")

    def _heredoc(self, start: int) -> int:
        text, first = self.text, self.over(start + 3, " \t'\"")
        name = text[first : self.over(first, NAME)]
        at = self.line_end(start)
        while name and (at := text.find(name, at)) >= 0:
            line, at = self.back_over(at, " \t"), at + len(name)
            if text[line - 1] == "\n" and self.over(at, NAME) == at:
                return self.mark(start, at)
        return self.mark(start, len(text)) if name else start + 3


class PHP(NormalizingLanguage):
    lexer = Lexer
    semicolons = True
    definers = ("function ",)
    openers = ("it(", "test(", "describe(", "function ")
    setup_files = ("Pest.php",)
    tests_beside_source = False
    assertion_errors = ("Exception", "Throwable", "AssertionFailedError", "ExpectationFailedException")

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        statements = _with_braces([_common(tokens) for tokens in statements], group)
        if group.prev.text == "foreach" and statements and (looped := query.split(statements[0], ("as",))[:1]):
            statements[0].insert(0, normalize.word("in", looped[0][0].start))
        return statements

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return stem.endswith(("Test", "Cest"))

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        if tokens[0].text in PEST and tokens[0].is_called and tokens[1].kids:
            given = query.arguments(tokens[1])
            return (
                PEST[tokens[0].text],
                query.spell(given[0]).lstrip('"'),
                given[-1][-1] if given[-1][-1].block else tokens[1],
            )
        keyword = query.first(tokens, "class", "trait", "function", "=", "return")
        if not tokens[-1].block or keyword.text in ("", "=", "return") or keyword.prev.text in ("::", "new"):
            return NOTHING
        return (
            _function(keyword.next, file, owner)
            if keyword.text == "function"
            else ("suite", keyword.next.text, tokens[-1])
        )

    def is_collected(self, test: Unit) -> bool:
        holder = query.words(test.owner.code) if test.owner and not test.file.path.endswith("Cest.php") else []
        inherits = "class" not in holder or "extends" in holder
        return inherits and {"private", "protected"}.isdisjoint(query.words(test.code))

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name = node.text
        if node.next.text != "(" or node.prev.text == "function" or name in NO_CHECKS:
            return iter(())
        if name == "expect":
            return _of_pest(node, query.first_argument(node.next))
        if name == "expectException" or (name == "throws" and node.run[0].text in PEST):
            return matchers.of_raising(node, _error_class(node.next))
        return _of_phpunit(node, query.arguments(node.next))

    def is_call(self, node: Node) -> bool:
        return node.next.text == "(" and node.text not in NO_CHECKS

    def may_be_local(self, call: Node) -> bool:
        return call.prev.text not in query.DOTS or call.prev.prev.text in ("$this", "self", "static")

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name in ("markTestSkipped", "markTestIncomplete"):
            return always_runs(node, unit) and {*query.AND, *query.OR, "?"}.isdisjoint(query.words(query.before(node)))
        chained = node.prev.text == "." and node.run[0].text in (*PEST, "beforeEach") and node.next.text == "("
        if not chained or name not in ("skip", "todo", "only", "fails"):
            return matchers.throws_skip(node, unit)
        *_, test = [[], *query.split(query.first_argument(node.next), ("=>",))]
        return name != "skip" or not test or test[0].is_string or unit.truth(test) is True

    def stubbed(self, node: Node) -> Tokens:
        names_one = node.text in ("method", "shouldReceive", "allows") and node.prev.text == "." and node.next.kids
        return [node.run[0], node.next.kids[0]] if names_one else []

    def collection_start(self, bracket: Node) -> Node:
        return (
            bracket.prev if bracket.prev.text == "array" and bracket.text == "(" else super().collection_start(bracket)
        )

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        for node in tokens:
            fed = node.text == "dataset" or (node.text == "with" and node.run[0].text in PEST)
            if fed and node.next.kids and node.next.kids[-1].text == "[":
                yield node, query.arguments(node.next.kids[-1])
        if _is_data_provider(unit):
            yield from matchers.provided(unit, tokens)

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        return [node for node in tokens if node.text == "TestWith" and node.next.text == "("]

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in handlers(source):
            yield from empty_handler(source, node, [name for name in type_names(node.next.kids) if name[0] != "$"])
        for node in source.find("error_reporting"):
            if node.prev is NIL and query.spell(node.next.kids) == "0":
                yield swallow(source, "discarded", "errors are set to be ignored in silence", node, node.next)
        for node in source.find("@"):
            if node.starts_statement:
                yield swallow(source, "unread-result", "`@` hides the errors of a call", node, node.run[-1])


def _common(tokens: Tokens) -> Tokens:
    """With one dot for members and namespaces."""
    dropped = {node for node in tokens if _says_nothing(node)}
    if tokens[0].text in ("exit", "die") and query.spell(tokens[1:]) in ("", "()", "0"):
        return [normalize.word("return", tokens[0].start, tokens[-1].end)]
    for node in tokens:
        node.text = SPELLINGS.get(node.text, node.text)
    return [node for node in tokens if node not in dropped] if dropped else tokens


def _with_braces(statements: list[Tokens], group: Node) -> list[Tokens]:
    """`if (c): ... endif` as `if (c) {...}`, with any `else` within it."""
    shaped: list[Tokens] = []
    opened: list[int] = []
    for tokens in statements:
        if query.words(tokens[:3]) == ["if", "(", ":"]:
            opened.append(len(shaped))
        if tokens[0].text == "endif" and opened:
            at = opened.pop()
            head, body = shaped[at], [part for part in (shaped[at][3:], *shaped[at + 1 :]) if part]
            shaped[at:] = [[*head[:2], normalize.bracket("{", body, group, (head[2].start, tokens[0].end))]]
        else:
            shaped.append(tokens)
    return shaped


def _says_nothing(node: Node) -> bool:
    """The `?` of `?->`, the brackets of `new Name()`, and the backslash before a name from the root."""
    if node.text == "?":
        return node.next.text == "->"
    if node.text == "(":
        return node.prev.prev.text == "new" and node.end == node.start + 2
    return node.text == "\\" and not (node.prev.is_word and node.prev.end == node.start)


def _is_marked(tokens: Tokens, source: Source) -> bool:
    """`#[Test]`, or `@test` in the comment above."""
    if any(node.prev.text == "#" and "Test" in query.words(node.kids) for node in tokens):
        return True
    start = tokens[0].start
    gap = source.code[max(0, start - 2000) : start]
    return "@test" in source.text[start - len(gap) + len(gap.rstrip()) : start].replace("*", " ").split()


def _of_pest(node: Node, subject: Tokens) -> Iterator[Assertion]:
    """Each matcher in a chain is an assertion, and `and` gives those after it another subject."""
    negation = ""
    member: Tokens = []
    for link, call in matchers.links(node):
        given = query.arguments(call)
        if link.text == "and" and given:
            subject = given[0]
        elif link.text == "not":
            negation = "not_"
        elif link.text == "toThrow" and not negation:
            yield from matchers.of_raising(node, _error_class(call))
        elif query.name_words(link.text)[:1] == ["to"] and call is not NIL:
            yield from matchers.of_call(node, negation + link.text, [subject + member, *given])
            negation, member = "", []
        else:
            member += [link.prev, link]


def _function(name: Node, file: File, owner: Unit | None) -> Kind:
    is_test = owner is not None and (name.text.startswith("test") or _is_marked(name.run, file.source))
    return ("test" if is_test else "helper", name.text, name.run[-1]) if name.is_word else NOTHING


def _is_data_provider(unit: Unit) -> bool:
    uses = (f"@dataProvider {unit.name}", f"DataProvider('{unit.name}'", f'DataProvider("{unit.name}"')
    return unit.kind == "helper" and bool(unit.name) and any(use in unit.file.source.text for use in uses)


def _error_class(call: Node) -> Tokens:
    """The first argument, less its `::class`."""
    return query.first_argument(call)[:-2] or query.first_argument(call)


def _of_phpunit(node: Node, parts: list[Tokens]) -> Iterator[Assertion]:
    name, owner = node.text, node.prev.prev.text
    if name == "fail" and owner in SELVES:
        yield from matchers.of_failure(node)
    elif name == "assertThat" and len(parts) > 1:
        yield from matchers.of_constraint(node, parts[0], parts[1][2:] or parts[1])
    elif name.startswith("assert") and owner in ("", *SELVES):
        yield from matchers.of_call(node, name, parts, expected_first=True)
    elif name.startswith((*MOCKS, "expectException")):
        yield matchers.of_single(node, [matchers.receiver(node)[:1], *parts])
    elif query.name_words(name)[:1] in (["assert"], ["expect"]):
        yield matchers.of_own(node, [matchers.receiver(node)[:1], *parts])


LANGUAGE = PHP()
