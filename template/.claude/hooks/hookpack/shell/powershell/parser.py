"""PowerShell's grammar. It accepts any text: what makes no sense is passed over, and the rest is still read.

Statements are list, chain, pipeline, command, assign, if, foreach, function and clause.
Values are text, string, word, variable, splat, parameter, array, block, table, type, member, call, index, unary and
operation.
"""

from __future__ import annotations

from hookpack.system import limits

from .words import BREAKS, Node, WordReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ENDS = "\n;|&)}"
CLAUSES = ("for", "while", "do", "until", "try", "catch", "finally", "trap", "begin", "process", "end", "param")
JUMPS = ("return", "throw", "exit", "break", "continue")
LOGIC = ("-and", "-or", "-xor", "?", ":")
SIGNS = ("??", "..", "+", "-", "*", "/", "%", "?", ":")
PREFIXES = ("!", "++", "--", "+", "-", ",")


def _rank(operator: str) -> int:
    """The loosest operators come first."""
    return 0 if operator in LOGIC else 2 if operator in (*SIGNS, "-f") else 1


class Parser(WordReader):
    def script(self) -> Node:
        return self.statements("")

    def __enter__(self) -> None:
        self.depth += 1
        limits.require_nesting(self.depth * 2)  # each level takes many frames
        self.count()

    def __exit__(self, *_: object) -> None:
        self.depth -= 1

    def statements(self, closer: str) -> Node:
        node = Node("list")
        while self._has_more(closer):
            start = self.at
            node.kids.append(self._statement())
            self.at = max(self.at, start + 1)
        return node

    def _has_more(self, closer: str) -> bool:
        self.blank("\n;")
        return self.at < len(self.text) and not self.take(closer)

    def _keyword(self, *keywords: str) -> str:
        start = self.at
        word = self.name().lower()
        if word in keywords and self.peek() in BREAKS + "[":
            self.blank()
            return word
        self.at = start
        return ""

    def _follows(self, *tokens: str) -> str:
        """A sign or a keyword that goes on with this statement, be it on a later line."""
        start, comments = self.at, len(self.comments)
        self.blank("\n")
        token = self._keyword(*tokens) if tokens[0].isalpha() else self.take(*tokens)
        if not token:
            self.at, self.comments[comments:] = start, []
        return token

    def _within(self, opener: str, closer: str) -> Node:
        return self.statements(closer) if self._follows(opener) else Node("list")

    def _statement(self) -> Node:
        with self:
            self.blank("\n")
            keyword = self._keyword("if", "foreach", "function", "filter", "switch", *CLAUSES, *JUMPS)
            if keyword in CLAUSES:
                return self._clause(keyword)
            if keyword in ("function", "filter"):
                name = self.name("-:.")
                return Node("function", name, [self._within("(", ")"), self._within("{", "}")])
            if keyword in JUMPS and self.peek() in ENDS:
                return Node("list")
            return {"if": self._if, "foreach": self._foreach, "switch": self._switch}.get(keyword, self._chain)()

    def _if(self) -> Node:
        node, keyword = Node("if"), "elseif"
        while keyword == "elseif":
            node.kids += (self._within("(", ")"), self._within("{", "}"))
            keyword = self._follows("elseif", "else")
        node.kids += [self._within("{", "}")] if keyword else []
        return node

    def _foreach(self) -> Node:
        self._follows("(")
        self.blank("\n")
        name = self.dollar().text if self.peek() == "$" else ""
        self._follows("in")
        return Node("foreach", name, [self.statements(")"), self._within("{", "}")])

    def _switch(self) -> Node:
        while self.peek() not in "({" + ENDS and self._argument().kids:  # its options
            self.blank()
        node = Node("clause", "switch", [self._within("(", ")")])
        opened = self._follows("{")
        while opened and self._has_more("}"):
            start = self.at
            node.kids += (self._argument(), self._within("{", "}"))
            self.at = max(self.at, start + 1)
        return node

    def _clause(self, keyword: str) -> Node:
        while self.peek() == "[":  # the types that are caught
            self._type()
            self.blank(",")
        head = self._within("(", ")")
        return Node("clause", keyword, [head] if keyword == "param" else [head, self._within("{", "}")])

    def _chain(self) -> Node:
        """Each pipeline's text is the `&&` or `||` before it."""
        node = Node("chain", kids=[self._pipeline("")])
        while joint := self.take("&&", "||"):
            self.blank("\n")
            node.kids.append(self._pipeline(joint))
        self.take("&")
        return node

    def _pipeline(self, joint: str) -> Node:
        node, first = Node("pipeline", joint), self.line()
        while not node.kids or (not self.text.startswith("||", self.at) and self._follows("|")):
            self.blank("\n" if node.kids else "")
            node.kids.append(self._element())
            limits.require_nesting(len(node.kids))
        node.span = (first, self.line())
        return node

    def _starts_value(self) -> bool:
        if not self.peek().isdigit():
            return self.peek() in "$(@[{!+-," or self.is_at_string()
        start = self.at
        word, self.at = self.name("."), start
        return not word.lower().rstrip("kmgtb").strip("0123456789.") or ".." in word or word.startswith("0x")

    def _element(self) -> Node:
        if self.take("&", ". ") or not self._starts_value():
            return self._command()
        node = self._expression()
        if sign := self.take("=", "+=", "-=", "*=", "/=", "%=", "??="):
            return Node("assign", sign, [node, self._statement()])
        node = Node("array", kids=[node])
        while self._redirect(node):
            self.blank()
        return node

    def _command(self) -> Node:
        node = Node("command")
        self.blank()
        while self.peek() not in ENDS:
            start = self.at
            if self.peek() == "-" and self.peek(1).isalpha() and node.kids:
                node.kids.append(self._parameter())
            elif not self._redirect(node):
                node.kids.append(self._listed(self._argument))
            self.at = max(self.at, start + 1)
            self.blank()
        return node

    def _parameter(self) -> Node:
        """`-Name`, or `-Name:value`. Anything longer is a program's own option."""
        start = self.at
        name = self.name("-")
        self.count()
        if self.take(":"):
            self.blank()
            return Node("parameter", name, [self._listed(self._argument)])
        if self.peek() in BREAKS:
            return Node("parameter", name)
        self.at = start
        return self.bare_word()

    def _redirect(self, node: Node) -> bool:
        start = self.at
        self.take(*"*123456")
        if not self.take(">>", ">"):
            self.at = start
            return False
        self.count()
        operator = self.text[start : self.at]
        if not self.take("&1", "&2"):
            self.blank()
            node.redirects.append((operator, self._argument()))
        return True

    def _listed(self, read: Callable[[], Node]) -> Node:
        items = [read()]
        self.blank()
        while self.take(","):
            self.blank("\n")
            items.append(read())
            self.blank()
        return Node("array", kids=items) if len(items) > 1 else items[0]

    def _argument(self) -> Node:
        self.count()
        if self.peek() == "@" and self.peek(1).isalpha():
            self.at += 1
            return Node("splat", self.name())
        if self.peek() not in "$@({" and not self.is_at_string():
            return self.bare_word()
        value = self._primary()
        if value.kind in ("variable", "text") and self.peek() not in BREAKS + ".[>":
            return Node("word", kids=[value, self.bare_word()])  # as in $folder\name
        return self._suffixed(value)

    def _operator(self) -> str:
        if self.peek() == "-" and self.peek(1).isalpha():
            return self.take("-") + self.name().lower()
        return "" if self.peek(1) in "=>" or self.text.startswith("??=", self.at) else self.take(*SIGNS)

    def _expression(self, rank: int = 0, *, commas: bool = True) -> Node:
        """An operation's operands have its operators between them."""
        if rank == 3:
            node = self._listed(self._unary) if commas else self._unary()
            self.blank()
            return node
        kids = [self._expression(rank + 1, commas=commas)]
        while True:
            start = self.at
            operator = self._operator()
            if not operator or _rank(operator) != rank:
                self.at = start
                return Node("operation", kids=kids) if len(kids) > 1 else kids[0]
            self.blank("\n")
            kids += (Node("text", operator), self._expression(rank + 1, commas=commas))

    def _unary(self) -> Node:
        self.count()
        sign = self._operator() if self.peek() == "-" and self.peek(1).isalpha() else self.take(*PREFIXES)
        if not sign:
            node = self._suffixed(self._primary())
            self.blank()
            if node.kind != "type" or not self._starts_value() or self.peek() in "-+,":
                return node
        with self:
            self.blank()
            return Node("unary", sign, [self._unary()])  # with no sign it is a cast

    def _primary(self) -> Node:
        if self.is_at_string():
            return self.string()
        if self.peek() in "$[":
            return self.dollar() if self.peek() == "$" else self._type()
        opener = self.take("@(", "(", "@{", "{", "@")
        if opener == "@{":
            return self._table()
        if opener == "{":
            return Node("block", kids=[self.statements("}")])
        return self.statements(")") if "(" in opener else Node("text", opener + self.name())

    def _type(self) -> Node:
        start, depth = self.at, 0
        while self.at < len(self.text) and (depth or self.at == start):
            if self.take("("):  # an attribute's arguments
                with self:
                    self._arguments(")")
            else:
                depth += {"[": 1, "]": -1}.get(self.peek(), 0)
                self.at += 1
        return Node("type", self.text[start + 1 : self.at - 1].lower().removeprefix("system."))

    def _table(self) -> Node:
        """Keys and values, in turn."""
        node = Node("table")
        with self:
            while self._has_more("}"):
                start = self.at
                key = self._unary()
                node.kids += (key, self._statement() if self.take("=") else Node("list"))
                self.at = max(self.at, start + 1)
        return node

    def _arguments(self, closer: str) -> list[Node]:
        found = []
        with self:
            while self._has_more(closer):
                start = self.at
                found.append(self._expression(commas=False))
                self.at = max(self.at, start + 1) if not self.take(",") else self.at
        return found

    def _suffixed(self, node: Node) -> Node:
        """With its members, calls and subscripts."""
        steps = 0
        while not self.text.startswith("..", self.at) and (sign := self.take(".", "::", "?.", "[")):
            limits.require_nesting(steps := steps + 2)
            if sign == "[":
                node = Node("index", kids=[node, *self._arguments("]")])
                continue
            self.blank("\n" if self.peek() == "\n" else "")
            name = self.name().lower() or self._primary().kind
            if self.take("("):
                node = Node("call", name, [node, *self._arguments(")")])
            else:
                node = (
                    Node("call", name, [node, self._primary()]) if self.peek() == "{" else Node("member", name, [node])
                )
        return node
