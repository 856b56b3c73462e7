"""The changes that `check` was asked about, and the commits that made them."""

from __future__ import annotations

import re

from hookpack.system import git, gitdir
from hookpack.system.errors import PackError

from . import target, timeline
from .scan import Scan
from .states import Files, State


def _as_committed(message: str) -> str:
    """git drops a message's comment lines, and what is below its scissors."""
    return "\n".join(line for line in message.partition("-- >8 --")[0].split("\n") if not line.startswith("#"))


class Diff:
    """`spec` is BASE..HEAD, or BASE against the working tree. Without one, the base is HEAD."""

    def __init__(self, files: Files, spec: str, *, staged: bool, message: str = "") -> None:
        self.root = root = files.root
        self.message = _as_committed(message)  # of the commit to come
        self.commits = ""  # as a range, where there are any
        first, *rest = re.split(r"\.{2,3}", spec)
        if len(rest) > 1:
            raise PackError(f"{spec!r} is not a range. Write BASE..HEAD.")
        if rest:
            new = State(target.commit(root, rest[0] or "HEAD"))
        elif staged:
            new = files.staged(git.commit_of(root, "HEAD"))
        else:
            new = Scan(root, hidden=False).state()
        self.base = start = new.commit
        if spec:
            self.base = target.commit(root, first or "HEAD")
            start = target.fork_point(root, self.base, new.commit or target.commit(root, "HEAD"))
            self.commits = f"{start}..{new.commit}"
        self.changes = files.between(State(start), new)
        self.in_work_tree = not rest and not staged
        self.head = new.commit if rest else ""  # the commit that holds the files after the change, if one does
        checkout = gitdir.find(root)
        for fork, theirs in timeline.unfinished(root, checkout, start) if checkout and not rest else ():
            files.note_merge(self.changes, start, fork, theirs)

    def messages(self, pattern: str, *paths: str) -> list[tuple[str, str]]:
        """Each commit's id and its message in a `git log` format, of those that touch `paths`."""
        if not self.commits:
            return []
        options = ("-z", "--no-show-signature", f"--format=%H {pattern}")
        log = git.run(self.root, "--literal-pathspecs", "log", *options, self.commits, "--", *paths)
        return [(entry.partition(" ")[0], entry.partition(" ")[2]) for entry in log.split("\0") if entry]


class Commit(Diff):
    """One commit against its parent, both known by their ids."""

    def __init__(self, files: Files, parent: str, commit: str) -> None:
        self.root, self.base, self.commits = files.root, parent, f"{parent}..{commit}"
        self.message, self.in_work_tree, self.head = "", False, commit
        self.changes = files.between(State(parent), State(commit))
