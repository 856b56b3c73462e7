"""States of a project's files, and the changes between two of them. Only ever reads."""

from __future__ import annotations

import os

from ..core import limits, text
from ..host import git, gitdir
from ..host.workspace import Place
from ..model import Change
from .moves import pair_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    import subprocess
    from collections.abc import Callable, Container

    Reader = Callable[[], str]

# Usually git-ignored, yet able to fake progress or switch the hooks off.
HIDDEN = (".env", ".env.*", "settings.local.json", "conftest.py")
SUBMODULE = "160000"


class Dirty:
    """A file that differs from its state's commit."""

    __slots__ = ("committed", "signature", "read")

    def __init__(self, committed: str, signature: str, read: Reader | None) -> None:
        self.committed = committed  # its blob in the commit, or ""
        self.signature = signature  # equal while it is untouched; "" if it has been removed
        self.read = read  # None where the text was not kept


class State:
    """A commit ("" before the first), with dirty files over it."""

    __slots__ = ("commit", "dirty")

    def __init__(self, commit: str, dirty: dict[str, Dirty] | None = None) -> None:
        self.commit = commit
        self.dirty = dirty or {}


def _blob(name: str) -> str:
    return name if name.strip("0") else ""


def _on_disk(path: str, committed: str) -> Dirty:
    if os.path.islink(path):
        target = os.readlink(path)
        return Dirty(committed, f"link-{os.lstat(path).st_ctime_ns}", lambda: target)
    if not os.path.isfile(path):
        return Dirty(committed, "", None)
    stat = os.stat(path)
    return Dirty(committed, f"{stat.st_size}-{stat.st_ino}-{stat.st_ctime_ns}", lambda: text.read(path) or "")


class Scan:
    """A look at the work tree. Its two git processes run side by side, while the caller goes on."""

    def __init__(self, root: str, *, hidden: bool) -> None:
        self._root = root
        self._tracked = git.Listing(
            root,
            *("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"),
            *("--untracked-files=no", "--ignore-submodules=all", "--", "."),
        )
        shown = [f"--exclude=!{name}" for name in HIDDEN] if hidden else []
        self._untracked = git.Listing(root, "ls-files", "-z", "--others", "--exclude-standard", *shown)

    def state(self) -> State:
        checkout = gitdir.find(self._root)
        skip = len(self._root) - len(checkout.top) if checkout else 0  # status names files from the top
        commit, committed = "", {}
        untracked = os.fsdecode(self._untracked.output()).split("\0")
        for entry in os.fsdecode(self._tracked.output()).split("\0"):
            if entry.startswith("# branch.oid ") and not entry.endswith("(initial)"):
                commit = entry.rpartition(" ")[2]
            elif entry.startswith(("1 ", "u ")):
                fields = entry.split(" ", 8 if entry[0] == "1" else 10)
                committed[fields[-1][skip:]] = _blob(fields[-3])  # HEAD's blob, or "ours" in a conflict
        for rel in untracked:
            if rel and not rel.endswith("/"):  # a folder here is another repository
                committed.setdefault(rel, "")
        return State(commit, {rel: _on_disk(os.path.join(self._root, rel), blob) for rel, blob in committed.items()})


class Files:
    """Reads one project's blobs through a single git process, and compares states."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.submodules: set[str] = set()  # those seen to change; their files are another repository's
        self._batch: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Files:
        return self

    def __exit__(self, *_: object) -> None:
        if self._batch:
            self._batch.kill()
            self._batch.communicate()
            self._batch = None

    def _reader(self, rel: str, blob: str) -> Reader | None:
        return (lambda: self._read(rel, blob)) if blob else None

    def _read(self, rel: str, blob: str) -> str:
        if not self._batch:
            import subprocess

            pipe = subprocess.PIPE
            self._batch = subprocess.Popen(["git", "cat-file", "--batch"], cwd=self.root, stdin=pipe, stdout=pipe)
        assert self._batch.stdin
        assert self._batch.stdout
        self._batch.stdin.write(f"{blob}\n".encode())
        self._batch.stdin.flush()
        size = self._batch.stdout.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            raise git.GitError(f"git has no content for {rel} ({blob}). Fetch it, and try again.")
        stream = self._batch.stdout
        if int(size) > limits.FILE_BYTES:
            self.__exit__()  # cheaper than draining it
        text.require_size(rel, int(size))
        return text.decode(stream.read(int(size) + 1)[:-1])

    def _diff(self, *args: str) -> dict[str, tuple[str, str]]:
        """Each differing file's blob on either side."""
        options = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none")
        fields = git.run(self.root, args[0], *options, *args[1:], "--").split("\0")
        blobs = {}
        for header, rel in zip(fields[::2], fields[1::2]):
            old_mode, new_mode, old, new, status = header[1:].split(" ")
            if status == "U":
                raise git.GitError(f"{rel} has an unresolved conflict. Resolve it, and try again.")
            if SUBMODULE in (old_mode, new_mode):
                self.submodules.add(rel)
            blobs[rel] = ("" if old_mode == SUBMODULE else _blob(old), "" if new_mode == SUBMODULE else _blob(new))
        return blobs

    def _tree(self, commit: str) -> str:
        return commit or git.run(self.root, "hash-object", "-t", "tree", "--stdin")

    def staged(self, commit: str) -> State:
        """The index, as a state."""
        blobs = self._diff("diff-index", "--cached", self._tree(commit))
        return State(commit, {rel: Dirty(old, new, self._reader(rel, new)) for rel, (old, new) in blobs.items()})

    def between(self, old: State, new: State, only: Container[str] | None = None) -> list[Change]:
        blobs = {rel: (file.committed,) * 2 for state in (old, new) for rel, file in state.dirty.items()}
        if old.commit != new.commit:
            blobs.update(self._diff("diff-tree", "-r", self._tree(old.commit), self._tree(new.commit)))
        changes = []
        for rel in sorted(blobs):
            if only is None or rel in only:
                before, after = (
                    state.dirty.get(rel) or Dirty(blob, blob, self._reader(rel, blob))
                    for state, blob in zip((old, new), blobs[rel])
                )
                if before.signature != after.signature:
                    changes.append(Change(Place.under(self.root, rel), self._side(rel, before), self._side(rel, after)))
        return pair_moves(changes)

    def _side(self, rel: str, file: Dirty) -> Reader | str | None:
        if not file.signature:
            return None
        return file.read or self._reader(rel, file.committed) or ""
