"""A subagent needs a chosen model, and the largest models need a reason."""

from __future__ import annotations

from hookpack.model import Comments, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Spawn

ADVICE = (
    "Set `model` to the smallest that can do the job (haiku for look-ups, sonnet for most work), "
    "do the work yourself, or stop and ask the user."
)


def facts(action: Action) -> Spawn | None:
    return action.spawn if action.spawn and action.spawn.has_choice else None


def unexplained(rule: str, tier: str, spawn: Spawn) -> Finding:
    """Policy looks for the marker in the prompt."""
    message = f"the {spawn.agent_type} subagent asks for {tier} with no reason in its prompt"
    advice = f"{ADVICE}\nIf only {tier} will do, add a line `{tier}-leaf-ok: <reason>` to the prompt."
    span, comments = (0, spawn.prompt.count("\n")), Comments(lambda: [(0, spawn.prompt)])
    return Finding(rule, "", 0, message, span=span, advice=advice, comments=comments)


def record(action: Action) -> tuple[str, dict[str, object]] | None:
    spawn = action.spawn
    if not spawn:
        return None
    model = (spawn.model if spawn.has_choice else "") or spawn.pinned or None
    return "agent_spawn", {
        "subagent_type": spawn.agent_type,
        "model": model,
        "rung": "leaf",
        "worktree": spawn.worktree,
    }
