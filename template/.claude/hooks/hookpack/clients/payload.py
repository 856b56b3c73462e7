"""What the adapters share: payload fields, and the events that every client spells as Claude Code does."""

from __future__ import annotations

import os

from ..core.errors import PackError
from ..model import Action, Event, Report, Spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..host.workspace import Workspace

    Payload = dict[str, Any]

KINDS = {
    "SessionStart": "start",
    "SessionEnd": "end",
    "UserPromptSubmit": "prompt",
    "Stop": "stop",
    "SubagentStart": "subagent-start",
    "SubagentStop": "subagent-stop",
}


def string(fields: Payload, key: str) -> str:
    """A text field; "" if it is absent. Any other type is input that no guard could read."""
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise PackError(f"the input's {key!r} is not text. Send the call again with a string there.")
    if not value or value.isascii():
        return value or ""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # JSON allows half a character


def arguments(payload: Payload) -> Payload:
    fields = payload.get("tool_input")
    if fields is not None and not isinstance(fields, dict):
        raise PackError("the input's 'tool_input' is not an object. Run `.claude/hookpack doctor`.")
    return fields or {}


def new_event(kind: str, client: str, payload: Payload, workspace: Workspace) -> Event:
    cwd = string(payload, "cwd")
    if not cwd:
        cwd = os.getcwd() if workspace.root_of(os.getcwd()) else workspace.root
    event = Event(kind, client, string(payload, "session_id"), cwd)
    event.call_id = string(payload, "tool_use_id")
    event.agent_id = string(payload, "agent_id")
    event.agent_type = string(payload, "agent_type")
    event.transcript = string(payload, "transcript_path")
    return event


def add_shell(event: Event, command: str, workspace: Workspace) -> None:
    """Make `event` the call of a shell command."""
    from .. import shell

    event.kind, event.text = "shell", command
    run = shell.analyse(command, event.cwd, workspace)
    event.action = Action(workspace, shell=run, changes=run.changes)


def inheriting_spawn(agent_type: str, prompt: str, fields: Payload) -> Spawn:
    """Codex and OpenCode tell the model to leave `model` unset, so only one that it does set is judged."""
    model = string(fields, "model")
    return Spawn(agent_type, prompt, model, has_choice=bool(model))


def lifecycle(name: str, client: str, payload: Payload, workspace: Workspace) -> Event:
    """The start or end of a session, a turn or a subagent. For any other `name` the kind is ""."""
    event = new_event(KINDS.get(name, ""), client, payload, workspace)
    event.name = string(payload, "source") or string(payload, "reason")
    event.text = string(payload, "prompt") or string(payload, "last_assistant_message")
    event.again = payload.get("stop_hook_active") is True
    if event.kind in ("stop", "subagent-stop"):
        event.action = Action(workspace, "turn", stop=event)
        if event.kind == "subagent-stop":
            said = event.text if payload.get("last_assistant_message") is not None else None
            event.action.report = Report(event.agent_type, said)
    return event
