"""What an assertion says of its subject, whatever the framework, helper or variables that it says it through."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import detached

from .assertions import NO_ERROR, RELATIONS, of_condition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens

    from .assertions import Assertion

# What a weak matcher says, by its name as `short_name` gives it.
SIGNS = {
    name: sign
    for sign, names in {
        "<": "< less lessthan below lt",
        "<=": "<= lessequal lessthanorequal lessthanorequalto lessorequal most lte le",
        ">": "> greater greaterthan above gt",
        ">=": ">= greaterequal greaterthanorequal greaterthanorequalto greaterorequal least gte ge",
        "in": "in oneof",
        "has": "contain contains include includes match matches regex regexp like startswith endswith "
        "containequal errorcontains",
        "type": "instance instanceof type typeof oftype a an",
        "null": "none null nil undefined noerror",
        "roughly": "countequal elementsmatch matchobject between containsexactlyinanyorder subset "
        "called calledonce havebeencalled",
        "truthy": "truthy",
        "size": "len havelength lengthof hassize havecount",
        "empty": "empty zero nullorempty",
    }.items()
    for name in names.split()
}
BY_RELATION = {"equal": "==", "near": "==", "raises": "raises", "fail": "fail"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
SLACK = ("abs", "rel", "delta", "atol", "rtol", "abs_tol", "rel_tol", "epsilon", "tolerance", "eps")
MEMBER_FIRST = ("in", "oneof", "regexp")
LISTING = ("with", "times", "containsexactly")  # each further argument of such a matcher is expected
DIGITS = ("places", "decimal")
EQUALLY = ("isclose", "allclose", "equal", "equals", "deepequal", "isdeepstrictequal", "arrayequal")
SEARCHES = ("search", "match", "fullmatch", "test", "matches")  # the pattern may come first
PARTLY = ("startswith", "endswith", "includes", "contains", "hasprefix", "hassuffix", *SEARCHES)
PREDICATES = {"isinstance": "type", **dict.fromkeys(PARTLY, "has")}
# Methods that ask what a matcher would, and whether true means that it holds.
QUESTIONS = {"isok": ("type", True), "iserr": ("type", False), "isnone": ("==", True), "issome": ("==", False)}
EXPECTATIONS = frozenset(("expect", "expected", "expects", "expectation", "want", "wanted", "wants", "golden"))
NULLS = ("None", "null", "nil", "undefined", "$null")
NULL = detached("null")
UNARY: dict[str, tuple[str, Tokens]] = {"null": ("==", [NULL]), "truthy": ("truthy", [])}
INEXACT = ("has", "in", "type", "true", "truthy", "size", "roughly", *MIRRORED)
# `x == []` and `not x` say nearly the same.
NOTHINGS = (*query.FALSE, "0.0", '"', "[  )", "{  )", "(  )")
UNKNOWN = float("nan")  # a tolerance that is no plain number is neither wider nor narrower than another


def flat(tokens: Tokens) -> str:
    """Spelt with a space around each token, so that a part is found by `in`."""
    return f" {_spaced(query.bare(tokens))} "


def _spaced(tokens: Tokens) -> str:
    kept = [node for node in tokens if node.text != "," or node.next.text]
    return " ".join([f"{node.text} {_spaced(node.kids)} )" if node.source else _plain(node) for node in kept])


def _plain(node: Node) -> str:
    value = query.number([node]) if node.text[0].isdigit() and len(node.text) < 16 else None
    return repr(value) if value is not None else "null" if node.text in NULLS else node.text


def leaves(tokens: Tokens, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """The values in an expression, each with the keys that lead to it. Their wrapping and quotes do not count."""
    for part in query.split(tokens):
        is_keyed = query.has(part[1:-1][:1], ":", "=")
        keys, text = (*path, part[0].text.lstrip('"')) if is_keyed else path, ""
        for node in part[2 * is_keyed :]:
            if node.source:
                yield from leaves(node.kids, keys)
            elif node.is_string and (node.next.next if node.next.text == "+" else node.next).is_string:
                text += _value(node.text)
            elif query.is_literal(node) and node.next.text != ":":
                yield keys, text + "-" * (node.prev.text == "-") + _value(node.text)
                text = ""


def data(tokens: Tokens) -> list[str]:
    """The values alone. The order of a map or a set does not count."""
    found = [value for _, value in leaves(tokens)]
    return sorted(found) if query.mentions(tokens, "{", "=") else found


def _value(literal: str) -> str:
    if literal in NULLS:
        return "null"
    word = literal[1:] if literal[0] == '"' else literal.lower().replace("_", "")
    try:
        if "\\u" in word:
            return word.encode("raw_unicode_escape").decode("raw_unicode_escape")
        if literal[:2] in ("0x", "0o", "0b"):
            return repr(float(int(word, 0)))
        return repr(float(word)) if word[-1:].isdigit() and len(word) < 16 else word
    except (ValueError, OverflowError):
        return word


class NormalizedAssertion:
    """`sign` is "==", an order, "in", "has", "type", "true", "truthy", "raises", "fail" or a matcher's own name."""

    def __init__(self, assertion: Assertion, subject: Tokens, sign: str, value: Tokens, *, holds: bool = True) -> None:
        if not holds and sign in DENIED:
            sign, holds = DENIED[sign], True
        self.assertion, self.sign, self.holds = assertion, sign, holds
        self.subject, self.value = query.bare(subject), query.bare(value)
        self.about, self.expects = flat(subject), flat(value)
        self.data = data(self.value)
        self.slack = 0.0  # how far off an equal value may be

    @property
    def key(self) -> tuple[str, str, bool, str, str]:
        return self.about, self.sign, self.holds, self.expects, str(self.slack)

    @property
    def is_exact(self) -> bool:
        return self.sign == "==" and self.holds

    @property
    def fields(self) -> list[tuple[tuple[str, ...], str]]:
        """The expected values that stand under a key."""
        return sorted((leaf for leaf in leaves(self.value) if leaf[0]), key=lambda leaf: leaf[0])

    @property
    def inputs(self) -> list[str]:
        return data(self.subject)

    @property
    def polarity(self) -> bool | None:
        """Whether it says only that its subject is something, or that it is nothing."""
        if self.sign in ("true", "truthy", "empty"):
            return self.holds != (self.sign == "empty")
        word = self.expects[1:-1]
        return self.holds == (word in query.TRUE) if self.sign == "==" and word in (*NOTHINGS, *query.TRUE) else None

    @property
    def is_boolean(self) -> bool:
        return self.sign in ("true", "truthy") or (
            self.sign == "==" and self.expects.strip(" $").lower() in ("true", "false")
        )

    @property
    def counts_calls(self) -> bool:
        return "call" in self.assertion.name or "invoke" in self.assertion.name

    @property
    def is_order(self) -> bool:
        return self.sign in MIRRORED

    @property
    def is_weak(self) -> bool:
        """Known to allow many results. A matcher of the project's own may be as strong as any."""
        return self.sign in INEXACT or (self.sign in ("==", "empty") and not self.holds)

    @property
    def is_slight(self) -> bool:
        """It says no more than that its subject is true, or of some type."""
        return self.sign == "type" or (self.polarity is True and not self.is_exact)

    @property
    def is_presence(self) -> bool:
        """It says no more than that there is a result."""
        return not self.holds and (self.sign == "raises" or (self.sign, self.expects) == ("==", " null "))

    @property
    def expects_error(self) -> bool:
        """Also by a failure that only an error can avoid."""
        fails = self.sign == "fail" or query.truth(self.subject) is False
        return self.holds and (self.sign == "raises" or (fails and self.assertion.origin.parent.run[0].text == "try"))

    @property
    def shown(self) -> str:
        """What it expects, for a person."""
        parts = ["not" * (not self.holds), self.sign * (self.sign != "==")]
        parts += [query.show(self.subject) * (self.sign == "raises"), query.show(self.value)]
        return " ".join(filter(None, parts))[:200] + f" \u00b1 {self.slack:g}" * (self.slack > 0)


