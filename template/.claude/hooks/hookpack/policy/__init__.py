"""What becomes of a finding: excuses, markers, approvals and levels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Finding
    from hookpack.system.config import Part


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

    def standing(self) -> str:
        """At a stop: the warnings that would have been refusals. The receipt tells the others."""
        return self._report("WARNING", [finding for finding in self.warnings if not finding.is_doubt], advice=False)

    def _report(self, label: str, findings: list[Finding], *, advice: bool = True) -> str:
        from . import wording

        return wording.report(label, self.guard.id, findings, advice=advice)
