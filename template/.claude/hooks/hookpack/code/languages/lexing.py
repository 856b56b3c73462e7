"""The forms of string and comment that several lexers share."""

from __future__ import annotations

from hookpack.code.syntax.mask import Masker

NAME = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


class Scanner(Masker):
    def interpolated(
        self, start: int, at: int, closer: str, opener: str, *, lines: bool = True, raw: bool = False
    ) -> int:
        """A string from `start`, whose text begins at `at`, and in which `opener` starts code."""
        brackets, end = "()" if "(" in opener else "{}", 0
        while True:
            if end <= at:
                end = self.past(closer, at) if raw else self.quoted(at, closer, lines=lines)
            hole = self.text.find(opener, at, end)
            if hole < 0:
                return self.mark(start, end)
            at = hole + len(opener)
            if raw or not self.escaped(hole):
                start = at = self.hole(self.mark(start, hole + opener.index(brackets[0])), brackets)

    def nested_comment(self, start: int) -> int:
        text, at, depth, close = self.text, start + 2, 1, 0
        while depth and at < len(text):
            close = close if close - 2 >= at else self.past("*/", at)
            inner = text.find("/*", at, close - 1)
            at, depth = (inner + 2, depth + 1) if inner >= 0 else (close, depth - 1)
        return self.mark(start, at, "#")

    def rest_of_line(self, at: int) -> int:
        """Reads on to the end of the line, which a string, a comment or a backslash may put off."""
        end = -1
        while True:
            end = end if end >= at else self.line_end(at)
            stop = self._stops.find(0, at, end)
            if stop >= 0:
                at = self.step(stop, self.text[stop])
            elif at < end < len(self.text) and self.text[end - 1] == "\\":
                at = end + 1
            else:
                return end

    def over(self, at: int, chars: str) -> int:
        """Past any of `chars`."""
        while at < len(self.text) and self.text[at] in chars:
            at += 1
        return at

    def back_over(self, at: int, chars: str) -> int:
        floor = self.spans[-1][1] if self.spans else 0
        while at > floor and self.text[at - 1] in chars:
            at -= 1
        return at


def is_balanced(code: str) -> bool:
    return code.count("{") == code.count("}") and code.count("(") == code.count(")")


def overwrite(code: str, edits: list[tuple[int, str]]) -> str:
    """`code` with each text put at its position. Of two that overlap, the earlier has its way."""
    pieces: list[str] = []
    done = 0
    for at, text in sorted(edits):
        end = at + len(text)
        if end > done:
            pieces += (code[done:at], text if at >= done else text[done - at :])
            done = end
    return ("".join(pieces) + code[done:])[: len(code)]
