"""What the record says of one worktree's code as it stands. A run vouches only for its own tree and its own scope."""

from __future__ import annotations

import os
from functools import cached_property, partial

from hookpack.code import scope
from hookpack.system.errors import PackError

from . import failures, printed_tests, recorder, store, trees
from .record import Record
from .runners import GREEN, RED, UNKNOWN, places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change, Event
    from hookpack.system.workspace import Workspace

    from .failures import Failure
    from .record import Run
    from .trees import Tree

NOT_GREEN, NOT_RUN = "not-green", "not-run"


def of(workspace: Workspace, event: Event, root: str) -> Evidence:
    if root not in event.evidence:
        event.evidence[root] = Evidence(workspace, event, root)
    found: Evidence = event.evidence[root]
    return found


def marked(workspace: Workspace, event: Event, name: str) -> list[Evidence]:
    """Of each worktree whose folder holds one of the recorder's files."""
    roots = [root for root in workspace.roots() if os.path.isdir(root)]
    paths = {root: os.path.join(store.folder(workspace, event.session, root), name) for root in roots}
    return [of(workspace, event, root) for root in roots if os.path.exists(paths[root])]


def at_stop(workspace: Workspace, stop: Event) -> list[Evidence]:
    """The worktrees that a last message speaks of: those in which the agent changed code, or else where it is."""
    here = of(workspace, stop, workspace.root_of(os.path.realpath(stop.cwd)) or workspace.root)
    entered = marked(workspace, stop, recorder.IN_TURN if stop.agent_id else recorder.MAIN_AGENT)
    if entered in ([], [here]) or (stop.agent_id and here.runs_of(stop.agent_id)):
        return [here]
    changed = [each for each in entered if each.changed_in_turn]
    return changed or [max([here, *entered], key=lambda each: max((run.at for run in each.record.runs), default=0))]


