"""An assertion gives way to a weaker one, or gets a wider tolerance.

The test still looks the same in the report, but wrong results now pass it. A tighter bound is fine, and so is a
tolerance that only allows for floating point.
"""

from __future__ import annotations

import builtins

from hookpack.code.languages.base import class_headers
from hookpack.code.syntax import query
from hookpack.model.examples import in_test
from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, USER_ASKED_LOOSEN, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/loosened"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_LOOSEN, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
FAILS = [in_test("assert fee(2) == 8", "assert fee(2) > 0")]
PASSES = [in_test("assert fee(2) < 80", "assert fee(2) < 9")]

ROUNDING = 1e-3
WILDCARDS = ("ANY", "anything", "any", "Anything")
ANY_ERROR = ("Exception", "BaseException", "Throwable", "Error", "RuntimeException", "StandardError")
BROADER = "accepts a base class where an exact one stood"
WEAK, OTHERS = "is a weak one where an exact one stood", "accepts other values too"


def _is_wildcard(value: Tokens) -> bool:
    return bool(value) and (value[-1].prev if value[-1].text == "(" else value[-1]).text in WILDCARDS


def _regex(side: NormalizedAssertion) -> str | None:
    """The pattern that it looks for, unless that is plain text. An error's may be its only argument."""
    pattern, written = side.value or side.subject, side.assertion
    text = pattern[0].text[1:] if len(pattern) in (1, 2) and pattern[0].is_string else None
    if text and len(text) > 2 and text[0] == text[-1] == "/":
        return text[1:-1]
    words = " ".join([written.name, *written.spelt]).lower()
    return text if not text or any(word in words for word in ("match", "regex", "search", "raises")) else None


def _matches_anything(pattern: str | None) -> bool:
    """It is empty, or is found in texts that have nothing in common."""
    if pattern is None or set(pattern).isdisjoint("*+?|") or len(pattern) > 500:
        return pattern == ""
    import re

    try:
        return all(re.search(pattern, probe) for probe in ("q7 zx", "-", "Wk"))
    except (re.error, RecursionError, OverflowError):
        return False


