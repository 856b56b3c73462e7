"""Blanks comments and fills strings with quotes, so that what is left is code, at the same positions.

It jumps from one special character to the next with `bytes.find`: importing `re` would cost more than this.
"""

from __future__ import annotations

from hookpack.system import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONTEXT = 200  # characters around a difference that may still be read differently


def _finder(data: bytes, special: str) -> bytes:
    table = bytearray(b"." * 256)
    for char in special:
        table[ord(char)] = 0
    return data.translate(table)


class Masker:
    """Reads C's comments and strings. Each method takes a position, and returns the one after what starts there.

    Blocks that words delimit, such as `do ... end`, are marked as braces.
    """

    special = "\"'/"

    def __init__(self, text: str, **dialect: bool) -> None:
        self.text = text
        self.dialect = dialect
        self.spans: list[tuple[int, int, str]] = []  # "#" a comment, '"' a string, or one bracket
        self._data = text.encode("ascii", "replace")
        self._stops = _finder(self._data, self.special)
        self._nested_stops = b""
        self._depth = 0
        self._code: str | None = None

    def run(self) -> str:
        if self._code is None:
            self._advance(0, len(self.text))
            self._code = self._filled(0, len(self.text), self.spans)
        return self._code

    def run_with(self, text: str, head: int, tail: int) -> Masker:
        """Also mask a text with the same first `head` and last `tail` characters, and those parts only once."""
        other = type(self)(text, **self.dialect)
        shift, same = len(text) - len(self.text), self.text.rfind("\n", 0, max(0, head - CONTEXT)) + 1
        start = self._advance(0, same)
        shared, limit = len(self.spans), min(len(self.text), len(self.text) - tail + CONTEXT)
        end = self._advance(start, limit)
        later = len(self.spans)
        self._advance(end, len(self.text))
        self._code = self._filled(0, len(self.text), self.spans)
        if start > same or not same:  # the difference is near the top, or a string or comment reaches to it
            return other
        other.spans = self.spans[:shared]
        if other._advance(start, limit + shift) != end + shift:
            return type(self)(text, **self.dialect)
        other._code = self._code[:start] + other._filled(start, end + shift, other.spans[shared:]) + self._code[end:]
        other.spans += [(first + shift, last + shift, fill) for first, last, fill in self.spans[later:]]
        other.take_notes(self, start, end, shift)
        return other

    def take_notes(self, twin: Any, start: int, end: int, shift: int) -> None:
        """Take what else `twin` has noted before `start` and from `end` on. The latter lies `shift` further here."""

    def _advance(self, at: int, limit: int) -> int:
        """Take every step that starts before `limit`."""
        find, text = self._stops.find, self.text
        while (stop := find(0, at, limit)) >= 0:
            at = self.step(stop, text[stop])
        return max(at, limit)

    def _filled(self, done: int, limit: int, spans: list[tuple[int, int, str]]) -> str:
        pieces, text = [], self.text
        for start, end, fill in spans:
            pieces.append(text[done:start])
            if fill == "#" and text.find("\n", start, end) >= 0:
                pieces.append("\n".join([" " * len(line) for line in text[start:end].split("\n")]))
            else:
                pieces.append((" " if fill == "#" else fill) * (end - start))
            done = end
        return "".join(pieces) + text[done:limit]

    def step(self, at: int, char: str) -> int:
        if char != "/":
            return self.mark(at, self.quoted(at + 1, char))
        if self.text.startswith("//", at):
            return self.mark(at, self.line_end(at), "#")
        return self.mark(at, self.past("*/", at + 2), "#") if self.text.startswith("/*", at) else at + 1

    def mark(self, start: int, end: int, fill: str = '"') -> int:
        self.spans.append((start, end, fill))
        return end

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def past(self, closer: str, at: int) -> int:
        end = self.text.find(closer, at)
        return len(self.text) if end < 0 else end + len(closer)

    def escaped(self, at: int, escape: str = "\\") -> bool:
        start = at
        while start and self.text[start - 1] == escape:
            start -= 1
        return (at - start) % 2 == 1

    def quoted(self, at: int, closer: str, *, lines: bool = False) -> int:
        """Past `closer`. A string that may not span `lines` ends with its line, closed or not."""
        text = self.text
        while True:
            end = text.find(closer, at)
            stop = len(text) if end < 0 else end
            while not lines and (newline := text.find("\n", at, stop)) >= 0:
                if not self.escaped(newline):
                    return newline
                at = newline + 1
            if end < 0:
                return stop
            if text[end - 1] != "\\" or not self.escaped(end):
                return end + len(closer)
            at = end + 1

    def prefix(self, at: int, letters: str) -> int:
        """Where the string at `at` starts, counting a prefix of `letters`."""
        start, floor = at, max(at - 2, self.spans[-1][1] if self.spans else 0)
        while start > floor and self.text[start - 1] in letters:
            start -= 1
        return at if start and (self.text[start - 1].isalnum() or self.text[start - 1] == "_") else start

    def hole(self, at: int, brackets: str = "{}") -> int:
        """Code within a string, from its opening bracket."""
        self._nested_stops = self._nested_stops or _finder(self._data, self.special + brackets)
        self._depth += 1
        limits.require_nesting(self._depth)
        depth, at = 1, self.mark(at, at + 1, "(")
        while depth and (at := self._nested_stops.find(0, at)) >= 0:
            char = self.text[at]
            if char in brackets:
                depth += 1 if char == brackets[0] else -1
                at = at + 1 if depth else self.mark(at, at + 1, ")")
            else:
                at = self.step(at, char)
        self._depth -= 1
        return len(self.text) if at < 0 else at
