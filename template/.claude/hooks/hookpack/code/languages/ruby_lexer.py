"""Ruby's strings and comments, and braces for what `end` closes."""

from __future__ import annotations

from .lexing import NAME, Scanner, is_balanced, overwrite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MODIFIERS = ("if", "unless", "while", "until")
KEYWORDS = (*MODIFIERS, "for", "case", "begin", "do", "end", "then", "def", "class", "module")
BEFORE_VALUE = frozenset((*MODIFIERS, "and", "or", "not", "then", "else", "elsif", "when", "in", "do", "case", "begin"))
SIGNS = {"end": "  }", "then": ";   "}
PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
HEADER = 2000  # the most characters that the head of a definition or loop is looked through
_OTHERS = bytes(range(256)).translate(None, f"{NAME}@$?".encode())
_WORDS = bytes.maketrans(_OTHERS, b" " * len(_OTHERS))


class Lexer(Scanner):
    """The brace of a definition follows its head. That of an `if`, a loop or the like takes the keyword's place."""

    special = "\"'`#/%<?$\\"

    def __init__(self, text: str, **dialect: bool) -> None:
        super().__init__(text, **dialect)
        self.openers: dict[int, str] = {}  # the keyword that a brace stands for
        self.heredocs: dict[int, str] = {}  # each one's text, by where it is named
        self._pending: list[tuple[int, str]] = []
        stops, lined = bytearray(self._stops), f"\n{text}\n"
        for mark in ("\n=begin", "\n__END__\n"):
            at = -1
            while (at := lined.find(mark, at + 1)) >= 0:
                stops[at] = 0
        self._stops = bytes(stops)

    def take_notes(self, twin: Lexer, start: int, end: int, shift: int) -> None:
        shared = [(at, text) for at, text in twin.heredocs.items() if not start <= at < end]
        self.heredocs.update({at + shift * (at >= end): text for at, text in shared})

    def run(self) -> str:
        code = super().run()
        return overwrite(code, list(self._braces(code)))

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == '"':
            return self.interpolated(at, at + 1, char, "#{")
        if char == "'":
            return self.mark(at, self.quoted(at + 1, char, lines=True))
        if char == "#":
            return self.mark(at, self.line_end(at), "#")
        if char in "=_":
            return self.mark(at, self.line_end(self.past("\n=end", at)) if char == "=" else len(text), "#")
        if char == "<":
            return self._heredoc(at) if text.startswith("<<", at) else at + 1
        if char in "\\$":
            return self._escape(at, char)
        return self._literal(at, char) if self._expects_value(at) else at + 1

    def _escape(self, at: int, char: str) -> int:
        """A backslash joins two lines, and a dollar makes a variable of a sign."""
        escaped, fill = ("\n", " ") if char == "\\" else (self.special, "$")
        return self.mark(at, at + 2, fill) if self.text.startswith(tuple(escaped), at + 1) else at + 1

    def _expects_value(self, at: int) -> bool:
        text, end = self.text, self.back_over(at, " \t")
        if self.spans and self.spans[-1][1] == end:
            return self.spans[-1][2] in "( "
        last = text[end - 1 : end]
        name = text[self.back_over(end - (last in "?!"), NAME) : end] if last else ""
        if name.strip("?!"):
            return end < at and (name in BEFORE_VALUE or _is_argument_of(name, text[at + 1 : at + 2]))
        symbol = last == ":" and end == at and text[end - 2 : end - 1] not in tuple(NAME)
        return not (symbol or last in (")", "]", "}", "."))

    def _literal(self, at: int, char: str) -> int:
        text = self.text
        if char == "?":
            end = at + 2 + text.startswith("\\", at + 1)
            alone = text[at + 1 : at + 2].strip() and self.over(end, NAME) == end
            return self.mark(at, min(end, len(text))) if alone else at + 1
        if char != "%":
            end = self.interpolated(at, at + 1, char, "#{")
            return self.mark(end, self.over(end, "imxounes"))
        first = at + 1 + (text[at + 1 : at + 2] in tuple("qQwWiIrsx"))
        opener = text[first : first + 1]
        if not opener.strip() or opener.isalnum() or opener == "=":
            return at + 1
        return self._delimited(at, first, holes=text[at + 1] not in "qwis")

    def _delimited(self, start: int, first: int, *, holes: bool) -> int:
        text, opener, depth, at = self.text, self.text[first], 1, first + 1
        closer = PAIRS.get(opener, opener)
        while depth and at < len(text):
            if holes and text.startswith("#{", at):
                start = at = self.hole(self.mark(start, at + 1))
                continue
            depth += -1 if text[at] == closer else text[at] == opener
            at += 2 if text[at] == "\\" else 1
        return self.mark(start, min(at, len(text)))

    def _heredoc(self, start: int) -> int:
        text, first = self.text, start + 2 + (self.text[start + 2 : start + 3] in ("~", "-"))
        quoted = text[first : first + 1] in ("'", '"', "`")
        end = self.quoted(first + 1, text[first]) if quoted else self.over(first, NAME)
        name = text[first + 1 : end - 1] if quoted else text[first:end]
        plain = first == start + 2 and not ((quoted or name.isupper()) and self._expects_value(start))
        if not name or name[0].isdigit() or plain:
            return start + 2
        self._pending.append((start, name))
        at = self.mark(start, end)
        if len(self._pending) == 1:  # the texts follow the line, in the order of their names
            at = self.rest_of_line(at)
            for named, name in self._pending:
                at = self._heredoc_text(named, name, at)
            self._pending = []
        return at

    def _heredoc_text(self, named: int, name: str, start: int) -> int:
        text, at = self.text, start
        while (at := text.find(name, at)) >= 0:
            line, at = self.back_over(at, " \t"), at + len(name)
            if text[line - 1] == "\n" and text[at : at + 1] in "\n":
                self.heredocs[named] = "\n".join(row.strip() for row in text[start + 1 : line].split("\n")).strip()
                return self.mark(start, at, " ")
        return self.mark(start, len(text), " ")

    def _braces(self, code: str) -> Iterator[tuple[int, str]]:
        loops: list[tuple[int, int]] = []  # the heads that a `do` of their own may still end
        for at, keyword in _keywords(code):
            while loops and loops[-1][1] < at:
                loops.pop()
            if keyword in SIGNS:
                yield at, SIGNS[keyword]
            elif keyword == "do" and loops and is_balanced(code[loops[-1][0] : at]):
                loops.pop()
                yield at, "; "
            elif keyword in ("def", "class", "module"):
                if (head := _head_end(code, at, keyword)) >= 0:
                    yield head, "{"
            elif keyword not in MODIFIERS or _opens(code, at):
                loops += [(at, _head_end(code, at, keyword))] if keyword in ("while", "until", "for") else []
                self.openers[at] = keyword
                yield at, "{".ljust(len(keyword))


