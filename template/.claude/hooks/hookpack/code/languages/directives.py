"""Conditional compilation, as C, C# and Swift have it.

A branch that is never built is blanked. The statements of one that may be built are read as under an `if`.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import Grammar, Source

from .lexing import NAME, Scanner, is_balanced, overwrite
from .normalize import bracket, lexer_of, word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.units import Unit

OPENING = ("if", "ifdef", "ifndef")
CONDITIONALS = (*OPENING, "elif", "elseif", "elifdef", "elifndef", "else", "endif")
# Compilers, platforms and test frameworks define these, so no file of the project need name them.
PREDEFINED = (
    *("_", "DEBUG", "NDEBUG", "RELEASE", "TRACE", "NET", "WIN", "LINUX", "UNIX", "ANDROID", "IOS", "MAC", "MONO"),
    *("TARGET_", "SWIFT_", "UNITY_", "GTEST_", "CATCH_", "DOCTEST_", "BOOST_", "QT_", "Q_"),
)
CAPABILITIES = frozenset(("HAS", "HAVE", "WITH", "USE", "FEATURE", "SUPPORT", "SUPPORTS"))
DECLARES = frozenset(("class", "struct", "namespace", "extension", "enum", "extern", "record", "actor"))


class Branch:
    def __init__(self, directive: tuple[int, int], holds: bool | None, outer: Branch | None, flag: str = "") -> None:
        self.start, self.body = directive
        self.end = self.body
        self.built = holds  # always, never, or (None) sometimes
        self.reached: bool | None = True  # whether the earlier branches of its `#if` leave it a turn
        self.outer = outer
        self.flag = flag

    def following(self, directive: tuple[int, int], holds: bool | None, code: str) -> Branch:
        """Branches that each open the same bracket cannot all be read, so the first stands for the rest."""
        branch = Branch(directive, holds, self.outer)
        if self.built is False:
            branch.reached = self.reached
        else:
            branch.reached = False if self.built or not is_balanced(code[self.body : self.end]) else None
        branch.built = False if False in (branch.reached, holds) else branch.reached and holds
        return branch


class Preprocessed(Scanner):
    """Its `step` calls `directive` for a `#`."""

    names: tuple[str, ...] = ()  # the directives, where a `#` may begin other things too

    def __init__(self, text: str, **dialect: bool) -> None:
        super().__init__(text, **dialect)
        self._directives: list[tuple[int, str, int, int]] = []  # its start, name, the name's end, and its own
        self._within = False
        self.turns: list[int] = []  # the starts of the conditional directives
        self._branches: list[Branch | None] = []  # the one that each leads into

    def directive(self, at: int) -> int:
        indent = self.back_over(at, " \t")
        first = self.over(at + 1, " \t")
        name = self.text[first : self.over(first, NAME)]
        if self._within or (indent and self.text[indent - 1] != "\n") or (self.names and name not in self.names):
            return at + 1
        self._within = True
        end = self.line_end(at) if name in ("region", "endregion") else self.rest_of_line(first + len(name))
        self._within = False
        self._directives.append((at, name, first + len(name), end))
        return end

    def take_notes(self, twin: Preprocessed, start: int, end: int, shift: int) -> None:
        earlier = [noted for noted in twin._directives if noted[0] < start]
        later = [(a + shift, name, b + shift, c + shift) for a, name, b, c in twin._directives if a >= end]
        self._directives = earlier + self._directives + later

    def run(self) -> str:
        code = super().run()
        edits: list[tuple[int, str]] = []
        branch: Branch | None = None
        for start, name, rest, end in self._directives:
            edits.append((start, self.rewritten(name, code[start:end])))
            if name in OPENING:
                branch = Branch((start, end), _holds(name, code[rest:end]), branch, _flag(name, code[rest:end]))
            elif name in CONDITIONALS and branch:
                branch.end = start
                edits += [(branch.body, " " * (start - branch.body))] if branch.built is False else []
                holds = _holds(name, code[rest:end])
                branch = branch.outer if name == "endif" else branch.following((start, end), holds, code)
            else:
                continue
            self.turns.append(start)
            self._branches.append(branch)
        return overwrite(code, edits) if edits else code

    def rewritten(self, name: str, directive: str) -> str:
        """The code that stands for a directive."""
        return " " * len(directive)

    def branch_at(self, at: int) -> tuple[int, Branch | None]:
        """The last conditional directive before a position, and the innermost branch that only some builds have."""
        from bisect import bisect

        index = bisect(self.turns, at) - 1
        branch = self._branches[index] if index >= 0 else None
        while branch and branch.built:
            branch = branch.outer
        return self.turns[index], branch


def _holds(directive: str, test: str) -> bool | None:
    if directive not in ("if", "elif", "elseif") or not any(literal in test for literal in ("0", "1", "true", "false")):
        return directive == "else" or None
    return query.truth(Source(Masker(f"({test})"), Grammar()).root.kids)


def _flag(directive: str, test: str) -> str:
    """The one name that has to be defined for a branch."""
    flag = test.strip().removeprefix("defined").strip(" ()") if test.lstrip().startswith("defined") else test.strip()
    return flag if directive != "ifndef" and flag.isidentifier() else ""


def under_conditions(statements: list[Tokens], group: Node) -> list[Tokens]:
    """Within a function, the statements of a branch that only some builds have are put under an `if`."""
    lexer = lexer_of(group)
    assert isinstance(lexer, Preprocessed)
    if not lexer.turns or not group.block or group.start < 0 or not DECLARES.isdisjoint(query.words(group.run)):
        return statements
    from itertools import groupby

    shaped: list[Tokens] = []
    for turn, some in groupby(statements, lambda tokens: _directive_over(tokens, group, lexer)):
        held = list(some)
        shaped += held if turn < 0 else [[word("if", turn), word("defined", turn + 1), bracket("{", held, group)]]
    return shaped


def _directive_over(tokens: Tokens, group: Node, lexer: Preprocessed) -> int:
    """Where the directive stands, within the block, on which a whole statement depends; -1 if there is none."""
    turn, branch = lexer.branch_at(tokens[0].start)
    return turn if branch and branch.start > group.start and branch.end >= tokens[-1].end else -1


def in_some_builds(node: Node, unit: Unit) -> bool:
    """Whether some builds have the unit without this part of its header."""
    lexer = lexer_of(node.parent)
    assert isinstance(lexer, Preprocessed)
    branch = lexer.branch_at(node.start)[1] if lexer.turns else None
    return branch is not None and branch.end < unit.body.end


def is_never_built(test: Unit) -> bool:
    """Under a flag that nothing else in the project names."""
    lexer, text = lexer_of(test.top), test.file.source.text
    assert isinstance(lexer, Preprocessed)
    branch = lexer.branch_at(test.span[0])[1] if lexer.turns else None
    flag = branch.flag if branch else ""
    own = flag.isupper() and not flag.startswith(PREDEFINED) and CAPABILITIES.isdisjoint(flag.split("_"))
    return own and flag not in test.file.source.code and f"define {flag}" not in text and test.file.is_unknown(flag)
