"""States of a project's files, and the changes between two of them. Only ever reads."""

from __future__ import annotations

from hookpack.model import Change
from hookpack.system import git, text
from hookpack.system.errors import LimitError
from hookpack.system.workspace import Place

from .moves import pair_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    import subprocess
    from collections.abc import Callable, Container, Iterator

    Reader = Callable[[], str]

SUBMODULE = "160000"


class Dirty:
    """A file that differs from its state's commit."""

    __slots__ = ("committed", "signature", "read", "size")

    def __init__(self, committed: str, signature: str, read: Reader | None, size: int = 0) -> None:
        self.committed = committed  # its blob in the commit, or ""
        self.signature = signature  # equal while it is untouched; "" if it has been removed
        self.read = read  # None where the text was not kept
        self.size = size  # of one on disk


class State:
    """A commit ("" before the first), with dirty files over it."""

    __slots__ = ("commit", "dirty", "conflicts")

    def __init__(self, commit: str, dirty: dict[str, Dirty] | None = None) -> None:
        self.commit = commit
        self.dirty = dirty or {}
        self.conflicts: dict[str, str] = {}  # the blob of "theirs", for each file that is unmerged


def blob_name(name: str) -> str:
    """git writes zeros where there is none."""
    return name if name.strip("0") else ""


def unchanged(change: Change) -> bool:
    """A file may have been written again with the same text."""
    try:
        return change.source is change.place and not (change.added or change.removed) and change.before == change.after
    except LimitError:
        return False


def _before(change: Change) -> Reader:
    return lambda: change.before or ""


class Files:
    """Reads one project's blobs through a single git process, and compares states."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.submodules: set[str] = set()  # those seen to change; their files are another repository's
        # For restoring redacted copies: the words found so far, and the changed files that may hold more.
        self.known_words: dict[str, str] = {}
        self.unread: set[str] = set()
        self._batch: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Files:
        return self

    def __exit__(self, *_: object) -> None:
        if self._batch:
            with self._batch:  # closes its pipes, and waits
                self._batch.kill()
            self._batch = None

    __del__ = __exit__  # for changes that are read after their maker has returned

    def reader(self, rel: str, blob: str) -> Reader | None:
        return (lambda: self.read(rel, blob)) if blob else None

    def read(self, rel: str, blob: str) -> str:
        if not self._batch:
            self._batch = git.Git(self.root, "cat-file", "--batch").process
        try:
            return self._receive(self._batch, rel, blob)
        except BaseException:
            self.__exit__()  # what is left in the pipe would be taken for the next file
            raise

    def _receive(self, batch: subprocess.Popen[bytes], rel: str, blob: str) -> str:
        assert batch.stdin
        assert batch.stdout
        batch.stdin.write(f"{blob}\n".encode())
        batch.stdin.flush()
        size = batch.stdout.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            raise git.GitError(f"git has no content for {text.printable(rel)} ({blob}). Fetch it, and try again.")
        text.require_size(rel, int(size))
        return text.decode(batch.stdout.read(int(size) + 1)[:-1])

    def _diff(self, *args: str) -> dict[str, tuple[str, str]]:
        """Each differing file's blob on either side."""
        options = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none")
        fields = git.run(self.root, args[0], *options, *args[1:], "--").split("\0")
        blobs = {}
        for header, rel in zip(fields[::2], fields[1::2]):
            old_mode, new_mode, old, new, status = header[1:].split(" ")
            if status == "U":
                raise git.GitError(f"{text.printable(rel)} has an unresolved conflict. Resolve it, and try again.")
            if SUBMODULE in (old_mode, new_mode):
                self.submodules.add(rel)
            blobs[rel] = (
                "" if old_mode == SUBMODULE else blob_name(old),
                "" if new_mode == SUBMODULE else blob_name(new),
            )
        return blobs

    def _tree(self, commit: str) -> str:
        return commit or git.run(self.root, "hash-object", "-t", "tree", "--stdin")

    def staged(self, commit: str) -> State:
        """The index, as a state."""
        blobs = self._diff("diff-index", "--cached", self._tree(commit))
        return State(commit, {rel: Dirty(old, new, self.reader(rel, new)) for rel, (old, new) in blobs.items()})

    def differing(self, old: State, new: State) -> Iterator[tuple[str, Dirty, Dirty]]:
        """Each file that may differ, as it is on either side."""
        blobs = {rel: (file.committed,) * 2 for state in (old, new) for rel, file in state.dirty.items()}
        if old.commit != new.commit:
            blobs.update(self._diff("diff-tree", "-r", self._tree(old.commit), self._tree(new.commit)))
        for rel, (old_blob, new_blob) in sorted(blobs.items()):
            before = old.dirty.get(rel) or Dirty(old_blob, old_blob, None)
            after = new.dirty.get(rel) or Dirty(new_blob, new_blob, None)
            if before.signature != after.signature:
                yield rel, before, after

    def between(self, old: State, new: State, only: Container[str] | None = None) -> list[Change]:
        changes = []
        for rel, before, after in self.differing(old, new):
            self.unread.add(rel)
            if only is None or rel in only:
                change = Change(Place.under(self.root, rel), self.side(rel, before), self.side(rel, after))
                if rel in old.conflicts:
                    change.parents = (self.reader(rel, before.committed), self.reader(rel, old.conflicts[rel]))
                elif rel in new.conflicts:
                    change.parents = (self.side(rel, before), self.reader(rel, new.conflicts[rel]))
                changes.append(change)
        return pair_moves(changes)

    def side(self, rel: str, file: Dirty) -> Reader | str | None:
        if not file.signature:
            return None
        return file.read or self.reader(rel, file.committed) or ""

    def note_merge(self, changes: list[Change], ours: str, fork: str, theirs: str) -> None:
        """Give its parents to each change that a merge of `theirs` has a part in."""
        brought = {rel: file for rel, _, file in self.differing(State(fork), State(theirs))}
        renamed = {change.place.rel: change.source.rel for change in self.between(State(fork), State(ours))}
        for change in changes:
            rel = change.place.rel if change.place.rel in brought else renamed.get(change.place.rel, "")
            if rel in brought and not change.parents:
                change.parents = (None if change.added else _before(change), self.side(rel, brought[rel]))
