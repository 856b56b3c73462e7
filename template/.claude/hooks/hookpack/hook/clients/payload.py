"""What the adapters share: payload fields, and the events that every client spells as Claude Code does."""

from __future__ import annotations

import os

from hookpack.model import Action, Event, Report, Spawn
from hookpack.system.errors import PackError

from . import get

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.model import Change
    from hookpack.system.workspace import Workspace

    Payload = dict[str, Any]

KINDS = {
    "SessionStart": "start",
    "SessionEnd": "end",
    "UserPromptSubmit": "prompt",
    "Stop": "stop",
    "SubagentStart": "subagent-start",
    "SubagentStop": "subagent-stop",
}
ON_WINDOWS = os.name == "nt"  # where most clients give commands to PowerShell
ATTACHED = ("<ide_", "<pasted")  # tags around what a person sends with their own words


def string(fields: Payload, key: str) -> str:
    """A text field; "" if it is absent. Any other type is input that no guard could read."""
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise PackError(f"the input's {key!r} is not text. Send the call again with a string there.")
    if not value or value.isascii():
        return value or ""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # JSON allows half a character


def arguments(payload: Payload, key: str = "tool_input") -> Payload:
    fields = payload.get(key)
    if fields is not None and not isinstance(fields, dict):
        raise PackError(f"the input's {key!r} is not an object. Run `.claude/hookpack doctor`.")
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


def add_shell(event: Event, command: str, workspace: Workspace, *, powershell: bool = False) -> None:
    """Make `event` the call of a shell command."""
    from hookpack import shell

    event.kind, event.text = "shell", command
    run = shell.analyse(command, event.cwd, workspace, powershell=powershell)
    event.action = Action(workspace, shell=run, changes=run.changes)


def add_changes(event: Event, changes: list[Change], workspace: Workspace) -> None:
    event.kind, event.action = "change", Action(workspace, changes=changes)


def add_spawn(event: Event, spawn: Spawn, workspace: Workspace, *, before: bool) -> None:
    event.kind, event.action = "spawn" if before else "spawn-done", Action(workspace, spawn=spawn)


def inheriting_spawn(agent_type: str, prompt: str, fields: Payload) -> Spawn:
    """Most clients tell the model to leave `model` unset, so only one that it does set is judged."""
    model = string(fields, "model")
    return Spawn(agent_type, prompt, model, has_choice=bool(model))


def lifecycle(name: str, client: str, payload: Payload, workspace: Workspace) -> Event:
    """The start or end of a session, a turn or a subagent. For any other `name` the kind is ""."""
    event = new_event(KINDS.get(name, ""), client, payload, workspace)
    event.name = string(payload, "source") or string(payload, "reason")
    event.text = string(payload, "prompt") or string(payload, "last_assistant_message")
    event.again = payload.get("stop_hook_active") is True
    if event.kind == "prompt":
        event.typed = not (event.agent_id or _is_relayed(event.text) or get(client).is_agents_own(event.session))
    if event.kind in ("stop", "subagent-stop"):
        event.action = Action(workspace, "turn", stop=event)
        if event.kind == "subagent-stop":
            said = event.text if payload.get("last_assistant_message") is not None else None
            event.action.report = Report(event.agent_type, said)
    return event


def _is_relayed(prompt: str) -> bool:
    """The pack's own refusal, or what a client wraps in a tag of its own: <task-notification>, <agent-message>."""
    if prompt.lstrip().startswith("<system_instruction>"):  # a client's preamble to what the person typed
        prompt = prompt.partition("</system_instruction>")[2] or prompt
    opening = prompt.lstrip()[:80]
    if not opening.startswith("<") or opening.startswith(ATTACHED):
        return opening.startswith("BLOCKED: ")
    tag = opening[1:].replace(">", " ").partition(" ")[0]
    return "-" in tag or "_" in tag or tag == "channel"
