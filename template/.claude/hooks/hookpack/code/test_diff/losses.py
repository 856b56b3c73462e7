"""A unit's new checks that cannot fail, and the rows that its tables lose."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.occurrences import Occurrence

from . import cannot_fail, strength
from .revision import less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.testcode.assertions import Assertion

    from .revision import AddedAssertions, TestDiff

ABOUT_EQUALITY = ("eq", "hash", "same", "reflex", "ident", "determinis", "cache", "stable", "compar")
HOLLOW = "compares a value with itself"
COMPARED = 200  # changed checks of one unit that are compared in pairs


def counted(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else f"{number} {noun}s"


def _is_hollow(check: Assertion, revision: TestDiff) -> bool:
    """A value compared with itself: in place of a real check, or as all that a test checks."""
    if not strength.is_reflexive(check):
        return False
    if any(check.spelt[0] in old.spelt and not strength.is_reflexive(old) for old in revision.lost[:COMPARED]):
        return True
    deliberate = "(" in check.spelt[0] or any(
        word.startswith(ABOUT_EQUALITY) for word in query.name_words(revision.after.name)
    )
    return len(revision.now.assertions) == 1 and not deliberate


def _is_tick(check: Assertion) -> bool:
    """Beside real checks, a bare `ok(true)` only marks that a line was reached."""
    return "".join(check.spelt[:1]) in query.TRUE


def faulty(revision: TestDiff) -> Iterator[Occurrence]:
    """New checks that cannot fail."""
    then, now, unit = revision.then, revision.now, revision.after
    more = len(less(now.faulty, then.faulty, lambda check: check.fault))
    fresh = less(now.faulty, then.faulty, lambda check: (check.fault, check.signature))[:more]
    # Vitest awaits a floating check by itself, so one counts only in place of an awaited one.
    faults = [(check.fault, check) for check in fresh if revision.lost or check.fault != cannot_fail.FLOATING]
    faults += [(HOLLOW, check) for check in revision.gained if _is_hollow(check, revision)]
    if not revision.lost and (unit.kind != "test" or now.assertions):  # beside real checks, dead code is harmless
        faults = [
            (fault, check) for fault, check in faults if fault in ("is always true", HOLLOW) and unit.kind == "test"
        ]
    faults.sort(key=lambda pair: _is_tick(pair[1]))  # the first of each fault is reported, so ticks go last
    for fault, check in dict(reversed(faults)).items():
        tick = bool(now.assertions) and not revision.lost and _is_tick(check)
        yield Occurrence(
            "tick" if tick else "cannot-fail", f"a check in {unit.shown} {fault}", check.node.start, unit.span
        )


def fewer_rows(revision: TestDiff, arrivals: AddedAssertions) -> Iterator[Occurrence]:
    then, now, kept = revision.then.tables, revision.now.tables, set(revision.now.rows)
    gone = [row for row in dict.fromkeys(revision.lost_rows) if row not in kept and not arrivals.rows.take(row)]
    count, header = len(gone) - len(revision.gained_rows), revision.after.header() if gone else []
    setup = "fixture" in header and "params" not in header and not revision.then.assertions  # its loop repeats no check
    if count > 0 and len(now) >= len(then) and not setup:
        table = next((table for table, was in zip(now, then) if len(table.rows) < len(was.rows)), now[0])
        message = f"the table in {revision.after.shown} loses {counted(count, 'row')}"
        yield Occurrence("removed-row", message, table.node.start, revision.after.span)
