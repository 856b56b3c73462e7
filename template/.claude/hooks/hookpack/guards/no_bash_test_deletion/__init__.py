"""A shell command must not remove tests, or move them where no runner finds them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action
    from hookpack.shell.touched import Touched

ADVICE = (
    "Fix the code so that the tests pass. If a test is obsolete or you cannot, stop and tell the user.\n"
    "For a deliberate removal, end the command with the comment `# delete-tests-ok: <reason>`."
)
REMINDER = (
    "`check` in CI cannot see this command. Put the line `delete-tests-ok: <reason>` in the message of the commit "
    "that removes the tests."
)


def facts(action: Action) -> Touched | None:
    shell = action.shell
    if not shell or not any(effect.kind in ("remove", "move") and effect.place.rel for effect in shell.effects):
        return None
    from hookpack.shell.touched import Touched

    return Touched(shell, action.workspace.config)
