"""Blanks comments and fills strings with quotes, so that what is left is code, at the same positions.

It jumps from one special character to the next with `bytes.find`: importing `re` would cost more than this.
"""

from __future__ import annotations

from ..core import limits

BEFORE_VALUE = frozenset(("return", "typeof", "case", "in", "of", "yield", "await", "else", "void", "default"))
FAILED_TAGS = 50  # each one rereads text


def _finder(data: bytes, special: str) -> bytes:
    table = bytearray(b"." * 256)
    for char in special:
        table[ord(char)] = 0
    return data.translate(table)


class Masker:
    """Each method reads what starts at a position, and returns the position after it."""

    special = "\"'/"

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[tuple[int, int, str]] = []  # "#" a comment, '"' a string, or one bracket
        self._data = text.encode("ascii", "replace")
        self._stops = _finder(self._data, self.special)
        self._nested_stops = b""
        self._depth = 0

    def run(self) -> str:
        find, at = self._stops.find, 0
        while (at := find(0, at)) >= 0:
            at = self.step(at, self.text[at])
        pieces, done = [], 0
        for start, end, fill in self.spans:
            pieces.append(self.text[done:start])
            if fill == "#":
                pieces.append("\n".join([" " * len(line) for line in self.text[start:end].split("\n")]))
            else:
                pieces.append(fill * (end - start))
            done = end
        return "".join(pieces) + self.text[done:]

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


class Python(Masker):
    special = "\"'#\\"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "#":
            return self.mark(at, self.line_end(at), "#")
        if char == "\\":
            return self.mark(at, at + 2, " ") if text.startswith("\n", at + 1) else at + 1
        start = self.prefix(at, "rRbBuUfFtT") if text[at - 1].isalpha() else at
        closer = char * 3 if text.startswith(char * 3, at) else char
        end = self.quoted(at + len(closer), closer, lines=len(closer) > 1)
        if start < at and text[start:at].strip("rRbBuU") and text.count("{", at, end) != text.count("}", at, end):
            end = self._formatted(at + len(closer), closer) or end
        return self.mark(start, end)

    def _formatted(self, at: int, closer: str) -> int:
        """Since Python 3.12 a field may hold the string's own quote. 0 if it is not closed nearby."""
        text, depth, limit = self.text, 0, min(at + 2000, len(self.text))
        while at < limit:
            char = text[at]
            if not depth and text.startswith(closer, at):
                return at + len(closer)
            if depth and char in "\"'":
                at = self.quoted(at + 1, char)
            elif not depth and ((char == "\\" and text[at + 1 : at + 2] != "{") or text.startswith("{" * 2, at)):
                at += 2
            else:
                depth = max(0, depth + (char == "{") - (char == "}"))
                at += 1
        return 0


