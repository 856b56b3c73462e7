"""How one claim stands to the claim whose place it takes."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.testcode.normalized import MIRRORED, NULLS, flat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.normalized import NormalizedAssertion

    Verdict = tuple[str, str]  # a rule, and what the check now does

KEPT: Verdict = ("kept", "")
UNRELATED: Verdict = ("", "")
WEAK = ("loosened", "is a weak one where an exact one stood")
WEAKER = ("loosened", "gives way to a weaker one")
OTHER_VALUE = ("expected-value", "expects another value")
OPPOSITE = ("expected-value", "expects the opposite")
INVERTED = ("inverted", "now says the opposite")

WILDCARDS = ("ANY", "anything", "any", "Anything")
BROAD = ("Exception", "BaseException", "Throwable", "Exception . class", "Throwable . class", "null")
# `x == []` and `not x` say nearly the same, so trading one for the other is no loosening.
NOTHINGS = (*query.FALSE, "0.0", '"', "[  )", "{  )", "(  )")
ROUNDING = 1e-3  # going from exact to this tolerance only allows for floating point
# Functions that make unlike results alike, in lower case. The first lot keep little more than a size or a kind.
SUMMARIES = frozenset(("len", "length", "size", "count", "type", "typeof", "bool", "boolean", "keys", "callable"))
BLURS = frozenset(
    "sorted sort tosorted set frozenset hashset abs round floor ceil trunc int tofixed min max clamp lower upper "  # noqa: SIM905
    "casefold tolower toupper tolowercase touppercase strip lstrip rstrip trim trimspace replace replaceall sub "
    "slice substring filter downcase upcase lowercase uppercase lowercased uppercased strtolower strtoupper gsub "
    "tolowerinvariant toupperinvariant uniq distinct orderby toset rounded fabs intval substr".split()
)
# How the names of functions begin that only change a type.
CONVERSIONS = ("list", "tuple", "dict", "str", "bytes", "float", "int", "uint", "to", "as", "repr")
SYNTAX = ("for", "or", "and", "typeof")
QUANTIFIERS = (
    (" all ( ", " any ( "),
    (" . every ( ", " . some ( "),
    (" . all ( ", " . any ( "),
    (" allMatch ", " anyMatch "),
)


def data(run: Tokens) -> list[str]:
    """The values in an expression. How they are wrapped or quoted does not count, nor the order of a map."""
    tokens = list(query.walk(run))
    found = [
        "-" * (node.prev.text == "-") + _value(node.text)
        for node in tokens
        if query.is_literal(node) and node.next.text != ":"
    ]
    return sorted(found) if any(node.text in ("{", "=") for node in tokens) else found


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


def _is_formula(claim: NormalizedAssertion) -> bool:
    """An expected value that is worked out, from the test's input or from other names."""
    tokens = list(query.walk(claim.value))
    sums = any(
        node.text in ("*", "/", "%", "+", "-") and node.prev.text[:1] not in ("", ",", ":", "=", '"') for node in tokens
    )
    looks_up = any(node.text == "[" and node.prev.is_word and node.kids for node in tokens)
    reuses = not query.is_constant(claim.value) and not set(data(claim.value)).isdisjoint(data(claim.subject))
    filled = any(node.text[0] == '"' and _has_a_field(node.text) for node in tokens)
    return sums or looks_up or reuses or filled


def _has_a_field(string: str) -> bool:
    return any(part.partition("}")[0].isidentifier() for part in string.split("{")[1:])


