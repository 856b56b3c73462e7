"""Every framework's assertions, in one form."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node, Run

# By a matcher's name in lower case, without "assert", "to", "be" and "is". Any other name is "other".
RELATIONS = {
    name: relation
    for relation, names in {
        "equal": "equal equals eq eql equalto strictequal deepequal deepstrictequal equalvalues same exactly be is "
        "arrayequals listequal dictequal tupleequal setequal multilineequal arrayequal calledoncewith calledwith "
        "havebeencalledwith havelength hassize len containsexactly matchinlinesnapshot matchsnapshot havecount",
        "near": "almostequal closeto allclose indelta inepsilon approximately withinduration",
        "exists": "notnone notnull notnil defined truthy notempty notzero exist notundefined notnullorempty",
        "weak": "instance instanceof type typeof oftype greater greaterthan greaterequal greaterthanorequal less "
        "lessthan lessequal lessthanorequal notequal notequals notstrictequal ne not in contain contains "
        "include includes match matches regex like called calledonce havebeencalled positive startswith above",
        "raises": "raises raisesregex throw throws throwerror warns rejects thrownby",
    }.items()
    for name in names.split()
}
EQUALS = ("==", "===", "is", "-eq")
UNEQUALS = ("!=", "!==", "-ne")
ORDERS = ("<", ">", "<=", ">=", "in", "instanceof")
TAP = ("is", "not", "true", "false", "truthy", "falsy", "ok", "notOk", "throws", "throwsAsync", "fail", "same")
GO_FAILS = ("Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow")
GO_TESTERS = ("t", "tt", "tb", "b", "f", "T")
GO_SUITE = ("Equal", "NoError", "True", "False", "Nil", "NotNil", "Len", "Contains", "Error", "Empty", "ErrorIs")


class Check:
    """`relation` is one of RELATIONS' values, "true", "false", "fail" or "other"."""

    def __init__(self, node: Node, relation: str, operands: list[Run], name: str = "") -> None:
        self.node = node
        self.relation = relation
        self.operands = [query.bare(operand) for operand in operands if operand]
        self.spelt = [query.spell(operand) for operand in self.operands]
        self.signature = (relation if relation != "other" else name, *sorted(self.spelt))
        self.extra: Run = []  # further arguments, such as a tolerance or a message
        self.name = name
        self.fault = ""  # why it cannot fail, once that is known

    def at(self, node: Node) -> Check:
        """The same check, as made by a call to its helper."""
        copy = Check(node, self.relation, [])
        vars(copy).update(vars(self), node=node)
        return copy


def of_condition(node: Node, run: Run, *, holds: bool = True) -> Iterator[Check]:
    """The checks made by asserting that a condition is true, or that it is false."""
    run = query.bare(run)
    while len(run) == 2 and run[0].text in query.NOT:
        run, holds = query.bare(run[1:]), not holds
    either, both = (query.OR, query.AND) if holds else (query.AND, query.OR)
    simple = len(query.split(run, either)) == 1 and "if" not in query.words(run)
    if simple and len(parts := query.split(run, both)) > 1:
        for part in parts:
            yield from of_condition(node, part, holds=holds)
        return
    at = next((at for at, part in enumerate(run) if part.text in EQUALS + UNEQUALS + ORDERS), 0)
    if not at or not simple or query.truth(run) is not None:
        yield Check(node, "true" if holds else "false", [run])
        return
    operator, left, right = run[at].text, run[:at], run[at + 1 :]
    if operator == "is" and right and right[0].text == "not":
        operator, right = "!=", right[1:]
    if operator in ORDERS:
        yield Check(node, "weak", [left, right], operator if holds else f"not {operator}")
    elif (operator in EQUALS) == holds:
        yield Check(node, "equal", [left, right])
    else:
        yield Check(node, "exists" if query.spell(right) in query.FALSE else "weak", [left, right], "!=")


def _of_matcher(node: Node, matcher: str, parts: list[Run], *, negated: bool = False) -> Iterator[Check]:
    name = matcher.lower().replace("_", "").lstrip("-")
    for prefix in ("debugassert", "assert", "to", "be", "is"):
        name = name[len(prefix) :] if name.startswith(prefix) and name not in ("be", "is") else name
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
    count = len(parts) if "call" in name or relation == "other" else count
    check = Check(node, relation, parts[:count], f"not {name}" if negated else name)
    check.extra = [token for part in parts[count:] for token in part]
    yield check


def _chain(node: Node, subject: Node) -> Iterator[Check]:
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
    yield from _of_matcher(node, links[-1].text, parts, negated="not" in query.words(links))


