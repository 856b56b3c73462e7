"""C and C++: GoogleTest, Catch2, doctest and Unity."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .directives import Preprocessed, in_some_builds, is_never_built, under_conditions
from .lexing import NAME, is_balanced
from .normalize import NormalizingLanguage, call_of
from .swallows import empty_handler, handlers, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

VERBS = ("assert", "expect", "require", "check", "verify")
FAILS = ("FAIL", "FAIL_CHECK", "ADD_FAILURE", "GTEST_FAIL", "TEST_FAIL", "TEST_FAIL_MESSAGE", "BOOST_FAIL")
SKIPS = ("GTEST_SKIP", "SKIP", "TEST_IGNORE", "TEST_IGNORE_MESSAGE")
HIDING_TAGS = ("[.", "[!hide]", "[!mayfail]", "[!shouldfail]")
DECORATORS = ("skip", "may_fail", "should_fail", "disabled")
RUNNERS = ("RUN_TEST", "RUN_TEST_CASE", "cmocka_unit_test")
GENERATORS = ("Values", "GENERATE", "values", "table", "ValuesIn")
MATCHERS = {"nothrow": "no_throw", "unless": "false"}
SPELLINGS = {"->": ".", "nullptr": "null", "NULL": "null"}
OFF = "DISABLED_"


class Lexer(Preprocessed):
    special = "\"'/#"

    def step(self, at: int, char: str) -> int:
        if char == "#":
            return self.directive(at)
        if char != "/":
            return self._literal(at, char)
        if not self.text.startswith("//", at):
            return super().step(at, char)
        end = self.line_end(at)
        while end < len(self.text) and self.text[end - 1] == "\\":
            end = self.line_end(end + 1)
        return self.mark(at, end, "#")

    def _literal(self, at: int, quote: str) -> int:
        text, start = self.text, self.back_over(at, NAME)
        prefix = text[start:at]
        if quote == "'" and (prefix[:1].isdigit() or (prefix and text[start - 1] == "'")):
            return at + 1  # between digits
        if quote == '"' and prefix in ("R", "LR", "uR", "UR", "u8R") and (fence := text.find("(", at, at + 18)) > 0:
            return self.mark(start, self.past(f'){text[at + 1 : fence]}"', fence))
        return self.mark(start if prefix in ("L", "u", "U", "u8") else at, self.quoted(at + 1, quote))

    def rewritten(self, name: str, directive: str) -> str:
        """A macro with arguments reads as a function: `define NAME(x) {...}`."""
        head, closer, body = directive.partition(")")
        label, opener, _ = head.partition("(")
        if name != "define" or not opener or len(label.split()) != 2 or label[-1] == " " or not is_balanced(body):
            return " " * len(directive)
        if not body.strip() and len(directive) > len(label) + 3:
            return f";{label[1:]}(){{}}".ljust(len(directive))
        return f";{head[1:]}{closer}{{{body[1:]}}}".replace("\\", " ") if body[:1].isspace() else " " * len(directive)


class Cpp(NormalizingLanguage):
    lexer = Lexer
    semicolons = True
    definers = ("void ", "define ")  # what returns a value may have overloads, so it is not followed
    openers = ("TEST", "TYPED_TEST", "SCENARIO", "static ", "void ", "namespace ")
    assertion_errors = ("TestFailureException",)  # a failure is recorded, and only Catch2 and doctest then throw

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        labelled = tokens[-1].text == ":" and tokens[0].text in ("public", "private", "protected")
        return labelled or super().ends(tokens, node, newline)

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        return under_conditions(
            [_common(tokens, group) for tokens in statements if not (group.block and _only_mentions(tokens))], group
        )

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """The build names its files, so any in a test folder may be one."""
        words = query.name_words(stem)
        named = not {"test", "tests", "unittest", "unittests"}.isdisjoint(words[:1] + words[-1:])
        return in_suite or named or not {"unittest", "unittests", "unit_tests"}.isdisjoint(folders)

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        last = tokens[-1]
        if not last.block or tokens[0].text in flow.CONTROL:
            return NOTHING
        if last.prev.text == "(" and last.prev.kids and (declared := _declared(last.prev)):
            return declared, _name(last.prev), last
        return NOTHING if query.has(tokens, "=") else _defined(tokens, file)

    def is_collected(self, test: Unit) -> bool:
        return not is_never_built(test)

    def can_fail_test(self, call: Node) -> bool:
        return query.name_words(call.text)[:1] == ["require"]

    def is_assertion(self, name: str) -> bool:
        verb, _, matcher = name.removeprefix("TEST_").partition("_")
        known = not matcher or ("_" not in matcher and matchers.meaning(matcher)[0] in matchers.MEANINGS)
        return name.isupper() and verb.lower() in VERBS and known

    def assertions(self, node: Node) -> Iterator[Assertion]:
        name = node.text
        if node.next.text != "(" or node.prev.text in ("define", "void", "."):
            return
        parts = query.arguments(node.next)
        if name.removeprefix("DOCTEST_").removeprefix("CATCH_") in FAILS:
            yield from matchers.of_failure(node)
        elif name == "BOOST_TEST":
            yield from matchers.of_call(node, "assert", parts)
        elif (words := _matcher_words(name)) is not None:
            yield from _of_macro(node, words, parts)

    def is_call(self, node: Node) -> bool:
        return call_of(node).text == "(" and node.prev.text != "define" and "NOFAIL" not in node.text

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name.removeprefix("CATCH_") in SKIPS:
            return node.next.text == "(" and always_runs(node, unit)
        if name == "TEST_PASS":  # it ends the test, which matters only if something follows
            return node.run is not node.parent.runs[-1] and always_runs(node, unit)
        if name.startswith(OFF) and node.parent.prev.text.startswith("INSTANTIATE"):
            return True
        in_header = unit.kind != "helper" and node.start <= unit.body.start
        return in_header and _switches_off(node, unit) and not in_some_builds(node, unit)

    def stubbed(self, node: Node) -> Tokens:
        parts = query.arguments(node.next) if node.text in ("ON_CALL", "EXPECT_CALL") else []
        return [parts[0][-1], parts[1][0]] if len(parts) == 2 else []

    def collection_start(self, bracket: Node) -> Node:
        if bracket.text != "{":
            return NIL
        return bracket if bracket.prev.text in ("=", ":") else NIL

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        registered = [node.next.kids for node in tokens if node.text in RUNNERS]
        if registered or (unit.name == "main" and unit.body in tokens):
            yield unit.body, registered
        yield from ((node, rows) for node in tokens if (rows := _rows(node)))

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in handlers(source):
            caught = [name for name in type_names(node.next.kids) if name not in ("const", "std")][:1]
            for found in empty_handler(source, node, caught):
                if any(_must_not_throw(block) for block in node.ancestors()):
                    found.rule = "narrow-handler"
                yield found


def _common(tokens: Tokens, group: Node) -> Tokens:
    for node in tokens:
        node.text = SPELLINGS.get(node.text, node.text)
    if query.words(tokens[:2]) == ["try", "{"] and normalize.mentions(tokens[1], ("FAIL",)):
        tokens[0].text = "do"  # a `catch` may skip the assertions, but it cannot take back a failure
    return [node for node in normalize.fold_types(tokens, group) if (node.prev.text, node.text) != ("if", "constexpr")]


def _only_mentions(tokens: Tokens) -> bool:
    """`(void)name`"""
    return len(tokens) == 2 and tokens[0].text == "(" and tokens[1].is_word and query.words(tokens[0].kids) == ["void"]


def _declared(call: Node) -> str:
    """What a macro in front of a block declares."""
    macro = call.prev
    words = macro.text.split("_")
    if not macro.text.isupper() or macro.prev.text == "define" or {"TEST", "SCENARIO"}.isdisjoint(words):
        return ""
    return "suite" if "SUITE" in words else "" if {"SETUP", "TEAR", "GROUP"} & set(words) else "test"


def _is_unity_test(name: str, tokens: Tokens, file: File) -> bool:
    """One that the file runs, or that a generated runner would."""
    plain = "void" in query.words(tokens) and query.spell(tokens[-2].kids) in ("", "void")
    return (
        plain and file.holds("TEST_ASSERT") and (name.startswith(("test", "spec")) or file.holds(f"RUN_TEST({name})"))
    )


def _name(call: Node) -> str:
    parts = query.arguments(call) or [call.kids]
    texts = [part[0].text[1:] for part in parts if part[0].text[0] == '"']
    return (texts[0] if texts else parts[:2][-1][0].text.removeprefix(OFF)) or "(unnamed)"


def _is_macro(call: Node, tokens: Tokens) -> bool:
    """One that stands before a declaration, and not the name that is declared."""
    name = call.prev.text
    return call.prev.prev.text != "define" and call.next is not tokens[-1] and (name.isupper() or name.startswith("__"))


def _of_macro(node: Node, words: list[str], parts: list[Tokens]) -> Iterator[Assertion]:
    name = "_".join(MATCHERS.get(part, part) for part in words)
    known, negated = matchers.meaning(name)
    unity = node.text.startswith("TEST_")
    if name == "that" and len(parts) > 1:
        return matchers.of_constraint(node, parts[0], query.split(parts[1], ("::",))[-1])
    if (known, negated) == ("throws", False):
        return _of_throwing(node, words, parts)
    if known == "indelta" and unity and len(parts) > 2:
        return matchers.of_near(node, parts[2], parts[1], parts[0])
    approximate = None if known else _of_approx(node, query.first_argument(node.next))
    return approximate or matchers.of_call(node, name, parts, expected_first=unity)


def _of_approx(node: Node, test: Tokens) -> Iterator[Assertion] | None:
    sides = query.split(test, ("==",))
    approx = query.first(sides[1], "Approx") if len(sides) == 2 else NIL
    return (
        None if approx is NIL else matchers.of_near(node, sides[0], approx.next.kids, matchers.tolerance_in(sides[1]))
    )


def _of_throwing(node: Node, words: list[str], parts: list[Tokens]) -> Iterator[Assertion]:
    """After the statement come the error's type, its text, or both."""
    yield from matchers.of_raising(node, parts[1] if len(parts) > 1 else [])
    if len(parts) > 2 and words[-1] not in ("throw", "as"):
        yield matchers.of_single(node, parts[2:])


