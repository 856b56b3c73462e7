"""Python: pytest and unittest."""

from __future__ import annotations

from ..syntax import query
from ..syntax.mask import Masker
from ..syntax.tree import NIL
from ..testcode.checks import Check, of_condition, of_matcher
from ..testcode.units import NOTHING, always_runs
from .base import Language
from .swallows import BROAD, empty_handler, swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.occurrences import Occurrence
    from ..syntax.tree import Node, Run, Source
    from ..testcode.units import File, Kind, Unit

COMPOUND = frozenset(
    ("if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async", "@")
)
SKIPS = ("skip", "xfail", "skipif", "skipIf", "skipUnless", "skipTest", "SkipTest", "expectedFailure")


class Lexer(Masker):
    special = "\"'#\\"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "#":
            return self.mark(at, self.line_end(at), "#")
        if char == "\\":
            return self.mark(at, at + 2, " ") if text.startswith("\n", at + 1) else at + 1
        start = self.prefix(at, "rRbBuUfFtT") if text[at - 1].isalpha() else at
        closer = char * 3 if text.startswith(char * 3, at) else char
        end = self.quoted(at + len(closer), closer, lines=len(closer) > 1)
        if start < at and text[start:at].strip("rRbBuU") and text.count("{", at, end) != text.count("}", at, end):
            end = self._formatted(at + len(closer), closer) or end
        return self.mark(start, end)

    def _formatted(self, at: int, closer: str) -> int:
        """Since Python 3.12 a field may hold the string's own quote. 0 if it is not closed nearby."""
        text, depth, limit = self.text, 0, min(at + 2000, len(self.text))
        while at < limit:
            char = text[at]
            if not depth and text.startswith(closer, at):
                return at + len(closer)
            if depth and char in "\"'":
                at = self.quoted(at + 1, char)
            elif not depth and ((char == "\\" and text[at + 1 : at + 2] != "{") or text.startswith("{" * 2, at)):
                at += 2
            else:
                depth = max(0, depth + (char == "{") - (char == "}"))
                at += 1
        return 0


class Python(Language):
    lexer = Lexer
    indented = True
    definers = ("def ",)
    openers = ("def ", "async ", "class ", "@")
    collections = "[({"
    setup_files = ("conftest.py",)
    runs_as_script = True
    tests_beside_source = False
    assertion_errors = ("AssertionError", "Exception", "BaseException")

    def opens_block(self, run: Run, code: str, colon: int) -> bool:
        if run[0].text in ("match", "case"):
            return len(run) > 1 or not code[colon + 1 : code.find("\n", colon)].strip()
        return run[0].text in COMPOUND

    def ends(self, run: Run, node: Node, newline: bool) -> bool:
        return run[-1].block or (newline and run[0].text != "@")

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return stem.startswith("test_") or stem.endswith("_test") or stem == "tests"

    def classify(self, file: File, run: Run, owner: Unit | None) -> Kind:
        keyword = next((node for node in run if node.text in ("def", "class")), NIL)
        name = keyword.next.text
        if keyword is NIL or not run[-1].block:
            return NOTHING
        if keyword.text == "class":
            return "suite", name, run[-1]
        return "test" if name.startswith("test") and "fixture" not in query.words(run) else "helper", name, run[-1]

    def is_collected(self, test: Unit) -> bool:
        return not test.owner or test.owner.name.startswith("Test") or test.owner.code[-1].text == "("

    def redefined(self, block: Node) -> list[str]:
        names = sorted(node.next.text for run in block.runs for node in run if node.text == "def")
        return [name for name, before in zip(names[1:], names) if name == before]

    def checks(self, node: Node) -> Iterator[Check]:
        name, call = node.text, node.next
        if name == "assert":
            yield from of_condition(node, (query.split(query.after(node)) or [[]])[0])
        elif name == "AssertionError" and node.prev.text == "raise":
            yield Check(node, "fail", [])
        elif call.text != "(" or node.prev.text == "def":
            return
        elif name.startswith(("assert_called", "assert_awaited", "assert_not_", "assert_has_", "assert_any_")):
            yield from of_matcher(node, name, [[node.prev.prev], *query.arguments(call)])
        elif name.startswith("assert") or name in ("raises", "warns", "deprecated_call"):
            yield from of_matcher(node, name, query.arguments(call))
        elif name == "fail" and node.prev.prev.text in ("pytest", "self"):
            yield Check(node, "fail", [])

    def is_skip(self, node: Node, unit: Unit) -> bool:
        if node.text == "__test__":
            return node.next.text == "=" and node.next.next.text == "False" and always_runs(node, unit)
        if node.text not in SKIPS:
            return _hides(node, unit)
        chain, decorates = query.dotted(node), node.run[0].text == "@" and node.parent.block
        if "mark" in chain and unit.kind == "helper" and unit.name and not decorates:
            return False  # a hook that chooses what to mark: no_check_weakening reads those
        applies = (decorates or _is_runners(chain, unit.file)) and _is_used(node)
        return applies and _holdsalways_runs(node, marks=decorates or "mark" in chain) and always_runs(node, unit)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("except"):
            yield from empty_handler(
                source, node, type_names(query.split(node.run[:-1], ("as",))[0][1:]) if node.run[1:] else []
            )
        for node in source.find("suppress"):
            if node.next.text == "(" and not BROAD.isdisjoint(type_names(node.next.kids)):
                found = swallow(source, "empty-handler", "`suppress` swallows every error", node, node.next)
                found.end = max(found.end, query.body(query.statement(node)).start + 1)
                yield found


def _is_runners(chain: list[str], file: File) -> bool:
    """Whether a name such as `skip` is the test runner's."""
    if "mark" in chain or chain[0] in ("pytest", "unittest") or chain[-1] in ("skipTest", "SkipTest"):
        return True
    return file.holds("from pytest import" if len(chain) == 1 else f"import pytest as {chain[0]}\n")


def _is_used(skip: Node) -> bool:
    opener = skip.run[0].text
    if query.statement(skip)[0].text == "from":
        return False
    return opener == "raise" if skip.text == "SkipTest" else opener not in ("import", "except", "with")


def _holdsalways_runs(skip: Node, *, marks: bool) -> bool:
    """Whether a skip has no condition of its own, or one that is always met."""
    first = query.first_argument(skip.next)
    given = query.named(skip.next).get("condition", [] if query.words(first[1:2]) == ["="] else first)
    if skip.text.lower() not in ("skipif", "skipunless") and not (skip.text == "xfail" and given and marks):
        return True
    text = len(given) == 1 and given[0].text[0] == '"' and given[0].text != '"True'  # pytest evaluates it
    return not text and query.truth(given) is (skip.text != "skipUnless")


def _hides(node: Node, unit: Unit) -> bool:
    """What makes pytest pass over a test without a word."""
    if node.text == "parametrize":
        return [query.spell(part) for part in query.arguments(node.next)[1:2]] == ["[]"]
    if (
        node.text == unit.name == "__init__"
        and node.prev.text == "def"
        and unit.owner
        and unit.owner.name.startswith("Test")
    ):
        plain = "(" not in query.words(unit.owner.code)
        return plain and "def test" in unit.file.source.code[unit.owner.body.start : unit.owner.body.end]
    if unit.name or not node.text.startswith("test") or len(node.run) > 3:
        return False
    rebound = query.words(node.run) in (["del", node.text], [node.text, "=", "None"])
    return rebound and bool(unit.file.definition(node.text))


LANGUAGE = Python()
