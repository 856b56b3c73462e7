"""Runs guards over an action. What they find goes through `policy`, for a call, the stop and `check` alike."""

from __future__ import annotations

from ..core import load
from ..core.config import REPAIR
from ..core.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..core.config import Config, Part
    from ..model import Action, Finding


class Ruling:
    """What one guard found in one action, by what policy made of it."""

    __slots__ = ("guard", "blocks", "warnings", "waived")

    def __init__(self, guard: Part, findings: list[Finding]) -> None:
        self.guard = guard
        self.blocks = [finding for finding in findings if finding.level == "block"]
        self.warnings = [finding for finding in findings if finding.level == "warn"]
        self.waived = [finding for finding in findings if finding.level == "waived"]

    @property
    def verdict(self) -> str:
        return "block" if self.blocks else "warn" if self.warnings else "allow"

    def refusal(self) -> str:
        from . import wording

        return wording.report("BLOCKED", self.guard.id, self.blocks)

    def warning(self, *, advice: bool = True) -> str:
        from . import wording

        return wording.report("WARNING", self.guard.id, self.warnings, advice=advice)


def guards_for(config: Config, *kinds: str) -> list[Part]:
    return [guard for guard in config.guards if any(kind in guard.events for kind in kinds)]


def judge(action: Action, guards: Iterable[Part]) -> list[Ruling]:
    """One ruling per guard. A guard that is missing or crashes raises PackError: never a silent pass."""
    action.review = review
    rulings = []
    for guard in guards:
        try:
            findings = load(f"guards.{guard.id}").check(action)
        except PackError:
            raise
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PackError(f"the guard {guard.id} is missing or broken ({cause}). {REPAIR}") from error
        if findings:
            from . import policy

            policy.decide(guard, findings, action)
        rulings.append(Ruling(guard, findings))
    return rulings


def review(action: Action) -> list[Finding]:
    """What the guards that read changes hold against `action`, for the audit to pass on."""
    from . import policy

    rulings = judge(action, guards_for(action.workspace.config, "change"))
    return [finding for ruling in rulings for finding in ruling.blocks + ruling.warnings if policy.counts(finding)]
