"""How a worktree stood at some moment: when a turn began, or a session."""

from __future__ import annotations

import os

from hookpack.system import fastjson, files, git, gitdir

from . import copies, reflog
from .scan import Scan, changed_at, on_disk
from .states import Dirty, Files, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from hookpack.system.config import Config

    from .journal import Journal


def save(
    path: str, journal: Journal, root: str, checkout: gitdir.Checkout, config: Config, state: State | None = None
) -> None:
    state = state or Scan(root, hidden=True).state()
    record = {"root": root, "notes": journal.notes_size(), "mark": vars(reflog.Mark.now(root, checkout))}
    record.update(commit=state.commit, conflicts=state.conflicts, dirty=_kept(journal, state, config))
    files.replace(path, fastjson.dumps(record).encode())


def _kept(journal: Journal, state: State, config: Config) -> dict[str, list[str]]:
    ways = copies.keep(journal.copies, state, config) if state.dirty else {}
    return {rel: [file.committed, file.signature, ways.get(rel, "")] for rel, file in state.dirty.items()}


class Baseline:
    """Raises LookupError for a record that is missing or damaged."""

    def __init__(self, journal: Journal, path: str) -> None:
        self._journal, self._path = journal, path
        try:
            with open(path, "rb") as file:
                self._record: dict[str, Any] = fastjson.loads(file.read().decode())
            self._unpack(self._record)
        except OSError as error:
            raise LookupError(f"{path} cannot be read ({error.strerror})") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise LookupError(f"{path} is damaged") from None

    def _unpack(self, record: dict[str, Any]) -> None:
        self.root: str = os.fspath(record["root"])
        self.files = Files(self.root)
        self.mark = reflog.Mark(**record["mark"])
        self._notes = int(record["notes"])
        self.state = State(record["commit"])
        self.state.conflicts = dict(record["conflicts"])
        for rel, (blob, signature, way) in record["dirty"].items():
            file = self.state.dirty[rel] = Dirty(blob, signature, None)
            if way:
                file.read = copies.reader(self._journal.copies, rel, file, way, self.files)

    def notes(self, kind: str) -> list[Any]:
        """Those made since it was taken."""
        return self._journal.notes(kind, self._notes)

    def changed_after(self, moment: int) -> list[str]:
        """The files that differ from it, and were last written after a moment in nanoseconds."""
        differing = self.files.differing(self.state, Scan(self.root, hidden=True).state())
        return [rel for rel, _, _ in differing if changed_at(os.path.join(self.root, rel)) > moment]

    def adopt(self, rels: Iterable[str], config: Config) -> None:
        """Make these files, as they are on disk now, part of the baseline: they are the person's work."""
        wanted = set(rels)
        if not wanted:
            return
        blobs = git.blobs_of(self.root, self.state.commit, wanted)
        later = State("", {rel: on_disk(os.path.join(self.root, rel), blobs.get(rel, "")) for rel in wanted})
        self._record["dirty"].update(_kept(self._journal, later, config))
        files.replace(self._path, fastjson.dumps(self._record).encode())
        self._unpack(self._record)
