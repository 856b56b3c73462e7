"""What a name stands for: the statement that binds it, or the parameter that it is."""

from __future__ import annotations

from . import flow, query
from .tree import NIL, SECTION, bisect_right, detached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tree import Node, Source, Tokens

ASSIGNS = ("=", ":=")
QUICK_LOOKS = 16  # names that are searched for in the text, before an index of all is worth its cost
RECEIVERS = ("self", "this", "cls")
DECLARES = ("const", "let", "var", "val", "mut", "static", "final", "export")
WRITES = ("=", "+=", "-=", "*=", "|=", "++", "--", ":=")
LENDS = ("++", "--", "&", " out ", "(out ", " ref ", "(ref ")  # before a name, each may change it


def bound(tokens: Tokens, source: Source) -> list[tuple[str, Tokens]]:
    """The names that a statement assigns, each with its value. One of several results is `value [index]`."""
    sign = query.first(tokens, *ASSIGNS)
    if sign is NIL:
        return []
    at = tokens.index(sign)
    targets, value = _targets([node for node in tokens[:at] if node.text not in DECLARES]), tokens[at + 1 :]
    names = [target[0 if source.grammar.names_first else -1].text for target in targets]
    values = [value] if len(names) == 1 else query.split(value)
    if len(names) == len(values):
        return list(zip(names, values))
    return [(name, [*value, detached(f"[{index}]")]) for index, name in enumerate(names)]


def _targets(left: Tokens) -> list[Tokens]:
    """Nothing where a member or an item is assigned."""
    if not left or left[0].text in flow.CONTROL or not (left[-1].is_word or left[-1].text in ("[", ">")):
        return []
    left = query.until(left, ":")
    is_part = query.has(left, "(", ".") or any(node.text == "[" and node.kids for node in left)
    return [] if is_part else query.split(left)


def parameters(body: Node, source: Source) -> list[tuple[str, Tokens]]:
    """A function's parameters, each with its default. `body` is its block, or the start of its expression."""
    arrow = body.prev
    if arrow.text == "=>" and arrow.prev.is_word and arrow.prev.prev.text != ":":
        return [(arrow.prev.text, [])]
    parts = query.arguments(_parameter_list(body))
    if len(parts) == 1 and parts[0][0].text in ("[", "{"):  # one argument, taken apart
        parts = query.arguments(parts[0][0])
    found = [_parameter(part, source) for part in parts]
    return [entry for entry in found if entry[0] not in RECEIVERS]


def _parameter_list(body: Node) -> Node:
    """The last round bracket before a body that is not part of its result's type, or NIL."""
    node = body.prev
    while node is not NIL and node.text != "," and (node.text != "(" or node.prev.text in ("(", "->", ">")):
        node = node.prev
    return node if node.text == "(" else NIL


def _parameter(part: Tokens, source: Source) -> tuple[str, Tokens]:
    head = query.split(part, (":", "="))[:1] or [[NIL]]
    words = [word.text for word in head[0] if word.is_word and word.text not in DECLARES] or [""]
    default = part[query.words(part).index("=") + 1 :] if "=" in query.words(part) else []
    return words[0 if source.grammar.names_first else -1], default


def _is_letter(char: str) -> bool:
    return char.isalnum() or char == "_"


def _constant(tokens: Tokens, value: Tokens, uses: list[int], writes: list[int]) -> Tokens:
    """The value that `tokens` binds, if nothing else writes the name, or may fill what starts empty."""
    steady = all(tokens[0].start <= at < value[0].start for at in writes)
    return value if steady and not (query.is_empty(value) and len(uses) > 2) else []


def _is_written(code: str, start: int, end: int) -> bool:
    rest = code[end : end + 8].lstrip(" ")
    is_keyword = code[end : end + 1] == "=" and code[max(0, start - 2) : start].rstrip().endswith(("(", ","))
    lent = code.endswith(LENDS, 0, start) and not code.endswith("&&", 0, start)
    return lent or (rest.startswith(WRITES) and not rest.startswith(("==", "=>")) and not is_keyword)


