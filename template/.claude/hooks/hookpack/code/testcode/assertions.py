"""Every framework's assertions, in one form."""

from __future__ import annotations

from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens

    from .units import File

# By a matcher's name in lower case, without "assert", "to", "be" and "is". Any other name is "other".
# These ask only that there is a result at all.
NO_ERROR = ("doesnotthrow", "doesnotthrowanyexception", "doesnotreject", "notthrows", "notthrowsasync", "notpanics")
RELATIONS = {
    name: relation
    for relation, names in {
        "equal": "equal equals eq eql equalto strictequal deepequal deepstrictequal equalvalues same exactly be is "
        "arrayequals listequal dictequal tupleequal setequal multilineequal arrayequal calledoncewith calledwith "
        "havebeencalledwith havelength hassize len containsexactly matchinlinesnapshot matchsnapshot havecount "
        "strictsame lengthof havebeencalledtimes equalerror",
        "near": "almostequal closeto allclose indelta inepsilon approximately withinduration close arrayalmostequal",
        "exists": "notnone notnull notnil defined truthy notempty notzero exist exists notundefined notnullorempty "
        + " ".join(NO_ERROR),
        "weak": "instance instanceof type typeof oftype greater greaterthan greaterequal greaterthanorequal less "
        "lessthan lessequal lessthanorequal notequal notequals notstrictequal ne not in contain contains "
        "include includes match matches regex like called calledonce havebeencalled positive startswith above below",
        "raises": "raises raisesregex throw throws throwerror warns rejects thrownby",
    }.items()
    for name in names.split()
}
EQUALS = ("==", "===", "is", "-eq")
UNEQUALS = ("!=", "!==", "-ne")
ORDERS = ("<", ">", "<=", ">=", "in", "instanceof")


class Assertion:
    """`relation` is one of RELATIONS' values, "true", "false", "fail" or "other"."""

    def __init__(self, node: Node, relation: str, operands: list[Tokens], name: str = "") -> None:
        self.node = node
        self.relation = relation
        self.operands = [query.bare(operand) for operand in operands if operand]
        self.spelt = [query.spell(operand) for operand in self.operands]
        self.signature = (relation if relation != "other" else name, *sorted(self.spelt))
        self.extra: Tokens = []  # further arguments, such as a tolerance or a message
        self.name = name
        self.fault = ""  # why it cannot fail, once that is known
        self.origin = node  # where it is written, which may be in a helper
        self.calls: tuple[tuple[Node, Node, File], ...] = ()  # on the way there: each call, its helper's body and file

    @property
    def is_reflexive(self) -> bool:
        """A value compared with itself, which only a test of equality has reason to do."""
        return self.relation == "equal" and len(self.spelt) == 2 and self.spelt[0] == self.spelt[1]

    @property
    def subjects(self) -> list[str]:
        return [spelt for spelt, operand in zip(self.spelt, self.operands) if not query.is_constant(operand)]

    @property
    def literals(self) -> set[str]:
        return {value for operand in self.operands for value in query.literals(operand)}

    def at(self, node: Node, body: Node, file: File) -> Assertion:
        """The same assertion, as made by a call to its helper."""
        copy = Assertion(node, self.relation, [])
        vars(copy).update(vars(self), node=node, calls=((node, body, file), *self.calls))
        return copy


def _is_denial(run: Tokens) -> bool:
    """Whether a `not` or `!` at the start applies to all the rest."""
    looser = (*query.AND, *query.OR, "if", "?", *(() if run[0].text == "not" else EQUALS + UNEQUALS + ORDERS))
    return run[0].text in query.NOT and len(run) < 100 and not any(node.text in looser for node in run)


