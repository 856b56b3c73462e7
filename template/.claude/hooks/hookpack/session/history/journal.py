"""A session's records, under .git/hookpack/turns: out of the work tree, and apart from telemetry.

Every tool call opens this module, so it imports next to nothing.
"""

from __future__ import annotations

import os
import time

from hookpack.system import fastjson, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.model import Command
    from hookpack.system.gitdir import Checkout

DRAWS_FILES = ("checkout", "restore", "merge", "pull", "cherry-pick")


def _revisions(command: Command) -> list[str]:
    """Words that may name the commit from which a git command takes files, leaving HEAD where it is."""
    words = command.argv[: [*command.argv, "--"].index("--")]
    verb = next(filter(DRAWS_FILES.__contains__, words), "")
    if not verb or words[0] != "git":
        return []
    if verb == "pull":
        return ["FETCH_HEAD"]
    names = [word.removeprefix("--source=") for word in words[words.index(verb) + 1 :][:8]]
    # No ref has these characters, while a URL with a password, or a message, does.
    return [name for name in names if name[:1] not in "-" and set(name).isdisjoint(":= \0")]


class Journal:
    """One agent's view of it. Notes are shared by a session: a subagent's marker also clears its parent."""

    def __init__(self, checkout: Checkout, session: str, agent_id: str = "") -> None:
        self.top = os.path.join(checkout.common, "hookpack", "turns")
        self.copies = os.path.join(self.top, "copies")
        self.session = os.path.join(self.top, f"session-{files.name_for(session)}")
        self.folder = os.path.join(self.session, files.name_for(agent_id) or "main")
        self._notes = os.path.join(self.session, "notes.jsonl")
        self._busy = os.path.join(self.session, "busy")

    def baseline_path(self, checkout: Checkout) -> str:
        """Of this agent's turn."""
        return os.path.join(self.folder, f"tree-{checkout.name}.json")

    def start_path(self, checkout: Checkout) -> str:
        """Of the session's baseline."""
        return os.path.join(self.session, os.path.basename(self.baseline_path(checkout)))

    def baseline_paths(self) -> list[str]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) and os.access(self.folder, os.R_OK) else []
        return [os.path.join(self.folder, name) for name in sorted(names) if name.endswith(".json")]

    def has(self, flag: str) -> bool:
        return os.path.exists(os.path.join(self.folder, flag))

    def mark(self, flag: str) -> None:
        files.append(os.path.join(self.folder, flag), b"")

    def clear(self, *flags: str) -> None:
        for flag in flags:
            if self.has(flag):
                files.remove(os.path.join(self.folder, flag))

    def open(self) -> None:
        files.make_folder(os.path.dirname(self.top))
        files.make_folder(self.session)
        files.append(self._busy, b"")

    def restart(self) -> None:
        self.open()
        files.make_folder(self.folder)
        self.clear(*os.listdir(self.folder))

    def busy_for(self, seconds: int) -> None:
        """Record for how much longer the session's agents may be writing files."""
        if os.access(self._busy, os.W_OK):
            # With no time given, it is the file system's clock, which files are compared by.
            os.utime(self._busy, (time.time() + seconds,) * 2 if seconds else None)

    def idle_since(self) -> int | None:
        """In nanoseconds; None while an agent may still be writing."""
        moment = os.stat(self._busy).st_mtime_ns if os.path.exists(self._busy) else None
        return moment if moment and moment < time.time_ns() else None

    def note(self, kind: str, values: list[Any]) -> None:
        if values:
            files.append(self._notes, fastjson.dumps([kind, values]).encode() + b"\n")

    def note_revisions(self, commands: list[Command]) -> None:
        self.note("named", [revision for command in commands for revision in _revisions(command)])

    def notes_size(self) -> int:
        return os.path.getsize(self._notes) if os.path.isfile(self._notes) else 0

    def notes(self, kind: str, since: int) -> list[Any]:
        if self.notes_size() <= since:
            return []
        with open(self._notes, "rb") as file:
            file.seek(since)
            lines = [line for line in file if line.startswith(f'["{kind}",['.encode())]
        values = []
        for line in lines:
            try:
                values += fastjson.loads(line.decode())[1]
            except ValueError:
                continue  # torn by a crash
        return values
