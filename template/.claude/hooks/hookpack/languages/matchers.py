"""Checks, skips and tables as frameworks commonly spell them. A matcher is known by the words in its name."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.tree import NIL
from ..testcode.checks import Check, of_condition, of_matcher
from ..testcode.units import always_runs
from .shaping import call_of, word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node, Run
    from ..testcode.units import Unit

FILLERS = frozenset(
    "xct assert expect require check should must to be is are has have does a an of as with that message".split()  # noqa: SIM905
)
NEGATIONS = frozenset(("not", "no", "refute", "wont", "ne", "strne"))  # codespell:ignore wont
# The name that `of_matcher` knows, for any of the words that mean it. The first row that fits counts.
MEANINGS = {
    "throws": "throw throws thrown raise raises exception fails",
    "indelta": "near delta within approximately close epsilon",
    "match": "match matches matching regex regexp ignoring canonicalizing strcaseeq",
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
CHAIN = 60  # the tokens of a chain that count towards the subject of each check in it
TOLERANCES = ("Within", "plusOrMinus", "epsilon", "margin")


def meaning(name: str) -> tuple[str, bool]:
    """A matcher's common name, and whether it is negated. "" where the name says no more than "assert"."""
    words = query.name_words(name)
    negated = sum(part in NEGATIONS for part in words) % 2 == 1
    known = min((_MEANING[part] for part in words if part in _MEANING), default=(0, ""))[1]
    if "exactly" in words and known == "contains":
        known = "equal"
    elif known in ("greaterthan", "lessthan") and not {"equal", "ge", "le"}.isdisjoint(words):
        known += "orequal"
    return known or "".join(part for part in words if part not in FILLERS and part not in NEGATIONS), negated


def of_call(node: Node, name: str, parts: list[Run], *, expected_first: bool = False) -> Iterator[Check]:
    """The check that a matcher makes of its arguments. The subject is made the first."""
    known, negated = meaning(name)
    parts = [part for part in parts if part]
    if not known and len(parts) > 1 and "be" in query.name_words(name):
        known = "equal"
    if known in ("", "true", "false", "null", "empty"):
        parts = _less_message(parts)
    elif expected_first and len(parts) > 1 and known != "throws":
        parts = [parts[1], parts[0], *parts[2:]]
    if known == "null" and parts:
        null = parts[0] if query.spell(parts[0]) in query.FALSE else [word("null", node.start)]
        yield from of_matcher(node, "notnull" if negated else "equal", [*parts, null][: 2 - negated])
    elif known == "empty" and negated:
        yield from of_matcher(node, "notempty", parts)
    elif parts or known:
        yield from of_matcher(node, known or "true", parts, negated=negated)


def _less_message(parts: list[Run]) -> list[Run]:
    """Of a matcher that takes one value. JUnit 4 puts the message first."""
    return parts[-1:] if parts and len(parts[0]) == 1 and parts[0][0].text[0] == '"' else parts[:1]


def of_own(node: Node, parts: list[Run]) -> Check:
    """A call to an assertion whose meaning is not known: the project's own, or a mock's."""
    return Check(node, "other", parts, node.text.lower())


def of_raising(node: Node, error: Run) -> Iterator[Check]:
    """With no `error`, any will do."""
    return of_matcher(node, "throws", [error] if error else [])


def of_near(node: Node, subject: Run, expected: Run, tolerance: Run) -> Iterator[Check]:
    return of_matcher(node, "indelta", [query.bare(part) for part in (subject, expected, tolerance) if part])


def of_failure(node: Node) -> Iterator[Check]:
    """`if (c) fail()` asserts that `c` is false, and a `fail()` that ends an attempt, that an error came first."""
    run = query.statement(node)
    attempt = run[0].parent
    if attempt.run[0].text in ("do", "try") and attempt.runs[-1] is run and run[0].text != "if":
        handler = next(query.clauses(attempt.run, "catch"), [])
        return of_raising(node, [name for name in query.walk(handler[1:-1]) if name.text[0].isupper()][:1])
    test = flow.condition(run) or flow.trailing_condition(node) or flow.condition(run[0].parent.run)
    return of_condition(node, test, holds=False) if test else of_matcher(node, "fail", [])


def of_constraint(node: Node, subject: Run, constraint: Run, *, negated: bool = False) -> Iterator[Check]:
    """A subject, and a matcher that is a value: `Is.Not.EqualTo(1)`, `Eq(1)`, `be_within(1).of(2)`."""
    call = next((part for part in constraint if part.text == "("), NIL)
    names = [part.text for part in constraint if part.is_word and (call is NIL or part.start < call.start)]
    name, given = "_".join(["not"] * negated + names), query.arguments(call)
    if not {"Or", "or", "|", "||", "AnyOf", "anyOf"}.isdisjoint(query.words(constraint)) or names == ["_"]:
        yield from of_matcher(node, "in", [subject, constraint])
    elif names[-1:] in (["Not"], ["not"]) and given:
        yield from of_constraint(node, subject, given[0], negated=not negated)
    elif meaning(name) == ("throws", False):
        yield from of_raising(node, given[0] if given else next((p.kids for p in constraint if p.text == "["), []))
    elif (slack := tolerance_in(constraint)) and given:
        yield from of_near(node, subject, given[0], slack)
    else:
        yield from of_call(node, name, [subject, *given])


def tolerance_in(run: Run) -> Run:
    return next((query.after(part) for part in run if part.text in TOLERANCES and part.prev is not NIL), [])


def receiver(name: Node) -> Run:
    """The expression before `.name`."""
    run: Run = []
    node = name.prev.prev
    while node is not NIL and len(run) < CHAIN:
        run.append(node)
        joined = node.text in (*query.DOTS, "!") or node.prev.text in query.DOTS
        applied = node.source and (node.prev.source or node.prev.is_word)
        if not (joined or applied) or node.prev.text in ("return", "await"):
            break
        node = node.prev
    return run[::-1]


def given_to(name: Node) -> list[Run]:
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
    """Whether a call always runs, with a first argument that always has this value."""
    return query.truth(query.first_argument(node.next)) is value and always_runs(node, unit)


def provided(unit: Unit, tokens: Run) -> Iterator[tuple[Node, list[Run]]]:
    """The rows that a data provider yields, or returns in a literal."""
    yields = [node for node in tokens if node.text == "yield" and node.next.text != "break"]
    if yields:
        yield yields[0], [query.after(node) for node in yields]
        return
    results = [node.run for node in tokens if node.text == "return"] or unit.body.runs[-1:]
    if results and results[-1][-1].source:
        yield results[-1][-1], query.arguments(results[-1][-1])
