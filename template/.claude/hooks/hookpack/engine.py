"""Runs guards over an action, and words what they found."""

from __future__ import annotations

import sys

from .config import REPAIR, switch
from .errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import ModuleType

    from .config import Config, Part
    from .model import Action, Finding

SHOWN_PER_GUARD = 20


def load(name: str) -> ModuleType:
    """A module of the pack, by its dotted name within it."""
    full = f"{__package__}.{name}"
    __import__(full)
    return sys.modules[full]


class Ruling:
    """What one guard made of one action."""

    __slots__ = ("guard", "blocks", "warnings", "waived")

    def __init__(self, guard: Part, findings: list[Finding], config: Config) -> None:
        self.guard = guard
        self.blocks: list[Finding] = []
        self.warnings: list[Finding] = []
        self.waived: list[Finding] = []
        lenient, strict = guard.id in config.guards_warn_only, switch("GUARDRAILS_STRICT")
        for finding in findings:
            if finding.waiver:
                self.waived.append(finding)
            elif lenient or (finding.soft and not strict):
                self.warnings.append(finding)
            else:
                self.blocks.append(finding)

    @property
    def verdict(self) -> str:
        return "block" if self.blocks else "warn" if self.warnings else "allow"

    def refusal(self) -> str:
        return self._word("BLOCKED", self.blocks)

    def warning(self, *, advice: bool = True) -> str:
        return self._word("WARNING", self.warnings, advice=advice)

    def relent(self) -> None:
        """An agent is sent back only once."""
        self.blocks, self.warnings = [], self.blocks + self.warnings

    def _word(self, label: str, findings: list[Finding], *, advice: bool = True) -> str:
        if not findings:
            return ""
        lines = [f"{label}: {self.guard.id}", *map(describe, findings[:SHOWN_PER_GUARD])]
        if len(findings) > SHOWN_PER_GUARD:
            lines.append(f"... and {len(findings) - SHOWN_PER_GUARD} more")
        if advice:
            usual = load(f"guards.{self.guard.id}").ADVICE
            # One finding's advice may add lines to the usual: the longest sets the order, so the marker stays last.
            ways = sorted((finding.advice or usual for finding in findings), key=len, reverse=True)
            lines += dict.fromkeys(line for way in ways for line in way.split("\n"))
        return "\n".join(lines)


def complaint(finding: Finding) -> str:
    bare = f" (the marker `{finding.bare}:` needs a reason after the colon)" if finding.bare else ""
    return finding.message + bare


def describe(finding: Finding) -> str:
    where = f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path
    return f"{where}: {complaint(finding)}" if where else complaint(finding)


def guards_for(config: Config, *kinds: str) -> list[Part]:
    return [guard for guard in config.guards if any(kind in guard.events for kind in kinds)]


def judge(action: Action, guards: Iterable[Part]) -> list[Ruling]:
    """One ruling per guard. A guard that is missing or crashes raises PackError: never a silent pass."""
    rulings = []
    for guard in guards:
        try:
            findings = load(f"guards.{guard.id}").check(action)
        except PackError:
            raise
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PackError(f"the guard {guard.id} is missing or broken ({cause}). {REPAIR}") from error
        rulings.append(Ruling(guard, findings, action.workspace.config))
    return rulings
