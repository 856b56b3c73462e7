"""What can be learnt of a repository from its files, without the cost of a git process."""

from __future__ import annotations

import os


def _first_line(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline()).strip()
    except OSError:
        return ""


class Checkout:
    """A worktree: its top folder, its own git folder, and the one that all worktrees of the clone share."""

    __slots__ = ("top", "private", "common")

    def __init__(self, top: str) -> None:
        self.top = top
        self.private = os.path.join(top, ".git")
        if not os.path.isdir(self.private):
            pointer = _first_line(self.private).removeprefix("gitdir:").strip()
            self.private = os.path.realpath(os.path.join(top, pointer))
        shared = _first_line(os.path.join(self.private, "commondir"))
        self.common = os.path.normpath(os.path.join(self.private, shared))

    def read(self, name: str) -> str:
        """The first line of a file such as HEAD or MERGE_HEAD, or ""."""
        return _first_line(os.path.join(self.private, name))

    @property
    def reftable(self) -> bool:
        """Whether refs and their logs are in tables that only git reads."""
        return os.path.isdir(os.path.join(self.common, "reftable"))

    @property
    def name(self) -> str:
        """Of a linked worktree; "" for the main one."""
        return "" if self.private == self.common else os.path.basename(self.private)

    @property
    def has_others(self) -> bool:
        """Whether the clone has linked worktrees."""
        return os.path.isdir(os.path.join(self.common, "worktrees"))

    def worktrees(self) -> list[str]:
        """The top folder of each, the main one first."""
        main = [os.path.dirname(self.common)] if os.path.basename(self.common) == ".git" else []
        linked = os.path.join(self.common, "worktrees")
        names = sorted(os.listdir(linked)) if os.path.isdir(linked) else []
        pointers = [os.path.join(linked, name, _first_line(os.path.join(linked, name, "gitdir"))) for name in names]
        tops = [os.path.dirname(os.path.realpath(pointer)) for pointer in pointers if os.path.isfile(pointer)]
        return list(dict.fromkeys([*main, *tops, self.top]))

    def head_stamp(self) -> str:
        """A value that changes whenever HEAD's commit does."""
        head = self.read("HEAD")
        stamp = [head, _first_line(os.path.join(self.common, head.removeprefix("ref: ")))]
        for name in ("packed-refs", "reftable/tables.list"):
            path = os.path.join(self.common, name)
            if os.path.isfile(path):
                stamp.append(str(os.stat(path).st_mtime_ns))
        return " ".join(stamp)


def find(path: str) -> Checkout | None:
    """The innermost worktree that holds `path`, a real path that need not exist."""
    while True:
        if os.path.exists(os.path.join(path, ".git")):
            return Checkout(path)
        parent = os.path.dirname(path)
        if parent == path:
            return None
        path = parent
