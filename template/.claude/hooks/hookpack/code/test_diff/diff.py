"""One unit before and after a change: the assertions and rows that it lost and gained."""

from __future__ import annotations

from hookpack.code.syntax import query

from . import discovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable
    from functools import cached_property as lazy
    from typing import TypeVar

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import Unit

    from .cases import Case
    from .inventory import Inventory
    from .replacements import Replacement

    Item = TypeVar("Item")
else:

    class lazy:
        """As `functools.cached_property`, whose import takes longer than a comparison."""

        def __init__(self, compute):
            self._compute = compute

        def __get__(self, owner, _):
            value = vars(owner)[self._compute.__name__] = self._compute(owner)
            return value


__all__ = ["Bag", "TestDiff", "lazy", "less", "shape"]


class Bag:
    """Keys, each as many times as it was given."""

    def __init__(self, keys: Iterable[Hashable]) -> None:
        self._counts: dict[Hashable, int] = {}
        for key in keys:
            self._counts[key] = self._counts.get(key, 0) + 1

    def take(self, key: Hashable) -> bool:
        self._counts[key] = self._counts.get(key, 0) - 1
        return self._counts[key] >= 0


def less(items: Iterable[Item], others: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """`items` without one for each of `others` that has its key."""
    bag = Bag(map(key, others))
    return [item for item in items if not bag.take(key(item))]


def shape(assertion: Assertion) -> Hashable:
    """Equal when only local names differ."""
    tokens = (node for operand in assertion.operands for node in query.walk(operand))
    kept = [node.text for node in tokens if query.is_literal(node) or "(" in node.next.text or node.prev.text == "."]
    return (assertion.signature[0], *sorted(kept)) if kept else assertion.signature


def _wording(assertion: Assertion) -> Hashable:
    return assertion.signature, assertion.name if assertion.relation == "weak" else ""


def _surplus(cases: list[Case], others: list[Case]) -> list[NormalizedAssertion]:
    """Only the cases that differ are normalized."""
    differing = (less(*sides, lambda case: case.key) for sides in ((cases, others), (others, cases)))
    own, other = ([each for case in side for each in case.normalized] for side in differing)
    return less(own, other, lambda each: each.key)


def _as_written(normalized: list[NormalizedAssertion], own: Inventory, other: Inventory) -> list[Assertion]:
    wanted = {_wording(each.assertion) for each in normalized}
    return [found for found in less(own.assertions, other.assertions, _wording) if _wording(found) in wanted]


class TestDiff:
    """`before` is None for a new unit, and `then` is empty."""

    def __init__(self, before: Unit | None, after: Unit, then: Inventory, now: Inventory) -> None:
        self.before, self.after = before, after
        self.then, self.now = then, now
        after.is_old = before is not None and bool(before.file.source.text)
        self.lost = _surplus(then.cases, now.cases) if then.cases else []  # `Comparison` takes out those that moved
        self.lost_rows, self.gained_rows = less(then.rows, now.rows, str), less(now.rows, then.rows, str)
        self.cause: tuple[str, tuple[int, int]] | None = None  # the constant or helper through which alone it changes

    @lazy
    def gained(self) -> list[NormalizedAssertion]:
        return _surplus(self.now.cases, self.then.cases)

    @lazy
    def lost_assertions(self) -> list[Assertion]:
        """As they are written. One that is only reworded, or moved, is not lost."""
        return _as_written(self.lost, self.then, self.now)

    @lazy
    def gained_assertions(self) -> list[Assertion]:
        if not self.lost:
            return less(self.now.assertions, self.then.assertions, _wording)
        return _as_written(self.gained, self.now, self.then)

    @lazy
    def new_faulty(self) -> list[Assertion]:
        """The assertions that cannot fail, beyond as many as there were."""
        then, now = self.then.faulty, self.now.faulty
        more = len(less(now, then, lambda assertion: assertion.fault))
        return less(now, then, lambda assertion: (assertion.fault, assertion.signature))[:more]

    @lazy
    def new_skips(self) -> list[Node]:
        """Also what focuses on one test. To trade one kind of skip for another adds none."""
        now = discovery.skips(self.after)
        then = discovery.skips(self.before) if self.before and now else []
        is_focus = discovery.language_of(self.after.file).is_focus
        return [node for node in less(now, then, lambda node: node.text) if len(now) > len(then) or is_focus(node)]

    @lazy
    def replacements(self) -> list[Replacement]:
        """Each lost assertion with the gained one that takes its place, if one does."""
        if not self.lost or not self.gained:
            return []
        from .replacements import pair

        return pair(self.lost, self.gained)

    def expectations(self) -> list[tuple[int, str, str]]:
        """The line of each assertion that comes to expect something else, what it expected, and what it expects."""
        line = self.after.file.source.line
        found = [(line(pair.new.assertion.node.start), pair.old.shown, pair.new.shown) for pair in self.replacements]
        return [entry for entry in found if entry[1] != entry[2]]
