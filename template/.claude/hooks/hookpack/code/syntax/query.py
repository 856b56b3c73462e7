"""Questions about sequences of tokens that do not depend on the language."""

from __future__ import annotations

from .brackets import CLOSERS
from .tree import NIL, count_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable, Iterator

    from .tree import Node, Tokens

TRUE = frozenset(("True", "true", "$true"))
FALSE = frozenset(("False", "false", "$false", "None", "null", "nil", "undefined", "$null"))
NOT = ("not", "!", "-not")
AND = ("and", "&&", "-and")
OR = ("or", "||", "-or")
DOTS = (".", "?.", "::")


def walk(tokens: Tokens, skip: Node = NIL) -> Iterator[Node]:
    """Every token, at any depth, in order, but for one bracket and all that it holds."""
    pending = tokens[::-1]
    while pending:
        node = pending.pop()
        if node is not skip:
            yield node
            if node.source:
                pending += node.kids[::-1]


def split(tokens: Tokens, separators: Container[str] = (",",)) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for node in tokens:
        if node.text in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return [part for part in parts if part]


def arguments(bracket: Node) -> list[Tokens]:
    return split(bracket.kids)


def first_argument(call: Node) -> Tokens:
    parts = arguments(call) if call.text == "(" else []
    return parts[0] if parts else []


def bare(tokens: Tokens) -> Tokens:
    """Without brackets around the whole."""
    while len(tokens) == 1 and tokens[0].text == "(" and tokens[0].kids and len(split(tokens[0].kids)) == 1:
        tokens = tokens[0].kids
    return tokens


def spell(tokens: Tokens) -> str:
    """The same text however the code is laid out."""
    words = []
    for node in bare(tokens):
        if node.source:
            words.append(node.text + spell(node.kids) + CLOSERS[node.text])
        elif node.text != "," or node.next is not NIL:
            words.append(node.text)
    return " ".join(words)


def words(tokens: Tokens) -> list[str]:
    return [node.text for node in tokens]


def has(tokens: Tokens, *texts: str) -> bool:
    """Whether any of these stands among the tokens, outside their brackets."""
    return any(node.text in texts for node in tokens)


def mentions(tokens: Tokens, *texts: str) -> bool:
    """As `has`, at any depth."""
    return any(node.text in texts for node in walk(tokens))


def first(tokens: Tokens, *texts: str) -> Node:
    """The first token that is one of these, or NIL."""
    return next((node for node in tokens if node.text in texts), NIL)


def until(tokens: Tokens, text: str) -> Tokens:
    """The tokens before the first that is `text`; all, if none is."""
    return tokens[: tokens.index(node)] if (node := first(tokens, text)) is not NIL else tokens


def span(tokens: Tokens) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end


def covers(tokens: Tokens, node: Node) -> bool:
    return bool(tokens) and tokens[0].start <= node.start < tokens[-1].end


def show(tokens: Tokens) -> str:
    """Much as a person would write it."""
    text = ""
    for before, node in zip([NIL, *tokens], tokens):
        tight = before.text in ("", *DOTS) or node.text in (",", ":", *DOTS) or (node.source and before.is_word)
        closer = CLOSERS[node.text] if node.source else '"' * node.is_string
        text += " " * (not tight) + node.text + show(node.kids) + closer
    return text.replace("- ", "-", text.startswith("- "))


def name_words(name: str) -> list[str]:
    """`read_HTTPErr2` is read, http and err."""
    spaced = [
        f" {char}" if char.isupper() and (before.islower() or following.islower()) else char if char.isalpha() else " "
        for before, char, following in zip(f" {name}", name, f"{name[1:]} ")
    ]
    return "".join(spaced).lower().split()


def after(node: Node, until: Container[str] = ()) -> Tokens:
    """The rest of its statement."""
    rest = []
    while (node := node.next) is not NIL and node.text not in until:
        rest.append(node)
    return rest


def before(node: Node, until: Container[str] = ()) -> Tokens:
    """What leads up to it in its statement."""
    lead = []
    while (node := node.prev) is not NIL and node.text not in until:
        lead.append(node)
    return lead[::-1]


def dotted(node: Node) -> list[str]:
    """The names that lead to `node`: `pytest.mark.skip` for `skip`. A call among them is "("."""
    names = [node.text]
    while node.prev.text in DOTS and len(names) < 12:
        node = node.prev.prev
        names.append(node.text)
        if node.text == "(":
            node = node.prev
            names.append(node.text)
    return names[::-1]


def named(bracket: Node) -> dict[str, Tokens]:
    """Keyword arguments, or an object's fields."""
    parts = arguments(bracket)
    return {part[0].text.lstrip('"'): part[2:] for part in parts if len(part) > 2 and part[1].text in "=:"}


