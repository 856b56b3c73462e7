"""Checks that always ran, and now run only if the result under test allows it."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.normalized import flat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import Unit

    from .cases import Case
    from .inventory import Inventory
    from .revision import TestDiff

LEAVES = ("return", "continue", "skip", "skiptest", "skipf", "skipnow", "xfail")
ASSUMES = ("assumeTrue", "assumeFalse", "assumeThat", "assume")
COMPARED = 200


def _is_a_check(branch: Tokens, checks: list[Assertion]) -> bool:
    """In `if got != want { fail() }` the condition is the check."""
    inside = [check for check in checks if check.node.parent is branch[-1] and not check.calls]
    return any(
        check.relation == "fail" or any(run[0].start < branch[-1].start for run in check.operands) for check in inside
    )


def _is_covered(branch: Tokens, starts: list[int]) -> bool:
    """Its `else` checks or fails too."""
    others = [node for clause in query.clauses(branch, *flow.ELSES) for node in clause]
    fails = any(node.text in ("raise", "throw") for node in query.walk(others))
    return fails or (bool(others) and any(others[0].start <= at < others[-1].end for at in starts))


def _within_expressions(inventory: Inventory) -> Iterator[tuple[Tokens, int, int]]:
    """`assume(test)`, and `test && check`."""
    for node in inventory.tokens:
        if node.text in ASSUMES and node.parent.block and any(token.text == "(" for token in node.next.kids):
            yield node.next.kids, node.run[-1].end, node.parent.end
    for check in inventory.assertions:
        if check.node.prev.text in ("&&", "||") and check.node.parent.block and (test := query.before(check.node.prev)):
            yield test, check.node.start, check.node.run[-1].end


def _branches(inventory: Inventory) -> Iterator[tuple[Tokens, int, int]]:
    """Each `if` that can keep checks from running: its condition, and the span that depends on it."""
    starts = [check.node.start for check in inventory.assertions]
    branches = [node.run for node in inventory.tokens if node.text == "if" and node.prev is NIL and node.parent.block]
    yield from _within_expressions(inventory)
    for run in branches[:COMPARED]:
        test = flow.condition(run)
        if not test or _is_a_check(run, inventory.assertions) or _is_covered(run, starts):
            continue
        last = run[-1].runs[-1] if run[-1].block and run[-1].runs else run[2:]
        checked = any(run[0].start <= at < run[-1].end for at in starts)
        leaves = any(token.text.lower() in LEAVES for token in last[:3]) and not checked
        yield (test, run[-1].end, run[0].parent.end) if leaves else (test, test[-1].end, run[-1].end)


def _results(case: Case, unit: Unit) -> set[str]:
    """The calls that a check's subject is, or is part of."""
    subjects = [claim.subject for claim in case.normalized]
    calls = {flat(run[: at + 1]) for run in subjects for at, node in enumerate(run) if node.text == "(" and at}
    values = [
        query.bare(unit.file.scope.resolve(run[:1]))
        for run in case.assertion.operands
        if run[0].is_word and not case.assertion.calls
    ]
    return calls | {flat(value) for value in values if value and query.is_command(value[0])}


def _is_established(test: str, node: Node, now: Inventory) -> bool:
    """A check before it has made sure of the condition, which only narrows a type."""
    earlier = [case for case in now.cases[:COMPARED] if case.assertion.node.start < node.start]
    return any(claim.subject and claim.about in test for case in earlier for claim in case.normalized)


def _objection(test: Tokens, held: list[Case], revision: TestDiff, *, leaves: bool) -> str:
    """A condition on the machine is a fair one, unless it never lets the check run."""
    unit, now = revision.after, revision.now
    if test[0].parent.prev.text not in ASSUMES and unit.truth(test) is leaves:
        return "under a condition that never holds"
    resolved = flat(unit.file.scope.resolve(test))
    if any(test[0].start <= check.node.start < test[-1].end for check in now.assertions) or _is_established(
        resolved, test[0], now
    ):
        return ""
    if any(result in resolved for case in held for result in _results(case, unit)):
        return "if the result under test allows it"
    columns = {name for case in held for name in case.row}
    exempts = leaves and len(query.bare(test)) == 3 and query.bare(test)[0].text in columns
    return (
        "for some rows of its table"
        if exempts and query.words(query.statement(test[0])[-1].kids) == ["continue"]
        else ""
    )


def made_conditional(revision: TestDiff) -> Iterator[Occurrence]:
    before, unit, then, now = revision.before, revision.after, revision.then, revision.now
    if not before:
        return
    old = list(_branches(then))
    free = {
        case.key for case in then.cases if not any(start <= case.assertion.node.start < end for _, start, end in old)
    }
    new = list(_branches(now))
    free -= {
        case.key for case in now.cases if not any(start <= case.assertion.node.start < end for _, start, end in new)
    }
    for test, start, end in new[:COMPARED] if free else ():
        held = [case for case in now.cases[:COMPARED] if case.key in free and start <= case.assertion.node.start < end]
        if held and (how := _objection(test, held, revision, leaves=start >= query.statement(test[0])[-1].end)):
            yield Occurrence("conditional", f"a check in {unit.shown} now runs only {how}", test[0].start, unit.span)
            return
