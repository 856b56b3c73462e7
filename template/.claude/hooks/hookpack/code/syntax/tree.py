"""Tokens, nested by brackets and grouped into statements. A bracket's inside is read when it is asked for.

Indented blocks are made to look like braces, so that one rule serves every language.
"""

from __future__ import annotations

from hookpack.system import limits

from .brackets import CLOSERS, Brackets, left_open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeVar

    from .mask import Masker

    Tokens = list["Node"]
    T = TypeVar("T")

OPERATORS = frozenset(("===", "!==", "...", "==", "!=", "<=", ">=", "=>", "->", ":=", "::", "&&", "||", "?.", "+="))
# A line that ends with one of the first, or is followed by one of the second, goes on.
OPEN_ENDED = frozenset(("=", ",", ".", "?.", "=>", "&&", "||", "|", "+", "?", ":=", "==", "===", "!=", "!=="))
CONTINUES = frozenset((".", "?.", "?", ":", "&&", "||", "|", "+", "=>", "===", "!==", "{"))
GUARDS = ("if", "for", "while")
SECTION = 1024  # a long file is read in at most SECTIONS parts, of at least this many characters
SECTIONS = 64
DATA = 2**18  # a bracket this long with no name in it is read as one literal
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
_BYTES = bytes(range(256))
_UNNAMED = b'0123456789 \t\n"()[]{},.:+-'


def _table(chosen: str, mark: bytes, rest: bytes) -> bytes:
    return bytes.maketrans(_BYTES + chosen.encode(), rest * 256 + mark * len(chosen))


class Node:
    """A token, or a bracket with all that it holds. A string's text is `"` and its content."""

    __slots__ = ("text", "start", "end", "parent", "prev", "next", "run", "source", "block", "_runs")

    def __init__(self, text: str, start: int, end: int, source: Source | None = None) -> None:
        self.text = text
        self.start = start
        self.end = end
        self.source = source  # set on brackets only
        self.block = False  # holds statements
        self._runs: list[Tokens] | None = None
        self.parent: Node
        self.prev: Node  # within the statement; NIL past either end
        self.next: Node
        self.run: Tokens  # the statement, or all that a round or square bracket holds

    @property
    def runs(self) -> list[Tokens]:
        if self._runs is None:
            self._runs = self.source.parse(self) if self.source else []
        return self._runs

    @property
    def kids(self) -> Tokens:
        statements = self.runs
        return statements[0] if len(statements) == 1 else [node for tokens in statements for node in tokens]

    @property
    def is_word(self) -> bool:
        first = self.text[:1]
        return first.isalpha() or first in ("_", "$")

    @property
    def is_string(self) -> bool:
        return self.text[:1] == '"'

    @property
    def is_called(self) -> bool:
        return self.next.text == "(" and self.is_word

    @property
    def starts_statement(self) -> bool:
        return self.prev is NIL and self.parent.block

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not NIL:
            yield node
            node = node.parent


def detached(text: str, start: int = -1, end: int = -1, source: Source | None = None) -> Node:
    """A node that stands in no statement yet."""
    node = Node(text, start, end, source)
    node.parent = node.prev = node.next = NIL
    node.run = [node]
    return node


NIL = Node("", 0, 0)
NIL.parent = NIL.prev = NIL.next = NIL
NIL.run = [NIL]


