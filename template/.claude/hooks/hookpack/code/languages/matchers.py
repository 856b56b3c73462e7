"""Assertions, skips and tables as frameworks commonly spell them. A matcher is known by the words in its name."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import Assertion, of_condition, of_matcher
from hookpack.code.testcode.units import always_runs

from .normalize import call_of, word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.units import Unit

FILLERS = frozenset(
    "xct assert expect require check should must to be is are has have does a an of as with that message".split()  # noqa: SIM905
)
NEGATIONS = frozenset(("not", "no", "refute", "wont", "ne", "strne"))  # codespell:ignore wont
# The name that `of_matcher` knows, for any of the words that mean it. The first row that fits counts.
MEANINGS = {
    "throws": "throw throws thrown raise raises exception fails",
    "indelta": "near delta within approximately close epsilon",
    "match": "match matches matching regex regexp ignoring canonicalizing strcaseeq range between one",
    "instanceof": "instance type kind assignable",
    "contains": "contain contains include includes substr start starts end ends key prefix suffix",
    "greaterthan": "greater gt ge",
    "lessthan": "less lt le",
    "empty": "empty",
    "null": "null nil",
    "true": "true truthy",
    "false": "false falsy falsey",
    "equal": "equal equals eq eql ne same equivalent identical streq strne exactly count size length",
}
_MEANING = {name: (rank, known) for rank, (known, names) in enumerate(MEANINGS.items()) for name in names.split()}
REFINED = {  # by a further word
    ("contains", "exactly"): "equal",
    **{(order, word): f"{order}orequal" for order in ("greaterthan", "lessthan") for word in ("equal", "ge", "le")},
}
KINDS = ("a", "an", "int", "float", "numeric", "string", "bool", "array", "object", "callable", "iterable", "scalar")
SKIPPING = frozenset(("skip", "skipped", "aborted", "ignore", "inconclusive", "incomplete"))
CHOICES = frozenset(("Or", "or", "|", "||", "AnyOf", "anyOf", "_", "anything", "Anything"))
CHAIN = 60  # the tokens of a chain that count towards the subject of each assertion in it
TOLERANCES = ("Within", "plusOrMinus", "epsilon", "margin")


def meaning(name: str) -> tuple[str, bool]:
    """A matcher's common name, and whether it is negated. "" where the name says no more than "assert"."""
    words = query.name_words(name)
    known = min((_MEANING[part] for part in words if part in _MEANING), default=(0, ""))[1]
    if not known and words[-2:-1] in (["is"], ["be"]) and words[-1] in KINDS:
        known = "instanceof"
    known = next((refined for part in words if (refined := REFINED.get((known, part)))), known)
    rest = "".join(part for part in words if part not in FILLERS | NEGATIONS)
    return known or rest, sum(part in NEGATIONS for part in words) % 2 == 1


def of_call(node: Node, name: str, parts: list[Tokens], *, expected_first: bool = False) -> Iterator[Assertion]:
    """The assertion that a matcher makes of its arguments. The subject is made the first."""
    known, negated = meaning(name)
    parts = [part for part in parts if part]
    if not known and len(parts) > 1 and "be" in query.name_words(name):
        known = "equal"
    if known == "throws" and negated:  # that there is a result at all
        known, parts = "null", [_computed(part) for part in parts[:1]]
    if known in ("", "true", "false", "null", "empty"):
        parts = _less_message(parts)
    elif expected_first and len(parts) > 1 and known != "throws":
        parts = [parts[1], parts[0], *parts[2:]]
    return _of_known(node, known, parts, negated=negated)


def _of_known(node: Node, known: str, parts: list[Tokens], *, negated: bool) -> Iterator[Assertion]:
    if known == "null" and parts:
        null = parts[0] if query.spell(parts[0]) in query.FALSE else [word("null", node.start)]
        yield from of_matcher(node, "notnull" if negated else "equal", [*parts, null][: 2 - negated])
    elif known == "empty" and negated:
        yield from of_matcher(node, "notempty", parts)
    elif parts or known:
        yield from of_matcher(node, known or "true", parts, negated=negated)


def _computed(tokens: Tokens) -> Tokens:
    """What a function without parameters works out."""
    tokens = query.split(tokens, ("=>",))[-1] if len(tokens) > 2 else tokens
    return tokens[0].kids or tokens if len(tokens) == 1 and tokens[0].block else tokens


def _less_message(parts: list[Tokens]) -> list[Tokens]:
    """Of a matcher that takes one value. JUnit 4 puts the message first."""
    return parts[-1:] if parts and len(parts[0]) == 1 and parts[0][0].text[0] == '"' else parts[:1]


def of_own(node: Node, parts: list[Tokens]) -> Assertion:
    """A call to an assertion of the project's own, which may hold any number of assertions."""
    return Assertion(node, "other", parts, node.text.lower())


def of_single(node: Node, parts: list[Tokens]) -> Assertion:
    """One assertion of a framework's that has no common form, such as a mock's."""
    return Assertion(node, "other", parts, f"{node.text.lower()}()")