class Evidence:
    def __init__(self, workspace: Workspace, event: Event, root: str) -> None:
        self.workspace, self.event, self.root = workspace, event, root
        self.folder = store.folder(workspace, event.session, root)
        self.record = Record(self.folder)
        self.comparer = trees.Comparer(root, workspace.config)
        self.tests = [run for run in self.record.runs if run.kind == "tests"]
        self._changed: dict[tuple[Tree, Tree], list[str]] = {}

    @property
    def where(self) -> str:
        return "" if self.root == self.workspace.root else f" in the worktree {os.path.basename(self.root)}"

    @cached_property
    def tree(self) -> Tree:
        self.comparer.learn_blobs(trees.state(self.workspace, self.event, self.root))
        return trees.now(self.workspace, self.event, self.root)

    @cached_property
    def since_start(self) -> list[Change] | None:
        """The session's own changes; None where they are not known."""
        from .history import session

        try:
            state = trees.state(self.workspace, self.event, self.root)
            return session.changes_since_start(self.workspace, self.event.session, self.root, state)
        except (LookupError, OSError, PackError):
            return None

    def changed(self, old: Tree, new: Tree | None = None) -> list[str]:
        """The files whose code differs between two trees, or between one and now."""
        pair = (old, new or self.tree)
        if pair not in self._changed:
            self._changed[pair] = self.comparer.changed(*pair)
        return self._changed[pair]

    @property
    def changed_in_turn(self) -> list[str]:
        return self.changed(self.record.turns[-1].tree) if self.record.turns else []

    @property
    def changed_in_session(self) -> list[str]:
        return self.changed(self.record.turns[0].tree) if self.record.turns else []

    def is_same(self, first: Tree | None, second: Tree | None) -> bool:
        return bool(first and second and not self.changed(first, second))

    def is_current(self, run: Run) -> bool:
        return self.is_same(run.tree, self.tree)

    def runs_of(self, agent: str) -> list[Run]:
        """A subagent that ran tests answers for its own runs only: others may be at work beside it."""
        return [run for run in self.tests if agent and run.agent == agent]

    def in_order(self, runs: list[Run]) -> list[Run]:
        """By time, but those on this code last: they count for more than any on other code."""
        return sorted(runs, key=self.is_current)

    def follow(self, runs: list[Run]) -> list[Failure]:
        if not any(run.failed or run.outcome == RED for run in runs):
            return []
        return failures.follow(self.in_order(runs), self.is_same, partial(printed_tests.lies_in, self.root))

    @cached_property
    def unseen(self) -> float:
        """When tests last may have run out of sight: in a subagent, in CI, in a call that never reported back."""
        folder = os.path.join(store.folder(self.workspace, self.event.session), recorder.UNSEEN)
        names = os.listdir(folder) if os.path.isdir(folder) else []
        times = [store.load(os.path.join(folder, name)).get("at") for name in names]
        return max((at for at in times if isinstance(at, float)), default=0.0)

    def may_be_outdated(self, run: Run) -> bool:
        """By a run out of sight, on later code."""
        return self.unseen > run.at and not self.is_current(run)

    @cached_property
    def failures(self) -> list[Failure]:
        """Every test that has been red."""
        found = self.follow(self.runs_of(self.event.agent_id) or self.tests)
        for failure in found:
            failure.doubted |= self.may_be_outdated(failure.last)
        return found

    @cached_property
    def standing(self) -> list[Failure]:
        """Those that are still there, and have not been seen to pass. The latest first."""
        left = (failure for failure in self.failures if not failure.answer)
        there = [failure for failure in left if not printed_tests.is_gone(failure, self.root)]
        return sorted(there, key=lambda failure: -failure.last.at)

    def passed_before(self, failure: Failure, runs: list[Run] | None = None) -> Run | None:
        """Its last green run among all, or among `runs`, if it has failed ever since the code changed."""
        greens = [run for run in runs or self.tests if failure.passed_in(run) and self._held(run, failure)]
        comes_and_goes = any(self.is_same(green.tree, red.tree) for green in greens for red in failure.reds)
        return None if not greens or comes_and_goes or self.failed_from_the_start(failure) else greens[-1]

    def _held(self, run: Run, failure: Failure) -> bool:
        """Whether the test had been written when the run was made."""
        then, red = run.tree, failure.reds[0].tree
        if not then or not red:
            return False
        if failures.is_among(failure.test, run.passed, whole_files=False):
            return True
        homes = [rel for rel in self.changed(then, red) if self._may_hold(rel, failure)]
        texts = filter(None, (self.comparer.committed_text(then, rel) for rel in homes))
        return not homes or any(printed_tests.is_in(failure, text) for text in texts)

    def _may_hold(self, rel: str, failure: Failure) -> bool:
        return scope.may_hold_tests(rel, self.workspace.config) and places.holds(failure.test[0], f"/{rel}")

    def failed_from_the_start(self, failure: Failure) -> bool:
        """Whether it was red on the code that the session found, or on a commit's own."""
        start = self.record.turns[0].tree if self.record.turns else None
        commit = trees.Tree({"commit": start.commit, "files": {}}) if start else None
        return any(self.is_same(run.tree, start) or self.is_same(run.tree, commit) for run in failure.reds)

    def outcome_of(self, check: str) -> str:
        """Of a required check on this code, in the latest call that ran it; "" if none did."""
        runs = [run for run in self.record.runs if check in run.required and self.is_current(run)]
        outcomes = {run.outcome for run in runs if run.at == runs[-1].at}
        return next((outcome for outcome in (RED, UNKNOWN, GREEN) if outcome in outcomes), "")

    @cached_property
    def widest_greens(self) -> list[Run]:
        """The green runs of tests on this code that no other takes in, the widest first."""
        greens = [run for run in reversed(self.tests) if run.outcome == GREEN and self.is_current(run)]
        widest: list[Run] = []
        for run in sorted(greens, key=lambda run: (not run.scope.everything, -run.passes)):
            if not any(wider.takes_in(run) for wider in widest):
                widest = [*(narrower for narrower in widest if not run.takes_in(narrower)), run]
        return widest

    def has_tested(self, rel: str) -> bool:
        """Whether tests have run on this code, or may have, and no failure stands in the file."""
        is_red = any(printed_tests.is_about(each, (f"/{rel}", ()), self.root) for each in self.standing)
        return self.ending != NOT_RUN and not is_red

    def latest(self, kind: str) -> Run | None:
        """Of that kind, on this code if there is one. A run on less of the same code does not outdate a red one."""
        runs = self.in_order([run for run in self.record.runs if run.kind == kind])
        red = self.still_red(kind)
        return red if red and self.is_current(red) else runs[-1] if runs else None

    def still_red(self, kind: str) -> Run | None:
        """A red run that neither its own tool has repeated as widely, nor another tool in a later call."""
        red = None
        for run in self.in_order([run for run in self.record.runs if run.kind == kind]):
            if run.outcome == RED:
                red = run
            elif red and (run.scope.includes(red.scope) if run.tool == red.tool else run.at != red.at):
                red = None
        return red

    @cached_property
    def ending(self) -> str:
        """Of the tests on this code: GREEN, NOT_GREEN, NOT_RUN or UNKNOWN."""
        if not any(map(self.is_current, self.tests)):
            is_unseen = self.unseen > max((run.at for run in self.tests), default=0)
            return UNKNOWN if is_unseen or not self.record.is_whole else NOT_RUN
        if not all(failure.doubted for failure in self.standing):
            return NOT_GREEN
        return GREEN if self.widest_greens and all(failure.is_skipped for failure in self.standing) else UNKNOWN