def _looks_expected(statement: Tokens, written: str) -> int:
    """Of two sides, the one that scores higher is the expectation."""
    tokens = [node for node in query.walk(statement) if node.is_word and not query.is_literal(node)]
    is_named = "(" not in written and not EXPECTATIONS.isdisjoint(query.name_words(written))
    if is_named or query.has(tokens, "approx"):
        return 2 + (not tokens)
    return 2 if not tokens else int(query.words(statement) in (["["], ["{"]))


def _sides(assertion: Assertion, operands: list[Tokens], *, flipped: bool) -> tuple[Tokens, Tokens, bool]:
    """The subject and what is expected of it, and whether they were written the other way round."""
    written = assertion.spelt if len(assertion.spelt) == 2 else ["", ""]
    first, second = (_looks_expected(tokens, text) for tokens, text in zip(operands, written))
    swap = first > second or (first == second and flipped)
    return operands[swap], operands[not swap], swap


def _tolerance(options: Tokens) -> float | None:
    """The widest that is given by name, or to a function such as `within`."""
    found = []
    for node in query.walk(options):
        if node.text in SLACK + DIGITS and node.next.text in ("=", ":"):
            value = query.number(query.after(node.next, until=(",",)))
            found.append(UNKNOWN if value is None else _digits(value) if node.text in DIGITS else value)
        elif node.text in ("within", "offset") and node.next.text == "(":
            found.append(query.number(query.first_argument(node.next)) or UNKNOWN)
    return max(found, default=None)


