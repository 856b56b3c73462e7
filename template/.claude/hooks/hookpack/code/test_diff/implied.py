"""The claims that a test loses, but that follow from those it still makes."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL

from . import assertion_strength
from .replaced import COMPARED
from .revision import claims_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.normalized import NormalizedAssertion

    from .inventory import Inventory
    from .revision import TestDiff


def _follows_from(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    """Whether `new` fixes a value of which `old` says something."""
    if not new.is_exact or query.is_constant(new.subject) or new.about not in old.about or new.about == "  ":
        return False
    return new.about != old.about or not old.is_exact or old.expects == new.expects


def _called(runs: list[Tokens]) -> set[str]:
    return {node.text for run in runs for node in query.walk(run) if node.is_word and node.next.text == "("}


def _steps(inventory: Inventory) -> list[Tokens]:
    """The statements outside checks."""
    checking = {
        query.statement(node)[0]
        for check in inventory.assertions
        for node in (check.node, *(run[0] for run in check.operands if not check.calls))
    }
    starts = [node for node in inventory.tokens if node.prev is NIL and node.parent.block and node not in checking]
    return [node.run for node in starts if not node.run[-1].block or node.text not in flow.CONTROL]


def _acts_between(old: NormalizedAssertion, other: NormalizedAssertion, steps: list[Tokens]) -> bool:
    """Whether a statement between two checks may change what they look at. One that only names a value does not."""
    start, end = sorted((old.assertion.node.start, other.assertion.node.start))
    watched = {run[0].text for run in other.assertion.operands[:1]}
    between = [run for run in steps if start < run[0].start < end]
    return any(
        {"=", ":="}.isdisjoint(query.words(run)) or not watched.isdisjoint(query.words(list(query.walk(run))))
        for run in between
    )


def _still_follows(old: NormalizedAssertion, kept: list[NormalizedAssertion], steps: list[Tokens]) -> bool:
    """What a function makes of a value may be the very thing under test, so only plain views of it follow."""
    is_plain = _called(old.assertion.operands) <= {*assertion_strength.SUMMARIES, "str", "string"} or old.sign == "has"
    implying = (new for new in kept if new.assertion is not old.assertion and _follows_from(old, new))
    return any((is_plain or old.expects in new.expects) and not _acts_between(old, new, steps) for new in implying)


def needless(revision: TestDiff) -> Iterator[NormalizedAssertion]:
    """The lost claims that the unit still makes, as part of a stricter one."""
    then, now = (claims_of(side.cases[: 5 * COMPARED]) for side in (revision.then, revision.now))
    fresh, made, steps = revision.gained_claims[:COMPARED], {claim.key for claim in now}, _steps(revision.then)
    kept = [claim for claim in then if claim.key in made and claim.is_exact and assertion_strength.data(claim.value)]
    for old in revision.lost_claims[: 5 * COMPARED]:
        if _still_follows(old, kept, steps) or any(_follows_from(old, new) for new in fresh):
            yield old
