"""A subagent needs a chosen model, and the largest models need a reason."""

from __future__ import annotations

from hookpack.model import Comments, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

LARGEST = ("opus", "fable")
ADVICE = (
    "Set `model` to the smallest that can do the job (haiku for look-ups, sonnet for most work), "
    "do the work yourself, or stop and ask the user."
)


def check(action: Action) -> list[Finding]:
    spawn = action.spawn
    if not spawn or not spawn.has_choice:
        return []
    if spawn.model in ("", "inherit"):
        message = f"the {spawn.agent_type} subagent has no `model`, so it would inherit yours"
        return [] if spawn.pinned else [Finding("no-model", "", 0, message)]
    tier = next((name for name in LARGEST if name in spawn.model.lower()), "")
    if not tier:
        return []
    finding = Finding(
        tier,
        "",
        0,
        f"the {spawn.agent_type} subagent asks for {tier} with no reason in its prompt",
        span=(0, spawn.prompt.count("\n")),
        advice=f"{ADVICE}\nIf only {tier} will do, add a line `{tier}-leaf-ok: <reason>` to the prompt.",
        comments=Comments(lambda: [(0, spawn.prompt)]),
    )
    return [finding]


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