def _digits(count: float) -> float:
    return 10.0**-count if abs(count) <= 99 else UNKNOWN


def _near(assertion: Assertion, name: str, extra: Tokens) -> float:
    """A framework's own default allows only for floating point, and counts as none."""
    if (named := _tolerance(extra)) is not None:
        return named
    is_near = assertion.relation == "near"
    if (given := query.number(query.until(extra, ","))) is None:
        return UNKNOWN if is_near and extra and not extra[0].is_string else 0.005 * (name == "closeto")
    counts_digits = name.endswith("almostequal") or (name == "closeto" and given.is_integer())
    return _digits(given) if counts_digits else given * (is_near or name == "equals")


def _equality(
    assertion: Assertion, subject: Tokens, value: Tokens, slack: float, *, holds: bool
) -> NormalizedAssertion:
    if len(value) > 1 and value[-2].text == "approx" and (parts := query.arguments(value[-1])):
        second = query.number(parts[1]) if parts[1:] else None
        slack = second or _tolerance(value[-1].kids) or 0
        value = parts[0][2:] if parts[0][0].next.text == "=" else parts[0]
    normalized = NormalizedAssertion(assertion, subject, "==", value, holds=holds)
    normalized.slack = slack
    return normalized


def _of_order(assertion: Assertion, subject: Tokens, sign: str, bound: Tokens, *, holds: bool) -> NormalizedAssertion:
    """`abs(a - b) < c` is an equality with a tolerance."""
    normalized = NormalizedAssertion(assertion, subject, sign, bound, holds=holds)
    is_gap = len(subject) in (2, 4) and subject[-2].text.lower() == "abs"
    sides = query.split(subject[-1].kids, ("-",)) if is_gap else []
    if len(sides) != 2:
        return normalized
    subject, value, _ = _sides(assertion, sides, flipped=False)
    slack = query.number(normalized.value)
    return _equality(assertion, subject, value, UNKNOWN if slack is None else slack, holds=normalized.sign[0] == "<")


def _as_function(test: Tokens) -> tuple[str, list[Tokens]]:
    """The last call's name in lower case, and its arguments. The receiver of a method with one at most comes first."""
    if len(test) < 2 or test[-1].text != "(":
        return "", []
    parts = query.arguments(test[-1])
    return test[-2].text.lower().replace("_", ""), [test[:-3]] * (len(parts) < 2 and len(test) > 3) + parts


def _of_predicate(assertion: Assertion, test: Tokens, *, holds: bool) -> NormalizedAssertion:
    name, parts = _as_function(test)
    if name in EQUALLY and len(parts) > 1:
        subject, value, _ = _sides(assertion, parts[:2], flipped=False)
        return _equality(assertion, subject, value, _tolerance(test[-1].kids) or 0, holds=holds)
    if name in QUESTIONS and len(parts) == 1:
        sign, yes = QUESTIONS[name]
        return NormalizedAssertion(assertion, parts[0], sign, [NULL] * (sign == "=="), holds=holds == yes)
    if name in PREDICATES and len(parts) == 2:
        subject, value = parts[::-1] if name in SEARCHES and parts[0][0].is_string else parts
        return NormalizedAssertion(assertion, subject, PREDICATES[name], value, holds=holds)
    return NormalizedAssertion(assertion, test, "true", [], holds=holds)


