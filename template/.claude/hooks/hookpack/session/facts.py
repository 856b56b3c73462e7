"""All that is known around one action. Each part is read when a verdict first needs it."""

from __future__ import annotations

from functools import cached_property

from hookpack.code import languages
from hookpack.model import Change
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Action

    from .definitions import RemovedDefinitions
    from .evidence import Evidence
    from .notes import Note
    from .reach import Reach
    from .user_requests import Request


class SessionFacts:
    """In `check` there is no session, and the diff is all."""

    def __init__(self, action: Action) -> None:
        self.action, self.config = action, action.workspace.config
        self.root = action.root
        self.event = action.event if action.origin != "diff" and action.session else None

    @cached_property
    def evidence(self) -> Evidence | None:
        from . import evidence

        return evidence.of(self.action.workspace, self.event, self.root) if self.event else None

    @cached_property
    def requests(self) -> list[Request]:
        from . import user_requests

        return user_requests.load(self.action.workspace, self.action.session) if self.event else []

    @cached_property
    def notes(self) -> list[Note]:
        from . import notes

        return notes.of_turn(self.action)

    @property
    def since_start(self) -> list[Change] | None:
        return self.evidence.since_start if self.evidence else None

    def own_changes(self) -> list[Change]:
        """The action's changes, with the files that its shell command would remove."""
        changes = list(self.action.changes)
        for effect in self.action.shell.effects if self.action.shell else ():
            if effect.kind == "remove":
                from hookpack.shell import touched

                places = [self.action.workspace.place(rel, effect.place.root) for rel in touched.files(effect)]
                changes += [Change(place, _reader(place.path), None) for place in places]
        return changes

    def from_start(self, *, done: bool) -> list[Change]:
        """What the session has changed, as things stand before the action or once it is `done`."""
        merged = {change.place.rel: change for change in self.since_start or ()}
        made = self.action.origin == "turn" and self.since_start is not None
        for change in self.own_changes():
            earlier = merged.pop(change.source.rel, None) or merged.pop(change.place.rel, None)
            if joined := _joined(earlier or (_undone(change) if made else change), change, done=done):
                merged[joined.place.rel] = joined
        return list(merged.values())

    @cached_property
    def gone(self) -> RemovedDefinitions:
        from .definitions import RemovedDefinitions

        return RemovedDefinitions(self.from_start(done=True), self.config)

    @cached_property
    def source_changes(self) -> list[Change]:
        """Those that a test's result could follow from: not to tests, their saved output or prose."""
        from hookpack.code.test_diff import causes

        return [change for change in self.from_start(done=True) if causes.explains(change, self.config)]

    @cached_property
    def reach(self) -> Reach:
        from .reach import Reach

        return Reach(self.source_changes, self.root, self.config)

    def checks_no_less(self, rel: str) -> bool:
        """Whether the action leaves a test file with as many checks that can fail as it had."""
        from hookpack.code.test_diff.inventory import count_checks
        from hookpack.code.testcode.units import File

        sides = [(c.before or "", c.after or "") for c in self.action.changes if c.place.rel == rel]
        counts = [count_checks(File(rel, languages.read(rel, side))) for pair in sides for side in pair]
        return bool(counts) and counts[1] >= counts[0] > 0

    def reworked(self) -> set[str]:
        """The action's files that it does not find as the session did."""
        first = {change.source.rel: change for change in self.from_start(done=True)}
        own = {change.source.rel: change for change in self.own_changes()}
        found = {rel for rel in own if rel in first and first[rel].before == own[rel].before}
        return {place.rel for change in own.values() for place in (change.source, change.place)} - found

    def text_at_start(self, rel: str) -> str | None:
        """Of a file that the session has changed."""
        return next((change.before or "" for change in self.since_start or () if change.place.rel == rel), None)

    def wrote_file(self, rel: str) -> bool:
        """Whether the file that the action finds is new in this session, and not an old one under another name."""
        if self.action.origin == "turn":
            return any(change.added and change.place.rel == rel for change in self.from_start(done=False))
        return any(change.added and change.place.rel == rel for change in self.since_start or ())


def _reader(path: str) -> Callable[[], str | None]:
    return lambda: text.read(path)


def _side(change: Change, name: str) -> Callable[[], str | None]:
    return lambda: getattr(change, name)


def _joined(first: Change, last: Change, *, done: bool) -> Change | None:
    """From before the first to after the last, or only up to it. None if there is no file on either side."""
    place, absent, side = (last.place, last.removed, "after") if done else (last.source, last.added, "before")
    source = first.source if first.source.rel != place.rel else None
    old, new = None if first.added else _side(first, "before"), None if absent else _side(last, side)
    return Change(place, old, new, source) if old or new else None


def _undone(change: Change) -> Change:
    """A turn's change that does not show against the session's start has put the file back as it was then."""
    return Change(change.place, None if change.removed else _side(change, "after"), None)