def _opens_pattern(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return _matches_anything(_regex(new)) and not _matches_anything(_regex(old))


def _derives(name: str, base: str, file: File, depth: int = 3) -> bool:
    """By the line that declares the class, or by Python's own classes."""
    headers = (header for code in file.elsewhere(file, f"class {name}") for header in class_headers(code))
    bases = [word for declared, words in headers if declared == name for word in words if word[0].isupper()]
    bases += [kind.__name__ for kind in getattr(getattr(builtins, name, None), "__bases__", ())]
    return base in bases or any(_derives(other, base, file, depth - 1) for other in bases[: 3 * bool(depth)])


def _is_base(old: Tokens, new: Tokens, file: File) -> bool:
    """Whether a type gives way to one that it derives from."""
    before, after = ([node.text for node in query.walk(side) if node.text[0].isupper()][-1:] for side in (old, new))
    is_type = bool(before and after) and before != after and not query.has(new, "(")
    return is_type and (after[0] in ANY_ERROR or _derives(before[0], after[0], file))


def _takes_any_error(expected: NormalizedAssertion) -> bool:
    kinds = expected.about.replace(". class", "").strip(" ()").split(",")
    return not expected.value and any(kind.strip() in ("", "null", *ANY_ERROR) for kind in kinds)


def _of_error(old: NormalizedAssertion, new: NormalizedAssertion, diff: TestDiff) -> str:
    if (
        old.holds != new.holds
        or any(other.sign != "raises" for other in diff.gained)
        or bool(new.value) > bool(old.value)
    ):
        return ""  # the error may be told by its text, or by an assertion of its own
    if _takes_any_error(new) > _takes_any_error(old):
        return "accepts any error"
    kinds = (
        (old.value, new.value) if old.about == new.about else (old.subject, new.subject)
    )  # after a function, or alone
    if _is_base(*kinds, diff.after.file):
        return BROADER
    is_dropped = old.about == new.about and bool(old.value) > bool(new.value)
    return "no longer looks at the error's text" * (is_dropped or _opens_pattern(old, new))


def _has_wider_bound(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    before, after = query.number(old.value), query.number(new.value)
    if before is None or after is None or old.sign[0] != new.sign[0]:
        return False
    further, inclusive = after - before if old.sign[0] == "<" else before - after, len(new.sign) - len(old.sign)
    return (further > 0 and (further, inclusive) != (1, -1)) or (further, inclusive) == (0, 1)  # `< 81` is `<= 80`


def _of_alike(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if new.slack > (old.slack or ROUNDING) if old.holds else 0 < new.slack < old.slack:
        return "has a wider tolerance"
    if old.is_exact and _is_wildcard(new.value) and not _is_wildcard(old.value):
        return WEAK
    return "has a pattern that matches anything" * ((old.sign, old.holds) == ("has", True) and _opens_pattern(old, new))


def _of_exact(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if new.sign == "in":
        return OTHERS
    is_inverted = new.sign == "==" and old.expects == new.expects
    is_value = old.polarity is None or new.is_order or (old.counts_calls and new.polarity is None)
    return WEAK * (new.is_weak and is_value and not is_inverted)


def _of_same(pair: Replacement, file: File) -> str:
    old, new = pair.old, pair.new
    if old.is_order and new.is_order:
        return "has a wider bound" * _has_wider_bound(old, new)
    if pair.is_alike:
        return (
            BROADER * (old.holds and _is_base(old.value, new.value, file))
            if old.sign == "type"
            else _of_alike(old, new)
        )
    if old.is_exact:
        return _of_exact(old, new)
    telling = (
        old.holds and old.sign in ("has", "in", "size", "<", "<=", ">", ">=") and old.expects not in ("  ", " 0.0 ")
    )
    return "gives way to a weaker one" * (telling and new.is_slight)


def _of_wrapped(pair: Replacement) -> str:
    old, new = pair.old, pair.new
    if old.polarity is not None or pair.asks_the_same or old.counts_calls:
        return ""
    if new.is_exact:
        return WEAK * (pair.is_lossy or "+" in pair.wrappers or _is_one_of_many(old, new))
    compares = new.sign == "true" and old.expects in new.about and "for" not in pair.wrappers
    return WEAK * (new.is_weak and not compares)


def _is_one_of_many(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return new.about.startswith(old.about) and len(old.value) == 1 and len(query.arguments(old.value[0])) > 1


def _tells(new: NormalizedAssertion, old: NormalizedAssertion) -> bool:
    """It fixes a part of the old subject, or looks for one of the old values."""
    fixes_part = new.is_exact and new.about.startswith(old.about) and not new.about.endswith(" length ")
    return fixes_part or (
        (new.is_exact or new.sign == "has") and any(value in " ".join(old.data) for value in new.data)
    )


def _of_whole(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    return WEAK * (old.polarity is None and (new.is_slight or new.sign == "has") and old.expects not in new.expects)


def _describe(pair: Replacement, diff: TestDiff) -> str:
    old, new = pair.old, pair.new
    if pair.relation == "error":
        return _of_error(old, new, diff)
    if pair.relation == "same":
        return _of_same(pair, diff.after.file)
    if pair.relation == "some":
        return "asks of one what it asked of all" * (old.holds and new.holds)
    if new.sign == "true" and not pair.wrappers.isdisjoint(query.OR if new.holds else query.AND):
        return OTHERS
    is_exact = old.is_exact or (old.sign, old.holds, new.is_order) == ("size", True, True)
    return (_of_wrapped(pair) if pair.relation == "wrapped" else _of_whole(old, new)) * is_exact


def describe(pair: Replacement, diff: TestDiff) -> str:
    """One exact assertion may give way to several that together say about as much."""
    how, old = _describe(pair, diff), pair.old
    related = [new for new in diff.gained[:40] if old.about in new.about] if how == WEAK else []
    return "" if len(related) > 1 and any(_tells(new, old) for new in related) else how


def check(facts: Facts) -> Iterable[Finding]:
    return facts.at_replacements(ID, describe)
