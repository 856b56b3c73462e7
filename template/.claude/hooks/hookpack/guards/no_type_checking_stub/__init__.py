"""A Python def that exists only under TYPE_CHECKING satisfies the type checker, and fails at run time."""

from __future__ import annotations

from hookpack.code import scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Change

FLAG = "TYPE_CHECKING"
ADVICE = (
    "Implement it, or declare it in a Protocol. If you cannot, stop and tell the user.\nIf something else "
    "supplies it at run time, add a comment `host-provides: <what>` or `type-stub-ok: <reason>` at the def."
)


def facts(action: Action) -> list[Change] | None:
    changes = [change for change in scope.code_changes(action) if change.place.rel.endswith(".py")]
    return [change for change in changes if FLAG in (change.after or "")] or None
