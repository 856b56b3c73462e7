"""Since a baseline: what the agent did itself, and what git brought in.

HEAD's moves split the time into stretches of the agent's work, between moves that bring in other people's
(checkout, pull, merge, rebase, reset). Work can also arrive and leave HEAD where it is: a stash, a squash, an
unfinished merge, a file taken from another branch.
"""

from __future__ import annotations

import os

from hookpack.system import git

from .states import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.system.gitdir import Checkout

    from .baseline import Baseline

    Arrival = tuple[str, str]  # two commits, whose difference is what arrived

OWN_MOVES = ("commit:", "commit (initial)", "commit (amend)", "commit (merge)", "am:", "revert:")
RECENT_STASHES = 10


class Stretch:
    def __init__(self, start: State, cause: str = "") -> None:
        self.start = start
        self.cause = cause  # the reflog message of the move that led here
        self.end = start.commit
        self.merges: list[str] = []  # merge commits that the agent concluded


def _from_fork(root: str, ours: str, revision: str) -> Iterator[Arrival]:
    theirs = git.commit_of(root, revision)
    fork = git.ask(root, "merge-base", ours, theirs) if ours and theirs else ""
    if fork and fork != theirs:
        yield fork, theirs


def unfinished(root: str, checkout: Checkout, head: str) -> Iterator[Arrival]:
    """What a merge, squash, cherry-pick or rebase that waits for its commit has brought."""
    if merging := checkout.read("MERGE_HEAD"):
        yield from _from_fork(root, head, merging)
    if checkout.read("SQUASH_MSG"):
        with open(os.path.join(checkout.private, "SQUASH_MSG"), "rb") as file:
            newest = next((line.split()[1].decode() for line in file if line.startswith(b"commit ")), "")
        yield from _from_fork(root, head, newest)
    rebasing = any(os.path.isdir(os.path.join(checkout.private, name)) for name in ("rebase-merge", "rebase-apply"))
    name = "REBASE_HEAD" if rebasing else "CHERRY_PICK_HEAD"  # the first can outlast its rebase
    if picked := git.commit_of(root, name) if checkout.reftable else checkout.read(name):
        yield git.commit_of(root, f"{picked}^"), picked


class Timeline:
    def __init__(self, baseline: Baseline, checkout: Checkout, head: str) -> None:
        self._baseline, self._checkout, self._root = baseline, checkout, baseline.root
        self.stretches = [Stretch(baseline.state)]
        for old, new, message in baseline.mark.moves(self._root, checkout, baseline.state.commit, head):
            if message.startswith(OWN_MOVES):
                self.stretches[-1].end = new
                self.stretches[-1].merges += [new] if message.startswith("commit (merge)") else []
            elif old != new:
                self.stretches.append(Stretch(State(new), message))

    def worked(self, now: State) -> Iterator[tuple[Stretch, State]]:
        """Each stretch that may hold work, and where it ends."""
        *earlier, last = self.stretches
        yield from ((stretch, State(stretch.end)) for stretch in earlier if stretch.end != stretch.start.commit)
        yield last, now

    def merged(self, stretch: Stretch) -> Iterator[Arrival]:
        """By the merges that the agent concluded, or has yet to."""
        for merge in stretch.merges:
            yield from _from_fork(self._root, f"{merge}^", f"{merge}^2")
        if stretch is self.stretches[-1]:
            yield from unfinished(self._root, self._checkout, stretch.end)

    def drawn(self, stretch: Stretch) -> Iterator[Arrival]:
        """What may have come from an earlier stash, or from a branch that a git command named."""
        for stash in self._baseline.mark.stashes[-RECENT_STASHES:]:
            parents = git.ask(self._root, "rev-parse", f"{stash}^@").split()
            yield from [(parents[0], stash)] if parents else []
            yield from (("", untracked) for untracked in parents[2:])
        for revision in dict.fromkeys(self._baseline.notes("named")):
            yield from _from_fork(self._root, stretch.end, revision)  # from its end: its own commits never arrive
