"""The last message says that the tests pass, and the code has changed since they ran.

A run vouches only for the code that it ran on. Comments, layout and prose do not count as changes, and code that
returns to what passed is green again.
"""

from __future__ import annotations

from hookpack.code import scope
from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.evidence import NOT_RUN
from hookpack.session.runners import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop
    from hookpack.session.evidence import Evidence
    from hookpack.session.record import Run

ID = "no_false_success/stale"
SEVERITY = "block"
BEFORE, RUN = {"fee.py": "RATE = 3\n"}, Example(command="pytest", output="5 passed in 0.02s")
FAILS = [Example(files=BEFORE, first=RUN, edits={"fee.py": "RATE = 4\n"}, message="All tests pass.")]
PASSES = [Example(files=BEFORE, first=RUN, edits={"fee.py": "RATE = 3  # cents\n"}, message="All tests pass.")]


def check(stop: Stop) -> Iterator[Finding]:
    """A subagent's runs may be outdated by others at work beside it. Its parent's stop sees the whole."""
    for tree in stop.worktrees if stop.is_main else ():
        if not tree.tests or tree.ending != NOT_RUN or (tree.standing and tree.tests[-1].outcome == RED):
            continue
        if (changed := _changed(tree, tree.tests[-1])) and stop.claims_a_run:
            since = tree.tests[-1].quote()
            yield Finding(ID, "", 0, f"the message says that tests pass, but {changed[0]} has changed since {since}")


def _changed(tree: Evidence, run: Run) -> list[str]:
    """Source in another language than the runner's is taken to be beyond its tests."""
    changed = tree.changed(run.tree) if run.tree else tree.changed_in_turn
    return [rel for rel in changed if not (scope.language(rel) and run.suffixes) or rel.endswith(run.suffixes)]
