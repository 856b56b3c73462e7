"""The batches that all worktrees of a clone share. docs/telemetry.md gives the format.

A batch is named after its content, so a flush that is repeated after a crash writes the same file again.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import time

from hookpack.system import fastjson, files

from . import events, spool, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import FileIO

    from hookpack.system.workspace import Workspace

    from .events import Record

VERSION = 1


class Reading:
    def __init__(self) -> None:
        self.events: list[Record] = []
        self.torn_lines = 0
        self.damaged_batches = 0

    def add_lines(self, data: bytes) -> None:
        parsed = [events.parse(line) for line in data.split(b"\n") if line.strip()]
        self.events += filter(None, parsed)
        self.torn_lines += parsed.count(None)

    def add_batch(self, data: bytes) -> bool:
        try:
            batch = fastjson.loads(data.decode())
            whole = batch["version"] == VERSION and all(map(events.is_valid, batch["events"]))
            torn = int(batch["torn_lines"])
        except (ValueError, LookupError, TypeError, RecursionError):
            whole = False
        if whole:
            self.events += batch["events"]
            self.torn_lines += torn
        self.damaged_batches += not whole
        return whole

    @property
    def complaint(self) -> str:
        skipped = self.torn_lines or self.damaged_batches
        return f"Skipped: torn lines {self.torn_lines}, damaged batches {self.damaged_batches}." if skipped else ""


def label(moment: float) -> str:
    """How the name of a batch starts, given its newest event."""
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(moment))


class Store:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._top = state.shared(workspace)
        self.folder = os.path.join(self._top, "events")
        self._horizon = os.path.join(self._top, "purged-before")

    def names(self) -> list[str]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return sorted(name for name in names if name.endswith(".json"))

    def whole_names(self) -> list[str]:
        return [name for name in self.names() if Reading().add_batch(self.batch(name))]

    def batch(self, name: str) -> bytes:
        return state.read(os.path.join(self.folder, name))

    def locked(self) -> FileIO:
        """One writer at a time."""
        state.prepare_shared(self._workspace)
        files.make_folder(self.folder)
        return files.locked(os.path.join(self._top, "events.lock"))

    def _put(self, path: str, data: bytes) -> None:
        draft = os.path.join(self._top, "draft")
        with open(draft, "wb", opener=files.private) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        files.patiently(lambda: os.replace(draft, path))

    def write(self, kept: list[Record], torn_lines: int = 0) -> str:
        data = fastjson.dumps({"version": VERSION, "torn_lines": torn_lines, "events": kept}).encode() + b"\n"
        newest = max((events.seconds(event["ts"]) for event in kept), default=0)
        name = f"{label(newest)}-{hashlib.sha256(data).hexdigest()[:20]}.json"
        self._put(os.path.join(self.folder, name), data)
        return name

    def flush(self) -> int:
        """Returns how many events it stored."""
        folders = [folder for folder in spool.folders(self._workspace) if spool.files(folder)]
        count = 0
        with self.locked() if folders else contextlib.nullcontext():
            for path in (path for folder in folders for path in spool.claim(folder)):
                reading = Reading()
                reading.add_lines(state.read(path))
                kept = events.collapse(reading.events)
                if kept or reading.torn_lines:
                    self.write(kept, reading.torn_lines)
                files.remove(path)
                count += len(kept)
        return count

    def read(self) -> Reading:
        """In the order in which a flush moves events, so that what it takes meanwhile is in the next place read."""
        reading = Reading()
        for folder in spool.folders(self._workspace):
            reading.add_lines(state.read(os.path.join(folder, spool.OPEN)))
            for path in spool.claimed(folder):
                reading.add_lines(state.read(path))
        for name in self.names():
            reading.add_batch(self.batch(name))
        reading.events = events.collapse(reading.events)
        return reading

    @property
    def horizon(self) -> float:
        """Events before this were purged here, and no sync brings them back."""
        stored = state.read(self._horizon).strip()
        return int(stored) / 1e6 if stored.isdigit() else 0.0

    def purge(self, before: float) -> None:
        self.flush()
        with self.locked():
            self._put(self._horizon, str(int(max(before, self.horizon) * 1e6)).encode())
            for name in self.names():
                reading = Reading()
                whole = reading.add_batch(self.batch(name))
                kept = events.since(reading.events, before)
                if whole and (not kept or len(kept) < len(reading.events)):
                    if kept:
                        self.write(kept)
                    files.remove(os.path.join(self.folder, name))
