"""Each claim of a last message must stand in the session's record."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

    from .stop import Stop

ADVICE = (
    "Run that again, and fix what fails. Then send your whole final message again, saying only what the run showed. "
    "If it fails or cannot be run, tell the user so."
)


def facts(action: Action) -> Stop | None:
    if not action.stop:
        return None
    from .stop import Stop

    return Stop(action, action.stop)
