"""Findings in words."""

from __future__ import annotations

from hookpack.system import load, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Finding
    from hookpack.system.config import Config, Part

SHOWN_PER_GUARD = 20


def complaint(finding: Finding) -> str:
    bare = f" (the marker `{finding.bare}:` needs a reason after the colon)" if finding.bare else ""
    run = f"; {finding.evidence}" if finding.verdict == "failing" and finding.evidence else ""
    unheard = f" (waived by the agent, which only the user may do here: {finding.waiver[1]})" if finding.waiver else ""
    return finding.message + run + bare + (unheard if finding.level in ("block", "ask") else "")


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


def reminders(guard: Part, findings: list[Finding], config: Config) -> list[str]:
    """What `check` in CI will need of a call that was let through, since it knows nothing of this session."""
    lines = [finding.reminder for finding in findings if finding.level == "waived" and finding.reminder]
    for finding in findings:
        if finding.path and finding.verdict == "approved":
            if config.waivers == "never" or not guard.markers:
                need = "will still report it, so tell the user that a reviewer has to accept it"
            else:
                need = f"will need `{guard.markers[0]}: <reason>` in a comment, or a deletion's in the commit message"
            lines.append(f"The user approved this change to {text.printable(finding.path)}. `check` in CI {need}.")
    return lines
