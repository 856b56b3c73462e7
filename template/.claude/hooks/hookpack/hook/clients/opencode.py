"""OpenCode. The plugin wraps its calls, with their own names and arguments, in Claude Code's form."""

from __future__ import annotations

import os

from hookpack.system.config import switch

from .payload import add_changes, add_shell, add_spawn, arguments, inheriting_spawn, lifecycle, new_event, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change, Event, Spawn
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .payload import Payload

SHELLS = ("bash", "shell")
WRITERS = ("write", "edit", "apply_patch", "patch")
SPAWNERS = ("task", "subagent")
SKILL_FOLDERS = (".claude/skills", ".agents/skills", ".opencode/skills", ".config/opencode/skills")


class OpenCode(Client):
    name = "opencode"
    wiring = ".opencode/plugins/hookpack.js"
    files = (wiring,)
    session_variable = shell_variable = "OPENCODE_SESSION_ID"
    flags = ("--pure",)
    variables = ("OPENCODE_PURE",)
    briefed_at = ("start",)

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        if name not in ("PreToolUse", "PostToolUse"):
            event = lifecycle(name, "opencode", payload, workspace)
            if name == "UserPromptExpansion" and _is_skill(string(payload, "command_name"), workspace):
                event.kind, event.name = "skill-typed", string(payload, "command_name")
            event.typed = event.typed and bool(event.text)
            return [event]
        event = new_event("", "opencode", payload, workspace)
        (_before if name == "PreToolUse" else _after)(event, payload, workspace)
        return [event]

    def diagnose(self, workspace: Workspace) -> list[Check]:
        from .diagnosis import Check
        from .probe import RESTORE

        if not os.path.isfile(os.path.join(workspace.root, self.wiring)):
            return [Check("opencode", "fail", f"{self.wiring} is missing", RESTORE)]
        if switch("OPENCODE_PURE"):
            return [Check("opencode", "fail", "OPENCODE_PURE turns all plugins off", "Unset it.")]
        return [Check("opencode", "ok", f"{self.wiring} is in place, and needs no trust step")]


CLIENT = OpenCode()


def _before(event: Event, payload: Payload, workspace: Workspace) -> None:
    tool, fields = string(payload, "tool_name"), arguments(payload)
    if tool in SHELLS:
        _locate_shell(event, fields)
        add_shell(event, string(fields, "command"), workspace)
    elif tool in WRITERS:
        add_changes(event, _changes(tool, fields, event.cwd, workspace), workspace)
    elif tool in SPAWNERS:
        add_spawn(event, _spawn(fields), workspace, before=True)
    else:
        from . import mcp

        mcp.read(event, payload, workspace)


def _after(event: Event, payload: Payload, workspace: Workspace) -> None:
    tool, fields = string(payload, "tool_name"), arguments(payload)
    if tool in SHELLS and not fields.get("background"):
        _locate_shell(event, fields)
        status = payload.get("exit")  # none after a timeout
        event.kind, event.text = "shell-done", string(fields, "command")
        event.output, event.failed = string(payload, "tool_response"), None if status is None else status != 0
    elif tool in SPAWNERS:
        add_spawn(event, _spawn(fields), workspace, before=False)
    elif tool == "skill":
        event.kind, event.name = "skill", string(fields, "name") or string(fields, "id")


def _locate_shell(event: Event, fields: Payload) -> None:
    event.cwd, event.background = os.path.join(event.cwd, string(fields, "workdir")), bool(fields.get("background"))


def _spawn(fields: Payload) -> Spawn:
    agent_type = string(fields, "subagent_type") or string(fields, "agent")
    return inheriting_spawn(agent_type, string(fields, "prompt"), fields)


def _is_skill(name: str, workspace: Workspace) -> bool:
    tops = (workspace.root, os.path.expanduser("~"))
    return any(os.path.isfile(os.path.join(top, folder, name, "SKILL.md")) for top in tops for folder in SKILL_FOLDERS)


def _changes(tool: str, fields: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from hookpack.code import edits

    if "patch" in tool:
        from hookpack.code.edits import patches

        return patches.changes(string(fields, "patchText"), cwd, workspace)
    path = string(fields, "filePath") or string(fields, "path")
    if not path:  # the hook runs before the client checks the arguments
        return []
    place = edits.locate(workspace, path, cwd)
    if tool == "write":
        return [edits.write(place, string(fields, "content"))]
    matchers = (edits.exact, _any_indent, _same_ends, _any_spacing, _unescaped, edits.any_quotes)
    old, new = string(fields, "oldString"), string(fields, "newString")
    return [edits.edit(place, old, new, everywhere=bool(fields.get("replaceAll")), matchers=matchers)]


def _lines(source: str) -> tuple[list[str], list[int]]:
    lines, starts = source.split("\n"), [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    return [line.strip() for line in lines], starts


def _any_indent(source: str, old: str) -> list[tuple[int, int]]:
    (have, starts), want = _lines(source), _lines(old.removesuffix("\n"))[0]
    found = [at for at, line in enumerate(have) if line == want[0] and have[at : at + len(want)] == want]
    return [(starts[at], starts[at + len(want)] - 1) for at in found]


def _same_ends(source: str, old: str) -> list[tuple[int, int]]:
    """A block of three lines or more is found by its first and last line; of several, the most alike."""
    (have, starts), want = _lines(source), _lines(old.removesuffix("\n"))[0]
    firsts = [at for at, line in enumerate(have) if line == want[0]][:1000] if len(want) > 2 else []
    blocks = [
        (at, have.index(want[-1], at + 2)) for at in firsts if want[-1] in have[at + 2 : at + 2 * len(want) + 100]
    ]
    blocks.sort(key=lambda block: len(set(want) ^ set(have[block[0] : block[1] + 1])))
    return [(starts[first], starts[last + 1] - 1) for first, last in blocks[:1]]


def _any_spacing(source: str, old: str) -> list[tuple[int, int]]:
    import re

    pattern = r"\s+".join(map(re.escape, old.split()))
    return [match.span() for match in re.finditer(pattern, source)] if pattern else []


def _unescaped(source: str, old: str) -> list[tuple[int, int]]:
    from hookpack.code.edits import exact
    from hookpack.shell.words import unescape

    plain = unescape(old)
    return exact(source, plain) if plain else []
