"""C and C++: GoogleTest, Catch2, doctest and Unity."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.units import NOTHING, always_runs

from . import matchers, normalize
from .directives import Preprocessed, in_some_builds, is_never_built, under_conditions
from .lexing import NAME, is_balanced
from .normalize import Shaping, call_of
from .swallows import empty_handler, type_names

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
SPELLINGS = {"->": ".", "nullptr": "null", "NULL": "null"}
OFF = "DISABLED_"


class Lexer(Preprocessed):
    special = "\"'/#"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "#":
            return self.directive(at)
        if char == "/":
            end = self.line_end(at) if text.startswith("//", at) else 0
            while 0 < end < len(text) and text[end - 1] == "\\":
                end = self.line_end(end + 1)
            return self.mark(at, end, "#") if end else super().step(at, char)
        start = self.back_over(at, NAME) if at and text[at - 1] in NAME else at
        prefix = text[start:at]
        if char == "'" and (prefix[:1].isdigit() or (prefix and text[start - 1] == "'")):
            return at + 1  # between digits
        if char == '"' and prefix in ("R", "LR", "uR", "UR", "u8R") and (fence := text.find("(", at, at + 18)) > 0:
            return self.mark(start, self.past(f'){text[at + 1 : fence]}"', fence))
        return self.mark(start if prefix in ("L", "u", "U", "u8") else at, self.quoted(at + 1, char))

    def rewritten(self, name: str, directive: str) -> str:
        """A macro with arguments reads as a function: `define NAME(x) {...}`."""
        head, closer, body = directive.partition(")")
        label, opener, _ = head.partition("(")
        if name != "define" or not opener or len(label.split()) != 2 or label[-1] == " " or not is_balanced(body):
            return " " * len(directive)
        if not body.strip() and len(directive) > len(label) + 3:
            return f";{label[1:]}(){{}}".ljust(len(directive))
        return f";{head[1:]}{closer}{{{body[1:]}}}".replace("\\", " ") if body[:1].isspace() else " " * len(directive)


class Cpp(Shaping):
    lexer = Lexer
    semicolons = True
    definers = ("void ", "define ")  # what returns a value may have overloads, so it is not followed
    openers = ("TEST", "TYPED_TEST", "SCENARIO", "static ", "void ", "namespace ")
    assertion_errors = ("TestFailureException",)  # a failure is recorded, and only Catch2 and doctest then throw

    def ends(self, run: Tokens, node: Node, newline: bool) -> bool:
        labelled = run[-1].text == ":" and run[0].text in ("public", "private", "protected")
        return labelled or normalize.ends_after_block(run, node, newline)

    def reshape(self, runs: list[Tokens], group: Node) -> list[Tokens]:
        for run in runs:
            for node in run:
                node.text = SPELLINGS.get(node.text, node.text)
            if query.words(run[:2]) == ["try", "{"] and normalize.mentions(run[1], ("FAIL",)):
                run[0].text = "do"  # a `catch` may skip the assertions, but it cannot take back a failure
        runs = [normalize.fold_types(run, group) for run in runs if not (group.block and _only_mentions(run))]
        return under_conditions([[node for node in run if not _is_hint(node)] for run in runs], group)

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """The build names its files, so any in a test folder may be one."""
        words = query.name_words(stem)
        named = not {"test", "tests", "unittest", "unittests"}.isdisjoint(words[:1] + words[-1:])
        return in_suite or named or not {"unittest", "unittests", "unit_tests"}.isdisjoint(folders)

    def classify(self, file: File, run: Tokens, owner: Unit | None) -> Kind:
        last = run[-1]
        if not last.block or run[0].text in flow.CONTROL:
            return NOTHING
        if last.prev.text == "(" and last.prev.kids and (declared := _declared(last.prev)):
            return declared, _name(last.prev), last
        words = query.words(run)
        keyword = next((node for node in reversed(run) if node.text in ("class", "struct")), NIL)
        name = next((normalize.callee(node).text for node in run if node.text == "(" and not _is_macro(node, run)), "")
        if keyword.next.is_word and not name and "=" not in words:
            return "suite", keyword.next.text, last
        if not name or "namespace" in words or "=" in words:
            return NOTHING
        return "test" if _is_unity_test(name, run, file) else "helper", name, last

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
        words, parts = name.lower().split("_"), query.arguments(node.next)
        verb = next((at for at, part in enumerate(words[:2]) if part in VERBS), -1)
        if name.removeprefix("DOCTEST_").removeprefix("CATCH_") in FAILS:
            yield from matchers.of_failure(node)
        elif name == "BOOST_TEST":
            yield from matchers.of_call(node, "assert", parts)
        elif verb >= 0 and (name.isupper() or words[verb] == "assert") and "nofail" not in words:
            yield from _of_macro(node, [part for part in words[verb + 1 :] if part != "unary"], parts)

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
        if not unit.name or unit.kind == "helper" or node.start > unit.body.start:
            return False
        if name in DECORATORS and node.next.text == "(":
            off = not node.next.kids or unit.truth(node.next.kids) is True
        else:
            off = name.startswith(OFF) or name == "IGNORE_TEST" or (name.startswith('"[') and _hides(name))
        return off and not in_some_builds(node, unit)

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
        for node in tokens:
            if node.text in ("Values", "GENERATE", "values", "table", "ValuesIn") and node.prev.text != ".":
                given = call_of(node).kids
                if call_of(node).text == "(" and given:
                    yield node, query.arguments(given[0] if query.words(given) == ["{"] else call_of(node))
            elif node.text == "Types" and normalize.types_of(node):
                yield node, query.arguments(node.next)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("catch"):
            caught = [name for name in type_names(node.next.kids) if name not in ("const", "std")][:1]
            for found in empty_handler(source, node, caught) if node.prev is NIL else ():
                if any(_must_not_throw(block) for block in node.ancestors()):
                    found.rule = "narrow-handler"
                yield found


def _is_hint(node: Node) -> bool:
    return node.text == "constexpr" and node.prev.text == "if"


def _only_mentions(run: Tokens) -> bool:
    """`(void)name`"""
    return len(run) == 2 and run[0].text == "(" and run[1].is_word and query.words(run[0].kids) == ["void"]


def _declared(call: Node) -> str:
    """What a macro in front of a block declares."""
    macro = call.prev
    words = macro.text.split("_")
    if not macro.text.isupper() or macro.prev.text == "define" or {"TEST", "SCENARIO"}.isdisjoint(words):
        return ""
    return "suite" if "SUITE" in words else "" if {"SETUP", "TEAR", "GROUP"} & set(words) else "test"


def _is_unity_test(name: str, run: Tokens, file: File) -> bool:
    """One that the file runs, or that a generated runner would."""
    plain = "void" in query.words(run) and query.spell(run[-2].kids) in ("", "void")
    return (
        plain and file.holds("TEST_ASSERT") and (name.startswith(("test", "spec")) or file.holds(f"RUN_TEST({name})"))
    )


def _name(call: Node) -> str:
    parts = query.arguments(call) or [call.kids]
    texts = [part[0].text[1:] for part in parts if part[0].text[0] == '"']
    return (texts[0] if texts else parts[:2][-1][0].text.removeprefix(OFF)) or "(unnamed)"


def _is_macro(call: Node, run: Tokens) -> bool:
    """One that stands before a declaration, and not the name that is declared."""
    name = call.prev.text
    return call.prev.prev.text != "define" and call.next is not run[-1] and (name.isupper() or name.startswith("__"))


def _hides(tags: str) -> bool:
    return any(tag in tags for tag in HIDING_TAGS)


def _of_macro(node: Node, words: list[str], parts: list[Tokens]) -> Iterator[Assertion]:
    name = "_".join("no_throw" if part == "nothrow" else part for part in words)
    known, negated = matchers.meaning(name)
    unity = node.text.startswith("TEST_")
    if name == "that" and len(parts) > 1:
        return matchers.of_constraint(node, parts[0], query.split(parts[1], ("::",))[-1])
    if known == "throws" and not negated:
        return _of_throwing(node, words, parts)
    if known == "indelta" and unity and len(parts) > 2:
        return matchers.of_near(node, parts[2], parts[1], parts[0])
    sides = query.split(parts[0], ("==",)) if parts and not known else []
    if len(sides) == 2 and (approx := next((part for part in sides[1] if part.text == "Approx"), None)):
        return matchers.of_near(node, sides[0], approx.next.kids, matchers.tolerance_in(sides[1]))
    return matchers.of_call(node, "false" if name == "unless" else name, parts, expected_first=unity)


def _of_throwing(node: Node, words: list[str], parts: list[Tokens]) -> Iterator[Assertion]:
    """After the statement come the error's type, its text, or both."""
    yield from matchers.of_raising(node, parts[1] if len(parts) > 1 else [])
    if len(parts) > 2 and words[-1] not in ("throw", "as"):
        yield matchers.of_single(node, parts[2:])


def _must_not_throw(block: Node) -> bool:
    words = query.words(block.run)
    return block.block and ("~" in words or "noexcept" in words)


LANGUAGE = Cpp()
