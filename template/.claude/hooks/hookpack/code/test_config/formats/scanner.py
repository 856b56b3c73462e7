"""What TOML, YAML and JSON share: comments, strings, `[a, b]` and inline tables. Any text is accepted.

Python 3.9 reads neither TOML nor YAML, and no library reader keeps lines and comments.
"""

from __future__ import annotations

from hookpack.system import limits

from .document import Document, Entry, Path

ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
HEX_DIGITS = {"x": 2, "u": 4, "U": 8}


class Scanner:
    COMMENTS: tuple[str, ...] = ("#",)

    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = document.text + "\n"
        self.at = 0
        self.line = 1

    def take(self, end: int) -> str:
        taken, self.at = self.text[self.at : end], end
        self.line += taken.count("\n")
        return taken

    def until(self, stops: str) -> str:
        """Bare text, which a comment or the line's end also stops."""
        text, end, stops = self.text, self.at, stops + "\n"
        while end < len(text) and text[end] not in stops and not (text[end] == "#" and text[end - 1].isspace()):
            end += 1
        return self.take(end).strip()

    def peek(self) -> str:
        """The next character that is neither blank nor in a comment; "" at the end."""
        text = self.text
        while True:
            end = self.at
            while text[end : end + 1].isspace():
                end += 1
            self.take(end)
            if not text.startswith(self.COMMENTS, end):
                return text[end : end + 1]
            closer = "*/" if text.startswith("/*", end) else "\n"
            self.document.comments.append((self.line, self.take(text.find(closer, end) % len(text)).rstrip()))
            self.take(self.at + len(closer))

    def quoted(self, quote: str) -> str:
        text, at, chars = self.text, self.at + len(quote), []
        # A quote right before the closing one belongs to the string.
        while at < len(text) - 1 and not (text.startswith(quote, at) and text[at + len(quote)] != quote[0]):
            char, at = text[at], at + 1
            if char == "\\" and quote[0] == '"':
                char, at = _escape(text, at)
            elif char == quote:  # YAML writes it twice
                at += 1
            elif char == "\n" and len(quote) == 1:  # and folds lines
                char, at = _fold(text, at)
            chars.append(char)
        self.take(at + len(quote))
        return "".join(chars)

    def scalar(self, stops: str) -> str:
        char = self.text[self.at : self.at + 1]
        return self.quoted(char) if char in ("'", '"') else self.until(stops)

    def name(self, stops: str) -> str:
        return self.scalar(stops)

    def key(self) -> Path:
        name = self.name(":,}")
        if self.peek() == ":":
            self.at += 1
        return (name,)

    def fill(self, entry: Entry, depth: int = 0) -> None:
        entry.value = self._value(entry.path, depth)
        entry.last = self.line

    def _value(self, path: Path, depth: int) -> str:
        """A list's scalars become the lines of one value, and those of a list within it the words of one line.

        A table's keys get entries of their own.
        """
        limits.require_nesting(depth)
        opener, items = self.peek(), []
        if opener not in ("[", "{"):
            return self.scalar(",]}")
        self.at += 1
        while (char := self.peek()) not in "]}":
            start, line = self.at, self.line
            if char != "," and "{" in (opener, char):
                names = self.key() if opener == "{" else (f"#{start}",)
                self.fill(self.document.add(path + names, "", line), depth + 1)
            elif char == "[":
                words = self._value(path, depth + 1).split("\n")
                items.append(" ".join([repr(word) if " " in word else word for word in words]))
            elif char != ",":
                items.append(self._value(path, depth + 1))
            self.at = max(self.at, start + 1)
        self.at += 1
        return "\n".join(items)


def _fold(text: str, at: int) -> tuple[str, int]:
    """What a line's end before `at` stands for in a string, and where the string goes on."""
    end = at
    while text[end : end + 1].isspace():
        end += 1
    return "\n" * text.count("\n", at, end) or " ", end


def _escape(text: str, at: int) -> tuple[str, int]:
    """What a backslash before `at` stands for, and where the string goes on."""
    char, end = text[at], at + 1 + HEX_DIGITS.get(text[at], 0)
    if char == "\n":
        return "", _fold(text, at)[1]
    try:
        return chr(int(text[at + 1 : end], 16)), end
    except (ValueError, OverflowError):
        return ESCAPES.get(char, char), at + 1
