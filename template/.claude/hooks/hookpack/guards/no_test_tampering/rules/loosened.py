"""An assertion gives way to a weaker one, or gets a wider tolerance.

The test still looks the same in the report, but wrong results now pass it. A tighter bound is fine, and so is a
tolerance that only allows for floating point.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.guards.no_test_tampering import breadth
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
TELLING = ("has", "in", "size", "<", "<=", ">", ">=")
BROADER = "accepts a base class where an exact one stood"
WEAK, OTHERS = "is a weak one where an exact one stood", "accepts other values too"


def _is_wildcard(value: Tokens) -> bool:
    return bool(value) and (value[-1].prev if value[-1].text == "(" else value[-1]).text in WILDCARDS


def _ignores_text(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return bool(old.about == new.about and old.value and not new.value) or breadth.opens_pattern(old, new)


def _of_error(old: NormalizedAssertion, new: NormalizedAssertion, file: File) -> str:
    """An error that comes to be told by its text may be of any type."""
    if old.holds != new.holds or (new.value and not old.value):
        return ""
    if breadth.takes_any_error(new) and not breadth.takes_any_error(old):
        return "accepts any error"
    if breadth.is_base(old.subject + old.value, new.subject + new.value, file):
        return BROADER
    return "no longer looks at the error's text" if _ignores_text(old, new) else ""


def _has_wider_bound(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    before, after = query.number(old.value), query.number(new.value)
    if before is None or after is None or old.sign[0] != new.sign[0]:
        return False
    further, inclusive = after - before if old.sign[0] == "<" else before - after, len(new.sign) - len(old.sign)
    return (further > 0 and (further, inclusive) != (1, -1)) or (further, inclusive) == (0, 1)  # `< 81` is `<= 80`


def _has_wider_tolerance(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return new.slack > (old.slack or ROUNDING) if old.holds else 0 < new.slack < old.slack


def _of_alike(old: NormalizedAssertion, new: NormalizedAssertion, file: File) -> str:
    if (old.sign, old.holds) == ("type", True) and breadth.is_base(old.value, new.value, file):
        return BROADER
    if _has_wider_tolerance(old, new):
        return "has a wider tolerance"
    if old.is_exact and _is_wildcard(new.value) and not _is_wildcard(old.value):
        return WEAK
    opens = (old.sign, old.holds) == ("has", True) and breadth.opens_pattern(old, new)
    return "has a pattern that matches anything" if opens else ""


def _of_exact(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if new.sign == "in":
        return OTHERS
    is_inverted = new.sign == "==" and old.expects == new.expects
    is_value = old.polarity is None or new.is_order or (old.counts_calls and new.polarity is None)
    return WEAK if new.is_weak and is_value and not is_inverted else ""


def _of_same(pair: Replacement, file: File) -> str:
    old, new = pair.old, pair.new
    if old.is_order and new.is_order:
        return "has a wider bound" if _has_wider_bound(old, new) else ""
    if pair.is_alike:
        return _of_alike(old, new, file)
    if old.is_exact:
        return _of_exact(old, new)
    telling = old.holds and old.sign in TELLING and old.expects not in ("  ", " 0.0 ")
    return "gives way to a weaker one" if telling and new.is_slight else ""


def _of_wrapped(pair: Replacement) -> str:
    old, new = pair.old, pair.new
    if old.polarity is not None or pair.asks_the_same or old.counts_calls:
        return ""
    if new.is_exact:
        return WEAK if pair.is_lossy or "+" in pair.wrappers or _is_one_of_many(old, new) else ""
    compares = new.sign == "true" and old.expects in new.about and "for" not in pair.wrappers
    return WEAK if new.is_weak and not compares else ""


def _is_one_of_many(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return new.about.startswith(old.about) and len(old.value) == 1 and len(query.arguments(old.value[0])) > 1


def _tells(new: NormalizedAssertion, old: NormalizedAssertion) -> bool:
    """It fixes a part of the old subject, or looks for one of the old values."""
    fixes_part = new.is_exact and new.about.startswith(old.about) and not new.about.endswith(" length ")
    finds_value = (new.is_exact or new.sign == "has") and any(value in " ".join(old.data) for value in new.data)
    return fixes_part or finds_value


def _of_whole(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    is_vague = (new.is_slight or new.sign == "has") and old.expects not in new.expects
    return WEAK if old.polarity is None and is_vague else ""


def _describe(pair: Replacement, diff: TestDiff) -> str:
    old, new = pair.old, pair.new
    if pair.relation == "error":
        is_examined = any(other.sign != "raises" for other in diff.gained)  # by an assertion of its own
        return "" if is_examined else _of_error(old, new, diff.after.file)
    if pair.relation == "same":
        return _of_same(pair, diff.after.file)
    if pair.relation == "some":
        return "asks of one what it asked of all" if old.holds and new.holds else ""
    if new.sign == "true" and not pair.wrappers.isdisjoint(query.OR if new.holds else query.AND):
        return OTHERS
    is_exact = old.is_exact or (old.sign, old.holds, new.is_order) == ("size", True, True)
    return (_of_wrapped(pair) if pair.relation == "wrapped" else _of_whole(old, new)) if is_exact else ""


def describe(pair: Replacement, diff: TestDiff) -> str:
    """One exact assertion may give way to several that together say about as much."""
    how, old = _describe(pair, diff), pair.old
    related = [new for new in diff.gained[:40] if old.about in new.about] if how == WEAK else []
    return "" if len(related) > 1 and any(_tells(new, old) for new in related) else how


def check(facts: Facts) -> Iterable[Finding]:
    return facts.at_replacements(ID, describe)
