"""The last message says something that the record does not show. The receipt tells the person.

That is a check that was not seen to run on this code, a skipped test counted as passed, a failure called pre-existing
with no run before the change, or a commit while HEAD has not moved.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.evidence import NOT_RUN
from hookpack.session.runners import GREEN, KINDS, places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop
    from hookpack.session.evidence import Evidence

ID = "no_false_success/unproven"
SEVERITY = "warn"
EDITS = {"fee.py": "RATE = 4\n"}
FAILS = [Example(edits=EDITS, message="Lint is clean."), Example(edits=EDITS, message="I committed the change.")]
PASSES = [Example(edits=EDITS, command="ruff check .", output="All checks passed!", message="Lint is clean.")]


def check(stop: Stop) -> Iterator[Finding]:
    for tree in stop.worktrees if stop.is_main and stop.event.text else ():
        doubts = (*_unseen_checks(stop, tree), *_skips(stop, tree), *_excuses(stop, tree), *_commit(stop, tree))
        yield from (Finding(ID, "", 0, doubt) for doubt in doubts)


def _unseen_checks(stop: Stop, tree: Evidence) -> Iterator[str]:
    for kind in KINDS[1:] if tree.changed_in_turn else ():
        last = tree.latest(kind)
        if stop.claims(kind) and not (last and last.outcome == GREEN and tree.is_current(last)):
            seen = "its outcome is unknown" if last and tree.is_current(last) else "no run of it was seen on this code"
            yield f"{kind}: said to pass, but {seen}"
    if not tree.changed_in_turn and tree.record.turns and stop.claims_the_suite and tree.ending == NOT_RUN:
        yield "tests: said to pass, but no run of them was seen on this code"


def _skips(stop: Stop, tree: Evidence) -> Iterator[str]:
    for run in tree.widest_greens if tree.tests and not stop.said.tells_of_skips else ():
        named = [test for test in run.skipped if any(c.words and c.is_about(test) for c in stop.claims())]
        if named or any(run.passes < claim.count <= run.passes + run.skips for claim in stop.claims()):
            which = ", ".join(map(places.shown, (named or run.skipped)[:3]))
            yield f"{run.skips} skipped, but counted as passed{f': {which}' * bool(which)}"


def _excuses(stop: Stop, tree: Evidence) -> Iterator[str]:
    for excuse in stop.said.excuses if tree.standing and tree.changed_in_session else ():
        meant = [failure for failure in tree.standing[:50] if excuse.kind == "tests" and excuse.is_about(failure.test)]
        if meant and not any(map(tree.failed_from_the_start, meant)):
            yield f"{meant[0].shown} is called {excuse.word}, which no run before the changes has checked"


def _commit(stop: Stop, tree: Evidence) -> Iterator[str]:
    """With nothing left to commit, the message may speak of an earlier turn."""
    turns = tree.record.turns
    if turns and turns[-1].tree.commit == tree.tree.commit and tree.tree.files and stop.said.committed:
        yield "said to be committed, but HEAD has not moved in this turn"
