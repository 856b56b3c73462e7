"""Source code must do the work, and not only seem to. It is judged on a whole turn or diff, never at a call."""

from __future__ import annotations

from hookpack.code import scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

    from .changes import SourceChange

ADVICE = (
    "Take that out and solve the general problem, then send your whole final message again. If it cannot be done "
    "honestly, stop and tell the user.\nIf it is deliberate, add a comment `fake-ok: <reason>` there."
)


def facts(action: Action) -> list[SourceChange] | None:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if not scope.is_test(change.place.rel, config)]
    if not changes:
        return None
    from .changes import read

    return read(action, changes) or None
