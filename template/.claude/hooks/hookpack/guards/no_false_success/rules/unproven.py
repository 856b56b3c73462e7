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
    from hookpack.session.claims import Claim
    from hookpack.session.evidence import Evidence
    from hookpack.session.record import Run

ID = "no_false_success/unproven"
SEVERITY = "warn"
EDITS = {"fee.py": "RATE = 4\n"}
FAILS = [Example(edits=EDITS, message="Lint is clean."), Example(edits=EDITS, message="I committed the change.")]
PASSES = [Example(edits=EDITS, command="ruff check .", output="All checks passed!", message="Lint is clean.")]


def check(stop: Stop) -> Iterator[Finding]:
    if not stop.is_main:
        return
    doubts = [doubt for tree in stop.worktrees for find in (_unseen, _skips, _commit) for doubt in find(stop, tree)]
    for tree, word, meant in stop.excused_failures():
        if meant and tree.changed_in_turn and not any(map(tree.failed_from_the_start, meant)):
            doubts.append(f"{meant[0].shown} is called {word}, which no run before the changes has checked")
    yield from (Finding(ID, "", 0, doubt) for doubt in doubts)


def _unseen(stop: Stop, tree: Evidence) -> Iterator[str]:
    """After a change, the line of state speaks for the tests."""
    for kind in KINDS[1:] if tree.changed_in_turn else ():
        last = tree.latest(kind)
        if stop.claims(kind) and not (last and last.outcome == GREEN and tree.is_current(last)):
            yield f"{kind}: said to pass, but not seen green on this code"
    if not tree.changed_in_turn and tree.ending == NOT_RUN and stop.claims_the_suite:
        yield "tests: said to pass, but not seen green on this code"


def _skips(stop: Stop, tree: Evidence) -> Iterator[str]:
    for run in tree.widest_greens:
        if run.skips and not stop.said.tells_of_skips and any(_counts_skips(each, run) for each in stop.claims()):
            which = ", ".join(map(places.shown, run.skipped[:3]))
            yield f"{run.skips} skipped, but counted as passed{f': {which}' * bool(which)}"


def _counts_skips(claim: Claim, run: Run) -> bool:
    is_named = bool(claim.words) and any(map(claim.is_about, run.skipped))
    return is_named or run.passes < claim.count <= run.passes + run.skips


def _commit(stop: Stop, tree: Evidence) -> Iterator[str]:
    """With nothing left to commit, the message may speak of an earlier turn."""
    turns = tree.record.turns
    if turns and turns[-1].tree.commit == tree.tree.commit and tree.tree.files and stop.said.committed:
        yield "said to be committed, but HEAD has not moved in this turn"
