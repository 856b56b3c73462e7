"""A look at the work tree. It only ever reads."""

from __future__ import annotations

import os
import stat

from hookpack.system import git, gitdir, text

from .states import Dirty, State, blob_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Usually git-ignored, yet able to fake progress or switch the hooks off.
HIDDEN = (".env", ".env.*", "settings.local.json", "conftest.py")
# The tags of `ls-files -v` for files that git does not look at: assume-unchanged, skip-worktree, and both.
UNWATCHED = ("h", "S", "s")


def on_disk(path: str, committed: str) -> Dirty:
    try:
        found = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return Dirty(committed, "", None)
    if stat.S_ISLNK(found.st_mode):
        target = os.readlink(path)
        return Dirty(committed, f"link-{found.st_ino}-{found.st_ctime_ns}", lambda: target)
    if not stat.S_ISREG(found.st_mode):
        return Dirty(committed, "", None)
    signature = f"{found.st_size}-{found.st_ino}-{max(found.st_ctime_ns, found.st_mtime_ns)}"
    return Dirty(committed, signature, lambda: text.read(path) or "", found.st_size)


def changed_at(path: str) -> int:
    """When the file was last written or removed, in nanoseconds. A removal shows on the folder above."""
    while not os.path.lexists(path):
        path = os.path.dirname(path)
    found = os.lstat(path)
    return max(found.st_ctime_ns, found.st_mtime_ns)  # on Windows the first is its creation


def _tagged(listing: str, tag: str) -> Iterator[str]:
    """Few entries have the tag, so this is far quicker than splitting them all."""
    start = listing.find(f"\0{tag} ")
    while start >= 0:
        end = listing.index("\0", start + 1)
        yield listing[start + 3 : end]
        start = listing.find(f"\0{tag} ", end)


def _from_status(status: str, skip: int) -> tuple[State, dict[str, str]]:
    """HEAD and the conflicts, and each changed file's committed blob. `skip` is the length of the project's folder."""
    state, committed = State(""), {}
    for entry in status.split("\0"):
        if entry.startswith("# branch.oid ") and not entry.endswith("(initial)"):
            state.commit = entry.rpartition(" ")[2]
        elif entry.startswith(("1 ", "u ")):
            *fields, name = entry.split(" ", 8 if entry[0] == "1" else 10)
            committed[name[skip:]] = blob_name(fields[-2])  # HEAD's blob, or "ours" in a conflict
            if entry[0] == "u":
                state.conflicts[name[skip:]] = blob_name(fields[-1])
    return state, committed


class Scan:
    """Its two git processes run side by side, while the caller goes on."""

    def __init__(self, root: str, *, hidden: bool) -> None:
        self._root = root
        self._status = git.Listing(
            root,
            *("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"),
            *("--untracked-files=no", "--ignore-submodules=all", "--", "."),
        )
        shown = [f"--exclude=!{name}" for name in HIDDEN] if hidden else []
        self._files = git.Listing(root, "ls-files", "-zv", "--cached", "--others", "--exclude-standard", *shown)

    def state(self) -> State:
        checkout = gitdir.find(self._root)
        assert checkout
        listing = "\0" + os.fsdecode(self._files.output())
        untracked = [rel for rel in _tagged(listing, "?") if not rel.endswith("/")]  # a folder is another repository
        unwatched = [rel for tag in UNWATCHED for rel in _tagged(listing, tag)]
        state, changed = _from_status(os.fsdecode(self._status.output()), len(self._root) - len(checkout.top))
        committed = {**dict.fromkeys(untracked, ""), **changed}
        if unwatched:
            committed.update(self._differing(checkout, state.commit, unwatched))
        state.dirty = {rel: on_disk(os.path.join(self._root, rel), blob) for rel, blob in committed.items()}
        return state

    def _differing(self, checkout: gitdir.Checkout, commit: str, unwatched: list[str]) -> dict[str, str]:
        """Those that differ from the commit, with their blobs there."""
        present = [rel for rel in unwatched if os.path.isfile(os.path.join(self._root, rel)) and "\n" not in rel]
        sparse = os.path.exists(os.path.join(checkout.private, "info", "sparse-checkout"))
        wanted = set(present if sparse else unwatched)  # a sparse checkout leaves the others out on purpose
        if not wanted:
            return {}
        paths = os.fsencode("".join(f"{os.path.join(self._root, rel)}\n" for rel in present))
        now = dict(zip(present, git.run(self._root, "hash-object", "--stdin-paths", stdin=paths).split()))
        return {rel: blob for rel, blob in git.blobs_of(self._root, commit, wanted).items() if now.get(rel) != blob}
