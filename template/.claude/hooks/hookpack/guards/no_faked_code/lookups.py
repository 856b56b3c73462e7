"""Places where source gives a result for one literal input: a branch, or an entry of a table that is looked up."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import bound
from hookpack.code.syntax.tree import NIL, Node
from hookpack.code.testcode.units import File

from . import branches, functions, literals
from .branches import Tokens

BROAD = literals.terms("!= !== < > <= >= % ? || or not for len length size count typeof")  # true of many inputs
PARTIAL = literals.terms("contains includes include starts ends startswith endswith prefix suffix index find match")
ARITHMETIC = ("+", "-", "*", "/", "&")
BEFORE_NO_VARIABLE = ("(", "{", "!", ":", ".", "::", "=")
MEMBERSHIP = ("includes", "contains", "Contains", "has", "include")


def _has_variable(run: Tokens, file: File) -> bool:
    """Types, constructors and constants are none, as in `List.of(1, 2)`."""
    names = (node for node in query.walk(run) if node.is_word and node.prev.text not in query.DOTS)
    plain = [node for node in names if node.next.text not in BEFORE_NO_VARIABLE and not node.next.is_word]
    return not all(node.text[0].isupper() or query.is_constant(file.names.value(node) or [node]) for node in plain)


class Entry:
    """`key` is the literals in what is `written`. `subject` is the code that is compared with it, or looks it up."""

    def __init__(self, written: Tokens, key: Tokens, result: Tokens, subject: Tokens, file: File) -> None:
        self.written, self.node = written, written[0]
        self.key, self.subject, self.form = key, subject, literals.names(subject)
        self.inputs = literals.atoms(key) or [key[0].text]
        self.outputs = [] if _has_variable(result, file) else literals.atoms(literals.within(result, file))
        self.table: Node | None = None
        self.function = functions.around([*subject, self.node][0])
        self.asks = [name for name in self.form if self.function and name in self.function.parameters]
        is_whole = not literals.says(PARTIAL, *self.form) and key[-1].next.text != "in"
        self.is_verdict = is_whole and bool(self.asks) and query.is_constant(result)  # it may be true, false or null


def _is_value(node: Node) -> bool:
    """No index, name of a field, separator or part of a sum."""
    owner = node.parent.prev
    is_named = owner.is_word and owner.text not in (*branches.WORD_OPERATORS, "return", "case", "if")
    is_index = (node.parent.text == "[" and (is_named or owner.text in ("[", "("))) or owner.text == "get"
    has_left = node.prev.prev.is_word or query.is_literal(node.prev.prev)  # or else a minus is its sign
    is_operand = node.next.text in ARITHMETIC or (node.prev.text in ARITHMETIC and has_left)
    return not (is_index or is_operand or "join" in (node.next.next.text, owner.text.lower()))


def _narrow_terms(option: Tokens) -> Tokens:
    terms = [query.bare(term) for term in query.split(query.bare(option), (*query.AND, "if"))]
    narrow = [term for term in terms if not query.mentions(term, *BROAD) and term[0].text != "!"]
    return [node for term in narrow if ". ." not in query.spell(term) for node in term]


def _alternatives(test: Tokens) -> Iterator[Tokens]:
    """`a or b`, `x in (a, b)` and `[a, b].includes(x)` each have two."""
    for tokens in map(_narrow_terms, query.split(test, (*query.OR, "|", ","))):
        listed = next((node for node in tokens if node.prev.text == "in" or node.next.next.text in MEMBERSHIP), NIL)
        others = [node for node in tokens if node is not listed]
        yield from [others + member for member in query.arguments(listed)] or [tokens]


def _of_branch(branch: branches.Branch, file: File) -> Iterator[Entry]:
    """A slight key takes in that of the `if` around it."""
    outer = list(filter(_is_value, literals.within(_narrow_terms(flow.condition(branch.node.parent.run)), file)))
    for option in _alternatives(branch.test):
        if key := list(filter(_is_value, literals.within(option, file))):
            key = outer + key if literals.weight(literals.atoms(key)) < 4 else key
            yield Entry(branch.test, key, branch.result, branch.subject, file)


def _index(use: Node) -> Tokens:
    """What is looked up in a table that is named, or ends, at a token."""
    method = use.next.next
    is_read = method.is_called and method.text.lower().startswith(("get", "tryget", "fetch", "contains", "has"))
    if is_read or (use.next.text == "[" and method.text != "="):
        key = query.first_argument(method.next) if is_read else use.next.kids
        return [] if query.is_constant(key) else key
    return [use.prev.prev] if use.prev.text in ("in", "of", "range") else []


def _looked_up(table: Node, file: File) -> Tokens:
    """In the literal itself, or under the name that it is given or stored in."""
    run = query.statement(table)
    names = [name for name, _ in bound(run, file.source)] or [run[0].text] * (run[0].next.text in (".", "["))
    uses = (use for name in names for use in file.source.find(name, within=file.whole))
    return _index(table) or next(filter(None, map(_index, uses)), [])


def _pair(item: Tokens) -> list[Tokens]:
    """A field's key and value, or a row's inputs and its last cell."""
    sides, cells = query.split(item, (":", "=>", "to")), query.arguments(item[0]) if len(item) == 1 else []
    return [[node for cell in cells[:-1] for node in cell], cells[-1]] if len(cells) > 1 else sides


def _pairs(bracket: Node) -> list[list[Tokens]]:
    """The keys and values of a map or a list of rows, or those that one call or assignment stores."""
    items = query.arguments(bracket)
    if bracket.text == "[" and bracket.next.text == "=":
        return [[bracket.kids, query.after(bracket.next)]]
    if bracket.prev.text in ("put", "insert", "set", "Add", "entry") or query.dotted(bracket.prev) == ["Map", "of"]:
        return [items[at : at + 2] for at in range(0, len(items), 2)]
    return [] if bracket.text == "(" and len(items) == 1 else list(map(_pair, items))


def _key(run: Tokens, file: File) -> Tokens:
    is_unquoted = len(run) == 1 and run[0].next.text == ":"  # as JavaScript allows
    return [] if _has_variable(run, file) and not is_unquoted else literals.within(run, file) or run * is_unquoted


def _of_table(bracket: Node, file: File) -> Iterator[Entry]:
    pairs = [pair for pair in _pairs(bracket) if len(pair) == 2 and query.literals(pair[1])]
    subject = _looked_up(bracket, file) if pairs else []
    for run, value in pairs if subject else ():
        if (key := _key(run, file)) and not _has_variable(value, file):
            entry = Entry(run, key, value, subject, file)
            entry.table = bracket
            yield entry


def find(tokens: Tokens, file: File) -> list[Entry]:
    entries = [entry for branch in branches.find(tokens) for entry in _of_branch(branch, file)]
    return entries + [entry for node in tokens if node.source for entry in _of_table(node, file)]
