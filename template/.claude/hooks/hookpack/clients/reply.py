"""The answer on stdout, in the form that Claude Code and Codex share and the OpenCode plugin reads."""

from __future__ import annotations

from ..core import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Outcome

TAKES_CONTEXT = ("PreToolUse", "PostToolUse", "SessionStart", "UserPromptSubmit", "SubagentStart")


def send(name: str, outcome: Outcome) -> None:
    """Answer the event `name`. No objection prints nothing: "allow" would skip a permission prompt."""
    answer: dict[str, object] = {}
    specific = {}
    if outcome.block:
        reason = "\n\n".join(outcome.block + outcome.context)
        if name == "PreToolUse":
            specific = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        else:
            answer = {"decision": "block", "reason": reason}
    elif outcome.context and name in TAKES_CONTEXT:
        specific = {"additionalContext": "\n\n".join(outcome.context)}
    if specific:
        answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
    if outcome.notice:
        answer["systemMessage"] = "\n".join(dict.fromkeys(outcome.notice))
    if answer:
        print(fastjson.dumps(answer))
