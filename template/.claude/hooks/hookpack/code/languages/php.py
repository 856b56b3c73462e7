"""PHP: PHPUnit and Pest."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .lexing import NAME, Scanner
from .normalize import Shaping
from .swallows import empty_handler, swallow, type_names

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
        if char == "?":
            return self._markup(self.mark(at, at + 2, ";")) if text.startswith("?>", at) else at + 1
        if char == "<":
            return self._heredoc(at) if text.startswith("<<<", at) else at + 1
        if text.startswith("//", at) or (char == "#" and not text.startswith("#[", at)):
            end = self.line_end(at)
            return self.mark(at, text.find("?>", at, end) % (end + 1), "#")
        if char in '"`':
            return self.interpolated(at, at + 1, char, "{$")
        if char == "'":
            return self.mark(at, self.quoted(at + 1, char, lines=True))
        return at + 1 if char == "#" else super().step(at, char)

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


class PHP(Shaping):
    lexer = Lexer
    semicolons = True
    definers = ("function ",)
    openers = ("it(", "test(", "describe(", "function ")
    setup_files = ("Pest.php",)
    tests_beside_source = False
    assertion_errors = ("Exception", "Throwable", "AssertionFailedError", "ExpectationFailedException")

    def ends(self, run: Tokens, node: Node, newline: bool) -> bool:
        return normalize.ends_after_block(run, node, newline)

    def reshape(self, runs: list[Tokens], group: Node) -> list[Tokens]:
        runs = _with_braces([_common(run) for run in runs], group)
        if group.prev.text == "foreach" and runs and (looped := query.split(runs[0], ("as",))[:1]):
            runs[0].insert(0, normalize.word("in", looped[0][0].start))
        return runs

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return stem.endswith(("Test", "Cest"))

    def classify(self, file: File, run: Tokens, owner: Unit | None) -> Kind:
        words = query.words(run)
        if words[0] in PEST and run[0].next.text == "(" and run[1].kids:
            given = query.arguments(run[1])
            body = given[-1][-1] if given[-1][-1].block else run[1]
            return PEST[words[0]], query.spell(given[0]).lstrip('"'), body
        keyword = next((node for node in run if node.text in ("class", "trait", "function", "=", "return")), NIL)
        if not run[-1].block or keyword.text in ("", "=", "return") or keyword.prev.text in ("::", "new"):
            return NOTHING
        name = keyword.next.text
        if keyword.text != "function":
            return "suite", name, run[-1]
        is_test = owner is not None and (name.startswith("test") or _is_marked(run, file.source))
        return ("test" if is_test else "helper", name, run[-1]) if keyword.next.is_word else NOTHING

    def is_collected(self, test: Unit) -> bool:
        holder = query.words(test.owner.code) if test.owner and not test.file.path.endswith("Cest.php") else []
        inherits = "class" not in holder or "extends" in holder
        return inherits and {"private", "protected"}.isdisjoint(query.words(test.code))

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name, parts = node.text, query.arguments(node.next)
        if node.next.text != "(" or node.prev.text == "function" or name in NO_CHECKS:
            return
        if name == "expect":
            yield from _of_pest(node, parts[0] if parts else [])
        elif name == "expectException" or (name == "throws" and node.run[0].text in PEST):
            yield from matchers.of_raising(node, parts[0][:-2] or parts[0] if parts else [])
        elif name == "fail" and node.prev.prev.text in ("$this", "self", "static", "Assert"):
            yield from matchers.of_failure(node)
        elif name == "assertThat" and len(parts) > 1:
            yield from matchers.of_constraint(node, parts[0], parts[1][2:] or parts[1])
        elif name.startswith("assert") and node.prev.prev.text in ("", "$this", "self", "static", "Assert"):
            yield from matchers.of_call(node, name, parts, expected_first=True)
        elif name.startswith((*MOCKS, "expectException")):
            yield matchers.of_single(node, [matchers.receiver(node)[:1], *parts])
        elif query.name_words(name)[:1] in (["assert"], ["expect"]):
            yield matchers.of_own(node, [matchers.receiver(node)[:1], *parts])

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
        test = query.first_argument(node.next)
        test = query.split(test, ("=>",))[-1] if test else []
        return not test or test[0].text[0] == '"' or name != "skip" or unit.truth(test) is True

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
        text = unit.file.source.text
        uses = (f"@dataProvider {unit.name}", f"DataProvider('{unit.name}'", f'DataProvider("{unit.name}"')
        if unit.kind == "helper" and unit.name and any(use in text for use in uses):
            yield from matchers.provided(unit, tokens)

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        return [node for node in tokens if node.text == "TestWith" and node.next.text == "("]

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("catch"):
            if node.prev is NIL:
                caught = [name for name in type_names(node.next.kids) if name[0] != "$"]
                yield from empty_handler(source, node, caught)
        for node in source.find("error_reporting"):
            if node.prev is NIL and query.spell(node.next.kids) == "0":
                yield swallow(source, "discarded", "errors are set to be ignored in silence", node, node.next)
        for node in source.find("@"):
            if node.prev is NIL and node.parent.block:
                yield swallow(source, "unread-result", "`@` hides the errors of a call", node, node.run[-1])


def _common(run: Tokens) -> Tokens:
    """With one dot for members and namespaces."""
    dropped = {node for node in run if _says_nothing(node)}
    if run[0].text in ("exit", "die") and query.spell(run[1:]) in ("", "()", "0"):
        return [normalize.word("return", run[0].start, run[-1].end)]
    for node in run:
        node.text = SPELLINGS.get(node.text, node.text)
    return [node for node in run if node not in dropped] if dropped else run


def _with_braces(runs: list[Tokens], group: Node) -> list[Tokens]:
    """`if (c): ... endif` as `if (c) {...}`, with any `else` within it."""
    shaped: list[Tokens] = []
    opened: list[int] = []
    for run in runs:
        if query.words(run[:3]) == ["if", "(", ":"]:
            opened.append(len(shaped))
        if run[0].text == "endif" and opened:
            at = opened.pop()
            head, body = shaped[at], [part for part in (shaped[at][3:], *shaped[at + 1 :]) if part]
            shaped[at:] = [[*head[:2], normalize.bracket("{", body, group, (head[2].start, run[0].end))]]
        else:
            shaped.append(run)
    return shaped


def _says_nothing(node: Node) -> bool:
    """The `?` of `?->`, the brackets of `new Name()`, and the backslash before a name from the root."""
    if node.text == "?":
        return node.next.text == "->"
    if node.text == "(":
        return node.prev.prev.text == "new" and node.end == node.start + 2
    return node.text == "\\" and not (node.prev.is_word and node.prev.end == node.start)


def _is_marked(run: Tokens, source: Source) -> bool:
    """`#[Test]`, or `@test` in the comment above."""
    if any(node.prev.text == "#" and "Test" in query.words(node.kids) for node in run):
        return True
    start = run[0].start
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
            yield from matchers.of_raising(node, given[0][:-2] or given[0] if given else [])
        elif query.name_words(link.text)[:1] == ["to"] and call is not NIL:
            yield from matchers.of_call(node, negation + link.text, [subject + member, *given])
            negation, member = "", []
        else:
            member += [link.prev, link]


LANGUAGE = PHP()
