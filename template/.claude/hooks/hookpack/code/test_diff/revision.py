"""One unit before and after a change: the checks and rows that it lost and gained."""

from __future__ import annotations

from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable
    from typing import TypeVar

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import Unit

    from .cases import Case
    from .inventory import Inventory

    Item = TypeVar("Item")

# Fewer words than this say too little about what a test did; of more, this share must turn up in new tests.
TELLING_WORDS = 8
REUSED = 0.7


class Bag:
    """Keys, each as many times as it was given."""

    def __init__(self, keys: Iterable[Hashable]) -> None:
        self._counts: dict[Hashable, int] = {}
        for key in keys:
            self._counts[key] = self._counts.get(key, 0) + 1

    def __contains__(self, key: Hashable) -> bool:
        return self._counts.get(key, 0) > 0

    def take(self, key: Hashable) -> bool:
        count = self._counts.get(key)
        if count:
            self._counts[key] = count - 1
        return bool(count)


def less(items: Iterable[Item], others: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """`items` without one for each of `others` that has its key."""
    bag = Bag(map(key, others))
    return [item for item in items if not bag.take(key(item))]


def _exact(check: Assertion) -> Hashable:
    return check.signature, check.name if check.relation == "weak" else ""


def shape(check: Assertion) -> Hashable:
    """Equal when only local names differ."""
    tokens = (node for operand in check.operands for node in query.walk(operand))
    kept = [node.text for node in tokens if query.is_literal(node) or "(" in node.next.text or node.prev.text == "."]
    return (check.signature[0], *sorted(kept)) if kept else check.signature


def values(check: Assertion) -> set[str]:
    return {value for operand in check.operands for value in query.literals(operand)}


def vocabulary(tokens: Iterable[Node]) -> set[str]:
    return {node.text for node in tokens if node.is_word or query.is_literal(node)}


def claims_of(cases: Iterable[Case]) -> list[NormalizedAssertion]:
    return [claim for case in cases for claim in case.normalized]


class TestDiff:
    """`before` is None for a new unit, and `then` is empty."""

    def __init__(self, before: Unit | None, after: Unit, then: Inventory, now: Inventory) -> None:
        self.before, self.after = before, after
        self.then, self.now = then, now
        after.is_old = before is not None and bool(before.file.source.text)
        self.lost = less(then.assertions, now.assertions, _exact)
        self.gained = less(now.assertions, then.assertions, _exact)
        self.lost_rows = less(then.rows, now.rows, str)
        self.gained_rows = less(now.rows, then.rows, str)
        self.lost_cases = less(then.cases, now.cases, lambda case: case.key)
        self.gained_cases = less(now.cases, then.cases, lambda case: case.key)
        self.lost_claims: list[NormalizedAssertion] = []  # `settle` fills these
        self.gained_claims: list[NormalizedAssertion] = []

    def fresh_claims(self) -> list[NormalizedAssertion]:
        return less(claims_of(self.gained_cases), claims_of(self.lost_cases), lambda claim: claim.key)

    def settle(self, arrived: Bag) -> None:
        """Forget the checks whose claims are still made, in other words or by another test."""
        old, new = (claims_of(cases) for cases in (self.lost_cases, self.gained_cases))
        self.gained_claims = self.fresh_claims()
        self.lost_claims = [claim for claim in less(old, new, lambda claim: claim.key) if not arrived.take(claim.key)]
        missed = {_exact(claim.assertion) for claim in self.lost_claims}
        self.lost = [check for check in self.lost if _exact(check) in missed]
        fresh = {_exact(claim.assertion) for claim in self.gained_claims}
        self.gained = [check for check in self.gained if _exact(check) in fresh]


def gained_steps(revisions: list[TestDiff]) -> set[str]:
    """The statements that old tests gain."""
    steps: set[str] = set()
    for revision in revisions:
        if revision.before and revision.after.kind == "test":
            then, now = (map(query.spell, unit.body.runs) for unit in (revision.before, revision.after))
            steps.update(less(now, then, str))
    return steps


class AddedAssertions:
    """What a whole change adds. Something lost in one place that arrives in another has only moved."""

    def __init__(self, running: list[TestDiff], claims: set[Hashable]) -> None:
        self.normalized = claims
        self.assertions = Bag(
            shape(check) for revision in running for check in less(revision.gained, revision.lost, shape)
        )
        self.rows = Bag(row for revision in running for row in revision.gained_rows)
        grown = [revision for revision in running if len(revision.gained_rows) > len(revision.lost_rows)]
        self.tabled = {node.text for revision in grown for node in revision.now.tokens}  # words near new rows
        fresh = [revision.now for revision in running if not revision.before and revision.after.name]
        self._words = {word for inventory in fresh for word in vocabulary(inventory.tokens)}
        self._spare = sum(len(inventory.assertions) for inventory in fresh)

    def outweigh(self, words: set[str], checks: int) -> bool:
        """Whether new tests take up what went, with more checks. Only a reader can then weigh the two."""
        enough = (
            len(words) >= TELLING_WORDS and len(words & self._words) >= REUSED * len(words) and self._spare > checks
        )
        self._spare -= checks if enough else 0
        return enough