class Names:
    """The bindings of one file. A name is followed only where nothing else may have changed it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._code = source.code.lower() if source.grammar.ignores_case and source.code.isascii() else source.code
        self._blocks: dict[Node, dict[str, list[tuple[Tokens, Tokens]]]] = {}
        self._uses: dict[tuple[Node, str], tuple[list[int], list[int]]] = {}
        self._unbound: set[str] = set()
        self._members: dict[Node, str] = {}
        self._headers: dict[Node, list[str]] = {}
        self._margin: dict[str, int] | None = None

    def value(self, name: Node) -> Tokens | None:
        """Nothing where it cannot be known, and None for a parameter."""
        outer = False
        for block in name.ancestors():
            if not block.block:
                continue
            if found := self._within(block, name, outer=outer):
                return found[0]
            if block.parent is not NIL and flow.is_function(block):
                if name.text in self._parameters(block):
                    return None
                outer = True
        return []

    def member(self, name: Node) -> Tokens:
        """The value that its class gives to `self.name`, if no method or subclass gives it another."""
        owner = next((block for block in name.ancestors() if block.block and "class" in query.words(block.run)), NIL)
        found = self._within(owner, name, outer=True) if owner is not NIL else []
        if not found or query.spell(found[0]) in ("None", "null"):  # left for a subclass to fill
            return []
        return found[0] if len(self._occurrences(self._source.root, name.text)[1]) <= 1 else []

    def at_top(self, name: str) -> Tokens:
        """The value of one of the file's constants."""
        found = self._within(self._source.root, detached(name), outer=True)
        return found[0] if found else []

    def _parameters(self, block: Node) -> list[str]:
        if block not in self._headers:
            is_class = "class" in query.words(block.run[:3])
            self._headers[block] = [] if is_class else [name for name, _ in parameters(block, self._source)]
        return self._headers[block]

    def _within(self, block: Node, name: Node, *, outer: bool) -> list[Tokens]:
        """The value that a block gives a name, in a list; an empty list if it gives none."""
        bindings = self._bindings(block, name.text)
        if not bindings:
            return []
        uses, writes = self._occurrences(block, name.text)
        if outer:
            return [_constant(*bindings[-1], uses, writes)]
        earlier = bisect_right(bindings, name.start, lambda binding: binding[0][-1].end)
        if not earlier:
            return []
        tokens, value = bindings[earlier - 1]
        # Whoever is handed a list or a map may fill it.
        spoilers = uses if value[-1].text in ("[", "{") and len(value) == 1 else writes
        here = query.statement(name)[0].start
        return [
            value if bisect_right(spoilers, tokens[-1].end - 1, int) >= bisect_right(spoilers, here - 1, int) else []
        ]

    def _bindings(self, block: Node, name: str) -> list[tuple[Tokens, Tokens]]:
        if block is self._source.root:
            return self._top_bindings(name)
        if block not in self._blocks and self.may_hold(block, name):
            index = self._blocks[block] = {}
            for tokens in block.runs:
                for given, value in bound(tokens, self._source):
                    if value:
                        index.setdefault(given, []).append((tokens, value))
        return self._blocks.get(block, {}).get(name, [])

    def _top_bindings(self, name: str) -> list[tuple[Tokens, Tokens]]:
        at = None if self._is_plainly_unbound(name) else self._at_margin().get(name)
        tokens = [] if at is None else query.statement(list(self._source.path(at, at + 1))[-1])
        return [(tokens, value) for given, value in bound(tokens, self._source) if given == name and value]

    def may_hold(self, block: Node, name: str) -> bool:
        """False if a word is on no line of a long block's own statements, so that they need not be parsed for it."""
        if block.end - block.start <= 2 * SECTION or block is self._source.root:
            return True
        if block not in self._members:
            code = self._code[block.start : block.end]
            body = code.partition("\n")[2]
            indent = "\n" + body[: len(body) - len(body.lstrip())].rpartition("\n")[2]
            joined = code.replace(f"{indent} ", "\0")  # deeper lines follow a NUL
            joined = joined.replace(f"{indent}\t", "\0") if "\t" in joined else joined
            self._members[block] = " ".join([line.partition("\0")[0] for line in joined.split("\n")])
        return name in self._members[block]

    def _is_plainly_unbound(self, name: str) -> bool:
        if self._margin is None and len(self._unbound) < QUICK_LOOKS and name not in self._unbound:
            code = self._code
            if not any(name + sign in code for sign in " =:"):
                self._unbound.add(name)
        return name in self._unbound

    def _at_margin(self) -> dict[str, int]:
        """Where each name of the file's own is last bound. Found in the text, so that no more of it is parsed."""
        if self._margin is None:
            code, self._margin, at = self._code, {}, 0
            # A line that is empty or indented sorts before " ~", and to compare is quicker than to slice.
            unindented = [line for line in code.split("\n") if line > " ~" and "=" in line]
            named = [line for line in unindented if line[0].isidentifier() or line[0] == "$"]
            for line in [line for line in named if not line.partition("(")[0].isidentifier()]:  # a call binds nothing
                at = code.find(f"\n{line}", at) + 1 if at or not code.startswith(line) else 0
                self._margin[self._assigned_by(line)] = at
                at += 1
        return self._margin

    def _assigned_by(self, line: str) -> str:
        words = [word for word in line.partition("=")[0].partition(": ")[0].split() if word not in DECLARES]
        return "".join(words[:1] if self._source.grammar.names_first else words[-1:]).strip("*&")

    def _occurrences(self, block: Node, name: str) -> tuple[list[int], list[int]]:
        """Where a name stands in a block, and where among those it is written."""
        if (block, name) not in self._uses:
            code, at = self._code, max(0, block.start)
            uses, writes = self._uses[block, name] = [], []
            while (at := code.find(name, at, block.end)) >= 0:
                start, at = at, at + len(name)
                if _is_letter(code[start - 1 : start]) or _is_letter(code[at : at + 1]):
                    continue
                uses.append(start)
                if _is_written(code, start, at):
                    writes.append(start)
        return self._uses[block, name]
