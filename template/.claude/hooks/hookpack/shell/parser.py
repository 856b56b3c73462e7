"""Bash's grammar. It accepts any text: what makes no sense is passed over, and the rest is still read."""

from __future__ import annotations

from hookpack.system import limits

from .tree import Node as Node
from .tree import Part, Word, plain
from .words import WordReader

REDIRECTS = ("&>>", "<<<", "<<-", "&>", ">>", ">|", ">&", "<&", "<<", "<>", ">", "<")
CLOSERS = ("then", "elif", "else", "fi", "do", "done", "esac", "}")


class Parser(WordReader):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self._heredocs: list[tuple[str, Word]] = []  # bodies that start after this line

    def script(self) -> Node:
        whole = Node("list")
        while self.at < len(self.text):
            whole.bodies.append(self._list())
            self.at += len(self._peek()) or 1  # a closer with no opener
        return whole

    def substitution(self) -> Node:
        body = self._list()
        self._take(")")
        return body

    def nested(self, text: str) -> Node:
        return Parser(text, self.depth + 1).script()

    def _blank(self, *, lines: bool = False) -> None:
        text = self.text
        while self.at < len(text):
            char = text[self.at]
            if char in " \t" or text.startswith("\\\n", self.at):
                self.at += 2 if char == "\\" else 1
            elif char == "#":
                self.comment()
            elif char == "\n" and lines:
                self.at += 1
                self._read_heredocs()
            else:
                return

    def _read_heredocs(self) -> None:
        text, pending, self._heredocs = self.text, self._heredocs, []
        for operator, word in pending:
            delimiter, lines = "".join(part.text for part in word), []
            while self.at < len(text):
                end = text.find("\n", self.at) % (len(text) + 1)
                line = text[self.at : end].lstrip("\t" if operator == "<<-" else "")
                if self.depth > 1 and line.startswith(delimiter + ")"):
                    self.at = end - len(line) + len(delimiter)
                    break
                self.at = end + 1
                if line == delimiter:
                    break
                lines.append(line + "\n")
            body, literal = "".join(lines), any(part.quoted for part in word)
            word[:] = [Part("text", body, quoted=True)] if literal else Parser(body, self.depth + 1).quoted("")

    def _peek(self) -> str:
        """The next word, as far as a keyword could reach."""
        ahead = self.text[self.at : self.at + 9]
        return next((ahead[:at] for at, char in enumerate(ahead) if char in " \t\n;&|<>()"), ahead)

    def _take(self, *tokens: str) -> str:
        self._blank()
        for token in tokens:
            if self._peek() == token if token[0] not in ";&|<>()" else self.text.startswith(token, self.at):
                self.at += len(token)
                return token
        return ""

    def _list(self) -> Node:
        self.depth += 1
        limits.require_nesting(self.depth)
        node, joint = Node("list"), ""
        while True:
            self._blank(lines=True)
            if self.at >= len(self.text) or self.text.startswith((")", ";;", ";&"), self.at) or self._peek() in CLOSERS:
                self.depth -= 1
                return node
            start = self.at
            item = self._pipeline()
            separator = "" if self.text.startswith((";;", ";&"), self.at) else self._take("&&", "||", "&", ";")
            node.bodies.append(Node("subshell", [item]) if separator == "&" else item)
            node.bodies[-1].joint, joint = joint, separator if len(separator) == 2 else ""
            self.at = max(self.at, start + 1)

    def _pipeline(self) -> Node:
        negated = False
        while word := self._take("!", "time"):
            negated ^= word == "!"
            self._take("-p")
        stages = [self._command()]
        while not self.text.startswith("||", self.at) and self._take("|&", "|"):
            self._blank(lines=True)
            stages.append(self._command())
        node = Node("pipe", stages) if len(stages) > 1 else stages[0]
        return Node("not", [node]) if negated else node

    def _command(self) -> Node:
        self._blank()
        first = self.line()
        node = self._compound() or Node("simple")
        while True:
            self._blank()
            if self._redirect(node):
                continue
            start, word = self.at, self.word() if node.kind == "simple" else []
            if self.at == start:
                break
            node.words += [word] if word else []
            if len(node.words) == 1 and plain(word) and self._take("()", "( )"):
                node = self._function(word)
        if not node.words:
            self.count()
        node.span = (first, self.line())
        return node

    def _redirect(self, node: Node) -> bool:
        text, at = self.text, self.at
        while at < len(text) and text[at].isdigit():
            at += 1
        if text[at : at + 1] not in ("<", ">", "&") or text.startswith(("<(", ">("), at):
            return False
        operator = next((sign for sign in REDIRECTS if text.startswith(sign, at)), "")
        if operator:
            descriptor, self.at = text[self.at : at], at + len(operator)
            self._blank()
            node.redirects.append((descriptor, operator, self.word()))
            if operator in ("<<", "<<-"):
                self._heredocs.append((operator, node.redirects[-1][2]))
        return bool(operator)

    def _function(self, name: Word) -> Node:
        self._blank(lines=True)
        self.depth += 1
        limits.require_nesting(self.depth)
        node = Node("function", [self._command()], [name])
        self.depth -= 1
        return node

    def _compound(self) -> Node | None:
        if self.text.startswith("((", self.at) and self._is_arithmetic():
            return Node("case")
        if self._take("("):
            return Node("subshell", [self.substitution()])
        keyword = self._peek()
        if keyword not in ("{", "if", "for", "select", "while", "until", "case", "function", "[["):
            return None
        self.at += len(keyword)
        self._blank()
        if keyword == "{":
            return Node("list", [self._closed("}")])
        if keyword in ("while", "until"):
            test = self._closed("do")
            return Node("while", [Node("not", [test]) if keyword == "until" else test, self._closed("done")])
        if keyword == "function":
            name = self.word()
            self._take("()")
            return self._function(name)
        return {"if": self._if, "case": self._case, "[[": self._test}.get(keyword, self._for)()

    def _is_arithmetic(self) -> bool:
        """Pass `((...))`; `((a); b)` is two subshells."""
        start, self.at = self.at, self.at + 1
        self.skip_brackets()
        closed = self.text.startswith(")", self.at)
        self.at = self.at + 1 if closed else start
        return closed

    def _closed(self, closer: str) -> Node:
        body = self._list()
        self._take(closer)
        return body

    def _if(self) -> Node:
        node = Node("if", [self._closed("then"), self._list()])
        while self._take("elif"):
            node.bodies += (self._closed("then"), self._list())
        node.bodies += [self._list()] if self._take("else") else []
        self._take("fi")
        return node

    def _for(self) -> Node:
        """Its first word is the variable."""
        if self.text.startswith("((", self.at):
            self.skip_brackets()
            words = [[Part("text", "_")], [Part("opaque")]]
        else:
            words = [self.word()]
            self._blank(lines=True)
            words += self._words() if self._take("in") else [[Part("variable", "@", quoted=True)]]
        self._take(";")
        self._blank(lines=True)
        return Node("for", [self._closed("}" if self._take("do", "{") == "{" else "done")], words)

    def _words(self) -> list[Word]:
        words = []
        self._blank()
        while word := self.word():
            words.append(word)
            self._blank()
        return words

    def _case(self) -> Node:
        node = Node("case", words=[self.word()])
        self._blank(lines=True)
        self._take("in")
        while True:
            self._blank(lines=True)
            start = self.at
            if self._take("esac") or start >= len(self.text):
                return node
            self._take("(")
            while self._take("|") or self.word():
                self._blank()
            if not self._take(")"):
                return node
            node.bodies.append(self._list())
            self._take(";;&", ";;", ";&")

    def _test(self) -> Node:
        """Within `[[ ]]`, `>` compares."""
        node = Node("test")
        while self.at < len(self.text) and not self._take("]]"):
            start = self.at
            node.words.append(self.word() or [Part("text", self.text[start : start + 1], quoted=True)])
            self.at = max(self.at, start + 1)
        return node
