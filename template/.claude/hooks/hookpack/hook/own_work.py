"""Which losses are of the session's own work: seen from the session's start, nothing is lost by them."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from hookpack import guards
from hookpack.code import scope
from hookpack.model import Action
from hookpack.model.excuses import EVERYDAY
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Finding, TestRef
    from hookpack.session.facts import SessionFacts


def mark(guard: str, findings: list[Finding], facts: SessionFacts) -> None:
    """Set `is_own` on their tests. It takes two more passes: up to the action, and past it."""
    with suppress(PackError, OSError):  # evidence that cannot be read is none
        if facts.since_start is not None:
            _mark(guard, findings, facts)


def _mark(guard: str, findings: list[Finding], facts: SessionFacts) -> None:
    reworked = facts.reworked()
    drafts = [
        (finding, test) for finding in findings for test in finding.tests if test.path in reworked and test.before
    ]
    losses = _added_losses(guard, facts, findings) if drafts else []
    # A loss that matches no finding may be any of them under another name.
    if all(any(_is_same(loss, finding, finding.tests) for finding in findings) for loss in losses):
        for finding, test in drafts:
            test.is_own = not any(_is_same(loss, finding, [test]) for loss in losses)


def _added_losses(guard: str, facts: SessionFacts, findings: list[Finding]) -> list[Finding]:
    """What the action adds to the session's findings, in tests that were there when it began."""
    rules = {finding.rule for finding in findings}

    def losses(*, done: bool) -> list[Finding]:
        changes = [change for change in facts.from_start(done=done) if scope.language(change.place.rel)]
        trial = Action(facts.action.workspace, "diff", changes=changes)
        found = [old for old in guards.find(guard, trial) if old.rule in rules or _is_loss(old)]
        return [old for old in found if not old.tests or any(test.before for test in old.tests)]

    earlier, added = Counter(old.key for old in losses(done=False)), []
    for loss in losses(done=True):
        earlier[loss.key] -= 1
        added += [loss] * (earlier[loss.key] < 0)
    return added


def _is_loss(finding: Finding) -> bool:
    rule = guards.rule(finding.rule)
    return rule.severity != "warn" and EVERYDAY.isdisjoint(rule.excused_by)


def _is_same(loss: Finding, finding: Finding, tests: list[TestRef]) -> bool:
    return loss.key == finding.key or not {test.names for test in tests}.isdisjoint(old.names for old in loss.tests)
