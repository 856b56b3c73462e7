"""Cursor, which runs Claude Code's wiring with payloads of its own. Written from its documentation."""

from __future__ import annotations

import os

from hookpack.model import Change
from hookpack.system import fastjson

from .payload import ON_WINDOWS, add_changes, add_shell, add_spawn, arguments, inheriting_spawn, lifecycle, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace

    from .payload import Payload


class Cursor(Client):
    name = "cursor"
    project_variable = "CLAUDE_PROJECT_DIR"
    briefed_at = ("start",)

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        name = name[:1].upper() + name[1:]  # a payload given by hand names its own event
        if name == "Stop" and payload.get("status") == "aborted":
            return []  # the person stopped it, and sending it back would start it again
        known = {
            "session_id": payload.get("conversation_id") or payload.get("session_id"),
            "cwd": payload.get("cwd") or workspace.root,
            "agent_type": payload.get("subagent_type"),
            "last_assistant_message": payload.get("summary"),
            "stop_hook_active": bool(payload.get("loop_count")),
        }
        event = lifecycle(name, self.name, {**payload, **known}, workspace)
        if name in ("PreToolUse", "PostToolUse"):
            _tool(event, name == "PreToolUse", payload, workspace)
        return [event]

    def answer(self, name: str, outcome: Outcome) -> Payload:
        """Claude Code's form, and its own: it gives the former's reason to the person, not to the model."""
        answer, said = super().answer(name, outcome), "\n\n".join(outcome.block + outcome.context)
        if name == "PreToolUse" and said:
            answer.update({"permission": "deny"} if outcome.block else {}, agent_message=said)
        elif outcome.context and not outcome.block:
            answer["additional_context"] = said
        return answer


CLIENT = Cursor()


def _tool(event: Event, before: bool, payload: Payload, workspace: Workspace) -> None:
    tool = string(payload, "tool_name")
    if tool == "Shell":
        fields = arguments(payload)
        event.cwd = os.path.join(event.cwd, string(fields, "working_directory") or string(fields, "cwd"))
        if before:
            add_shell(event, string(fields, "command"), workspace, powershell=ON_WINDOWS)
        else:
            _finished(event, string(fields, "command"), string(payload, "tool_output"))
    elif tool in ("Write", "Delete") and before:
        add_changes(event, _changes(tool, arguments(payload), event.cwd, workspace), workspace)
    elif tool == "Task":
        fields = arguments(payload)
        spawn = inheriting_spawn(string(fields, "subagent_type"), string(fields, "prompt"), fields)
        add_spawn(event, spawn, workspace, before=before)


def _finished(event: Event, command: str, output: str) -> None:
    event.kind, event.text, event.output = "shell-done", command, output
    try:
        result = fastjson.loads(output)
    except ValueError:
        return
    if isinstance(result, dict):
        event.output = string(result, "stdout") + string(result, "stderr")
        event.failed = bool(result["exitCode"]) if "exitCode" in result else None


def _changes(tool: str, fields: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from hookpack.code import edits

    if not string(fields, "file_path"):
        return []
    place = edits.locate(workspace, string(fields, "file_path"), cwd)
    if tool == "Delete":
        return [edits.write(place, None)]
    if "new_string" in fields:
        old, new = string(fields, "old_string"), string(fields, "new_string")
        return [edits.edit(place, old, new, everywhere=bool(fields.get("replace_all")))]
    if "content" in fields:
        return [edits.write(place, string(fields, "content"))]
    now = edits.write(place, "")  # its other fields are not documented: the path is judged, and the text at the stop
    return [Change(place, None if now.added else lambda: now.before, lambda: now.before or "")]
