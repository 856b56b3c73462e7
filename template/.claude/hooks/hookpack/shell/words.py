"""Reads one shell word: its quotes, variables and substitutions."""

from __future__ import annotations

from hookpack.system import limits

from .tree import Node, Part, Word, plain, require_words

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


class WordReader:
    """Anything left open is closed by the end of the text: bash would refuse it, and run less than we see."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self._count = 0

    def substitution(self) -> Node:
        """The commands up to and past the closing `)`."""
        raise NotImplementedError

    def nested(self, text: str) -> Node:
        raise NotImplementedError

    def count(self) -> None:
        """One more word, or a command that has none."""
        self._count += 1
        require_words(self._count)

    def word(self, breaks: str = BREAKS) -> Word:
        text, parts = self.text, []
        while self.at < len(text):
            char = text[self.at]
            if char in "<>" and text.startswith("(", self.at + 1) and breaks is BREAKS:
                self.at += 2
                parts.append(Part("output", char, quoted=True, body=self.substitution()))
            elif char == "(" and breaks is BREAKS and parts and plain(parts[-1:])[-1:] in tuple("=?*+@!"):
                parts.append(self._bracketed(array=parts[-1].text.endswith("=")))
            elif char in breaks:
                break
            elif char == "'":
                parts.append(Part("text", self._until("'", self.at + 1), quoted=True))
            elif char == '"':
                self.at += 1
                parts += self.quoted('"')
            elif char == "\\":
                escaped, self.at = text[self.at + 1 : self.at + 2], self.at + 2
                parts += [Part("text", escaped, quoted=True)] if escaped != "\n" else []
            elif char in "$`":
                parts.append(self._expansion(quoted=False))
            else:
                parts.append(Part("text", self._run(breaks + "'\"\\$`")))
        if parts:
            self.count()
        return parts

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
                parts.append(Part("text", self._run("$`\\" + closer), quoted=True))
        return parts[1:] or parts

    def _run(self, stops: str) -> str:
        text, start, at = self.text, self.at, self.at + 1
        while at < len(text) and text[at] not in stops:
            at += 1
        self.at = at
        return text[start:at]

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
