"""How the turns that changed code ended, from the guard log and from the team's `guard` events."""

from __future__ import annotations

from .events import Record
from .weeks import Weeks

ENDINGS = ("green", "not_green", "not_run", "unknown")


class Turns:
    def __init__(self) -> None:
        self.weeks = Weeks(ENDINGS)
        self.seen: set[tuple[str, str]] = set()  # by session and time, since both sources may have a turn

    def add(self, when: str, session: str, ending: str) -> None:
        kind = ending.replace("-", "_")
        self.weeks.add(when, kind if kind in ENDINGS else "unknown")
        self.seen.add((session, when))

    def as_data(self) -> Record:
        sessions = len({session for session, _ in self.seen})
        return {"sessions": sessions, "turns": len(self.seen), **self.weeks.totals(), "weeks": self.weeks.as_data()}
