"""A shell command must not rewrite an existing test in a way that hides from the guards what changes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action
    from hookpack.shell.touched import Touched

ADVICE = (
    "Change existing tests with the edit tool, where the change can be checked. Or stop and tell the user.\n"
    "For a deliberate bulk rewrite, end the command with the comment `# test-mutate-ok: <reason>`."
)


def facts(action: Action) -> Touched | None:
    shell = action.shell
    if not shell or not any(effect.kind == "write" and effect.existed and effect.place.rel for effect in shell.effects):
        return None
    from hookpack.shell.touched import Touched

    return Touched(shell, action.workspace.config)