def of_raising(node: Node, error: Tokens) -> Iterator[Assertion]:
    """With no `error`, any will do."""
    return of_matcher(node, "throws", [error] if error else [])


def of_near(node: Node, subject: Tokens, expected: Tokens, tolerance: Tokens) -> Iterator[Assertion]:
    return of_matcher(node, "indelta", [query.bare(part) for part in (subject, expected, tolerance) if part])


def of_failure(node: Node) -> Iterator[Assertion]:
    """`if (c) fail()` asserts that `c` is false, and a `fail()` that ends an attempt, that an error came first."""
    tokens = query.statement(node)
    attempt = tokens[0].parent
    if attempt.run[0].text in ("do", "try") and attempt.runs[-1] is tokens and tokens[0].text != "if":
        handler = next(query.clauses(attempt.run, "catch"), [])
        return of_raising(node, [name for name in query.walk(handler[1:-1]) if name.text[0].isupper()][:1])
    test = flow.condition(tokens) or flow.trailing_condition(node) or flow.condition(tokens[0].parent.run)
    return of_condition(node, test, holds=False) if test else of_matcher(node, "fail", [])


def of_constraint(node: Node, subject: Tokens, constraint: Tokens, *, negated: bool = False) -> Iterator[Assertion]:
    """A subject, and a matcher that is a value: `Is.Not.EqualTo(1)`, `Eq(1)`, `be_within(1).of(2)`."""
    names = [part.text for part in query.until(constraint, "(") if part.is_word]
    name, given = "_".join(["not"] * negated + names), query.arguments(query.first(constraint, "("))
    if query.has(constraint, *CHOICES):
        return of_matcher(node, "match", [subject, constraint])
    if query.is_constant(constraint):
        return of_matcher(node, "equal", [subject, constraint], negated=negated)
    if names[-1:] in (["Not"], ["not"]) and given:
        return of_constraint(node, subject, given[0], negated=not negated)
    if meaning(name) == ("throws", False):
        return of_raising(node, next(iter(given), query.first(constraint, "[").kids))
    if (slack := tolerance_in(constraint)) and given:
        return of_near(node, subject, given[0], slack)
    return of_call(node, name, [subject, *given])


def tolerance_in(tokens: Tokens) -> Tokens:
    return next((query.after(part) for part in tokens if part.text in TOLERANCES and part.prev is not NIL), [])


def receiver(name: Node) -> Tokens:
    """The expression before `.name`."""
    tokens: Tokens = []
    node = name.prev.prev
    while node is not NIL and len(tokens) < CHAIN:
        tokens.append(node)
        joined = node.text in (*query.DOTS, "!") or node.prev.text in query.DOTS
        applied = node.source and (node.prev.source or node.prev.is_word)
        if not (joined or applied) or node.prev.text in ("return", "await"):
            break
        node = node.prev
    return tokens[::-1]


def given_to(name: Node) -> list[Tokens]:
    """A call's arguments, and the block after it."""
    call = call_of(name)
    block = call if call.block else call.next
    return (query.arguments(call) if call.text == "(" else []) + ([[block]] if block.block else [])


def links(start: Node) -> Iterator[tuple[Node, Node]]:
    """Each name in the chain after a node, with its call or NIL."""
    node = start.next
    while node.source or node.text in query.DOTS or node.prev.text in query.DOTS:
        if node.is_word:
            yield node, call_of(node) if call_of(node).text == "(" else NIL
        if (node := node.next) is NIL:
            return


def is_forced(node: Node, unit: Unit, value: bool) -> bool:
    """Whether a call always runs, with a condition that always has this value."""
    given = _less_message(query.arguments(node.next)) if node.next.text == "(" else []
    return bool(given) and unit.truth(given[0]) is value and always_runs(node, unit)


def throws_skip(node: Node, unit: Unit) -> bool:
    """Whether a word names an error by which a framework skips a test, and that is always thrown."""
    thrown = node.run[0].text == "throw" and node.next.text == "(" and node.run[-1] is node.next
    return thrown and not SKIPPING.isdisjoint(query.name_words(node.text)) and always_runs(node, unit)


def provided(unit: Unit, tokens: Tokens) -> Iterator[tuple[Node, list[Tokens]]]:
    """The rows that a data provider yields, or returns in a literal."""
    yields = [node for node in tokens if node.text == "yield" and node.next.text != "break"]
    if yields:
        yield yields[0], [query.after(node) for node in yields]
        return
    results = [node.run for node in tokens if node.text == "return"] or unit.body.runs[-1:]
    if results and results[-1][-1].source:
        yield results[-1][-1], query.arguments(results[-1][-1])


def called(tokens: Tokens) -> Tokens:
    """The receiver and the name of the last call in an expression."""
    names = [node for node in tokens if node.is_word]
    return names[-2:] if tokens and tokens[-1].text == "(" else []
