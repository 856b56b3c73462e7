"""Answers for what the other guards find in the files when a turn ends. `hook.audit` shows them the turn."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

ADVICE = (
    "These files changed during your turn. Undo the weakening and fix the cause, then send your whole final "
    "message again. If a change is not yours or has to stay, leave it and tell the user. "
    "A deliberate one takes its guard's marker."
)


def facts(action: Action) -> None:
    """It has no rules of its own."""