def _must_not_throw(block: Node) -> bool:
    words = query.words(block.run)
    return block.block and ("~" in words or "noexcept" in words)


def _defined(tokens: Tokens, file: File) -> Kind:
    """A function or a type."""
    name = next(
        (normalize.callee(node).text for node in tokens if node.text == "(" and not _is_macro(node, tokens)), ""
    )
    if not name:
        type_name = query.first(tokens[::-1], "class", "struct").next
        return ("suite", type_name.text, tokens[-1]) if type_name.is_word else NOTHING
    if query.has(tokens, "namespace"):
        return NOTHING
    return "test" if _is_unity_test(name, tokens, file) else "helper", name, tokens[-1]


def _switches_off(node: Node, unit: Unit) -> bool:
    """Of a word or string in a test's header."""
    name = node.text
    if name in DECORATORS and node.is_called:
        return not node.next.kids or unit.truth(node.next.kids) is True
    hides = name.startswith('"[') and any(tag in name for tag in HIDING_TAGS)
    return hides or name.startswith(OFF) or name == "IGNORE_TEST"


def _rows(node: Node) -> list[Tokens]:
    """Those that a generator of values or types lists."""
    if node.text == "Types":
        return query.arguments(node.next) if normalize.types_of(node) else []
    call = call_of(node)
    if node.text not in GENERATORS or node.prev.text == "." or call.text != "(":
        return []
    return query.arguments(call.kids[0] if query.words(call.kids) == ["{"] else call)


def _matcher_words(name: str) -> list[str] | None:
    """What follows the verb in an assertion's name; None for any other name."""
    words = name.lower().split("_")
    verb = next((at for at, part in enumerate(words[:2]) if part in VERBS), -1)
    if verb < 0 or "nofail" in words or not (name.isupper() or words[verb] == "assert"):
        return None
    return [part for part in words[verb + 1 :] if part != "unary"]


LANGUAGE = Cpp()
