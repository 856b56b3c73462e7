"""The assertions that a unit loses, less those that moved, merged or became needless."""

from __future__ import annotations

from hookpack.code.syntax import flow, query

from .diff import Bag, less, shape
from .replacements import SUMMARIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion

    from .diff import TestDiff
    from .inventory import Inventory

HANDLERS = ("catch", "except")
ERRORS = ("err", "error")
COMPARED = 200


def words_of_tables(running: list[TestDiff]) -> set[str]:
    """All the words of the units that gain rows."""
    return {node.text for diff in running if len(diff.gained_rows) > len(diff.lost_rows) for node in diff.now.tokens}


def _fixes(new: NormalizedAssertion, old: NormalizedAssertion) -> bool:
    """Whether `new` fixes a value of which `old` says something."""
    if not new.is_exact or query.is_constant(new.subject) or new.about not in old.about:
        return False
    return new.about != old.about or not old.is_exact or old.expects == new.expects


def _acts_between(old: Assertion, other: Assertion, steps: list[Tokens]) -> bool:
    """Whether a statement between two assertions may change what they look at. To name a value does not."""
    start, end = sorted((old.node.start, other.node.start))
    watched = [operand[0].text for operand in other.operands[:1]]
    between = [step for step in steps if start < step[0].start < end]
    return any(not query.has(step, "=", ":=") or query.mentions(step, *watched) for step in between)


def _is_plain_view(old: NormalizedAssertion) -> bool:
    """What a function makes of a value may be the very thing under test."""
    called = {node.text for operand in old.assertion.operands for node in query.walk(operand) if node.is_called}
    return called <= {*SUMMARIES, "str", "string"} or old.sign == "has"


def _still_follows(old: NormalizedAssertion, kept: list[NormalizedAssertion], steps: list[Tokens]) -> bool:
    fixing = [new.assertion for new in kept if _fixes(new, old) and (old.expects in new.expects or _is_plain_view(old))]
    return any(other is not old.assertion and not _acts_between(old.assertion, other, steps) for other in fixing)


def _implied(diff: TestDiff) -> Iterator[Assertion]:
    """Those that follow from an exact assertion, new or old."""
    made, steps = {new.key for new in diff.now.normalized}, diff.then.steps
    kept = [old for old in diff.then.normalized[:COMPARED] if old.key in made and old.data]
    for old in diff.lost[:COMPARED]:
        if _still_follows(old, kept, steps) or any(_fixes(new, old) for new in diff.gained[:COMPARED]):
            yield old.assertion


def _matched(diff: TestDiff) -> list[Assertion]:
    """Those on a caught error, which is now expected along with its text."""
    caught = {node.next.text for node in diff.then.tokens if node.text == "as"}
    has_text = any(new.sign == "raises" and new.value for new in diff.gained)
    return [old.assertion for old in diff.lost if has_text and not caught.isdisjoint(old.about.split())]


def _count(inventory: Inventory, words: tuple[str, ...]) -> int:
    return sum(node.text in words for node in inventory.tokens)


def _errors_received(inventory: Inventory) -> int:
    """How often a call gives its error as a result or to a callback."""
    errors = [node for node in inventory.tokens if node.text in ERRORS]
    leading = [node.parent for node in errors if not node.prev.text]
    given = sum(bracket.next.text == "=>" or bracket.prev.text == "function" for bracket in leading)
    return given + sum(node.next.text in ("=", ":=", "=>") for node in errors)


def _of_errors_gone(lost: list[Assertion], then: Inventory, now: Inventory) -> list[Assertion]:
    """An assertion that there was no error goes with the call that returned it, or with the handler that caught it."""
    returned = [old for old in lost if "".join(old.subjects[:1]) in ERRORS and old.literals <= query.FALSE]
    caught = [
        old for old in lost if old.relation == "fail" and query.statement(old.origin)[0].parent.run[0].text in HANDLERS
    ]
    return [
        *returned[: max(0, _errors_received(then) - _errors_received(now))],
        *caught[: max(0, _count(then, HANDLERS) - _count(now, HANDLERS))],
        *[old for old in caught if old.calls and query.has(now.tokens, old.node.text)],  # its helper is compared
    ]


def _dereferenced(lost: list[Assertion], now: Inventory) -> list[Assertion]:
    """To assert on a member is to assert that its owner exists."""
    examined = " " + " ".join(f"{spelt} ." for new in now.assertions[:COMPARED] for spelt in new.spelt)
    return [old for old in lost if old.relation == "exists" and any(f" {text} ." in examined for text in old.subjects)]


def _values_gone(diff: TestDiff, gained: list[Assertion], elsewhere: set[str]) -> set[str]:
    """The words that went, less the strings that a longer expected one holds."""
    expected = " ".join(value for new in gained if new.relation == "equal" for value in new.literals)
    words = set(less(query.words(diff.then.tokens), query.words(diff.now.tokens), str)) - elsewhere
    return {word for word in words if not (word[:1] == '"' and len(word) > 3 and word[1:] in expected)}


def _evidence(assertion: Assertion) -> set[str]:
    return assertion.literals or {node.text for operand in assertion.operands for node in query.walk(operand)}


def _merged(lost: list[Assertion], diff: TestDiff, tabled: set[str]) -> list[Assertion]:
    """Those whose values live on in a new assertion or a loop."""
    gained, now = diff.gained_assertions[:COMPARED], diff.now
    looped = bool(tabled) or _count(now, flow.LOOPS) > _count(diff.then, flow.LOOPS)
    gone = _values_gone(diff, gained, tabled.union(query.words(now.tokens)) if looped else set())
    return [old for old in lost if (gained or looped) and _evidence(old) and not _evidence(old) & gone]


def _count_missing(diff: TestDiff, arrived: Bag, tabled: set[str]) -> int:
    then, now = diff.then, diff.now
    implied = {old.signature for old in (*_implied(diff), *_matched(diff))}
    lost = [old for old in less(diff.lost_assertions, diff.gained_assertions, shape) if not arrived.take(shape(old))]
    lost = [old for old in lost if old.signature not in implied]
    explained = {*_dereferenced(lost, now), *_of_errors_gone(lost, then, now), *_merged(lost, diff, tabled)}
    spare = len(less(diff.gained_assertions, diff.lost_assertions, shape)) - bool(explained)
    return len(lost) - len(explained) - max(0, spare)


def count_missing(losing: list[TestDiff], running: list[TestDiff]) -> dict[TestDiff, int]:
    arrived = Bag(shape(new) for diff in running for new in less(diff.gained_assertions, diff.lost_assertions, shape))
    tabled = words_of_tables(running)
    return {diff: count for diff in losing if (count := _count_missing(diff, arrived, tabled)) > 0}
