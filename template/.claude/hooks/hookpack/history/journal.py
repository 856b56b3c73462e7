"""A session's audit records, under .git/hookpack/turns: out of the work tree, and apart from telemetry.

Every shell call opens this module, so it imports next to nothing.
"""

from __future__ import annotations

import os

from ..core import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.gitdir import Checkout
    from ..model import Event


def _file_name(name: str) -> str:
    return "".join(char if char.isalnum() or char == "-" else "_" for char in name[-100:])


def _folder(checkout: Checkout, session: str) -> str:
    return os.path.join(checkout.common, "hookpack", "turns", f"session-{_file_name(session)}")


def began(checkout: Checkout, session: str) -> float | None:
    """When the session's first turn began, if the audit saw it."""
    stamp = os.path.join(_folder(checkout, session), "began")
    return os.path.getmtime(stamp) if os.path.exists(stamp) else None


class Journal:
    """One agent's view of it. Notes are shared by a session: a subagent's marker also clears its parent."""

    def __init__(self, checkout: Checkout, event: Event) -> None:
        self.session = _folder(checkout, event.session)
        self.top = os.path.dirname(self.session)
        self.actor = _file_name(event.agent_id) or "main"
        self.folder = os.path.join(self.session, self.actor)
        self._notes = os.path.join(self.session, "notes.jsonl")

    def baseline_path(self, checkout: Checkout) -> str:
        name = "" if checkout.private == checkout.common else os.path.basename(checkout.private)
        return os.path.join(self.folder, f"tree-{name}.json")

    def baseline_paths(self) -> list[str]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return [os.path.join(self.folder, name) for name in sorted(names) if name.endswith(".json")]

    def has(self, flag: str) -> bool:
        return os.path.exists(os.path.join(self.folder, flag))

    def mark(self, flag: str) -> None:
        with open(os.path.join(self.folder, flag), "wb"):
            return

    def restart(self) -> None:
        os.makedirs(self.top, mode=0o700, exist_ok=True)  # it holds copies of uncommitted files
        os.makedirs(self.folder, exist_ok=True)
        os.close(os.open(os.path.join(self.session, "began"), os.O_CREAT | os.O_WRONLY, 0o600))
        for name in os.listdir(self.folder):
            os.remove(os.path.join(self.folder, name))

    def note(self, kind: str, values: list[str]) -> None:
        if values:
            with open(self._notes, "ab") as file:
                file.write(fastjson.dumps([kind, values]).encode() + b"\n")

    def notes_size(self) -> int:
        return os.path.getsize(self._notes) if os.path.exists(self._notes) else 0

    def notes(self, kind: str, since: int) -> list[str]:
        if self.notes_size() <= since:
            return []
        with open(self._notes, "rb") as file:
            file.seek(since)
            rows = [fastjson.loads(line.decode()) for line in file if line.endswith(b"\n")]
        return [value for name, values in rows if name == kind for value in values]
