"""Each agent() call in a Workflow script names a model, as a literal that can be read here."""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Source
    from hookpack.model import Action, Script

MODELS = ("haiku", "sonnet", "opus", "fable")
ADVICE = (
    "Give the call a literal model, the smallest that can do the job: `agent(prompt, { model: 'haiku' })`. "
    "Or stop and ask the user.\nIf it must be chosen at run time, add `// workflow-model-ok: <reason>` at the call."
)


def calls(source: Source) -> list[Node]:
    return [
        node
        for node in source.find("agent")
        if node.next.text == "(" and node.prev.text not in (*query.DOTS, "function") and not node.next.next.block
    ]


def model_of(call: Node) -> str:
    """The known model that the call's options name, or ""."""
    options = [part[0] for part in query.arguments(call.next) if part[0].text == "{"]
    value = query.named(options[-1]).get("model", []) if options else []
    name = value[0].text[1:] if len(value) == 1 and value[0].text[0] == '"' else ""
    full_id = name.startswith("claude-") and any(model in name.split("-") for model in MODELS)
    return name if name in MODELS or full_id else ""


def facts(action: Action) -> Script | None:
    return action.script


def record(action: Action) -> tuple[str, dict[str, object]] | None:
    if not action.script:
        return None
    models = [model_of(call) for call in calls(languages.parse("javascript", action.script.text, jsx=False))]
    return "agent_spawn", {
        "kind": "workflow",
        "call_count": len(models),
        "models": sorted(set(models) - {""}),
        "rung": "leaf",
        "worktree": None,
    }
