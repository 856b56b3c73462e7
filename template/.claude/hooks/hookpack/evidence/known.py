"""All that is known around one action. Each part is read when a verdict first needs it."""

from __future__ import annotations

import os

from .. import scope
from ..core import text
from ..core.errors import PackError
from ..model import Change
from . import asked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..model import Action, TestRef
    from .definitions import Gone
    from .runs import Ledger

PROSE = (".md", ".rst", ".txt", ".adoc")


class Known:
    """In `check` there is no session, and the diff is all."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.workspace = action.workspace
        self.live = action.origin != "diff" and bool(action.session)
        places = [change.place for change in action.changes]
        places += [effect.place for effect in action.shell.effects] if action.shell else []
        self.root = next((place.root for place in places if place.root), self.workspace.root)
        self._kept: dict[str, Any] = {}

    def _once(self, name: str, read: Callable[[], Any]) -> Any:
        if name not in self._kept:
            self._kept[name] = read()
        return self._kept[name]

    def ledger(self) -> Ledger:
        from . import ledger

        kept: Ledger = self._once("ledger", lambda: ledger.load(self.workspace, self.action.session, self.root))
        return kept

    def status(self, test: TestRef) -> tuple[str, str]:
        """How its latest run went ("failed", "broken", "passed" or ""), and that run in words."""
        status, run = self.ledger().status(test.path, test.names) if self.live else ("", None)
        return status, run.quote() if run else ""

    def requests(self) -> list[asked.Request]:
        return asked.load(self.workspace, self.action.session) if self.live else []

    def since_start(self) -> list[Change] | None:
        """The work tree against the session's start; None where that is not known."""
        changes: list[Change] | None = self._once("since", self._since_start)
        return changes

    def _since_start(self) -> list[Change] | None:
        from ..history import session

        try:
            return session.changes_since_start(self.workspace, self.action.session, self.root) if self.live else None
        except (LookupError, OSError, PackError):
            return None

    def own_changes(self) -> list[Change]:
        """The action's changes, with the files that its shell command would remove."""
        changes = list(self.action.changes)
        for effect in self.action.shell.effects if self.action.shell else ():
            if effect.kind == "remove":
                from ..shell import touched

                places = [self.workspace.place(rel, effect.place.root) for rel in touched.files(effect)]
                changes += [Change(place, _reader(place.path), None) for place in places]
        return changes

    def from_start(self, *, done: bool) -> list[Change]:
        """What the session has changed, as things stand before the action or once it is `done`."""
        merged = {change.place.rel: change for change in self.since_start() or ()}
        made = self.action.origin == "turn" and self.since_start() is not None
        for change in self.own_changes():
            earlier = merged.pop(change.source.rel, None) or merged.pop(change.place.rel, None)
            first = earlier or (_undone(change) if made else change)
            place, absent = (change.place, change.removed) if done else (change.source, change.added)
            if not (first.added and absent):
                now = None if absent else _side(change, "after" if done else "before")
                source = first.source if first.source.rel != place.rel else None
                merged[place.rel] = Change(place, None if first.added else _side(first, "before"), now, source)
        return list(merged.values())

    def gone(self) -> Gone:
        from .definitions import Gone

        gone: Gone = self._once("gone", lambda: Gone(self.from_start(done=True), self.workspace.config))
        return gone

    def source_changed(self) -> bool:
        """Whether anything changed that a test's result could follow from: not tests, their data or prose."""
        config = self.workspace.config
        return any(
            not (scope.is_test(rel, config) or rel.endswith((*PROSE, ".snap", ".golden")) or rel.startswith(".claude/"))
            and (scope.TEST_FOLDERS | scope.DATA_FOLDERS).isdisjoint(rel.split("/"))
            for rel in (change.place.rel for change in self.from_start(done=True) if _differs(change))
        )

    def wrote_file(self, rel: str) -> bool:
        """Whether the file is new in this session, and not an old one under another name."""
        return any(
            change.added and change.place.rel == rel for change in (self.since_start() or ())
        ) and os.path.lexists(os.path.join(self.root, rel))


def _reader(path: str) -> Callable[[], str | None]:
    return lambda: text.read(path)


def _side(change: Change, name: str) -> Callable[[], str | None]:
    return lambda: getattr(change, name)


def _undone(change: Change) -> Change:
    """A turn's change that does not show against the session's start has put the file back as it was then."""
    return Change(change.place, None if change.removed else _side(change, "after"), None)


def _differs(change: Change) -> bool:
    """A comment or a blank line is no change that an expected value could follow from."""
    from .. import languages

    rel = change.place.rel
    try:
        sides = [side or "" for side in (change.before, change.after)]
    except PackError:
        return True
    if scope.language(rel):
        sides = [_without_comments(side, languages.comments(rel, side)) for side in sides]
    return sides[0] != sides[1]


def _without_comments(source: str, comments: list[tuple[int, str]]) -> str:
    pieces, at = [], 0
    for _, comment in comments:
        found = source.find(comment, at)
        pieces.append(source[at:found])
        at = found + len(comment)
    return "\n".join(line.rstrip() for line in "".join([*pieces, source[at:]]).split("\n") if line.strip())