class JavaScript(Masker):
    special = "\"'/`<"
    jsx = True
    _failures = 0

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self._template(at)
        if char == "<":
            return self._jsx(at) if self.jsx and self._failures < FAILED_TAGS and self._value(at) else at + 1
        if char == "/" and text[at + 1 : at + 2] not in "/*" and self._value(at):
            return self._regex(at)
        return super().step(at, char)

    def _value(self, at: int) -> bool:
        """Whether a value, and not an operator, is expected here."""
        text, index = self.text, len(self.spans) - 1
        while True:
            while at and text[at - 1].isspace() and (index < 0 or at > self.spans[index][1]):
                at -= 1
            if index < 0 or self.spans[index][1] != at:
                break
            if self.spans[index][2] != "#":
                return self.spans[index][2] == "("
            at, index = self.spans[index][0], index - 1
        end = at
        while at and (text[at - 1].isalnum() or text[at - 1] in "_$."):
            at -= 1
        if at < end or not at:
            return not end or text[at:end] in BEFORE_VALUE
        if text[at - 1] == "!":  # TypeScript's `total! / 2`
            return not (text[at - 2].isalnum() or text[at - 2] in ")]")
        return text[at - 1] not in ")]<" and text[at - 2 : at] not in ("++", "--")

    def _regex(self, start: int) -> int:
        text, at, in_class = self.text, start + 1, False
        while at < len(text) and text[at] != "\n":
            if text[at] == "/" and not in_class:
                return self.mark(start, at + 1)
            in_class = text[at] == "[" or (in_class and text[at] != "]")
            at += 2 if text[at] == "\\" else 1
        return self.mark(start, min(at, len(text))) if at - start > 500 else start + 1

    def _template(self, start: int) -> int:
        at, end = start + 1, 0
        while True:
            end = end if end > at else self.quoted(at, "`", lines=True)
            hole = self.text.find("${", at, end)
            if hole < 0:
                return self.mark(start, end)
            at = hole + 1
            if not self.escaped(hole):
                start = at = self.hole(self.mark(start, at))

    def _jsx(self, start: int) -> int:
        """An element is a string with holes. What only looks like one, such as `<T>(x) => x`, is code."""
        text, kept = self.text, len(self.spans)
        if not (text[start + 1 : start + 2].isalpha() or text.startswith("<>", start)):
            return start + 1
        done = at = start
        depth, in_tag, closing = 0, False, False
        while at < len(text):
            char = text[at]
            if char == "{":
                done = at = self.hole(self.mark(done, at))
                continue
            if in_tag and char in "\"'":
                at = self.past(char, at + 1) - 1
            elif in_tag and text.startswith(("//", "/*"), at):
                done = at = Masker.step(self, self.mark(done, at), char)
                continue
            elif char == "<" and not in_tag:
                in_tag, closing = True, text.startswith("</", at)
            elif char == ">" and in_tag:
                in_tag, depth = False, depth + (-1 if closing else text[at - 1] != "/")
                if not depth:
                    return self.mark(done, at + 1)
            elif char in (",();<" if in_tag else ">}"):
                break
            at += 1
        del self.spans[kept:]
        self._failures += at - start > 200 or self._depth > 0
        return start + 1


class Go(Masker):
    special = "\"'/`"

    def step(self, at: int, char: str) -> int:
        return self.mark(at, self.past("`", at + 1)) if char == "`" else super().step(at, char)


class Java(Masker):
    def step(self, at: int, char: str) -> int:
        if self.text.startswith('"""', at):
            return self.mark(at, self.quoted(at + 3, '"""', lines=True))
        return super().step(at, char)


class Rust(Masker):
    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == '"':
            fence = at
            while fence and text[fence - 1] == "#":
                fence -= 1
            start = self.prefix(fence, "rbc")
            if text[start:fence].endswith("r"):
                return self.mark(start, self.past('"' + text[fence:at], at + 1))
            return self.mark(start if fence == at else at, self.quoted(at + 1, '"', lines=True))
        if char == "'" and text[at + 1 : at + 2] != "\\" and text[at + 2 : at + 3] != "'":
            return at + 1  # a lifetime
        if not text.startswith("/*", at):
            return super().step(at, char)
        end, depth = at + 2, 1
        while depth and end < len(text):  # comments nest
            after = self.past("*/", end)
            while (inner := text.find("/*", end, after - 1)) >= 0:
                depth, end = depth + 1, inner + 2
            if end <= after - 2 or after == len(text):  # in `/*/` the star is the opener's
                depth, end = depth - 1, after
        return self.mark(at, end, "#")


class PowerShell(Masker):
    special = "\"'#`<"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self.mark(at, min(at + 2, len(text)), " " if text.startswith("\n", at + 1) else "_")
        if char == "<":
            return self.mark(at, self.past("#>", at + 2), "#") if text.startswith("<#", at) else at + 1
        if char == "#":
            return at + 1 if at and text[at - 1].isalnum() else self.mark(at, self.line_end(at), "#")
        if at and text[at - 1] == "@" and not text[at + 1 : at + 80].partition("\n")[0].strip():
            return self.mark(at, self.past(f"\n{char}@", at + 1))
        if char == "'":
            return self.mark(at, self.past("'", at + 1))
        start, at = at, at + 1
        while at < len(text) and text[at] != '"':
            if text.startswith("$(", at):
                start = at = self.hole(self.mark(start, at + 1), "()")
            else:
                at += 2 if text[at] == "`" else 1
        return self.mark(start, min(at + 1, len(text)))


MASKERS = {"python": Python, "go": Go, "rust": Rust, "java": Java, "powershell": PowerShell}


def masker(text: str, language: str, *, jsx: bool) -> Masker:
    if language in MASKERS:
        return MASKERS[language](text)
    script = JavaScript(text)
    script.jsx = jsx
    return script
