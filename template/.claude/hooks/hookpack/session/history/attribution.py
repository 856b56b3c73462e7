"""Which findings in a worktree are the agent's own doing.

Each stretch of its work is judged from its own start. Work that arrived within one is judged too, and what it
shows is taken off.
"""

from __future__ import annotations

import time

from hookpack.code import scope
from hookpack.system import git, limits
from hookpack.system.errors import OutOfTime

from . import reflog
from .states import State, unchanged
from .timeline import Stretch, Timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.model import Change, Finding
    from hookpack.system.config import Config
    from hookpack.system.gitdir import Checkout

    from .baseline import Baseline

    Found = dict[tuple[str, str, str, bool], list[Finding]]  # by rule, path, message, and whether it is waived

# Of the hook's time. What is left after both is for the other guards, and the answer.
TOGETHER_SECONDS = limits.EVENT_SECONDS * 0.4
APART_SECONDS = limits.EVENT_SECONDS * 0.4
FILE_SECONDS = limits.EVENT_SECONDS * 0.05


class Attribution:
    def __init__(
        self, review: Callable[[list[Change]], list[Finding]], checkout: Checkout, baseline: Baseline, now: State
    ) -> None:
        self._review, self._checkout, self._baseline, self._now = review, checkout, baseline, now
        self._files = baseline.files
        self._timeline = Timeline(baseline, checkout, now.commit)
        self._work: dict[Stretch, list[Change]] = {}
        for stretch, end in self._timeline.worked(now):
            changes = self._work[stretch] = self._files.between(stretch.start, end)
            for fork, theirs in self._timeline.merged(stretch):
                self._files.note_merge(changes, stretch.start.commit, fork, theirs)
        self.changes = [change for changes in self._work.values() for change in changes]
        self.out_of_time: list[str] = []  # the files that were not judged

    def findings(self, config: Config, began: float) -> list[Finding]:
        """The files are judged together, since a test may have moved. If that takes too long, they go one by one."""
        blamed: Found = {}
        try:
            with limits.Deadline(began + TOGETHER_SECONDS - time.monotonic()):
                for stretch, changes in self._work.items():
                    blamed.update(self._own(stretch, changes))
        except OutOfTime:
            for stretch, changes in self._apart(config):
                left = began + TOGETHER_SECONDS + APART_SECONDS - time.monotonic()
                try:
                    with limits.Deadline(min(left, FILE_SECONDS)):
                        blamed.update(self._own(stretch, changes) if left > 0 else {})
                except OutOfTime:
                    left = 0
                self.out_of_time += [change.place.rel for change in changes] if left <= 0 else []
        return [finding for alike in blamed.values() for finding in alike]

    def _apart(self, config: Config) -> Iterator[tuple[Stretch, list[Change]]]:
        """Tests first. The pack's files stay together, since an update is known by all of them."""
        for stretch, changes in self._work.items():
            yield stretch, [change for change in changes if change.place.rel.startswith(".")]
            others = [change for change in changes if not change.place.rel.startswith(".")]
            others.sort(key=lambda change: not scope.is_test(change.source.rel, config))
            yield from ((stretch, [change]) for change in others)

    def _own(self, stretch: Stretch, changes: list[Change]) -> Found:
        found = self._judge(changes)
        paths = {place.rel for change in changes for place in (change.place, change.source)}
        if found and stretch is not self._timeline.stretches[-1] and not self._left_on_branch(stretch.end):
            standing = self._judge(self._files.between(stretch.start, self._now, paths))
            found = {key: standing[key] for key in found if key in standing}
        for old, new, only in self._brought_in(stretch, paths) if found else ():
            for key in self._judge(self._files.between(old, new, only)):
                found.pop(key, None)
        return found

    def _judge(self, changes: list[Change]) -> Found:
        found: Found = {}
        by_path = {change.place.rel: change for change in changes}
        for finding in self._review(changes) if changes else ():
            if finding.path not in by_path or not unchanged(by_path[finding.path]):
                key = (finding.rule, finding.path, finding.message, bool(finding.waiver))
                found.setdefault(key, []).append(finding)
        return found

    def _left_on_branch(self, commit: str) -> bool:
        """Whether the agent committed this on a branch and then went elsewhere."""
        options = (f"--points-at={commit}", "--no-merged=HEAD")
        return bool(git.ask(self._baseline.root, "for-each-ref", *options, "refs/heads"))

    def _brought_in(self, stretch: Stretch, paths: set[str]) -> Iterator[tuple[State, State, set[str]]]:
        """Pairs of states whose difference is not the agent's work, and the paths to compare."""
        baseline = self._baseline
        before, committed = baseline.state, State(baseline.state.commit)
        if stretch.start is before:
            # The user's uncommitted work, put aside by a stash or a checkout.
            stashed = not set(reflog.stashes(baseline.root, self._checkout)) <= set(baseline.mark.stashes)
            gone = paths.intersection(before.dirty).difference(self._now.dirty, before.conflicts)
            yield before, committed, {rel for rel in gone if stashed or before.dirty[rel].committed}
        else:
            yield stretch.start if stretch.cause.startswith("reset") else committed, before, paths
        for old, new in self._timeline.drawn(stretch):
            yield State(old), State(new), paths
