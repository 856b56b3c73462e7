"""What a name stands for: the statement that binds it, or the parameter that it is."""

from __future__ import annotations

from . import flow, query
from .tree import NIL, SECTION, detached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tree import Node, Source, Tokens

ASSIGNS = ("=", ":=")
QUICK_LOOKS = 16  # names that are searched for in the text, before an index of all is worth its cost
RECEIVERS = ("self", "this", "cls")
DECLARES = ("const", "let", "var", "val", "mut", "static", "final", "export")
WRITES = ("=", "+=", "-=", "*=", "|=", "++", "--", ":=")
LENDS = ("++", "--", "&", " out ", "(out ", " ref ", "(ref ")  # before a name, each may change it


def bound(run: Tokens, source: Source) -> list[tuple[str, Tokens]]:
    """The names that a statement assigns, each with its value. One of several results is `value [index]`."""
    at = next((at for at, node in enumerate(run) if node.text in ASSIGNS), 0)
    left = [node for node in run[:at] if node.text not in DECLARES]
    if (
        not left
        or left[0].text in flow.CONTROL
        or (left[-1].text != "[" and not left[-1].is_word and left[-1].text != ">")
    ):
        return []
    if ":" in query.words(left):
        left = left[: query.words(left).index(":")]
    targets, values = query.split(left), query.split(run[at + 1 :])
    if any(node.text in ("(", ".") or (node.text == "[" and node.kids) for node in left):
        return []
    names = [target[0 if source.grammar.names_first else -1].text for target in targets]
    if len(names) == 1:
        return [(names[0], run[at + 1 :])]
    if len(names) == len(values):
        return list(zip(names, values))
    return [(name, [*run[at + 1 :], detached(f"[{index}]")]) for index, name in enumerate(names)]


def parameters(body: Node, source: Source) -> list[tuple[str, Tokens]]:
    """A function's parameters, each with its default. `body` is its block, or the start of its expression."""
    node = body.prev
    if node.text == "=>" and node.prev.is_word and node.prev.prev.text != ":":
        return [(node.prev.text, [])]
    while node is not NIL and node.text != "," and (node.text != "(" or node.prev.text in ("(", "->", ">")):
        node = node.prev
    parts = query.arguments(node) if node.text == "(" else []
    if len(parts) == 1 and parts[0][0].text in ("[", "{"):  # one argument, taken apart
        parts = query.arguments(parts[0][0])
    found = [_parameter(part, source) for part in parts]
    return [entry for entry in found if entry[0] not in RECEIVERS]


def _parameter(part: Tokens, source: Source) -> tuple[str, Tokens]:
    head = query.split(part, (":", "="))[:1] or [[NIL]]
    words = [word.text for word in head[0] if word.is_word and word.text not in DECLARES] or [""]
    default = part[query.words(part).index("=") + 1 :] if "=" in query.words(part) else []
    return words[0 if source.grammar.names_first else -1], default


def _is_letter(char: str) -> bool:
    return char.isalnum() or char == "_"


def _count_before(positions: list[int], at: int) -> int:
    low, high = 0, len(positions)
    while low < high:
        mid = (low + high) // 2
        low, high = (mid + 1, high) if positions[mid] < at else (low, mid)
    return low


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
            run, value = bindings[-1]
            steady = all(run[0].start <= at < value[0].start for at in writes)
            return [value if steady and not (query.is_empty(value) and len(uses) > 2) else []]
        low, high = 0, len(bindings)
        while low < high:
            mid = (low + high) // 2
            low, high = (mid + 1, high) if bindings[mid][0][-1].end <= name.start else (low, mid)
        if not low:
            return []
        run, value = bindings[low - 1]
        # Whoever is handed a list or a map may fill it.
        spoilers = uses if value[-1].text in ("[", "{") and len(value) == 1 else writes
        here = query.statement(name)[0].start
        return [value if _count_before(spoilers, run[-1].end) >= _count_before(spoilers, here) else []]

    def _bindings(self, block: Node, name: str) -> list[tuple[Tokens, Tokens]]:
        source = self._source
        if block is source.root:
            at = None if self._is_plainly_unbound(name) else self._at_margin().get(name)
            run = query.statement(list(source.path(at, at + 1))[-1]) if at is not None else []
            return [(run, value) for given, value in bound(run, source) if given == name and value]
        if block not in self._blocks and not self.may_hold(block, name):
            return []
        if block not in self._blocks:
            index = self._blocks[block] = {}
            for run in block.runs:
                for given, value in bound(run, source):
                    if value:
                        index.setdefault(given, []).append((run, value))
        return self._blocks[block].get(name, [])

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
            for line in [line for line in unindented if line[0].isidentifier() or line[0] == "$"]:
                at = code.find(f"\n{line}", at) + 1 if at or not code.startswith(line) else 0
                words = [word for word in line.partition("=")[0].partition(": ")[0].split() if word not in DECLARES]
                self._margin["".join(words[:1] if self._source.grammar.names_first else words[-1:]).strip("*&")] = at
                at += 1
        return self._margin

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
                rest = code[at : at + 8].lstrip(" ")
                is_keyword = code[at : at + 1] == "=" and code[max(0, start - 2) : start].rstrip().endswith(("(", ","))
                lent = code.endswith(LENDS, 0, start) and not code.endswith("&&", 0, start)
                if lent or (rest.startswith(WRITES) and not rest.startswith(("==", "=>")) and not is_keyword):
                    writes.append(start)
        return self._uses[block, name]