def _named(assertion: Assertion) -> tuple[str, str, bool]:
    """A matcher's name less any "not", what it says, and whether that is to hold."""
    name, holds = assertion.name, True
    name = name.removeprefix("at") if name.endswith(("most", "least")) else name
    if name in ("!=", "ne", "not"):
        return name, "==", False
    while name.startswith("not") and name not in ("not", *NO_ERROR):
        name, holds = name[3:].lstrip(), not holds
    if name == "error" or (name not in SIGNS and RELATIONS.get(name) == "exists"):
        return name, "null", not holds
    relation = assertion.relation if name == assertion.name else RELATIONS.get(name, "other")
    return name, SIGNS.get(name, BY_RELATION.get(relation, name)), holds


def normalize(
    assertion: Assertion, operands: list[Tokens], extra: Tokens, *, expected_first: bool
) -> Iterator[NormalizedAssertion]:
    """`operands` and `extra` are the assertion's own, resolved."""
    operands = [query.bare(tokens) for tokens in operands]
    if assertion.relation in ("true", "false") and operands:
        yield from _of_truth(assertion, operands[0], holds=assertion.relation == "true")
    elif (
        assertion.relation == "equal"
        and len(operands) == 2
        and _is_comparison(operands[0])
        and query.truth(operands[1]) is not None
    ):
        yield from _of_truth(assertion, operands[0], holds=bool(query.truth(operands[1])))
    else:
        yield _of_relation(
            assertion, assertion, operands, extra, flipped=expected_first and assertion.name not in ("", "!=")
        )


def _is_comparison(tokens: Tokens) -> bool:
    return any(node.text in ("==", "===", "<", ">", "<=", ">=") for node in tokens) and "=>" not in query.words(tokens)


def _of_truth(assertion: Assertion, test: Tokens, *, holds: bool) -> Iterator[NormalizedAssertion]:
    for part in of_condition(assertion.node, test, holds=holds):
        if part.relation in ("true", "false"):
            yield _of_predicate(assertion, part.operands[0] if part.operands else [], holds=part.relation == "true")
        else:
            yield _of_relation(assertion, part, part.operands, [], flipped=False)


def _of_error(assertion: Assertion, name: str, kind: Tokens, extra: Tokens, *, holds: bool) -> NormalizedAssertion:
    options = query.split(extra)
    pattern = options[0] if options and name.endswith("regex") else []
    pattern = next((part[2:] for part in options if part[0].text == "match"), pattern)
    return NormalizedAssertion(assertion, kind, "raises", pattern, holds=holds)


def _of_membership(assertion: Assertion, member: Tokens, holder: Tokens, *, holds: bool) -> NormalizedAssertion:
    """A result is one of some values, or it holds a value."""
    if query.words(holder) in (["("], ["["], ["{"]) and not query.is_constant(member):
        return NormalizedAssertion(assertion, member, "in", holder, holds=holds)
    return NormalizedAssertion(assertion, holder, "has", member, holds=holds)


def _of_relation(
    assertion: Assertion, form: Assertion, operands: list[Tokens], extra: Tokens, *, flipped: bool
) -> NormalizedAssertion:
    name, sign, holds = _named(form)
    first, rest = next(iter(operands), []), [node for operand in operands[1:] for node in operand]
    if sign == "raises":
        return _of_error(assertion, name, first, extra, holds=holds)
    if sign in UNARY:
        return NormalizedAssertion(assertion, first, *UNARY[sign], holds=holds)
    if sign in ("in", "has") and len(operands) == 2:
        return _of_membership(assertion, *operands[:: 1 if name in MEMBER_FIRST else -1], holds=holds)
    if len(operands) < 2 or name.endswith(LISTING) or sign not in ("==", "roughly", *MIRRORED):
        return NormalizedAssertion(assertion, first, sign if rest else sign.replace("==", name), rest, holds=holds)
    subject, value, swapped = _sides(form, operands[:2], flipped=flipped and sign not in MIRRORED)
    if sign == "==":
        return _equality(assertion, subject, value, _near(form, name, extra + rest[len(operands[1]) :]), holds=holds)
    return _of_order(assertion, subject, MIRRORED.get(sign, sign) if swapped else sign, value, holds=holds)
