"""The code in a worktree at some moment: HEAD's commit, and a fingerprint of each file that differs from it."""

from __future__ import annotations

import os

from hookpack.code import scope
from hookpack.system import git, gitdir
from hookpack.system.errors import LimitError

from . import store
from .history.scan import Scan, on_disk
from .history.states import Files, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hookpack.model import Event
    from hookpack.system.config import Config
    from hookpack.system.workspace import Workspace

PROSE = (".md", ".mdx", ".rst", ".adoc")
BY_PRODUCTS = (".log", ".out", ".tmp", ".bak", ".orig", ".pyc", ".tsbuildinfo", ".png", ".jpg", ".gif", ".pdf")
# Source that no guard reads.
OTHER_SOURCE = (".vue", ".svelte", ".astro", ".sql", ".scala", ".ex", ".exs", ".dart", ".lua", ".zig", ".hs", ".clj")
MOST_READ = 500  # files at a time. The rest are known by their size and time, or by their blob.
MOST_WITHOUT_GIT = 5000


class Tree:
    __slots__ = ("commit", "files")

    def __init__(self, saved: dict[str, Any]) -> None:
        self.commit = str(saved["commit"])
        self.files: dict[str, str] = dict(saved["files"])  # "" for one that is removed

    def saved(self) -> dict[str, Any]:
        return {"commit": self.commit, "files": self.files}


def is_source(rel: str) -> bool:
    return bool(scope.language(rel)) or rel.endswith(OTHER_SOURCE)


def is_code(rel: str, config: Config) -> bool:
    """Whether a test's result could follow from the file: source, tests, their data, settings and dependencies."""
    if rel.endswith(BY_PRODUCTS) or rel.startswith(".claude/") or not scope.is_guarded(rel, config):
        return False
    if is_source(rel) or scope.is_test_data(rel):
        return True
    name = rel.rpartition("/")[2]
    is_prose = name.endswith(PROSE) or name.partition(".")[0].isupper() or rel.startswith(("docs/", "doc/"))
    return not is_prose and not rel.startswith(".")


def _is_setting(rel: str) -> bool:
    from hookpack.code import test_config

    return bool(test_config.format_of(rel))


def _fingerprint(rel: str, read: Callable[[], str] | None, otherwise: str) -> str:
    from . import fingerprint

    try:
        return fingerprint.of(rel, read()) if read else otherwise
    except (LimitError, OSError, git.GitError):
        return otherwise


def state(workspace: Workspace, event: Event, root: str) -> State:
    """A worktree is scanned once for each event."""
    if root not in event.states:
        event.states[root] = Scan(root, hidden=True).state() if gitdir.find(root) else _walk(root, workspace.config)
    found: State = event.states[root]
    return found


def _walk(root: str, config: Config) -> State:
    """Without git, every file counts as uncommitted."""
    found = State("")
    for folder, inner, names in os.walk(root):
        lead = folder[len(root) :].replace(os.sep, "/").lstrip("/") + "/" * (folder != root)
        has_room = len(found.dirty) < MOST_WITHOUT_GIT
        inner[:] = sorted(name for name in inner if has_room and is_code(f"{lead}{name}/a.json", config))
        found.dirty.update({lead + name: on_disk(os.path.join(folder, name), "") for name in names})
    return found


def now(workspace: Workspace, event: Event, root: str) -> Tree:
    """Each file's latest fingerprint is kept, so that only what has been written since is read."""
    scanned, config = state(workspace, event, root), workspace.config
    path = os.path.join(store.folder(workspace, event.session, root), "fingerprints.json")
    known, kept, files, room = store.load(path), {}, {}, MOST_READ
    for rel, file in sorted(scanned.dirty.items(), key=lambda item: not item[1].committed):
        if is_code(rel, config):
            files[rel] = known.get(file.signature) or file.signature
            if file.signature and file.signature not in known and room:
                files[rel], room = _fingerprint(rel, file.read, file.signature), room - 1
            kept[file.signature] = files[rel]
    if kept != known:
        store.save(path, kept)
    return Tree({"commit": scanned.commit, "files": files})


class Comparer:
    """Compares the trees of one worktree, whatever has been committed in between."""

    def __init__(self, root: str, config: Config) -> None:
        self._root, self._config, self._files = root, config, Files(root)
        self._moved: dict[tuple[str, str], list[str]] = {}
        self._blobs: dict[tuple[str, str], str] = {}  # by commit and file
        self._fingerprints = {"": ""}  # by blob

    def learn_blobs(self, scanned: State) -> None:
        """A scan has seen what its commit holds of each file that differs, which spares asking git."""
        self._blobs.update({(scanned.commit, rel): file.committed for rel, file in scanned.dirty.items()})

    def changed(self, old: Tree, new: Tree) -> list[str]:
        """The files whose code differs."""
        names = {rel for rel, _ in old.files.items() ^ new.files.items()}
        names.update(self._between(old.commit, new.commit))
        if len(names) > MOST_READ:
            return sorted(names)
        for tree in (old, new):
            self._look_up(tree.commit, names - tree.files.keys())
        return [rel for rel in sorted(names) if self._differs(old, new, rel)]

    def _differs(self, old: Tree, new: Tree, rel: str) -> bool:
        """Nothing that was there reads a new file of data, such as a run's report."""
        before, after = self.version(old, rel), self.version(new, rel)
        was_there = bool(before and after) or "" in (old.files.get(rel), new.files.get(rel))
        return before != after and (was_there or is_source(rel) or scope.is_test_data(rel) or _is_setting(rel))

    def version(self, tree: Tree, rel: str) -> str:
        """A file's fingerprint, or "" if the tree lacks it."""
        if rel in tree.files:
            return tree.files[rel]
        self._look_up(tree.commit, {rel})
        blob = self._blobs[tree.commit, rel]
        if blob not in self._fingerprints:
            self._fingerprints[blob] = _fingerprint(rel, self._files.reader(rel, blob), blob)
        return self._fingerprints[blob]

    def committed_text(self, tree: Tree, rel: str) -> str:
        return git.ask(self._root, "cat-file", "blob", f"{tree.commit}:./{rel}") if tree.commit else ""

    def _look_up(self, commit: str, rels: set[str]) -> None:
        wanted = [rel for rel in rels if (commit, rel) not in self._blobs]
        self._blobs.update({(commit, rel): "" for rel in wanted})
        listing = (
            git.ask(self._root, "--literal-pathspecs", "ls-tree", "-z", commit, "--", *wanted)
            if commit and wanted
            else ""
        )
        for row in listing.split("\0")[:-1]:
            header, _, rel = row.partition("\t")
            self._blobs[commit, rel] = header.split()[2]

    def _between(self, old: str, new: str) -> list[str]:
        if old != new and (old, new) not in self._moved:
            differing = self._files.differing(State(old), State(new))
            self._moved[old, new] = [rel for rel, _, _ in differing if is_code(rel, self._config)]
        return self._moved.get((old, new), [])