def _is_argument_of(name: str, following: str) -> bool:
    """Of a sign with a space before it: with none after it, it begins an argument."""
    return following not in " =\n" and name != "def" and not name[0].isdigit()


def _keywords(code: str) -> list[tuple[int, str]]:
    """Those that are not a method's name, a symbol or a key."""
    words, found = f"{code} ".encode("ascii", "replace").translate(_WORDS), []
    for keyword in KEYWORDS:
        letters, end = keyword.encode(), 0  # with spaces around them, the search would slow at each space
        while (at := words.find(letters, end)) >= 0:
            end = at + len(keyword)
            if words[at - 1] != 32 or words[end] != 32:
                continue
            if code[at - 1 : at] not in (".", ":") and code[end : end + 1] != ":" and not code.endswith("def ", 0, at):
                found.append((at, keyword))
    return sorted(found)


def _opens(code: str, at: int) -> bool:
    """Whether an `if` begins an expression, and does not qualify the statement before it."""
    floor = max(0, at - HEADER)
    before = code[code.rfind("\n", floor, at) + 1 or floor : at].rstrip()
    if before[-1:] in ("?", "!", "*", "&", ":", "=") and before[-2:-1].strip() and before[-1:] != "=":
        return before[-1] in ":&"  # or else it ends a name
    return not before or before[-1] in ";=([{,|&!?:<>+-*" or before.split()[-1] in BEFORE_VALUE


def _head_end(code: str, start: int, keyword: str) -> int:
    """Where the head of a definition or loop ends. -1 for a method that is one expression, with no `end`."""
    depth, limit = 0, min(len(code), start + HEADER)
    for at in range(start + len(keyword) + 1, limit):
        char = code[at]
        depth += (char in "([{") - (char in ")]}")
        if depth or char not in ");\n":
            continue
        head = code[start:at]
        if char == ")" and keyword == "def" and "=" not in head.partition("(")[0].split():
            return -1 if code[at + 1 : at + 80].lstrip(" ").startswith("=") else at + 1
        if char == ";" or (char == "\n" and not head.rstrip().endswith(",")):
            return -1 if head.split()[:3:2] == ["def", "="] else at
    return limit
