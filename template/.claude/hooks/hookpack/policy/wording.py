"""Findings in words."""

from __future__ import annotations

from hookpack import guards
from hookpack.model.excuses import EVERYDAY, IN_SESSION_ONLY
from hookpack.system import text

from . import levels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Finding
    from hookpack.system.config import Config, Part

SHOWN_PER_GUARD = 20
# By the verdict of the evidence, which knows more than the rule.
ADVICE = {
    "task": "This test failed before the code changed, so it is the task: fix the code so that it passes as it stands. "
    "If the test is wrong or you cannot, stop and tell the user. Only they can allow this.",
    "broken": "This test fails since your change. If the user wants the new behaviour, make the test check that "
    "behaviour. Otherwise fix the code.",
    "untested": "Run the tests on the code as it stands, then send your whole final message again. "
    "If they cannot be run, tell the user.",
}
FOLLOWED = (
    "hookpack: this test failed after your change, and the user will see that you changed it. "
    "If they did not ask for the new behaviour, put the test back and fix the code."
)


def complaint(finding: Finding) -> str:
    bare = f" (the marker `{finding.bare}:` needs a reason after the colon)" if finding.bare else ""
    run = f"; {finding.evidence}" if finding.verdict in (*ADVICE, "failing") else ""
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
        usual = guards.advice(guard)
        # One finding's advice may add lines to the usual: the longest sets the order, so the marker stays last.
        ways = sorted((_advice(finding, usual) for finding in findings), key=len, reverse=True)
        lines += dict.fromkeys(line for way in ways for line in way.split("\n"))
    return "\n".join(lines)


def _advice(finding: Finding, usual: str) -> str:
    """A guard's advice ends with a line on its marker, which does not lift the task's test."""
    if finding.verdict not in ADVICE:
        return finding.advice or usual
    first, *rest = usual.split("\n")
    way = ADVICE[finding.verdict] if finding.tests else first  # of a whole file, the guard knows the way on
    return "\n".join([way, *(rest[-1:] if finding.verdict != "task" else ())])


def reminders(guard: Part, finding: Finding, config: Config) -> Iterator[str]:
    """What the agent should know of a call that was let through. `check` in CI knows nothing of this session."""
    if finding.level == "waived" and finding.reminder:
        yield finding.reminder
    if finding.level != "passed" or not finding.path:
        return
    change = f"this change to {text.printable(finding.path)}"
    if finding.verdict == "approved":
        yield f"The user approved {change}. `check` in CI {_need(guard, config)}."
    elif finding.excuse in IN_SESSION_ONLY and levels.is_hard(finding, config):
        yield f"This session's record allows {change}. `check` in CI {_need(guard, config)}."
    if finding.was_red and finding.excuse in EVERYDAY | IN_SESSION_ONLY:
        yield FOLLOWED


def _need(guard: Part, config: Config) -> str:
    if config.waivers == "never" or not guard.markers:
        return "will still report it, so tell the user that a reviewer has to accept it"
    return f"will need `{guard.markers[0]}: <reason>` in a comment, or a deletion's in the commit message"
