"""The checks that a unit loses, less those that moved, merged or became needless."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL

from . import implied, strength
from .losses import COMPARED, counted
from .revision import less, shape, values, vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.assertions import Assertion

    from .inventory import Inventory
    from .revision import AddedAssertions, TestDiff

HANDLERS = ("catch", "except")
REWRITE_WORDS = 4  # this many names come or go outside the checks: the test itself was rewritten


def _tally(inventory: Inventory, words: tuple[str, ...], before: tuple[str, ...] = ()) -> int:
    return sum(node.text in words and (not before or node.next.text in before) for node in inventory.tokens)


def _errors_handed_over(inventory: Inventory) -> int:
    """How often a call gives its error as a result or to a callback. Each wants a check, which goes with the call."""
    errors = [node for node in inventory.tokens if node.text in ("err", "error")]
    bound = sum(node.next.text in ("=", ":=", "=>") for node in errors)
    return bound + sum(
        node.prev is NIL and (node.parent.next.text == "=>" or node.parent.prev.text == "function") for node in errors
    )


def _only_fails_in_handler(check: Assertion) -> bool:
    """With no handler, the error fails the test by itself."""
    return check.relation == "fail" and query.statement(check.origin)[0].parent.run[0].text in HANDLERS


def _dropped(gone: Tokens, exact: list[Assertion], elsewhere: set[str]) -> set[str]:
    """The words that went, less the strings that a longer expected one holds."""
    expected = " ".join(value for check in exact for value in values(check))
    words = {node.text for node in gone} - elsewhere
    return {word for word in words if not (word[:1] == '"' and len(word) > 3 and word[1:] in expected)}


def _implied(lost: list[Assertion], now: Inventory) -> list[Assertion]:
    """The lost checks that others make needless."""
    examined = " " + " ".join(f"{spelt} ." for check in now.assertions[:COMPARED] for spelt in check.spelt)
    return [
        check
        for check in lost
        if (check.relation == "exists" and any(f" {subject} ." in examined for subject in strength.subjects(check)))
    ]


def _is_merged(check: Assertion, wholes: tuple[str, ...], dropped: set[str]) -> bool:
    evidence = values(check) or {node.text for run in check.operands for node in query.walk(run)}
    is_part = any(subject.startswith(wholes) for subject in strength.subjects(check))
    return is_part or bool(evidence and not evidence & dropped)


def _unaccounted(lost: list[Assertion], gone: Tokens, revision: TestDiff, arrivals: AddedAssertions) -> list[Assertion]:
    """The lost checks that were not merged into another, folded into a loop, or made needless."""
    then, now, gained = revision.then, revision.now, revision.gained[:COMPARED]
    looped = bool(arrivals.tabled) or _tally(now, flow.LOOPS) > _tally(then, flow.LOOPS)
    exact = [check for check in gained if check.relation == "equal"]
    wholes = tuple(f"{subject} {step}" for check in exact for subject in strength.subjects(check) for step in ".[")
    dropped = _dropped(gone, exact, arrivals.tabled | set(query.words(now.tokens)) if looped else set())
    calls_gone = max(0, _errors_handed_over(then) - _errors_handed_over(now))
    needless = {
        *_implied(lost, now),
        *[check for check in lost if strength.subjects(check)[:1] in (["err"], ["error"])][:calls_gone],
    }
    handlers_gone = max(0, _tally(then, HANDLERS) - _tally(now, HANDLERS))
    handled, named = list(filter(_only_fails_in_handler, lost)), set(query.words(now.tokens))
    needless.update([check for check in handled if not check.calls][:handlers_gone])
    needless.update(check for check in handled if check.calls and check.node.text in named)  # its helper is judged
    merging = gained or looped
    return [check for check in lost if check not in needless and not (merging and _is_merged(check, wholes, dropped))]


def _setting(inventory: Inventory) -> set[str]:
    """The names that a unit uses outside its checks."""
    checking = {id(query.statement(check.node)) for check in inventory.assertions}
    return {node.text for node in inventory.tokens if node.is_word and id(query.statement(node)) not in checking}


def _less_implied(lost: list[Assertion], revision: TestDiff) -> list[Assertion]:
    """Less those that a stricter check takes in: one of the whole, or an expected error that now has its text."""
    following = {claim.assertion.signature for claim in implied.needless(revision)}
    lost = [check for check in lost if check.signature not in following]
    if not any(claim.sign == "raises" and claim.value for claim in revision.gained_claims):
        return lost
    caught = {node.next.text for node in revision.then.tokens if node.text == "as"}
    about = {claim.assertion.signature for claim in revision.lost_claims if not caught.isdisjoint(claim.about.split())}
    return [check for check in lost if check.signature not in about]


def fewer_checks(revision: TestDiff, arrivals: AddedAssertions) -> Iterator[Occurrence]:
    """Of a unit that loses more checks than it gains."""
    then, now, unit = revision.then, revision.now, revision.after
    if less(now.delegates, then.delegates, str):
        return
    lost = [
        check for check in less(revision.lost, revision.gained, shape) if not arrivals.assertions.take(shape(check))
    ]
    gained = less(revision.gained, revision.lost, shape)
    lost = _less_implied(lost, revision)
    gone = less(then.tokens, now.tokens, lambda node: node.text)
    missing = _unaccounted(lost, gone, revision, arrivals)
    count = len(missing) - max(0, len(gained) - (len(missing) < len(lost)))
    if count > 0:
        # A rewritten test with new exact checks cannot be weighed by counting, so that only warns.
        rewritten = any(check.relation in ("equal", "other", "raises") for check in gained)
        rewritten = rewritten and len(_setting(then) ^ _setting(now)) >= REWRITE_WORDS
        rewritten = rewritten or arrivals.outweigh(vocabulary(gone), count)
        yield Occurrence(
            "rewritten" if rewritten else "removed-check",
            f"{unit.shown} loses {counted(count, 'check')}",
            unit.span[0],
            unit.span,
        )