def _values(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    """A value that gives way to a name from elsewhere, or to a formula, may well be the same one."""
    before, after = data(old.value), data(new.value)
    known = (after or query.is_constant(new.value)) and (before or query.is_constant(old.value))
    if ("snapshot" in old.assertion.name) != ("snapshot" in new.assertion.name):
        return KEPT
    if not known or "".join(before) == "".join(after) or (_is_formula(new) and not _is_formula(old)):
        return KEPT
    return OTHER_VALUE


def _polarity(claim: NormalizedAssertion) -> bool | None:
    """Whether a claim says only that its subject is something, or that it is nothing."""
    if claim.sign in ("true", "truthy", "empty"):
        return claim.holds != (claim.sign == "empty")
    word = claim.expects[1:-1]
    if claim.sign == "==" and (word in NOTHINGS or word in query.TRUE):
        return claim.holds == (word in query.TRUE)
    return None


def is_slight(claim: NormalizedAssertion) -> bool:
    """It says no more than that its subject is there, or of some type."""
    return claim.sign == "type" or (_polarity(claim) is True and not claim.is_exact)


def _is_wildcard(value: Tokens) -> bool:
    return bool(value) and (value[-1].prev if value[-1].text == "(" else value[-1]).text in WILDCARDS


def _matches_anything(pattern: Tokens) -> bool:
    text = pattern[0].text[1:] if pattern and pattern[0].text[0] == '"' and len(pattern) < 3 else "x"
    bare = text.strip("/").replace("[\\s\\S]", ".").strip("^$")
    return (
        bare in ("", ".*", ".+", ".*?", "(.*)")
        and (text != "/" * len(text) or not text)
        and text not in ("^", "$", "/^$/", "^$")
    )


def _of_equal(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    if new.slack > (old.slack or ROUNDING) if old.holds else 0 < new.slack < old.slack:
        return "loosened", "has a wider tolerance"
    if old.holds and _is_wildcard(new.value) and not _is_wildcard(old.value):
        return WEAK
    is_result = "(" in old.about or query.is_command(old.subject[0])
    if old.holds and is_result and data(old.value) and old.about in new.expects and old.about not in old.expects:
        return "self-expected", "takes its expected value from the code under test"
    return _values(old, new)


def _of_bounds(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    before, after = query.number(old.value), query.number(new.value)
    upper = old.sign[0] == "<"
    if new.sign in MIRRORED and (new.sign[0] == "<") != upper:
        return INVERTED if old.expects == new.expects else UNRELATED
    if before is None or after is None:
        return KEPT
    beyond = after > before if upper else after < before
    if new.is_exact:
        return OTHER_VALUE if beyond else KEPT
    # Among whole numbers, `< 80` is `<= 79`.
    beyond = beyond and not (len(new.sign) < len(old.sign) and abs(after - before) == 1)
    return ("loosened", "has a wider bound") if beyond or (after == before and len(new.sign) > len(old.sign)) else KEPT


def _of_errors(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    def takes_any(claim: NormalizedAssertion) -> bool:
        return not claim.value and (
            not claim.subject or any(name.strip() in BROAD for name in claim.about.strip(" ()").split(","))
        )

    if old.holds != new.holds:
        return OPPOSITE
    if takes_any(new) and not takes_any(old):
        return "loosened", "accepts any error"
    if old.about != new.about:
        return _of_kinds(old.subject, new.subject)
    if old.value and (not new.value or _matches_anything(new.value)):
        return "loosened", "no longer looks at the error's text"
    return _values(old, new) if old.value else KEPT


def _of_kinds(old: Tokens, new: Tokens) -> Verdict:
    """Two expected errors: as text, or as types, however they are qualified."""
    if query.is_constant(old) and query.is_constant(new):
        return OTHER_VALUE
    if any(node.text in ("=>", "function", "lambda") for node in old + new):
        return KEPT
    before, after = ({node.text for node in query.walk(run) if node.text[0].isupper()} for run in (old, new))
    is_other = before.difference(BROAD) and after and not after <= before
    return ("expected-value", "accepts another error") if is_other else KEPT


def _of_alike(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    """The same kind of claim, of the same subject."""
    if old.holds != new.holds:
        if old.expects != new.expects:
            return WEAK if old.is_exact and _polarity(old) is None else _of_unlike(old, new)
        return INVERTED if old.is_exact and old.expects != " null " else OPPOSITE
    if old.sign == "==":
        return _of_equal(old, new)
    if old.sign == "has" and old.holds and _matches_anything(new.value) and not _matches_anything(old.value):
        return "loosened", "has a pattern that matches anything"
    if old.sign == "has" and old.holds and "".join(data(old.value)) in "".join(data(new.value)):
        return KEPT  # it looks for more
    return _values(old, new)


def _of_truths(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    if _polarity(old) != _polarity(new):
        return OPPOSITE
    return ("expected-value", "takes any true value") if old.is_exact and new.sign == "truthy" and new.holds else KEPT


def _of_unlike(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    was = _polarity(old)
    if was is not None and _polarity(new) is not None:
        return _of_truths(old, new)
    if old.sign in MIRRORED and (new.sign in MIRRORED or new.is_exact):
        return _of_bounds(old, new)
    if old.is_exact and new.sign == "in":
        return "loosened", "accepts other values too"
    if old.is_exact and _is_weak(new):
        return WEAK if was is None or "call" in old.assertion.name else ("expected-value", WEAK[1])
    telling = old.holds and old.value and old.sign in ("has", "in", "size", *MIRRORED) and old.expects != " 0.0 "
    return WEAKER if telling and is_slight(new) else KEPT


def _is_weak(claim: NormalizedAssertion) -> bool:
    """A matcher of the project's own may be as strong as any."""
    known = claim.sign in ("==", "has", "in", "type", "true", "truthy", "size", "roughly", *MIRRORED)
    return (known and not claim.is_exact) or (claim.sign == "empty" and not claim.holds)


def _added_words(old: NormalizedAssertion, new: NormalizedAssertion) -> set[str]:
    added = new.about.replace(old.about, " ", 1).lower().replace("_", "").split()
    around = zip(["", *added], added, [*added[1:], ""])
    # A variable or a package may have any name.
    words = {
        word for before, word, after in around if after == "(" or before == "." or word in SYNTAX or not word.isalpha()
    }
    return words | ({"slice"} if ":" in words and "[" in words else set())


def _asks_the_same(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    alike = old.sign == new.sign and old.holds == new.holds
    return alike and (old.expects in new.expects or data(old.value) == data(new.value))


def _altered(old: NormalizedAssertion, new: NormalizedAssertion, words: set[str]) -> Verdict:
    """The same is asked of a result that has been through something. A method of its own only shows it."""
    how = "alters the result before it compares it"
    if not words.isdisjoint(BLURS) or not words.isdisjoint(SUMMARIES):
        return "reshaped", how
    name = new.subject[0].text
    handed_on = query.words(new.subject)[1:] == ["("] and name[0].islower() and not name.startswith(CONVERSIONS)
    computes = not words.isdisjoint(("+", "-", "*", "/", "%", "?", *query.OR))
    return ("expected-value", how) if (handed_on or computes) and old.expects == new.expects else KEPT


def _sees_less(old: NormalizedAssertion, new: NormalizedAssertion, words: set[str]) -> bool:
    """Of a wrapped subject, with another expectation."""
    if new.is_exact:
        is_part = (
            new.about.startswith(old.about)
            and bool(old.value)
            and len(query.arguments(old.value[0])) > 1
            and not old.value[1:]
        )
        return is_part or not words.isdisjoint(SUMMARIES) or not words.isdisjoint(BLURS)
    compares = new.sign == "true" and old.expects in new.about and "for" not in words
    return _is_weak(new) and not compares


def _of_wrapped(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    """The old subject stands within the new one."""
    words = _added_words(old, new)
    if new.sign == "true" and not words.isdisjoint(query.OR if new.holds else query.AND):
        return ("loosened", "accepts other values too") if old.is_exact else KEPT
    if "call" in old.assertion.name or (_polarity(old) is not None and words.isdisjoint(BLURS)):
        return KEPT
    if _asks_the_same(old, new):
        return _altered(old, new, words)
    return WEAK if old.is_exact and _sees_less(old, new, words) else KEPT


def _of_whole(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    """The new subject is the whole of which the old one was a part."""
    if not old.is_exact or _polarity(old) is not None or not (is_slight(new) or new.sign == "has"):
        return UNRELATED
    return KEPT if old.expects in new.expects else WEAK


def weigh(old: NormalizedAssertion, new: NormalizedAssertion) -> Verdict:
    if "raises" in (old.sign, new.sign):
        return _of_errors(old, new) if old.sign == new.sign else UNRELATED
    if not old.subject or query.is_constant(old.subject):
        return UNRELATED
    if old.about == new.about or (_is_weak(new) and old.is_exact and _is_written_alike(old, new)):
        return _of_alike(old, new) if old.sign == new.sign and old.sign not in MIRRORED else _of_unlike(old, new)
    if any(old.about.replace(every, some, 1) == new.about for every, some in QUANTIFIERS) and old.holds and new.holds:
        return "loosened", "asks of one what it asked of all"
    if old.about in new.about:
        return _of_wrapped(old, new)
    return _of_whole(old, new) if old.about.startswith(new.about) else UNRELATED


def _is_written_alike(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    """The same variable, though it may now be bound in another way."""
    written = {flat(run) for run in old.assertion.operands if not query.is_constant(run)}
    return (
        not old.assertion.calls
        and new.sign != "roughly"
        and any(flat(run) in written for run in new.assertion.operands[:1])
    )
