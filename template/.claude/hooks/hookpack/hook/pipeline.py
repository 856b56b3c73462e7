"""Runs guards over an action. What they find goes through `policy`, for a call, the stop and `check` alike."""

from __future__ import annotations

from hookpack import guards as registry
from hookpack.system.config import REPAIR
from hookpack.system.errors import LimitError, PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from hookpack.model import Action, Finding
    from hookpack.system.config import Config, Part

    Check = Callable[[Action], list[Finding]]


class GuardResult:
    """What one guard found in one action, by what policy made of it."""

    __slots__ = ("guard", "findings", "blocks", "asks", "warnings", "waived", "passed")

    def __init__(self, guard: Part, findings: list[Finding]) -> None:
        self.guard = guard
        self.findings = [finding for finding in findings if finding.level != "off"]
        self.blocks, self.asks, self.warnings, self.waived, self.passed = (
            [finding for finding in findings if finding.level == level]
            for level in ("block", "ask", "warn", "waived", "passed")
        )

    @property
    def verdict(self) -> str:
        return "block" if self.blocks else "warn" if self.warnings else "allow"

    def refusal(self) -> str:
        return self._report("BLOCKED", self.blocks)

    def question(self) -> str:
        return self._report("hookpack asks", self.asks, advice=False)

    def warning(self, *, advice: bool = True) -> str:
        return self._report("WARNING", self.warnings, advice=advice)

    def _report(self, label: str, findings: list[Finding], *, advice: bool = True) -> str:
        from hookpack.policy import wording

        return wording.report(label, self.guard.id, findings, advice=advice)


def guards_for(config: Config, *kinds: str) -> list[Part]:
    return [guard for guard in config.guards if any(kind in guard.events for kind in kinds)]


def judge(action: Action, guards: Iterable[Part]) -> list[GuardResult]:
    """One ruling per guard. A guard that is missing or crashes raises PackError: never a silent pass."""
    action.review = lambda inner: _review(inner, action)
    rulings = []
    for guard in guards:
        try:
            check = _finder(guard.id)
            findings = _find(check, action)
            if findings and action.changes and (guard.markers or action.origin != "call"):
                findings = _less_what_a_merge_brought(check, action, findings)
        except PackError:
            raise
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PackError(f"the guard {guard.id} is missing or broken ({cause}). {REPAIR}") from error
        if findings:
            from hookpack.policy import levels

            levels.decide(guard, findings, action)
        rulings.append(GuardResult(guard, findings))
    return rulings


def _finder(guard: str) -> Check:
    return lambda action: registry.find(guard, action)


def _less_what_a_merge_brought(check: Check, action: Action, findings: list[Finding]) -> list[Finding]:
    from hookpack.session.history import conflicts

    return conflicts.settle(action, findings, lambda trial: _find(check, trial))


def _find(check: Check, action: Action) -> list[Finding]:
    """A call that is past a limit is refused. Among many files, one that is must not cost the others' findings."""
    try:
        return check(action)
    except LimitError:
        if action.origin == "call":
            raise
    changes, readable = action.changes, []
    for change in changes:
        action.changes = [change]
        try:
            check(action)
            readable.append(change)
        except LimitError as error:
            action.notes.append(f"{change.place.shown} was not judged: {error}")
    action.changes = readable
    try:
        return check(action)
    finally:
        action.changes = changes


def _review(action: Action, stop: Action) -> list[Finding]:
    """What the guards that read changes find in `action`, for the audit to pass on."""
    from hookpack.policy import levels

    action.event = stop.event
    rulings = judge(action, guards_for(action.workspace.config, "change"))
    config = action.workspace.config
    return [finding for ruling in rulings for finding in ruling.findings if levels.counts(finding, config)]
