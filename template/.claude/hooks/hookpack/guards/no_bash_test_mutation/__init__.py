"""A shell command must not rewrite an existing test in a way that hides from the guards what changes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Finding

ADVICE = (
    "Change existing tests with the edit tool, where the change can be checked. Or stop and tell the user.\n"
    "For a deliberate bulk rewrite, end the command with the comment `# test-mutate-ok: <reason>`."
)


def check(action: Action) -> list[Finding]:
    effects = (
        [effect for effect in action.shell.effects if effect.kind == "write" and effect.existed] if action.shell else []
    )
    if not action.shell or not effects:
        return []
    from hookpack.shell import changes, touched

    if changes.is_integrator():
        return []
    config = action.workspace.config
    judged = touched.judged(action.shell, config)
    rewritten = touched.tests([effect for effect in effects if effect.place.path not in judged], config)
    return touched.findings(action.shell, rewritten, {"write": ("rewrite", "rewrites {}")})
