"""A shell command must not remove tests, or move them where no runner finds them."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Effect, Finding
    from hookpack.system.config import Config

ADVICE = (
    "Fix the code so that the tests pass. If a test is obsolete or you cannot, stop and tell the user.\n"
    "For a deliberate removal, end the command with the comment `# delete-tests-ok: <reason>`."
)
AFTERWORD = (
    "`check` in CI cannot see this command. Put the line `delete-tests-ok: <reason>` in the message of the commit "
    "that removes the tests."
)


def _stays(rel: str, effect: Effect, config: Config) -> bool:
    """Whether a moved test is still one at its new place."""
    from hookpack.code import languages, scope

    target = effect.target
    if not target or not target.rel:
        return False
    new = (target.rel + rel[len(effect.place.rel) :]).removeprefix("./")
    still = scope.is_collected if scope.is_collected(rel, config) else scope.is_test
    in_suite = [not scope.TEST_FOLDERS.isdisjoint(name.split("/")[:-1]) for name in (rel, new)]
    parked = any(
        folder[0] in "._" and folder != "__tests__" and folder not in rel.split("/") for folder in new.split("/")[:-1]
    )
    language = languages.of(rel)
    beside_source = not language or language.tests_beside_source or not scope.SOURCE_FOLDERS.isdisjoint(new.split("/"))
    return (
        still(new, config)
        and scope.is_guarded(new, config)
        and not parked
        and (in_suite[1] >= in_suite[0] or beside_source)
    )


def check(action: Action) -> list[Finding]:
    effects = [effect for effect in action.shell.effects if effect.kind in ("remove", "move")] if action.shell else []
    if not action.shell or not effects:
        return []
    from hookpack.shell import touched

    config = action.workspace.config
    judged = touched.judged(action.shell, config)  # removed, and then written afresh
    lost = [
        (effect, rel)
        for effect, rel in touched.tests(effects, config)
        if not (_stays(rel, effect, config) if effect.target else os.path.join(effect.place.root, rel) in judged)
    ]
    rules = {"remove": ("remove", "removes {}"), "move": ("move", "moves {} out of the suite")}
    findings = touched.findings(action.shell, lost, rules)
    for finding in findings:
        finding.reminder = AFTERWORD
    return findings