def of_condition(node: Node, run: Tokens, *, holds: bool = True) -> Iterator[Assertion]:
    """The assertions made by asserting that a condition is true, or that it is false."""
    run = query.bare(run)
    while len(run) > 1 and _is_denial(run):
        run, holds = query.bare(run[1:]), not holds
    either, both = (query.OR, query.AND) if holds else (query.AND, query.OR)
    simple = len(query.split(run, either)) == 1 and {"if", "for"}.isdisjoint(query.words(run))
    if simple and len(parts := query.split(run, both)) > 1:
        for part in parts:
            yield from of_condition(node, part, holds=holds)
        return
    at = next((at for at, part in enumerate(run) if part.text in EQUALS + UNEQUALS + ORDERS), 0)
    again = next((to for to, part in enumerate(run) if to > at and part.text in ("<", "<=")), 0)
    if not at or not simple or query.truth(run) is not None:
        yield Assertion(node, "true" if holds else "false", [run])
    elif again and holds and run[at].text in ("<", "<="):
        yield _of_comparison(node, run[:at], run[at].text, run[at + 1 : again], holds=True)  # `0 < x < 9`
        yield _of_comparison(node, run[at + 1 : again], run[again].text, run[again + 1 :], holds=True)
    else:
        yield _of_comparison(node, run[:at], run[at].text, run[at + 1 :], holds=holds)


def _of_comparison(node: Node, left: Tokens, operator: str, right: Tokens, *, holds: bool) -> Assertion:
    if operator == "is" and right and right[0].text == "not":
        operator, right = "!=", right[1:]
    if operator == "in" and left[-1].text == "not":
        left, holds = left[:-1], not holds
    if operator in ORDERS:
        return Assertion(node, "weak", [left, right], operator if holds else f"not {operator}")
    if (operator in EQUALS) == holds:
        return Assertion(node, "equal", [left, right])
    return Assertion(node, "exists" if query.spell(right) in query.FALSE else "weak", [left, right], "!=")


def short_name(matcher: str) -> str:
    name = matcher.lower().replace("_", "").lstrip("-")
    for prefix in ("debugassert", "assert", "to", "be", "is"):
        name = name[len(prefix) :] if name.startswith(prefix) and name not in ("be", "is", "below") else name
    return name


def of_matcher(node: Node, matcher: str, parts: list[Tokens], *, negated: bool = False) -> Iterator[Assertion]:
    name = short_name(matcher)
    if name in ("", "true", "ok", "false", "notok") and parts:
        condition = parts[-1] if parts[0][0].text[0] == '"' and len(parts[0]) == 1 else parts[0]
        yield from of_condition(node, condition, holds=(name in ("", "true", "ok")) != negated)
        return
    relation = "fail" if name == "fail" else RELATIONS.get(name, "other")
    if negated:
        relation = (
            "exists" if name in ("null", "undefined", "nullorempty") else "weak" if relation == "equal" else "other"
        )
    count = 0 if relation == "fail" else 1 if relation in ("exists", "raises") else 2
    count = len(parts) if "call" in name or name == "containsexactly" or relation == "other" else count
    assertion = Assertion(node, relation, parts[:count], f"not {name}" if negated else name)
    assertion.extra = [
        token for part in parts[count:] for token in part + [part[-1].next] * (part[-1].next.text == ",")
    ]
    yield assertion


def of_chain(node: Node, subject: Node) -> Iterator[Assertion]:
    """`expect(subject).not.toBe(x)` and its kin. With no matcher called, nothing is checked."""
    links, last = [], subject
    while last.next.text in (*query.DOTS, "(") or last.text in query.DOTS:
        last = last.next
        links += [last] if last.is_word else []
        subject = last if last.prev.text == "that" and last.text == "(" else subject  # after Truth's message
    if not links or links[-1].text == "catch":
        return
    if links[-1].text[:2] == "to" and links[-1].text[2:3].isupper() and links[-1] is last:
        return
    parts = query.arguments(subject)[:1] + (query.arguments(last) if last.text == "(" else [])
    if links[-1].text.startswith("toThrow"):
        parts = parts[1:]
    yield from of_matcher(node, links[-1].text, parts, negated="not" in query.words(links))
