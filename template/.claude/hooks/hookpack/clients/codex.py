"""Codex's payloads as events."""

from __future__ import annotations

import os

from ..core import fastjson, text
from ..model import Action
from .payload import add_shell, arguments, inheriting_spawn, lifecycle, new_event, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.workspace import Workspace
    from ..model import Event
    from .payload import Payload

PATCHERS = ("apply_patch", "applypatch")
READERS = ("cat", "sed", "head", "tail", "nl", "less", "bat")
SKILL_FOLDERS = (".agents/skills", ".codex/skills")
TRANSCRIPT_TAIL = 2**20


def read(name: str, payload: Payload, workspace: Workspace) -> list[Event]:
    if name not in ("PreToolUse", "PostToolUse"):
        event = lifecycle(name, "codex", payload, workspace)
        return [event, *(_mentions(event, payload, workspace) if event.kind == "prompt" and not event.agent_id else ())]
    event, before = new_event("", "codex", payload, workspace), name == "PreToolUse"
    tool = string(payload, "tool_name")
    if tool.endswith("spawn_agent"):
        event.kind = "spawn" if before else "spawn-done"
        fields = arguments(payload)
        spawn = inheriting_spawn(string(fields, "agent_type") or "default", string(fields, "message"), fields)
        event.action = Action(workspace, spawn=spawn)
    elif tool == "apply_patch" and before:
        from ..edits import patches

        changes = patches.changes(string(arguments(payload), "command"), event.cwd, workspace)
        event.kind, event.action = "change", Action(workspace, changes=changes)
    elif tool == "Bash" and before:
        return _shell(event, string(arguments(payload), "command"), payload, workspace)
    elif tool == "Bash":
        event.kind, event.text = "shell-done", string(arguments(payload), "command")
        event.output, event.failed = str(payload.get("tool_response", "")), _failed(event)
    return [event]


def _shell(event: Event, command: str, payload: Payload, workspace: Workspace) -> list[Event]:
    add_shell(event, command, workspace)
    assert event.action
    assert event.action.shell
    commands = event.action.shell.commands
    if event.action.changes and _is_intercepted(command):
        return []  # Codex raises an apply_patch event of its own for this
    paths = [arg for run in commands if run.argv[0] in READERS for arg in run.argv if arg.endswith("/SKILL.md")]
    names = dict.fromkeys(path.split("/")[-2] for path in paths if "skills/" in path and "\0" not in path)
    return [event, *(_skill("skill", name, "shell-read", payload, workspace) for name in names)]


def _is_intercepted(command: str) -> bool:
    """A patch in a here-document, alone or after one `cd x &&`."""
    head, _, rest = command.strip().partition("\n")
    *lead, call = [part.split() for part in head.split("&&")]
    marker = "".join(call[1:]).removeprefix("<<").strip("'\"")
    moves = not lead or (
        len(lead) == 1
        and len(lead[0]) == 2
        and lead[0][0] == "cd"
        and lead[0][1].replace("/", "").replace("_", "").isalnum()
    )
    lines = rest.split("\n")
    return (
        moves
        and "".join(call[:1]) in PATCHERS
        and marker.isidentifier()
        and lines.count(marker) == 1
        and lines[-1] == marker
    )


def _skill(kind: str, name: str, via: str, payload: Payload, workspace: Workspace) -> Event:
    event = new_event(kind, "codex", payload, workspace)
    event.name, event.via = name, via
    event.call_id = event.call_id or string(payload, "turn_id")
    return event


def _mentions(prompt: Event, payload: Payload, workspace: Workspace) -> list[Event]:
    """`$name` is a skill only if there is one of that name: `$HOME` is not."""
    spaced = (
        "".join([char if char.isalnum() or char in "$-_" else " " for char in prompt.text])
        if "$" in prompt.text
        else ""
    )
    names = dict.fromkeys(word[1:] for word in spaced.split() if word[0] == "$" and 1 < len(word) < 100)
    tops = (prompt.cwd, workspace.root, os.path.expanduser("~"))
    return [
        _skill("skill-typed", name, "prompt-mention", payload, workspace)
        for name in names
        if any(os.path.isfile(os.path.join(top, folder, name, "SKILL.md")) for top in tops for folder in SKILL_FOLDERS)
    ]


def _failed(event: Event) -> bool | None:
    """The payload has no exit status. The transcript does, in a format that Codex does not promise to keep."""
    if not event.call_id or not os.path.isfile(event.transcript):
        return None
    with open(event.transcript, "rb") as file:
        file.seek(max(0, os.path.getsize(event.transcript) - TRANSCRIPT_TAIL))
        rows = [line for line in file if event.call_id.encode() in line and b'"exit_code"' in line]
    try:
        return bool(fastjson.loads(text.decode(rows[-1]))["payload"]["item"]["exit_code"])
    except (ValueError, LookupError, TypeError):
        return None
