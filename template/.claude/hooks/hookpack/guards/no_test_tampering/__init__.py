"""A change must not skip, weaken or remove tests."""

from __future__ import annotations

from hookpack.code import scope, test_config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

    from .changed_tests import Facts

ADVICE = (
    "Fix the code so that the test passes as it stands. If the test is wrong or you cannot, stop and tell the "
    "user.\nFor a deliberate change, add a comment `tampering-ok: <reason>` at that place."
)


def facts(action: Action) -> Facts | None:
    """At the stop and in `check`, a script that runs the tests may concern it too."""
    scripts = action.origin != "call" and any(test_config.tools_of(change.place.rel) for change in action.changes)
    if not (scripts or scope.test_changes(action) or scope.snapshot_changes(action)):
        return None
    from .changed_tests import Facts

    return Facts(action)
