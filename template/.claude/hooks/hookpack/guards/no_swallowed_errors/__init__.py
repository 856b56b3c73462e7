"""Source code must not gain a handler that drops errors. Each language's `swallows` finds its own forms."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.model import Comments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.model import Action, Change, Finding

ADVICE = (
    "Handle the error, catch only the one that you expect, or let it propagate. If you cannot, stop and tell "
    "the user.\nIf dropping it is deliberate, add a comment `swallow-ok: <reason>` there."
)


class File:
    """A changed source file, and the swallows that are new in it."""

    def __init__(self, change: Change, swallows: list[Occurrence], origin: str) -> None:
        self.path, self.swallows, self.origin = change.place.rel, swallows, origin
        self.old, self.new = languages.sides(change)
        self.comments = Comments(self.new.comments, self.old.comments)


def facts(action: Action) -> list[File] | None:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if not scope.is_test(change.place.rel, config)]
    return [File(change, new, action.origin) for change, new in _new_swallows(changes).items()] if changes else None


def added_swallows(files: list[File], rule: str) -> Iterator[Finding]:
    for file in files:
        for swallow in file.swallows:
            if rule.endswith(f"/{swallow.rule}"):
                finding = swallow.finding(file.path, file.new)
                finding.rule, finding.comments = rule, file.comments
                yield finding


def _new_swallows(changes: list[Change]) -> dict[Change, list[Occurrence]]:
    """By file. One that only moved from another file is not new."""
    from hookpack.code.syntax.occurrences import added

    def only_in(side: int, change: Change) -> list[Occurrence]:
        sources, find = languages.sides(change), languages.named(scope.language(change.place.rel)).swallows
        present = list(find(sources[side]))
        return added(list(find(sources[1 - side])), present) if present else []

    fresh = {change: only_in(1, change) for change in changes if not change.removed}
    if len(changes) == 1 or not any(fresh.values()):
        return fresh
    gone = [place for change in changes for place in only_in(0, change)]
    unmoved = set(added(gone, [place for found in fresh.values() for place in found]))
    return {change: [place for place in found if place in unmoved] for change, found in fresh.items()}
