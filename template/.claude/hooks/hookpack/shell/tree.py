"""A parsed command, and what the parsers of bash and PowerShell share."""

from __future__ import annotations

from hookpack.system import limits
from hookpack.system.errors import LimitError

UNKNOWN = "\0"  # stands for text that only running the command would tell


class Reader:
    """A place in a command's text."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self.comments: list[tuple[int, str]] = []
        self._count = 0
        self._line = (0, 1)

    def count(self) -> None:
        """One more word, or a command that has none."""
        self._count += 1
        if self._count > limits.COMMAND_WORDS:
            raise LimitError(f"the command has over {limits.COMMAND_WORDS:,} words. Split it, or put it in a script.")

    def line(self) -> int:
        known, line = self._line
        self._line = (max(known, self.at), line + self.text.count("\n", known, self.at))
        return self._line[1]

    def comment(self) -> None:
        """Take the rest of the line as one."""
        end = self.text.find("\n", self.at) % (len(self.text) + 1)
        self.comments.append((self.line(), self.text[self.at : end]))
        self.at = end

    def up_to(self, stops: str) -> str:
        """Take one character, and all that follow before any of `stops`."""
        text, start, at = self.text, self.at, self.at + 1
        while at < len(text) and text[at] not in stops:
            at += 1
        self.at = at
        return text[start:at]


class Part:
    """`kind` is "text", "variable", "output" (of `body`), "list" (an array's `items`) or "opaque"."""

    __slots__ = ("kind", "text", "quoted", "operator", "items", "body")

    def __init__(self, kind: str, text: str = "", *, quoted: bool = False, body: Node | None = None) -> None:
        self.kind = kind
        self.text = text  # of a variable, its name and any subscript
        self.quoted = quoted
        self.operator = ""
        self.items: list[Word] = []  # of a variable, the word after its operator
        self.body = body


Word = list[Part]


def plain(word: Word) -> str:
    """The word's text if it has no quotes or expansions, as a keyword must; else ""."""
    return word[0].text if len(word) == 1 and word[0].kind == "text" and not word[0].quoted else ""


class Node:
    """`kind` is simple, list, pipe, not, subshell, if, for, while, case, test or function."""

    __slots__ = ("kind", "words", "bodies", "redirects", "joint", "span")

    def __init__(self, kind: str, bodies: list[Node] | None = None, words: list[Word] | None = None) -> None:
        self.kind = kind
        self.bodies = bodies or []
        self.words = words or []
        self.redirects: list[tuple[str, str, Word]] = []  # the descriptor, the operator and the target
        self.joint = ""  # within a list, the `&&` or `||` before it
        self.span = (1, 1)
