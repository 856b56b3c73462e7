"""What becomes of a finding. The only place that applies markers, levels, warn-only and strictness."""

from __future__ import annotations

from ..core.config import switch
from ..model.rules import RULES
from . import markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.config import Config, Part
    from ..model import Action, Comments, Finding


def decide(guard: Part, findings: list[Finding], action: Action) -> None:
    """Give each finding its full rule id, its level, and its waiver if it has one."""
    for finding in findings:
        finding.rule = finding.rule if "/" in finding.rule else f"{guard.id}/{finding.rule}"
    _apply_markers(guard, findings)
    for finding in findings:
        if not finding.waiver and action.granted:
            finding.waiver = action.granted(finding)
        finding.level = _level(guard, finding, action)


def is_soft(finding: Finding) -> bool:
    return RULES[finding.rule].level == "warn"


def counts(finding: Finding) -> bool:
    """Whether the audit repeats it. A soft hit was for the model at the call, and is not worth another turn."""
    return not finding.waiver and (not is_soft(finding) or switch("GUARDRAILS_STRICT"))


def _level(guard: Part, finding: Finding, action: Action) -> str:
    if finding.waiver:
        return "off" if finding.comments and finding.comments.standing else "waived"
    sent_back = action.stop is not None and action.stop.again  # an agent is sent back only once
    return (
        "block"
        if counts(finding) and not sent_back and not _warns_only(guard, finding, action.workspace.config)
        else "warn"
    )


def _warns_only(guard: Part, finding: Finding, config: Config) -> bool:
    """At a stop there are two guards to ask: the audit, and the one whose rule it is."""
    return guard.id in config.guards_warn_only or finding.guard in config.guards_warn_only


def _apply_markers(guard: Part, findings: list[Finding]) -> None:
    places: dict[tuple[Comments, tuple[str, ...]], list[Finding]] = {}
    for finding in findings:
        if finding.comments:
            places.setdefault((finding.comments, RULES[finding.rule].markers or tuple(guard.markers)), []).append(
                finding
            )
    for (comments, names), here in places.items():
        after = markers.find(comments.after(), names)
        if after:
            _waive(here, after, markers.count_new(after, markers.find(comments.before(), names)))


def _waive(findings: list[Finding], found: list[markers.Marker], budget: dict[tuple[str, str], int]) -> None:
    """Let each new marker clear one finding whose span holds it: the nearest, and a hard one first."""
    for marker in found:
        key = (marker.name, marker.reason)
        here = [f for f in findings if not f.waiver and f.span[0] <= marker.line <= f.span[1]]
        if not here or budget[key] <= 0:
            continue
        nearest = min(here, key=lambda f: (is_soft(f), abs(f.line - marker.line), f.line < marker.line))
        if marker.reason:
            nearest.waiver, nearest.bare = key, ""
            budget[key] -= 1
        else:
            nearest.bare = marker.name
