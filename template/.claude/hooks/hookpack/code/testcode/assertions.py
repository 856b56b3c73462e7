"""Every framework's assertions, in one form."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL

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
        "fail": "fail",
        "raises": "raises raisesregex throw throws throwerror throwsexactly warns rejects thrownby",
    }.items()
    for name in names.split()
}
EQUALS = ("==", "===", "is", "-eq")
UNEQUALS = ("!=", "!==", "-ne")
ORDERS = ("<", ">", "<=", ">=", "in", "instanceof")
COMPARISONS = (*EQUALS, *UNEQUALS, *ORDERS)
TRUTHS = {"": True, "true": True, "ok": True, "false": False, "notok": False}
OPERANDS = {"fail": 0, "exists": 1, "raises": 1, "equal": 2, "near": 2, "weak": 2}  # any further argument is an option


class Assertion:
    """`relation` is one of RELATIONS' values, "true", "false" or "other"."""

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


def _is_denial(tokens: Tokens) -> bool:
    """Whether a `not` or `!` at the start applies to all the rest."""
    looser = (*query.AND, *query.OR, "if", "?", *(() if tokens[0].text == "not" else COMPARISONS))
    return tokens[0].text in query.NOT and len(tokens) < 100 and not any(node.text in looser for node in tokens)


def of_condition(node: Node, test: Tokens, *, holds: bool = True) -> Iterator[Assertion]:
    """The assertions made by asserting that a condition is true, or that it is false."""
    test = query.bare(test)
    while len(test) > 1 and _is_denial(test):
        test, holds = query.bare(test[1:]), not holds
    either, both = (query.OR, query.AND) if holds else (query.AND, query.OR)
    is_simple = not query.has(test, *either, "if", "for")
    if is_simple and len(parts := query.split(test, both)) > 1:
        for part in parts:
            yield from of_condition(node, part, holds=holds)
    elif is_simple and query.has(test[1:], *COMPARISONS) and query.truth(test) is None:
        yield from _of_comparisons(node, test, holds=holds)
    else:
        yield Assertion(node, str(holds).lower(), [test])


def _of_comparisons(node: Node, test: Tokens, *, holds: bool) -> Iterator[Assertion]:
    """`0 < x == 8` makes two."""
    at, *others = [at for at, part in enumerate(test) if at and part.text in COMPARISONS]
    is_chained = holds and others and test[at].text in ("<", "<=") and test[others[0]].text in ("<", "<=", "==")
    end = others[0] if is_chained else len(test)
    yield _of_comparison(node, test[:at], test[at].text, test[at + 1 : end], holds=holds)
    if is_chained:
        yield _of_comparison(node, test[at + 1 : end], test[end].text, test[end + 1 :], holds=True)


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
    if name in TRUTHS and parts:
        condition = parts[-1] if parts[0][0].is_string and len(parts[0]) == 1 else parts[0]
        return of_condition(node, condition, holds=TRUTHS[name] != negated)
    name, negated = ("truthy", not negated) if name == "falsy" else (name, negated)
    relation = _negation(name) if negated else RELATIONS.get(name, "other")
    count = len(parts) if "call" in name or name == "containsexactly" else OPERANDS.get(relation, len(parts))
    assertion = Assertion(node, relation, parts[:count], "not " * negated + name)
    for part in parts[count:]:
        assertion.extra += part + [part[-1].next] * (part[-1].next.text == ",")
    return iter([assertion])


def _negation(name: str) -> str:
    if name in ("null", "undefined", "nullorempty"):
        return "exists"
    return "weak" if RELATIONS.get(name) == "equal" else "other"


def of_chain(node: Node, subject: Node) -> Iterator[Assertion]:
    """`expect(subject).not.toBe(x)` and its kin. With no matcher called, nothing is asserted."""
    links, last = [NIL], subject
    while last.next.text in (*query.DOTS, "(") or last.text in query.DOTS:
        last = last.next
        links += [last] * last.is_word
        subject = last if (last.prev.text, last.text) == ("that", "(") else subject  # after Truth's message
    name = links[-1].text
    if name in ("", "catch") or (links[-1] is last and name[:2] == "to" and name[2:3].isupper()):
        return iter(())
    parts = query.arguments(subject)[:1] + query.arguments(last)
    return of_matcher(node, name, parts[name.startswith("toThrow") :], negated=query.has(links, "not"))
