"""A parsed command."""

from __future__ import annotations

from hookpack.system import limits
from hookpack.system.errors import LimitError

UNKNOWN = "\0"  # stands for text that only running the command would tell


def require_words(count: int) -> None:
    if count > limits.COMMAND_WORDS:
        raise LimitError(f"the command has over {limits.COMMAND_WORDS:,} words. Split it, or put it in a script.")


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
