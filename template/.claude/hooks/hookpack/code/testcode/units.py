"""A test file, and the tests, suites and helpers in it."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import QUICK_LOOKS, Names
from hookpack.code.syntax.resolve import Scope
from hookpack.code.syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.tree import Node, Source, Tokens

    Kind = tuple[str, str, Node]  # "test", "suite", "helper" or ""; its name; its body

NOTHING: Kind = ("", "", NIL)
CALLED = ("setup", "testmain", "__init__", "pytest_runtest_setup")  # by the runner


class File:
    """One side of a changed file."""

    def __init__(self, path: str, source: Source, *, inline: bool = False) -> None:
        self.path = path
        self.source = source
        self.inline = inline  # source code, of which only the test modules count
        self.whole = (0, len(source.text))
        self.names = Names(source)
        self.scope = Scope(source, self.names, self.definition)
        self.is_unknown: Callable[[str], bool] = lambda _: False  # no other file of the project has that word
        self.elsewhere: Callable[[File, str], list[str]] = lambda *_: []  # the project's code that may hold a word
        self.shared_skips: dict[tuple[str, ...], int] | None = None  # by suite, once they are counted
        self._definitions: dict[str, int] | None = None
        self._imports: dict[str, tuple[str, str]] | None = None
        self._returns: dict[Node, int] = {}
        self._undefined: set[str] = set()
        self._held: dict[str, bool] = {}

    def definition(self, name: str) -> Tokens:
        """The statement in this file that defines a function, or nothing."""
        if self._definitions is None:
            if name in self._undefined:
                return []
            if len(self._undefined) < QUICK_LOOKS and not self.source.grammar.may_define(self.source.code, name):
                self._undefined.add(name)
                return []
            self._definitions = dict(self.source.grammar.definitions(self.source))
        at = self._definitions.get(name)
        return [] if at is None else query.statement(list(self.source.path(at, at + 1))[-1])

    @property
    def imports(self) -> dict[str, tuple[str, str]]:
        if self._imports is None:
            self._imports = self.source.grammar.imports(self.source)
        return self._imports

    def truth(self, test: Tokens) -> bool | None:
        """A condition's value, through the file's constants, if it has the same one in every run."""
        return self.scope.truth(test)

    def first_return(self, block: Node) -> int:
        """Where a block is left for good."""
        if block not in self._returns:
            statements = block.runs if self.names.may_hold(block, "return") else []
            self._returns[block] = next(
                (tokens[-1].end for tokens in statements if tokens[0].text == "return"), block.end
            )
        return self._returns[block]

    def holds(self, code: str) -> bool:
        if code not in self._held:
            self._held[code] = code in self.source.code
        return self._held[code]

    def statement_with(self, code: str) -> Tokens:
        """The first statement that holds a piece of code, or nothing."""
        at = self.source.code.find(code) if self.holds(code) else -1
        return query.statement(list(self.source.path(at, at + 1))[-1]) if at >= 0 else []

    def mentions(self, name: str, scope: Node, *, beyond: tuple[int, int]) -> bool:
        """Whether the name stands in a block, outside a span."""
        around = ((max(0, scope.start), beyond[0]), (beyond[1], scope.end))
        return any(True for span in around for _ in self.source.find(name, within=span))


class Unit:
    """`code` is its statement. For a suite that is only the header: its tests are units of their own."""

    def __init__(self, file: File, kind: Kind, tokens: Tokens, owner: Unit | None) -> None:
        self.file = file
        self.kind, self.name, self.body = kind
        self.owner = owner
        self.is_old = False  # it stood before the change, once that is known
        self.is_collected: bool | None = None  # of a suite, likewise
        self.code = [node for node in tokens if node is not self.body] if self.kind == "suite" else tokens
        self.path: tuple[str, ...] = (*(owner.path if owner else ()), self.name)

    @property
    def span(self) -> tuple[int, int]:
        return (self.code[0].start, self.code[-1].end) if self.name else self.file.source.window

    @property
    def text(self) -> str:
        start, end = self.span
        if not self.name:  # loose statements have no one text, so they are always compared
            return str(id(self))
        text = self.file.source.text
        return text[start : self.body.start] + text[self.body.end : end] if self.kind == "suite" else text[start:end]

    @property
    def whole(self) -> str:
        """Its text, and for a suite that of its tests too."""
        start, end = self.span
        return self.file.source.text[start : max(end, self.body.end) if self.name else end]

    @property
    def shown(self) -> str:
        return f"`{self.name[:80]}`" if self.name else "the file"

    @property
    def top(self) -> Node:
        """The block that holds it."""
        return self.code[0].parent if self.name else NIL

    @property
    def statements(self) -> list[Tokens]:
        """Of its body, or those outside all other units."""
        return self.body.runs if self.name else [node.run for node in self.code if node is node.run[0]]

    def holds(self, other: Unit) -> bool:
        return other.file is self.file and (not self.name or other.path[: len(self.path)] == self.path)

    def vocabulary(self) -> set[str]:
        return set() if self.kind == "suite" else query.vocabulary(query.walk(self.body.kids))

    def head_up_to(self, node: Node) -> tuple[int, int]:
        """From its start to the node's statement. For a node in its header, to the start of its body."""
        statement = query.statement(node)
        if not self.name:
            return query.span(statement)
        opening = self.body.runs[0][0].start if self.body.runs else self.body.end
        return self.span[0], max(node.end, opening) if statement[0] is self.code[0] else statement[-1].end

    def tokens(self) -> Tokens:
        """A suite's body may lie among the arguments of its header."""
        return list(query.walk(self.code, skip=self.body if self.kind == "suite" else NIL))

    def is_run(self) -> bool:
        return (
            self.kind == "test"
            or not self.name
            or self.is_set_up()
            or self.file.mentions(self.name, self.file.source.root, beyond=self.span)
        )

    def truth(self, test: Tokens) -> bool | None:
        """As `File.truth`, given what is known of every machine. A new test may wait for what nothing provides yet."""
        file = self.file
        is_unknown = file.is_unknown if self.is_old else lambda _: False
        return query.truth(file.scope.resolve(test), lambda part: file.source.grammar.settles(part, is_unknown))

    def is_set_up(self) -> bool:
        """Whether the runner calls a helper by itself."""
        marks = ("autouse", "BeforeEach", "Before", "BeforeAll", "BeforeClass")
        return self.name.lower().startswith(CALLED) or any(word in marks for word in self.header())

    def header(self) -> list[str]:
        return query.words(list(query.walk(self.code, skip=self.body)))


def always_runs(node: Node, unit: Unit) -> bool:
    """Whether the statement runs every time."""
    if flow.will_run(node, unit.top, unit.truth) is not True:
        return False
    if "if" in query.words(node.run[1:]) and not flow.trailing_condition(node):
        return False
    return not any(
        earlier.text == "return"
        and earlier.start < node.start
        and earlier is not node.run[0]
        and flow.will_run(earlier, unit.top, unit.truth) is not False
        for earlier in query.walk(unit.code if unit.name else [])
    )