class Grammar:
    """How tokens form statements. The defaults suit braces, with semicolons that may be left out."""

    indented = False  # a colon and indentation make a block, and braces do not
    semicolons = False  # a line's end never ends a statement
    ignores_case = False  # words are read in lower case
    names_first = False  # a name stands before its type, with no colon
    letters = ""  # that a word may hold, beyond the usual ones
    definers: tuple[str, ...] = ()  # what stands before a function's name
    openers: tuple[str, ...] = ()  # at the margin after a blank line, each of these starts a statement

    def may_define(self, code: str, name: str) -> bool:
        """A quick look that spares a list of all the `definitions`."""
        return True

    def definitions(self, source: Source) -> Iterator[tuple[str, int]]:
        """Each function's name, with a position in the statement that defines it."""
        code = source.code
        for keyword in self.definers:
            at = -1
            while (at := code.find(keyword, at + 1)) >= 0:
                rest = code[at + len(keyword) : at + 200]
                rest = rest.partition(")")[2] if rest.startswith("(") else rest  # Go's receiver
                name = rest.partition("(")[0].partition("<")[0].partition("[")[0].split(None, 1)[:1]
                if name:
                    yield name[0].lower() if self.ignores_case else name[0].rstrip(":"), at

    def imports(self, source: Source) -> dict[str, tuple[str, str]]:
        """The names that a file takes from others: each one's module as a path, and its name there, if any."""
        return {}

    def settles(self, test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
        """The value that a test of the machine always has. `is_unknown`: nothing provides a module or variable."""
        return None

    def opens_block(self, tokens: Tokens, code: str, colon: int) -> bool:
        """Where blocks are indented: whether this colon opens one."""
        return False

    def in_header(self, tokens: Tokens) -> bool:
        """Whether a semicolon after `tokens` leaves the statement open."""
        return False

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        """Whether `node` starts a new statement. Each clause (`else`, `catch`) is one."""
        last = tokens[-1]
        if last.block and (node.is_word or node.text in ("#", "@")) and node.text not in ("as", "in", "of", "from"):
            return newline or node.text == "else" or not self.in_header(tokens[:-1] or tokens)
        return newline and self._ends_with_line(last, node)

    def _ends_with_line(self, last: Node, node: Node) -> bool:
        if last.block and node.text == "{":  # a bare block
            return True
        header = last.text == "else" or (last.text == "(" and last.prev.text in GUARDS)
        return not (
            self.semicolons or header or (last.text in OPEN_ENDED and last.prev.text != "+") or node.text in CONTINUES
        )


class Source:
    def __init__(self, masker: Masker, grammar: Grammar) -> None:
        self.text = text = masker.text
        self.grammar = grammar
        self.window = (0, len(text))  # the part that a change touches
        self._masker = masker
        self.code = self._masker.run()
        self._root: Node | None = None
        self._sections: dict[int, list[Tokens]] = {}
        self._line = (0, 1)

    def line(self, at: int) -> int:
        known, line = self._line
        line += self.text.count("\n", known, at) - self.text.count("\n", at, known)
        self._line = (at, line)
        return line

    def comments(self, start: int = 0, end: int | None = None) -> list[tuple[int, str]]:
        end = len(self.text) if end is None else end
        spans = [span for span in self._masker.spans if span[2] == "#" and span[1] >= start and span[0] <= end]
        return [(self.line(first), self.text[first:last]) for first, last, _ in spans]

    def less_comments(self, start: int, end: int) -> str:
        """A span's text without comments or blank lines. It may begin or end within a comment."""
        kept = []
        for first, last, kind in self._masker.spans:
            if kind == "#" and first < end and last > start:
                kept.append(self.text[start:first])
                start = last
        lines = "".join([*kept, self.text[start:end]]).split("\n")
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def lines(self, start: int, end: int) -> tuple[int, int]:
        """The lines of a span, with the comment lines right above it: where a marker for it may stand."""
        first, last = self.line(start), self.line(max(start, end - 1))
        at = self.text.rfind("\n", 0, start)
        while at > 0:
            above = self.text.rfind("\n", 0, at)
            if self.code[above + 1 : at].strip() or not self.text[above + 1 : at].strip():
                break
            at, first = above, first - 1
        return first, last

    @property
    def root(self) -> Node:
        if self._root is None:
            self._index()
            root = self._root = Node("{", -1, len(self.text) + 1, self)
            root.parent = root.prev = root.next = NIL
            root.run, root.block = [root], True
        return self._root

    def runs_near(self, group: Node, start: int, end: int) -> list[Tokens]:
        """A group's statements. Of a long file, only those in the sections that a span touches are read."""
        if group is not self._root or len(self._cuts) == 2:
            return group.runs
        start, end = (max(0, min(at, len(self.text) - 1)) for at in (start, end))
        touched = [
            self._section(*span) for span in zip(self._cuts, self._cuts[1:]) if span[0] <= end and start < span[1]
        ]
        return touched[0] if len(touched) == 1 else [tokens for statements in touched for tokens in statements]

    def path(self, start: int, end: int) -> Iterator[Node]:
        """The nodes that hold a span, outermost first."""
        node = self.root
        while True:
            yield node
            tokens = _last_from(self.runs_near(node, start, start), start)
            started = bisect_right(tokens, start, lambda node: node.start)
            if not started or tokens[started - 1].end < max(end, start + 1):
                return
            node = tokens[started - 1]

    def find(self, word: str, *, within: tuple[int, int] | None = None) -> Iterator[Node]:
        """Each token that is `word`, in the window or `within` another span."""
        at, end = within or self.window
        code = self.code.lower() if self.grammar.ignores_case and self.code.isascii() else self.code
        while (at := code.find(word, at, end)) >= 0:
            after = at + len(word)
            if not (word[-1] in _LETTERS and (code[at - 1 : at].isalnum() or code[after : after + 1].isalnum())):
                *_, node = self.path(at, after)
                if node.text == word:
                    yield node
            at = after

    def widen(self, start: int, end: int) -> tuple[int, int]:
        """A span grown to whole statements, and then to the one whose block holds them."""
        blocks = [node for node in self.path(start, end) if node.block and node.start < start]
        outer = blocks[-2] if len(blocks) > 1 else blocks[0]
        first, last = (_last_from(self.runs_near(outer, at, at), at) for at in (start - 1, end))
        if first and first[0].start < start:
            start = first[0].start
        return start, min(max(end, last[-1].end if last else end), len(self.text))

    def _index(self) -> None:
        code = self._flat = self.code if self.code.isascii() else "".join([c if c < "\x80" else "_" for c in self.code])
        data = code.encode()
        self._brackets = Brackets(code)
        self._words = data.translate(_table(_LETTERS + self.grammar.letters, b"w", b" "))
        self._strings = data.translate(_table('"', b"w", b" "))
        self._solid = data.translate(_table(" \t\n\r\f", b" ", b"x"))
        self._cuts = [0, *self._boundaries(), len(code)]

    def _boundaries(self) -> Iterator[int]:
        """Places where a statement starts outside all brackets."""
        code, openers, step = self._flat, self.grammar.openers, max(SECTION, len(self._flat) // SECTIONS)
        at, done, depth = step, 0, 0
        while openers and (at := code.find("\n\n", at) + 2) > 1:
            if not code.startswith(openers, at):
                at -= 1
                continue
            depth, done = depth + left_open(code[done:at]), at
            above = code[max(0, at - 400) : at].rstrip().rpartition("\n")[2]
            if not depth and not above.startswith(("@", "#")) and not above.endswith(tuple(OPEN_ENDED)):
                yield at
                at += step

    def _match_brackets(self, first: int, last: int) -> None:
        """Where blocks are indented, the line ends within brackets are also taken out."""
        if not self.grammar.indented:
            self._brackets.match(first, last, max(SECTION, (last - first) // SECTIONS))
            return
        code = self._flat
        flat = bytearray(code[first:last].encode())
        for start, end in self._brackets.match(first, last):
            if code.find("\n", start, end) >= 0:
                flat[start - first : end - first] = code[start:end].replace("\n", " ").encode()
        self._flat = code[:first] + flat.decode() + code[last:]

    def parse(self, group: Node) -> list[Tokens]:
        if group is self._root:
            return [tokens for span in zip(self._cuts, self._cuts[1:]) for tokens in self._section(*span)]
        limits.require_nesting(sum(1 for _ in group.ancestors()))
        return self._statements(group, group.start + 1, group.end - (not self.grammar.indented or not group.block))

    def _section(self, start: int, end: int) -> list[Tokens]:
        if start not in self._sections:
            self._match_brackets(start, end)
            self._sections[start] = self._statements(self.root, start, end)
        return self._sections[start]

    def _statements(self, group: Node, at: int, end: int) -> list[Tokens]:
        code, find, grammar = self._flat, self._solid.find, self.grammar
        statements: list[Tokens] = []
        tokens: Tokens = []
        last = NIL
        while (at := find(120, at, end)) >= 0:  # the next "x"
            node = self._token(at, end)
            if group.block and tokens and grammar.ends(tokens, node, code.find("\n", last.end, at) >= 0):
                tokens, last = [], NIL
            if node.text == ":" and group.block and tokens and grammar.opens_block(tokens, code, at):
                node = Node("{", at, self._block_end(tokens[0].start, at, end), self)
                node.block = True
            at = node.end
            if node.text == ";" and group.block and not (tokens and grammar.in_header(tokens)):
                tokens, last = [], NIL
                continue
            if tokens:
                last.next = node
            else:
                statements.append(tokens)
            node.parent, node.prev, node.next, node.run = group, last, NIL, tokens
            tokens.append(node)
            last = node
        return statements

    def _token(self, at: int, limit: int) -> Node:
        code = self._flat
        if self._words[at] == 119:  # "w"
            end = self._words.find(32, at, limit) % (limit + 1)
            word = self.text[at : self._number_end(end, limit) if "0" <= code[at] <= "9" else end]
            return Node(word.lower() if self.grammar.ignores_case else word, at, at + len(word))
        char = code[at]
        if char == '"':
            end = self._strings.find(32, at, limit) % (limit + 1)
            return Node('"' + _content(self.text[at:end]), at, end)
        if char in CLOSERS and 0 < (end := self._brackets.closer(at) + 1) <= limit:
            return self._bracket(at, end)
        for text in (code[at : at + 3], code[at : at + 2]):
            if text in OPERATORS:
                return Node(text, at, at + len(text))
        return Node(char, at, at + 1)

    def _number_end(self, end: int, limit: int) -> int:
        """Past the fraction and the exponent of a number whose first digits stop at `end`."""
        code = self._flat
        while code[end + 1 : end + 2].isdigit() and (code[end] == "." or (code[end] in "+-" and code[end - 1] in "eE")):
            end = self._words.find(32, end + 1, limit) % (limit + 1)
        return end

    def _bracket(self, at: int, end: int) -> Node:
        if end - at > DATA and not self._flat[at:end].encode().translate(None, _UNNAMED):
            return Node('"' + "".join(self.text[at:end].split()), at, end)
        node = Node(self._flat[at], at, end, self)
        node.block = node.text == "{" and not self.grammar.indented
        return node

    def _block_end(self, header: int, colon: int, limit: int) -> int:
        """Where an indented block ends: at the last line that is indented more than its header."""
        code, find = self._flat, self._solid.find
        indent = header - code.rfind("\n", 0, header)
        end = code.find("\n", colon, limit) % (limit + 1)
        if code[colon + 1 : end].strip():
            return end
        while (at := find(120, end, limit)) >= 0 and at - code.rfind("\n", 0, at) > indent:
            end = code.find("\n", at, limit) % (limit + 1)
        return end


def _content(literal: str) -> str:
    """Without prefix, quotes and escapes, which a formatter may change."""
    body = literal.lstrip("rRbBuUfF") if literal[:3].lstrip("rRbBuUfF")[:1] in ("'", '"') else literal
    return body.strip("\"'`").replace("\\'", "'").replace('\\"', '"')


def bisect_right(items: list[T], at: int, key: Callable[[T], int]) -> int:
    """`bisect` takes a key only from Python 3.10."""
    low, high = 0, len(items)
    while low < high:
        mid = (low + high) // 2
        low, high = (mid + 1, high) if key(items[mid]) <= at else (low, mid)
    return low


def count_from(statements: list[Tokens], at: int) -> int:
    """How many of the statements start at or before `at`."""
    return bisect_right(statements, at, lambda tokens: tokens[0].start)


def _last_from(statements: list[Tokens], at: int) -> Tokens:
    """The last statement that starts at or before `at`, or else the first."""
    return statements[max(0, count_from(statements, at) - 1)] if statements else []
