"""GitHub Copilot CLI. Wired by Claude Code's event names, it sends Claude Code's tool names with its own arguments."""

from __future__ import annotations

import os

from hookpack.system import fastjson, text

from .payload import ON_WINDOWS, add_changes, add_shell, add_spawn, arguments, inheriting_spawn, lifecycle, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Change, Event, Outcome
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .payload import Payload
    from .wiring import Settings

SHELLS = ("Bash", "powershell")
SHELL_READERS = ("read_bash", "read_powershell")  # they give the output of a call that had not finished
EXITED = "completed with exit code "
USER_CONFIG = ".copilot/config.json"
TRANSCRIPT_TRIES = 50


class Copilot(Client):
    name = "copilot"
    wiring = ".github/hooks/hookpack.json"
    files = (wiring,)
    settings = (
        USER_CONFIG,
        ".copilot/settings.json",
        ".github/copilot/settings.json",
        ".github/copilot/settings.local.json",
    )
    home_variable = "COPILOT_HOME"
    session_variable = shell_variable = "COPILOT_AGENT_SESSION_ID"

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        if payload.get("agent_id") and name in ("UserPromptSubmit", "Stop"):
            return []  # a subagent raises these as well as its own
        session = payload.get("parent_agent_id") or payload.get("session_id") or payload.get("sessionId")
        event = lifecycle(name, self.name, {**payload, "session_id": session}, workspace)
        if name == "PreToolUse":
            _before(event, payload, workspace)
        elif name == "PostToolUse":
            _after(event, payload, workspace)
        elif name == "Stop":
            event.text = _last_message(event.transcript, string(payload, "timestamp"))
        return [event]

    def reply(self, name: str, outcome: Outcome) -> None:
        """It drops `systemMessage`, and on most events nested context too."""
        answer = self.answer(name, outcome)
        if notice := answer.pop("systemMessage", ""):
            print(fastjson.dumps({"type": "progress", "message": notice}))
        answer.update(answer.pop("hookSpecificOutput", {}))
        if answer:
            print(fastjson.dumps(answer))

    def faults(self, change: Change) -> Iterator[str]:
        if _parse(change.after).get("disableAllHooks") and not _parse(change.before).get("disableAllHooks"):
            yield "disableAllHooks switches every hook off"

    def diagnose(self, workspace: Workspace) -> list[Check]:
        from .diagnosis import Check

        return [Check(self.name, *_examine(workspace.root))]


CLIENT = Copilot()


def _before(event: Event, payload: Payload, workspace: Workspace) -> None:
    tool = string(payload, "tool_name")
    if tool in SHELLS:
        event.background = arguments(payload).get("mode") == "async"
        add_shell(event, string(arguments(payload), "command"), workspace, powershell=ON_WINDOWS or tool != "Bash")
    elif tool in ("Write", "Edit"):
        add_changes(event, _changes(payload, event.cwd, workspace), workspace)
    elif tool == "Agent":
        _spawn(event, arguments(payload), workspace, before=True)
    else:
        from . import mcp

        mcp.read(event, payload, workspace)


def _after(event: Event, payload: Payload, workspace: Workspace) -> None:
    tool = string(payload, "tool_name")
    if tool in SHELLS + SHELL_READERS:
        _shell_result(event, payload)
    elif tool == "Agent":
        _spawn(event, arguments(payload), workspace, before=False)
    elif tool == "skill":
        event.kind, event.name = "skill", string(arguments(payload), "skill")


def _shell_result(event: Event, payload: Payload) -> None:
    """It ends in `<shellId: ID completed with exit code N>`. Any other ending names a shell that goes on."""
    said, _, ending = string(arguments(payload, "tool_result"), "text_result_for_llm").rpartition("shellId: ")
    if not said:
        return
    event.kind, event.text = "shell-done", string(arguments(payload), "command")
    event.job, event.running = ending.partition(" ")[0].rstrip(">"), EXITED not in ending
    if not event.running:
        event.output, event.failed = said.removesuffix("<"), not ending.partition(EXITED)[2].startswith("0")
    if event.output.startswith("Output too large"):
        from .transcript import saved_output

        event.output = saved_output(said.partition("\n")[0].partition("Saved to: ")[2]) or event.output


def _spawn(event: Event, fields: Payload, workspace: Workspace, *, before: bool) -> None:
    spawn = inheriting_spawn(string(fields, "agent_type"), string(fields, "prompt"), fields)
    add_spawn(event, spawn, workspace, before=before)


def _changes(payload: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from hookpack.code import edits

    if isinstance(payload.get("tool_input"), str):
        from hookpack.code.edits import patches

        return patches.changes(string(payload, "tool_input"), cwd, workspace)
    fields = arguments(payload)
    if not string(fields, "path"):
        return []
    place = edits.locate(workspace, string(fields, "path"), cwd)
    if "file_text" in fields:
        return [edits.write(place, string(fields, "file_text"))]
    if not string(fields, "old_str"):
        return []  # str_replace_editor also views files
    from . import loose

    return [loose.edit(place, string(fields, "old_str"), string(fields, "new_str"), everywhere=False)]


def _last_message(transcript: str, stopped: str) -> str:
    """The stop's payload has none. The transcript lags, by a whole turn at times, so it must first reach the stop."""
    import time

    from .transcript import latest_rows

    for _ in range(TRANSCRIPT_TRIES if os.path.isfile(transcript) else 0):
        if string(next(latest_rows(transcript, '"type"'), {}), "timestamp") >= stopped:
            rows = (row for row in latest_rows(transcript, '.message"') if not row.get("agentId"))
            row = next((row for row in rows if row.get("type") in ("assistant.message", "user.message")), {})
            return string(arguments(row, "data"), "content") if row.get("type") == "assistant.message" else ""
        time.sleep(0.02)
    return ""


def _parse(source: str | None) -> Settings:
    """A file that it cannot read sets nothing."""
    from . import wiring

    try:
        settings = fastjson.loads(wiring.uncommented(source or "{}"))
    except ValueError:
        return {}
    return settings if isinstance(settings, dict) else {}


def _examine(root: str) -> tuple[str, ...]:
    """A check's status, detail and fix."""
    from .probe import RESTORE, reaches_pack

    hooks = _parse(text.read(os.path.join(root, CLIENT.wiring))).get("hooks")
    if not isinstance(hooks, dict):
        return "fail", f"{CLIENT.wiring} is missing or invalid", RESTORE
    if not all(reaches_pack(handler.get("bash", ""), root) for handler in hooks.get("PreToolUse", [])):
        return "fail", f"the command in {CLIENT.wiring} does not reach the pack", RESTORE
    for rel in (*CLIENT.settings, ".claude/settings.json", ".claude/settings.local.json"):
        path = CLIENT.user_file(rel) if rel.startswith(".copilot/") else os.path.join(root, rel)
        if _parse(text.read(path)).get("disableAllHooks"):
            return "fail", f"disableAllHooks in {path} turns every hook off", "Remove that setting."
    trusted = _parse(text.read(CLIENT.user_file(USER_CONFIG))).get("trustedFolders") or []
    if not any(f"{root}{os.sep}".startswith(os.path.join(str(folder), "")) for folder in trusted):
        fix = "Start `copilot` at the repository's root, and trust the folder for future sessions."
        return "warn", "Copilot CLI does not trust this folder, and skips the hooks until it does", fix
    return "ok", "Copilot CLI trusts this folder"
