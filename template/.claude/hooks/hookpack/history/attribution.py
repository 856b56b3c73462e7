"""Which findings in a worktree are the agent's own doing.

HEAD's reflog splits a turn into stretches of the agent's work, between moves that bring in other people's
(checkout, pull, merge, rebase, reset). Each stretch is judged from its own start. Work that arrives without
moving HEAD (a stash, a squash, an unfinished merge) is judged too, and what it shows is taken off.
"""

from __future__ import annotations

import os

from ..core.errors import LimitError
from ..host import git
from . import baseline as baselines
from .states import Files, Scan, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..host.gitdir import Checkout
    from ..model import Change, Finding

    Found = dict[tuple[str, str, str], list[Finding]]  # by rule, path and message

OWN_MOVES = ("commit:", "commit (initial)", "commit (amend)", "commit (merge)", "am:", "revert:")
RECENT_STASHES = 10


class Stretch:
    def __init__(self, start: State, cause: str = "") -> None:
        self.start = start
        self.cause = cause  # the reflog message of the move that led here
        self.end = start.commit
        self.merges: list[str] = []  # merge commits that the agent concluded


def _unchanged(change: Change) -> bool:
    try:
        return change.source is change.place and change.before == change.after
    except LimitError:
        return False


class Attribution:
    def __init__(
        self,
        review: Callable[[list[Change]], list[Finding]],
        checkout: Checkout,
        baseline: baselines.Baseline,
        named: list[str],
    ) -> None:
        self._review = review
        self._checkout = checkout
        self._baseline = baseline
        self._named = named  # revisions that the agent's git commands drew files from
        self._files = Files(baseline.root)

    def findings(self) -> Found:
        scan = Scan(self._baseline.root, hidden=True)
        stretches = self._stretches()
        now = baselines.mask_secrets(scan.state())
        blamed: Found = {}
        with self._files:
            for stretch in stretches:
                last = stretch is stretches[-1]
                if not last and stretch.end == stretch.start.commit:
                    continue
                changes = self._files.between(stretch.start, now if last else State(stretch.end))
                found = self._judge(changes)
                paths = {place.rel for change in changes for place in (change.place, change.source)}
                if found and not last and not self._left_on_branch(stretch.end):
                    standing = self._judge(self._files.between(stretch.start, now, paths))
                    found = {key: standing[key] for key in found if key in standing}
                for old, new, only in self._brought_in(stretch, now, paths) if found else ():
                    for key in self._judge(self._files.between(old, new, only)):
                        found.pop(key, None)
                blamed.update(found)
        return blamed

    def _judge(self, changes: list[Change]) -> Found:
        found: Found = {}
        by_path = {change.place.rel: change for change in changes}
        for finding in self._review(changes) if changes else ():
            if finding.path not in by_path or not _unchanged(by_path[finding.path]):
                found.setdefault((finding.rule, finding.path, finding.message), []).append(finding)
        return found

    def _stretches(self) -> list[Stretch]:
        stretches = [Stretch(self._baseline.state)]
        for old, new, message in baselines.read_reflog(baselines.reflog_path(self._checkout), self._baseline.reflog):
            if message.startswith(OWN_MOVES):
                stretches[-1].end = new
                stretches[-1].merges += [new] if message.startswith("commit (merge)") else []
            elif old != new:
                stretches.append(Stretch(State(new), message))
        return stretches

    def _ask(self, *args: str) -> str:
        return git.ask(self._baseline.root, *args)

    def _left_on_branch(self, commit: str) -> bool:
        """Whether the agent committed this on a branch and then went elsewhere."""
        return bool(self._ask("for-each-ref", f"--points-at={commit}", "--no-merged=HEAD", "refs/heads"))

    def _brought_in(self, stretch: Stretch, now: State, paths: set[str]) -> Iterator[tuple[State, State, set[str]]]:
        """Pairs of states whose difference is not the agent's work, and the paths to compare."""
        before, committed = self._baseline.state, State(self._baseline.state.commit)
        if stretch.start is before:
            # The user's uncommitted work, put aside by a stash or a checkout.
            stashed = not set(baselines.stashes(self._checkout)) <= set(self._baseline.stashes)
            clean = {rel for rel, file in before.dirty.items() if rel not in now.dirty and (file.committed or stashed)}
            yield before, committed, paths & clean
        else:
            yield stretch.start if stretch.cause.startswith("reset") else committed, before, paths
        for stash in self._baseline.stashes[-RECENT_STASHES:]:
            parents = self._ask("rev-parse", f"{stash}^@").split()
            if parents:
                yield State(parents[0]), State(stash), paths
            for untracked in parents[2:]:
                yield State(""), State(untracked), paths
        for name in ("CHERRY_PICK_HEAD", "REBASE_HEAD"):
            if commit := self._checkout.read(name):
                yield State(git.commit_of(self._baseline.root, f"{commit}^")), State(commit), paths
        for revision in dict.fromkeys(self._incoming(stretch)):
            commit = git.commit_of(self._baseline.root, revision)
            if commit and (fork := self._ask("merge-base", stretch.start.commit, commit)):
                yield State(fork), State(commit), paths

    def _incoming(self, stretch: Stretch) -> Iterator[str]:
        yield from self._named
        yield from (f"{merge}^2" for merge in stretch.merges)
        if merging := self._checkout.read("MERGE_HEAD"):
            yield merging
        squash = os.path.join(self._checkout.private, "SQUASH_MSG")
        if os.path.isfile(squash):
            with open(squash, "rb") as file:
                yield from [line.split()[1].decode() for line in file if line.startswith(b"commit ")][:1]
