"""Findings in words."""

from __future__ import annotations

from ..core import load, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Finding

SHOWN_PER_GUARD = 20


def complaint(finding: Finding) -> str:
    bare = f" (the marker `{finding.bare}:` needs a reason after the colon)" if finding.bare else ""
    return finding.message + bare


def describe(finding: Finding) -> str:
    where = f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path
    return f"{where}: {complaint(finding)}" if where else complaint(finding)


def report(label: str, guard: str, findings: list[Finding], *, advice: bool = True) -> str:
    """A heading, a line for each finding, and the honest ways on."""
    if not findings:
        return ""
    found = list(dict.fromkeys(f"{text.printable(describe(finding))} [{finding.rule}]" for finding in findings))
    lines = [f"{label}: {guard}", *found[:SHOWN_PER_GUARD]]
    if len(found) > SHOWN_PER_GUARD:
        lines.append(f"... and {len(found) - SHOWN_PER_GUARD} more")
    if advice:
        usual = load(f"guards.{guard}").ADVICE
        # One finding's advice may add lines to the usual: the longest sets the order, so the marker stays last.
        ways = sorted((finding.advice or usual for finding in findings), key=len, reverse=True)
        lines += dict.fromkeys(line for way in ways for line in way.split("\n"))
    return "\n".join(lines)
