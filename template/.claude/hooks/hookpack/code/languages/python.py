"""Python: pytest and unittest."""

from __future__ import annotations

import builtins
import sys

from hookpack.code.syntax import query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import Assertion, of_condition, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from .base import Language, class_headers
from .swallows import BROAD, empty_handler, swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

COMPOUND = frozenset(
    ("if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async", "@")
)
SKIPS = ("skip", "xfail", "skipif", "skipIf", "skipUnless", "skipTest", "SkipTest", "expectedFailure")
RAISES = ("raises", "warns", "deprecated_call")
OF_MOCKS = ("assert_called", "assert_awaited", "assert_not_", "assert_has_", "assert_any_")
OPERANDS = ("first", "second", "a", "b", "expr", "obj", "actual", "desired", "member", "container")


class Lexer(Masker):
    special = "\"'#\\"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "#":
            return self.mark(at, self.line_end(at), "#")
        if char == "\\":
            return self.mark(at, at + 2, " ") if text.startswith("\n", at + 1) else at + 1
        plain = text[at : text.find(char, at + 1) + 1]
        if len(plain) > 2 and "\\" not in plain and "\n" not in plain and not text[at - 1].isalpha():  # most strings
            return self.mark(at, at + len(plain))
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
    stateless = True
    indented = True
    definers = ("def ",)
    openers = ("def ", "async ", "class ", "@")
    collections = "[({"
    setup_files = ("conftest.py",)
    module_files = (".py", "/__init__.py")
    has_fixtures = True
    runs_as_script = True
    tests_beside_source = False
    conversions = ("list", "tuple", "dict", "str", "repr", "bytes", "float", "Decimal", "Fraction", "Path")
    assertion_errors = ("AssertionError", "Exception", "BaseException")

    def opens_block(self, tokens: Tokens, code: str, colon: int) -> bool:
        if tokens[0].text in ("match", "case"):
            return len(tokens) > 1 or not code[colon + 1 : code.find("\n", colon)].strip()
        return tokens[0].text in COMPOUND

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        return tokens[-1].block or (newline and tokens[0].text != "@")

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        if any(folder.startswith(".") for folder in folders[-1:]):
            return False
        return stem.startswith("test_") or stem.endswith("_test") or stem == "tests"

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        keyword = next((node for node in tokens if node.text in ("def", "class")), NIL)
        name = keyword.next.text
        if keyword is NIL or not tokens[-1].block:
            return NOTHING
        if keyword.text == "class":
            return "suite", name, tokens[-1]
        return (
            "test" if name.startswith("test") and "fixture" not in query.words(tokens) else "helper",
            name,
            tokens[-1],
        )

    def is_collected(self, test: Unit) -> bool:
        if test.owner and test.owner.is_collected is None:
            test.owner.is_collected = _is_test_class(test.owner)
        return not test.owner or bool(test.owner.is_collected)

    def redefined(self, block: Node) -> list[str]:
        names = sorted(node.next.text for tokens in block.runs for node in tokens if node.text in ("def", "class"))
        return [name for name, before in zip(names[1:], names) if name == before]

    def may_define(self, code: str, name: str) -> bool:
        return any(keyword + name in code for keyword in self.definers)

    def imports(self, source: Source) -> dict[str, tuple[str, str]]:
        found = {}
        for node in source.find("import", within=(0, len(source.text))):
            origin = "".join(query.words(node.run[1 : node.run.index(node)])) if node.run[0].text == "from" else ""
            dots = len(origin) - len(origin.lstrip("."))
            module = ("./" + "../" * (dots - 1)) * bool(dots) + origin[dots:].replace(".", "/")
            rest = query.after(node)
            for part in query.split(rest[0].kids if query.words(rest) == ["("] else rest):
                name = "".join(query.words(query.split(part, ("as",))[0])) if part[0].text != "as" else ""
                found[part[-1].text] = (module.rstrip("/"), name) if origin else (name.replace(".", "/"), "")
        return found

    def may_be_ours(self, module: str) -> bool:
        return module.partition("/")[0] not in getattr(
            sys, "stdlib_module_names", ("os", "sys", "time", "random", "abc")
        )

    def settles(self, test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
        from .python_conditions import settles

        return settles(test, is_unknown)

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name = node.text
        if name == "assert":
            yield from of_condition(node, query.after(node, until=(",",)))
        elif (node.prev.text, name) == ("raise", "AssertionError") or (
            name == "fail" and node.prev.prev.text in ("pytest", "self")
        ):
            yield Assertion(node, "fail", [])
        elif (name.startswith("assert") or name in RAISES) and node.is_called and node.prev.text != "def":
            yield from of_matcher(node, name, _operands(node))

    def is_skip(self, node: Node, unit: Unit) -> bool:
        if node.text == "__test__":
            return query.words(node.run[1:3]) == ["=", "False"] and always_runs(node, unit)
        if node.text == "importorskip":
            return node.is_called and _is_never_installed(node, unit) and always_runs(node, unit)
        return _applies(node, unit) if node.text in SKIPS else _hides(node, unit) or _is_alias(node, unit)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("except"):
            yield from empty_handler(
                source, node, type_names(query.split(node.run[:-1], ("as",))[0][1:]) if node.run[1:] else []
            )
        alias = source.code.partition("suppress as ")[2][:80].replace(",", " ").replace(")", " ").split()[:1]
        for node in [node for name in ("suppress", *alias) for node in source.find(name)]:
            if node.next.text == "(" and not BROAD.isdisjoint(type_names(node.next.kids)):
                found = swallow(source, "empty-handler", "`suppress` swallows every error", node, node.next)
                found.end = max(found.end, query.body(query.statement(node)).start + 1)
                yield found


def _operands(call: Node) -> list[Tokens]:
    parts = query.arguments(call.next)
    if call.text.startswith(OF_MOCKS):
        mock = [call.prev.prev]
        while mock[0].text == "[":  # one of several, as in `mocks["save"]`
            mock.insert(0, mock[0].prev)
        return [mock, *parts]
    return [part[2:] if len(part) > 2 and part[0].text in OPERANDS and part[1].text == "=" else part for part in parts]


def _is_test_class(suite: Unit) -> bool:
    """Named so, derived from what may be a `TestCase`, or mixed into another class."""
    name, file = suite.name, suite.file
    if name.startswith("Test") or any(_may_be_test_case(base, file) for base in _bases(suite.code)):
        return True
    texts = [file.source.code, *file.elsewhere(file, name)]
    return any(name in bases for text in texts for _, bases in class_headers(text))


def _bases(header: Tokens) -> list[str]:
    """The first name of each: `unittest` for `unittest.TestCase`."""
    name = query.first(header, "class").next
    return [base[0].text for base in query.arguments(name.next) if name.is_called and not query.has(base, "=")]


def _may_be_test_case(name: str, file: File, depth: int = 5) -> bool:
    if own := file.statement_with(f"class {name}(") or file.statement_with(f"class {name}:"):
        return depth > 0 and any(_may_be_test_case(base, file, depth - 1) for base in _bases(own))
    module = file.imports.get(name, ("", ""))[0]
    return not hasattr(builtins, name) and (module.startswith("unittest") or LANGUAGE.may_be_ours(module))


def _applies(skip: Node, unit: Unit) -> bool:
    """A helper that chooses what to mark is a hook: `no_check_weakening` reads those."""
    chain, decorates = query.dotted(skip), skip.run[0].text == "@" and skip.parent.block
    is_hook = "mark" in chain and unit.kind == "helper" and unit.name
    applies = (decorates or (not is_hook and _is_runners(chain, unit.file))) and _is_used(skip, unit.file)
    return applies and _holds_always(skip, unit, marks=decorates or "mark" in chain) and always_runs(skip, unit)


def _is_runners(chain: list[str], file: File) -> bool:
    """Whether a name such as `skip` is the test runner's."""
    if "mark" in chain or chain[0] in ("pytest", "unittest", "py") or chain[-1] in ("skipTest", "SkipTest"):
        return True
    origin = file.imports.get(chain[0]) or file.imports.get("*", ("", ""))
    return origin[0] in ("pytest", "py/test")


def _is_used(skip: Node, file: File) -> bool:
    opener = skip.run[0].text
    is_another = skip.prev.text != "." and (skip.next.text == "=" or bool(file.names.value(skip)))
    if query.statement(skip)[0].text == "from" or is_another or _is_only_named(skip, file):
        return False
    return opener == "raise" if skip.text == "SkipTest" else opener not in ("import", "except", "with")


def _holds_always(skip: Node, unit: Unit, *, marks: bool) -> bool:
    """Whether a skip has no condition of its own, or one that is always met."""
    first = query.first_argument(skip.next)
    given = query.named(skip.next).get("condition", [] if query.words(first[1:2]) == ["="] else first)
    if skip.text.lower() not in ("skipif", "skipunless") and not (skip.text == "xfail" and given and marks):
        return True
    if len(given) == 1 and given[0].text[0] == '"':  # pytest evaluates it
        given = LANGUAGE.parse(given[0].text[1:]).root.kids
    return unit.truth(given) is (skip.text != "skipUnless")


def _is_only_named(skip: Node, file: File) -> bool:
    """`later = mark.skip` does nothing until it is applied, and nor does a conftest's `pytestmark`."""
    first = query.statement(skip)[0]
    if first.text == "pytestmark":
        return file.path.endswith("conftest.py")
    is_whole = skip.parent.block or (skip.parent.text == "(" and skip.parent.prev is first.next)
    return is_whole and first.next.text == "=" and "mark" in query.dotted(skip)


def _is_alias(node: Node, unit: Unit) -> bool:
    """Another name for a skip: a mark kept in a constant, or an import."""
    file = unit.file
    if node.prev.text == "@" or node.prev.prev.text in ("pytestmark", "marks"):
        mark = [part for part in query.bare(file.names.at_top(node.text)) if part.text in SKIPS]
        if mark:
            return _holds_always(mark[0], unit, marks=True)
    module, name = file.imports.get(node.text, ("", "")) if node.is_called else ("", "")
    return module in ("pytest", "unittest") and name in ("skip", "xfail") and always_runs(node, unit)


def _is_never_installed(node: Node, unit: Unit) -> bool:
    from .python_conditions import is_missing

    return unit.is_old and is_missing(query.first_argument(node.next), unit.file.is_unknown)


def _hides(node: Node, unit: Unit) -> bool:
    """What makes pytest pass over a test without a word."""
    if node.text == "parametrize":
        return any(query.is_empty(unit.file.scope.follow(part)) for part in query.arguments(node.next)[1:2])
    if (
        node.text == unit.name == "__init__"
        and node.prev.text == "def"
        and unit.owner
        and unit.owner.name.startswith("Test")
    ):
        plain = "(" not in query.words(unit.owner.code)
        return plain and "def test" in unit.file.source.code[unit.owner.body.start : unit.owner.body.end]
    return not unit.name and _is_unbound(node, unit)


def _is_unbound(node: Node, unit: Unit) -> bool:
    """A test or its class is deleted, or its name is given to something else, after its definition."""
    name, tokens = node.text.lstrip('"'), query.statement(node)
    if not name.lower().startswith("test") and not name.endswith(("Test", "Tests")):
        return False
    deleted = tokens[0].text in ("del", "delattr") and node.next.text != "."
    assigned = (
        node.next.text == "=" and node.parent.block and name not in query.words(list(query.walk(query.after(node))))
    )
    if not (deleted or assigned or node.prev.text == "as" or node.parent.prev.text == "setattr"):
        return False
    code = unit.file.source.code
    defined = any(code.find(head, 0, node.start) >= 0 for head in (f"def {name}(", f"class {name}(", f"class {name}:"))
    return defined and not any(map(unit.file.holds, (f"= {name}\n", f"({name}):"))) and always_runs(node, unit)


LANGUAGE = Python()