def _python(node: Node) -> Iterator[Check]:
    name, call = node.text, node.next
    if name == "assert":
        yield from of_condition(node, (query.split(query.after(node)) or [[]])[0])
    elif name == "AssertionError" and node.prev.text == "raise":
        yield Check(node, "fail", [])
    elif call.text != "(" or node.prev.text == "def":
        return
    elif name.startswith(("assert_called", "assert_awaited", "assert_not_", "assert_has_", "assert_any_")):
        yield from _of_matcher(node, name, [[node.prev.prev], *query.arguments(call)])
    elif name.startswith("assert") or name in ("raises", "warns", "deprecated_call"):
        yield from _of_matcher(node, name, query.arguments(call))
    elif name == "fail" and node.prev.prev.text in ("pytest", "self"):
        yield Check(node, "fail", [])


def _javascript(node: Node) -> Iterator[Check]:
    name, call, owner = node.text, node.next, node.prev.prev.text if node.prev.text in query.DOTS else ""
    if name == "should" and owner:
        yield Check(node, "other", [query.statement(node)], name)
    elif call.text != "(" or node.prev.text == "function":
        return
    elif (name == "expect" and not owner) or (owner == "expect" and name in ("soft", "poll")):
        yield from _chain(node, call)
    elif name == "expect":  # supertest, where each argument and each field is a check
        for part in query.arguments(call):
            fields = query.arguments(part[0]) if part[0].text == "{" else [part]
            given = [field for field in fields if len(field) < 2 or not field[-1].block]
            yield from (Check(node, "other", [field], name) for field in given if field[0].text != "done")
    elif (
        owner in ("assert", "strict")
        or name.startswith("assert")
        or name in ("strictEqual", "deepStrictEqual")
        or (owner == "t" and (name in TAP or name.lower().endswith("equal")))
    ):
        yield from _of_matcher(node, name, query.arguments(call))


def _go(node: Node) -> Iterator[Check]:
    if node.next.text != "(" or node.prev.text != ".":
        return
    chain, parts = query.dotted(node), query.arguments(node.next)
    owner = chain[-3] if chain[-2] == "(" and len(chain) > 2 else chain[-2]
    if owner in ("assert", "require", "Require", "Assert") or (
        owner in ("s", "suite") and node.text in GO_SUITE and parts
    ):
        given = parts[1:] if parts and parts[0][0].text in GO_TESTERS else parts
        yield from _of_matcher(node, node.text.removesuffix("f"), given) if node.text != "New" else ()
    elif node.text in GO_FAILS and owner in GO_TESTERS and (parts or node.text.startswith("Fail")):
        test = flow.condition(node.parent.run)
        yield from of_condition(node, test, holds=False) if test else [Check(node, "fail", [])]


def _rust(node: Node) -> Iterator[Check]:
    call = node.next.next if node.next.text == "!" else node.next
    if call.source and node.prev.text != "fn" and (node.text.startswith(("assert", "prop_assert"))):
        yield from _of_matcher(node, node.text, query.arguments(call))


def _java(node: Node) -> Iterator[Check]:
    name, call = node.text, node.next
    if name == "assert":
        yield from of_condition(node, (query.split(query.after(node), (":",)) or [[]])[0])
    elif name == "expected" and call.text == "=" and node.parent.prev.text == "Test":
        yield Check(node, "raises", [query.after(call)])
    elif call.text != "(" or node.prev.text == "void":
        return
    elif name.startswith("assert") and call.next.text == "." and name != "assertThrows":
        yield from _chain(node, call)
    elif name.startswith("assert") or (name in ("fail", "verify") and node.prev.text != ".") or name == "fail":
        parts = query.arguments(call)
        message_first = len(parts) > 2 and parts[0][0].text[0] == '"' and parts[-1][0].text[0] != '"'  # JUnit 4
        yield from _of_matcher(node, name, parts[message_first:])


def _powershell(node: Node) -> Iterator[Check]:
    if node.text == "should" or node.text.startswith(("assert-", "should-")):
        rest = query.split(query.after(node), ("-because",))[:1] or [[]]
        words = [part for part in rest[0] if part.text.lstrip("-") != "not"]
        subject = node.run[: node.run.index(node.prev)] if node.prev is not NIL else []
        parts = [part for part in (subject, words[1:]) if part]
        yield from _of_matcher(node, words[0].text if words else node.text, parts, negated=words != rest[0])


READERS = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "java": _java,
    "powershell": _powershell,
}
