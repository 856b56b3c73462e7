"""All that is known around one action. Each part is read when a verdict first needs it."""

from __future__ import annotations

import os

from hookpack.model import Change
from hookpack.system import load, text
from hookpack.system.errors import PackError

from . import store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hookpack.model import Action, TestRef

    from .definitions import RemovedDefinitions
    from .runs import TestRunLog
    from .user_requests import Request


class SessionFacts:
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

    def ledger(self) -> TestRunLog:
        from . import run_log

        kept: TestRunLog = self._once("ledger", lambda: run_log.load(self.workspace, self.action.session, self.root))
        return kept

    def status(self, test: TestRef) -> tuple[str, str]:
        """How its latest run went ("failed", "broken", "passed" or ""), and that run in words."""
        has_runs = self.live and store.has_runs(self.workspace, self.action.session, self.root)
        status, run = self.ledger().status(test.path, test.names) if has_runs else ("", None)
        return status, run.quote() if run else ""

    def requests(self) -> list[Request]:
        from . import user_requests

        return user_requests.load(self.workspace, self.action.session) if self.live else []

    def since_start(self) -> list[Change] | None:
        """The work tree against the session's start; None where that is not known."""
        changes: list[Change] | None = self._once("since", self._since_start)
        return changes

    def _since_start(self) -> list[Change] | None:
        from .history import session

        try:
            return session.changes_since_start(self.workspace, self.action.session, self.root) if self.live else None
        except (LookupError, OSError, PackError):
            return None

    def own_changes(self) -> list[Change]:
        """The action's changes, with the files that its shell command would remove."""
        changes = list(self.action.changes)
        for effect in self.action.shell.effects if self.action.shell else ():
            if effect.kind == "remove":
                from hookpack.shell import touched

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

    def gone(self) -> RemovedDefinitions:
        from .definitions import RemovedDefinitions

        gone: RemovedDefinitions = self._once(
            "gone", lambda: RemovedDefinitions(self.from_start(done=True), self.workspace.config)
        )
        return gone

    def source_changed(self) -> bool:
        """Whether anything changed that a test's result could follow from: not tests, their data or prose."""
        explains = load("code.test_diff.causes").explains
        return any(explains(change, self.workspace.config) for change in self.from_start(done=True))

    def subject_changed(self, rel: str) -> bool:
        """Whether the source changed that a test file is named after."""
        from .definitions import topic

        explains = load("code.test_diff.causes").explains
        named = [change for change in self.from_start(done=True) if topic(change.place.rel) == topic(rel)]
        return any(explains(change, self.workspace.config) for change in named)

    def checks_no_less(self, rel: str) -> bool:
        """Whether the action leaves a test file with as many checks that can fail as it had."""
        from hookpack.code import languages
        from hookpack.code.testcode.units import File

        count = load("code.test_diff.inventory").count_checks
        sides = [(c.before or "", c.after or "") for c in self.action.changes if c.place.rel == rel]
        counts = [count(File(rel, languages.read(rel, side))) for pair in sides for side in pair]
        return bool(counts) and counts[1] >= counts[0] > 0

    def was_untouched(self, rel: str) -> bool:
        """Whether the action found the file as the session did."""
        first, own = self._once("sides", self._by_source)
        return rel in first and rel in own and first[rel].before == own[rel].before

    def _by_source(self) -> list[dict[str, Change]]:
        both = (self.from_start(done=True), self.own_changes())
        return [{change.source.rel: change for change in changes} for changes in both]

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
