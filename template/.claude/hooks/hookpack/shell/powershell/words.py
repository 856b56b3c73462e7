"""Reads PowerShell's smallest parts: blanks, comments, strings, variables and bare words."""

from __future__ import annotations

from hookpack.shell.tree import Reader

SINGLE, DOUBLE = "'\u2018\u2019", '"\u201c\u201d'  # PowerShell takes typographic quotes too
BREAKS = " \t\n;|&(){},"
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "", "a": "\a", "b": "\b", "e": "\x1b", "f": "\f", "v": "\v"}


class Node:
    """parser.py names the kinds."""

    __slots__ = ("kind", "text", "kids", "redirects", "span")

    def __init__(self, kind: str, text: str = "", kids: list[Node] | None = None) -> None:
        self.kind = kind
        self.text = text
        self.kids = kids or []
        self.redirects: list[tuple[str, Node]] = []  # the operator, with its stream, and the target
        self.span = (1, 1)


class WordReader(Reader):
    """Anything left open is closed by the end of the text."""

    def statements(self, closer: str) -> Node:
        raise NotImplementedError

    def peek(self, ahead: int = 0) -> str:
        """The end of the text reads as the end of a line."""
        return self.text[self.at + ahead : self.at + ahead + 1] or "\n"

    def take(self, *tokens: str) -> str:
        token = next((token for token in tokens if self.text.startswith(token, self.at)), "")
        self.at += len(token)
        return token

    def _until(self, closer: str) -> str:
        start, end = self.at, self.text.find(closer, self.at) % (len(self.text) + 1)
        self.at = min(end + len(closer), len(self.text))
        return self.text[start:end]

    def blank(self, also: str = "") -> None:
        while self.at < len(self.text):
            char = self.text[self.at]
            if char in also or char in " \t\r\xa0":
                self.at += 1
            elif self.text.startswith("<#", self.at):
                self.comments.append((self.line(), self._until("#>")))
            elif char == "#":
                self.comment()
            elif not self.take("`\n"):
                return

    def name(self, also: str = "") -> str:
        start = self.at
        while self.peek().isalnum() or self.peek() in f"_{also}":
            self.at += 1
        return self.text[start : self.at]

    def dollar(self) -> Node:
        """A variable, a subexpression, or a `$` that stands for itself."""
        self.at += 1
        if self.take("("):
            return self.statements(")")
        name = self._until("}") if self.take("{") else self.take("$", "?", "^") or self.name()
        if name and self.peek() == ":" and (self.peek(1).isalnum() or self.peek(1) == "_"):
            name += self.take(":") + self.name()
        return Node("variable", name) if name else Node("text", "$")

    def is_at_string(self) -> bool:
        return self.peek() in SINGLE + DOUBLE or (self.peek() == "@" and self.peek(1) in SINGLE + DOUBLE)

    def string(self) -> Node:
        here, quote = self.take("@"), self.peek()
        self.at += 1
        if here:
            return self._here_string(quote)
        quotes, parts = SINGLE if quote in SINGLE else DOUBLE, []
        while self.at < len(self.text):
            if self.take(*quotes) and self.peek() not in quotes:  # a doubled quote stands for one
                break
            parts.append(self._piece(quotes) if quote in DOUBLE else Node("text", self.up_to(quotes)))
        return Node("string", kids=parts)

    def _here_string(self, quote: str) -> Node:
        self._until("\n")
        if self.take(f"{quote}@"):
            return Node("text")
        if quote in SINGLE:
            return Node("text", self._until(f"\n{quote}@"))
        parts = []
        while self.at < len(self.text) and not self.take(f"\n{quote}@"):
            parts.append(self._piece("\n"))
        return Node("string", kids=parts)

    def bare_word(self) -> Node:
        parts = []
        while self.peek() not in BREAKS and not self.text.startswith("`\n", self.at):
            parts.append(self.string() if self.peek() in SINGLE + DOUBLE else self._piece(BREAKS + SINGLE + DOUBLE))
        return Node("word", kids=parts)

    def _piece(self, stops: str) -> Node:
        if self.peek() == "$":
            return self.dollar()
        if self.take("`"):
            self.at += 1
            return Node("text", ESCAPES.get(self.peek(-1), self.peek(-1)))
        return Node("text", self.up_to(f"$`{stops}"))