def is_command(node: Node) -> bool:
    """A call whose arguments follow with no brackets, as in `Get-Fee 2`."""
    given = node.next.is_word or is_literal(node.next) or node.next.text[:1] == "-" != node.next.text
    return (
        node.is_word and node.prev is NIL and node.text[0] != "$" and node.text != "new" and (given or "-" in node.text)
    )


def is_literal(node: Node) -> bool:
    return node.text[:1] == '"' or node.text[:1].isdigit() or node.text in TRUE or node.text in FALSE


def is_constant(tokens: Tokens) -> bool:
    """A string that may hold a variable, as in "$name" or f"{name}", is not."""
    return bool(tokens) and not any(
        ("$" in node.text or "{" in node.text) if node.text[0] == '"' else node.is_word and not is_literal(node)
        for node in walk(tokens)
    )


def literals(tokens: Tokens) -> set[str]:
    return {node.text for node in walk(tokens) if is_literal(node)}


def vocabulary(tokens: Iterable[Node]) -> set[str]:
    return {node.text for node in tokens if node.is_word or is_literal(node)}


def number(tokens: Tokens) -> float | None:
    try:
        return float("".join(words(tokens)).rstrip("fFdDL"))
    except ValueError:
        return None


def truth(tokens: Tokens, settle: Callable[[Tokens], bool | None] | None = None) -> bool | None:
    """A condition's value, if it has the same one in every run. `settle` may know that of a part."""
    tokens = bare(tokens)
    for operators, decisive in ((OR, True), (AND, False)):
        if len(parts := split(tokens, operators)) > 1:
            return decisive if _has_opposites(parts) else _joined([truth(part, settle) for part in parts], decisive)
    if 1 < len(tokens) < 50 and tokens[0].text in NOT:
        return negated(truth(tokens[1:], settle))
    value = _literal_truth(tokens)
    return settle(tokens) if value is None and settle and tokens else value


def negated(value: bool | None) -> bool | None:
    return None if value is None else not value


def _joined(values: list[bool | None], decisive: bool) -> bool | None:
    """One true operand decides an `or`, and one false one an `and`."""
    return decisive if decisive in values else None if None in values else not decisive


def _has_opposites(parts: list[Tokens]) -> bool:
    """`a` beside `not a`."""
    denied = {spell(part[1:]) for part in parts if part[0].text in NOT}
    return bool(denied) and any(spell(part) in denied for part in parts)


def _literal_truth(tokens: Tokens) -> bool | None:
    texts = words(tokens)
    if texts == ["len", "("]:
        return False if is_empty(tokens[1].kids) else None
    if texts == ["cfg", "!", "("]:
        return False if spell(tokens[2].kids) in ("any ()", "false") else None
    if len(tokens) not in (1, 3) or not all(map(is_literal, tokens[::2])) or not is_constant(tokens[::2]):
        return None
    return _compare(tokens[0], texts[1], tokens[2]) if len(tokens) == 3 else texts[0] not in (*FALSE, "0", '"')


def _compare(left: Node, operator: str, right: Node) -> bool | None:
    if operator in ("==", "===", "is", "-eq", "!=", "!==", "-ne"):
        return (left.text == right.text) == (operator in ("==", "===", "is", "-eq"))
    a, b = number([left]), number([right])
    return None if a is None or b is None else {"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}.get(operator)


def is_empty(tokens: Tokens) -> bool:
    """A collection with nothing in it."""
    return (
        bool(tokens)
        and tokens[-1].end - tokens[-1].start < 40
        and (spell(tokens[:3]) in ("[]", "()", "range (0)") or spell(tokens[-1:]) == "[: 0]")
    )


def body(tokens: Tokens) -> Node:
    """A statement's last block, or NIL."""
    return next((node for node in reversed(tokens) if node.block), NIL)


def preceding(tokens: Tokens) -> Tokens:
    """The statement before `tokens` in its block, or nothing."""
    siblings = tokens[0].parent.runs
    at = count_from(siblings, tokens[0].start)
    return siblings[at - 2] if at > 1 else []


def clauses(tokens: Tokens, *openers: str) -> Iterator[Tokens]:
    """The statements right after `tokens` that open with one of `openers`: its handlers, or its `else`."""
    siblings = tokens[0].parent.runs
    low = count_from(siblings, tokens[0].start)
    while low < len(siblings) and siblings[low][0].text in openers:
        yield siblings[low]
        low += 1


def statement(node: Node) -> Tokens:
    """The statement that holds `node`, through any round and square brackets."""
    while node.parent is not NIL and not node.parent.block:
        node = node.parent
    return node.run
