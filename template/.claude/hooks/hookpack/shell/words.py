"""Reads one shell word: its quotes, variables and substitutions."""

from __future__ import annotations

from hookpack.system import limits

from .tree import Node, Part, Reader, Word, plain

BREAKS = " \t\n;&|<>()"
OPERATORS = (":-", ":=", ":+", ":?", "##", "%%", "//", "-", "=", "+", "?", "#", "%", "/")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "", "\\": "\\", "'": "'", '"': '"', "e": "\x1b"}


def unescape(text: str) -> str:
    """Backslash escapes, as in `$'...'` and printf."""
    pieces: list[str] = []
    at = 0
    while 0 <= (slash := text.find("\\", at)) < len(text) - 1:
        char, digits, end = text[slash + 1], text[slash + 2 : slash + 4], slash + 2
        value = ESCAPES.get(char, "\\" + char)
        if char == "x" and len(digits) == 2 and not digits.lower().strip("0123456789abcdef"):
            value, end = chr(int(digits, 16)), slash + 4
        elif len(digits) == 2 and not (char + digits).strip("01234567"):
            value, end = chr(int(char + digits, 8)), slash + 4
        pieces += (text[at:slash], "\n" if char == "0" and end == slash + 2 else value)
        at = end
    return "".join(pieces) + text[at:]


class WordReader(Reader):
    """Anything left open is closed by the end of the text: bash would refuse it, and run less than we see."""

    def substitution(self) -> Node:
        """The commands up to and past the closing `)`."""
        raise NotImplementedError

    def nested(self, text: str) -> Node:
        raise NotImplementedError

    def word(self, breaks: str = BREAKS) -> Word:
        parts: Word = []
        while self.at < len(self.text):
            char = self.text[self.at]
            if char not in breaks:
                parts += self._parts(char, breaks)
            elif char in "<>" and self.text.startswith("(", self.at + 1):
                self.at += 2
                parts.append(Part("output", char, quoted=True, body=self.substitution()))
            elif char == "(" and plain(parts[-1:]).endswith(tuple("=?*+@!")):
                parts.append(self._bracketed(array=parts[-1].text.endswith("=")))
            else:
                break
        if parts:
            self.count()
        return parts

    def _parts(self, char: str, breaks: str) -> Word:
        if char == "'":
            return [Part("text", self._until("'", self.at + 1), quoted=True)]
        if char == '"':
            self.at += 1
            return self.quoted('"')
        if char == "\\":
            escaped, self.at = self.text[self.at + 1 : self.at + 2], self.at + 2
            return [Part("text", escaped, quoted=True)] if escaped != "\n" else []
        return [self._expansion(quoted=False) if char in "$`" else Part("text", self.up_to(breaks + "'\"\\$`"))]

    def quoted(self, closer: str) -> Word:
        """The inside of double quotes, or with no `closer` a here-document."""
        text, parts = self.text, [Part("text", quoted=True)]
        while self.at < len(text):
            char = text[self.at]
            if char == closer:
                self.at += 1
                break
            if char in "$`":
                parts.append(self._expansion(quoted=True))
            elif char == "\\":
                escaped, self.at = text[self.at + 1 : self.at + 2], self.at + 2
                kept = "" if escaped == "\n" else escaped if escaped in "$`\\" + closer else "\\" + escaped
                parts.append(Part("text", kept, quoted=True))
            else:
                parts.append(Part("text", self.up_to("$`\\" + closer), quoted=True))
        return parts[1:] or parts

    def _until(self, closer: str, start: int, *, escapes: bool = False) -> str:
        text, end = self.text, start
        while escapes and end < len(text) and text[end] != closer:
            end += 2 if text[end] == "\\" else 1
        end = text.find(closer, end) % (len(text) + 1)
        self.at = end + 1
        return text[start:end]

    def skip_brackets(self) -> None:
        depth = 0
        while self.at < len(self.text):
            depth += {"(": 1, ")": -1}.get(self.text[self.at], 0)
            self.at += 1
            if depth <= 0:
                return

    def _bracketed(self, *, array: bool) -> Part:
        if not array:  # an extended glob
            self.skip_brackets()
            return Part("opaque")
        part = Part("list")
        self.at += 1
        self.depth += 1
        limits.require_nesting(self.depth)
        while self.at < len(self.text) and self.text[self.at] != ")":
            if self.text[self.at] == "#":
                self._until("\n", self.at)
            elif item := self.word():
                part.items.append(item)
            elif not self.text.startswith(")", self.at):
                self.at += 1
        self.at += 1
        self.depth -= 1
        return part

    def _name(self) -> str:
        text, start = self.text, self.at
        if text[start : start + 1] in tuple("@*#?$!-0123456789"):
            self.at += 1
        else:
            while self.at < len(text) and (text[self.at].isalnum() or text[self.at] == "_"):
                self.at += 1
        return text[start : self.at]

    def _expansion(self, *, quoted: bool) -> Part:
        text = self.text
        if text[self.at] == "`":
            inner = self._until("`", self.at + 1, escapes=True).replace("\\`", "`").replace("\\$", "$")
            return Part("output", quoted=quoted, body=self.nested(inner))
        self.at += 1
        if text.startswith("((", self.at):
            self.skip_brackets()
            return Part("opaque", quoted=quoted)
        if text.startswith("(", self.at):
            self.at += 1
            return Part("output", quoted=quoted, body=self.substitution())
        if text.startswith("'", self.at) and not quoted:
            return Part("text", unescape(self._until("'", self.at + 1, escapes=True)), quoted=True)
        if text.startswith("{", self.at):
            return self._parameter(quoted=quoted)
        name = self._name()
        return Part("variable", name, quoted=quoted) if name else Part("text", "$", quoted=True)

    def _parameter(self, *, quoted: bool) -> Part:
        self.at += 1
        self.depth += 1
        limits.require_nesting(self.depth)
        part = Part("variable", self._name(), quoted=quoted)
        if self.text.startswith("[", self.at):
            part.text += "[" + self._until("]", self.at + 1)
        part.operator = next((sign for sign in OPERATORS if self.text.startswith(sign, self.at)), "")
        self.at += len(part.operator)
        part.items = [self.word("}")]
        if part.items[0] and not part.operator:
            part.kind = "opaque"
        self.at += 1
        self.depth -= 1
        return part
