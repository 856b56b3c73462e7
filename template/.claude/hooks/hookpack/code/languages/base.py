"""What a language supplies. Its module subclasses `Language`, and names an instance LANGUAGE."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import NIL, Grammar, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File, Kind, Unit

FEEDS_AFTER = ("in", "of", "range", "-testcases", "-foreach")  # what follows is looped over
CASTS = ("String", "string", "Int", "int64", "uint", "uint64", "Double", "float64", "Array", "valueOf", "toString")
ENVIRONMENTS = ("getenv", "Getenv", "GetEnvironmentVariable", "ENV", "environment", "$_ENV")


class Language(Grammar):
    lexer = Masker
    stateless = False  # its lexer carries nothing from one string or comment to the next, but its notes
    collections = "["  # the brackets of lists and maps
    setup_files: tuple[str, ...] = ()  # test code wherever they stand
    inline_marks: tuple[str, ...] = ()  # text that shows tests within a source file
    runs_as_script = False  # a file with a test's name may be a throwaway script
    tests_beside_source = True  # runners look for tests outside the test folders too
    module_files: tuple[str, ...] = ()  # the endings that make an imported path a file
    has_fixtures = False  # a parameter asks for the function of its name
    shares_folder = False  # a file may call what any other in its folder defines
    own_name = ""  # what an object calls itself, where a call on any other is not this file's function
    expected_first = False  # matchers take the expected value before the actual one
    conversions: tuple[str, ...] = CASTS  # functions that give their argument another type, and no other value
    assertion_errors: tuple[str, ...] = ()  # the types that catch a failed assertion; none if every handler does

    def parse(self, text: str, **dialect: bool) -> Source:
        return self.source(self.lexer(text, **dialect))

    def source(self, lexer: Masker) -> Source:
        return Source(lexer, self)

    def dialect(self, rel: str) -> dict[str, bool]:
        """What a file's name tells the lexer."""
        return {}

    # Every language has these five.

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        """Whether a runner picks a file up by its name and place. `in_suite`: it is under a test folder."""
        raise NotImplementedError

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        """What a statement declares."""
        raise NotImplementedError

    def assertions(self, node: Node) -> Iterator[Assertion]:
        """The assertions that start at a word."""
        raise NotImplementedError

    def is_skip(self, node: Node, unit: Unit) -> bool:
        """Whether a word or string switches tests off in every run. A skip under a real condition does not."""
        raise NotImplementedError

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        """The errors that are dropped in the source's window."""
        raise NotImplementedError

    # The rest have defaults.

    def alias(self, name: Node, file: File) -> list[str]:
        """The dotted name that a variable or an import is another name for."""
        value = file.names.value(name) or []
        if query.words(value[-3:]) == [".", "New", "("]:  # an object with the assertions of its package
            value = value[:-3]
        if value and all(node.is_word or node.text == "." for node in value):
            return query.words(value[::2])
        member = file.imports.get(name.text, ("", ""))[1]
        return [member] if member else []

    def is_focus(self, skip: Node) -> bool:
        """Whether a skip switches off every test but its own."""
        return skip.text in ("only", "fit", "fdescribe")

    def may_declare_tests(self, helper: Unit) -> bool:
        return False

    def is_test_module(self, tokens: Tokens) -> bool:
        """Whether a declaration in a source file is built only for tests."""
        return False

    def inline_tests(self, source: Source) -> list[Tokens]:
        """The declarations in a source file that are built only for tests."""
        return []

    def test_modules(self, source: Source) -> dict[str, bool]:
        """The modules of tests in the window, and whether each lies in a file of its own."""
        return {}

    def is_collected(self, test: Unit) -> bool:
        """Whether the runner finds a test as it is declared."""
        return True

    def redefined(self, block: Node) -> list[str]:
        """The names in a block whose definition replaces an earlier one."""
        return []

    def exclusions(self, file: File) -> dict[str, tuple[int, int]]:
        """What leaves a whole file out of the run, in words, with its line and the last where a marker may stand."""
        return {}

    def is_call(self, node: Node) -> bool:
        return node.next.text in ("(", "!")

    def may_be_local(self, call: Node) -> bool:
        """Whether a call may mean this file's function of its name."""
        return not self.own_name or call.prev.text != "." or call.prev.prev.text == self.own_name

    def settles(self, test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
        """`getenv("NAME") == null` and its kin, where nothing sets that variable."""
        from .constant_conditions import of_variable

        at = next((at for at, node in enumerate(test) if not node.is_word and node.text not in (".", "::")), 0)
        if not at or not test[at].source or test[at - 1].text not in ENVIRONMENTS:
            return None
        rest = ["null" if node.text in ("nil", "false") else node.text for node in test[at + 1 :]]
        return of_variable(test[at].kids, rest, is_unknown)

    def may_be_ours(self, module: str) -> bool:
        """False for an imported module that is surely not the project's own."""
        return True

    def is_assertion(self, name: str) -> bool:
        """Whether a framework has an assertion of this name, beyond `expect` and those that begin with `assert`."""
        return False

    def stubbed(self, word: Node) -> Tokens:
        """The receiver and the name of the method that a mocking call of the language's own replaces."""
        return []

    def silences(self, bracket: Node) -> bool:
        """Whether a failure within a bracket is dropped, by other means than a `try`."""
        return False

    def can_fail_test(self, call: Node) -> bool:
        """Whether a call is given the means to fail the test, whatever its name."""
        return False

    def collection_start(self, bracket: Node) -> Node:
        """Where the list or map literal that ends with this bracket begins; NIL if it is none."""
        indexes = (bracket.prev.is_word and bracket.prev.text not in FEEDS_AFTER) or bracket.prev.text in ("(", "[")
        return bracket if bracket.text in self.collections and not bracket.block and not indexes else NIL

    def listed_rows(self, unit: Unit, tokens: Tokens) -> Tokens:
        """The words that each put one row, in the bracket after them, into a test's table."""
        return []

    def tables(self, unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
        """Tables in a form of the language's own, such as data providers: where each starts, and its rows."""
        return iter(())


def typed_start(brace: Node) -> Node:
    """Where a literal begins whose type stands in front of its braces."""
    node = brace
    while node.prev.text not in ("", ",", "return", "=", ":=", ":", *FEEDS_AFTER):
        if node.prev.block and node.prev.prev.text not in ("struct", "interface"):
            return NIL
        node = node.prev
    loop_body = node is not brace and brace.run[0].text == "for" and brace is brace.run[-1]
    return NIL if loop_body or brace.prev.text == "struct" else node


def class_headers(code: str) -> Iterator[tuple[str, list[str]]]:
    """Each class's name, with the other words of its header."""
    for rest in code.split("class ")[1:]:
        line = rest.partition("\n")[0]
        line = rest.partition(")")[0] if line.count("(") > line.count(")") else line
        name, *others = "".join(char if char.isalnum() or char == "_" else " " for char in line).split() or [""]
        yield name, others
