"""Gemini CLI."""

from __future__ import annotations

import os

from hookpack.system import fastjson, files, text
from hookpack.system.config import STATE

from .payload import ON_WINDOWS, add_changes, add_shell, add_spawn, arguments, inheriting_spawn, lifecycle, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.model import Change, Event, Outcome
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .payload import Payload
    from .wiring import Settings

SHELL = "run_shell_command"
HANDLER = "hookpack"  # the name of the pack's handlers in the wiring


class Gemini(Client):
    name = "gemini"
    wiring = ".gemini/settings.json"
    settings = (wiring,)
    session_variable = "GEMINI_SESSION_ID"  # only hooks get it
    shell_variable = "GEMINI_CLI_IN_SHELL"
    flags = ("--skip-trust",)
    briefed_at = ("start",)
    _memo = ""  # a file for what the reply must pass on to a later event
    _reporting = False

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        self._reporting = name == "PreToolUse" and payload.get("tool_name") == "complete_task"
        session = "".join(filter(str.isalnum, string(payload, "session_id")))[:64]
        self._memo = os.path.join(workspace.home, STATE, "gemini", f"{session}.{'sent' if self._reporting else 'note'}")
        if self._reporting:
            return [_report(payload, workspace, again=_take(self._memo) is not None)]
        known = {
            "prompt": "" if name == "Stop" else string(payload, "prompt").rpartition("</hook_context>")[2].lstrip(),
            "last_assistant_message": _last_message(payload) if name == "Stop" else None,
        }
        event = lifecycle(name, self.name, {**payload, **known}, workspace)
        if name in ("PreToolUse", "PostToolUse"):
            _tool(event, name == "PreToolUse", payload, workspace)
        return [event]

    def answer(self, name: str, outcome: Outcome) -> Payload:
        """It loses context given before a call, so that waits for the call's result."""
        answer = super().answer("PostToolUse" if name == "PreToolUse" else name, outcome)
        context = answer.pop("hookSpecificOutput", {}).get("additionalContext", "")
        if name == "PreToolUse":
            if outcome.block if self._reporting else context:
                _keep(self._memo, context)
        elif context := "\n\n".join(filter(None, [_take(self._memo) if name == "PostToolUse" else "", context])):
            answer["hookSpecificOutput"] = {"additionalContext": context}
        return answer

    def user_file(self, rel: str) -> str:
        return os.path.join(os.environ.get("GEMINI_CLI_HOME") or os.path.expanduser("~"), rel)

    def faults(self, change: Change) -> Iterable[str]:
        from . import wiring

        return wiring.faults(change, _parse, _switched)

    def diagnose(self, workspace: Workspace) -> list[Check]:
        from .diagnosis import Check

        return [Check(self.name, *_examine(workspace))]


CLIENT = Gemini()


def _keep(path: str, note: str) -> None:
    files.make_folder(os.path.dirname(path))
    files.append(path, f"{note}\n".encode())


def _take(path: str) -> str | None:
    note = text.read(path)
    if note is not None:
        os.remove(path)
    return note


def _last_message(payload: Payload) -> str:
    """The payload joins all of the turn's messages, so a claim that was taken back would still be in it."""
    from .transcript import latest_rows

    joined = string(payload, "prompt_response")
    rows = (row for row in latest_rows(string(payload, "transcript_path"), '"gemini"') if row.get("type") == "gemini")
    last = str(next(rows, {}).get("content", "")).strip()
    return last if last and joined.rstrip().endswith(last) else joined


def _report(payload: Payload, workspace: Workspace, *, again: bool) -> Event:
    """There are no subagent events, but a subagent ends with this call, and a refusal sends it back."""
    result = arguments(payload).get("result")
    said = result.get("response") if isinstance(result, dict) else result
    known = {
        "agent_id": "subagent",
        "agent_type": "subagent",
        "last_assistant_message": said if isinstance(said, str) else None,
        "stop_hook_active": again,
    }
    return lifecycle("SubagentStop", CLIENT.name, {**payload, **known}, workspace)


def _tool(event: Event, before: bool, payload: Payload, workspace: Workspace) -> None:
    tool, fields = string(payload, "tool_name"), arguments(payload)
    if tool == SHELL:
        event.cwd = os.path.join(event.cwd, string(fields, "dir_path"))
        event.background = bool(fields.get("is_background"))
        if before:
            add_shell(event, string(fields, "command"), workspace, powershell=ON_WINDOWS)
        elif not event.background:
            _finished(event, string(fields, "command"), arguments(payload, "tool_response"))
    elif tool == "invoke_agent":
        spawn = inheriting_spawn(string(fields, "agent_name"), string(fields, "prompt"), fields)
        add_spawn(event, spawn, workspace, before=before)
    elif tool == "activate_skill" and not before:
        event.kind, event.name = "skill", string(fields, "name")
    elif tool in ("write_file", "replace") and before:
        add_changes(event, _changes(tool, fields, event.cwd, workspace), workspace)
    elif before:
        from . import mcp

        mcp.read(event, payload, workspace)


def _finished(event: Event, command: str, response: Payload) -> None:
    """The result is `Output: ...`, then a line for each of an error, a failing exit status, a signal and the group."""
    said = str(response.get("llmContent", ""))
    output = said.partition("Output: ")[2].rpartition("\nProcess Group PGID: ")[0]
    event.kind, event.text, event.output = "shell-done", command, output or said
    if output:  # otherwise it was cancelled, or timed out
        rest, _, last = output.rpartition("\n")
        event.failed = last.startswith(("Exit Code: ", "Signal: "))
        event.output = rest if event.failed else output


def _changes(tool: str, fields: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from hookpack.code import edits

    path = string(fields, "file_path")
    if not path:
        return []
    place = edits.locate(workspace, path, cwd)
    if tool == "write_file":
        return [edits.write(place, string(fields, "content"))]
    from . import loose

    old, new = string(fields, "old_string"), string(fields, "new_string")
    places = [place]
    if not os.path.isabs(path) and not os.path.exists(place.path):  # it looks for a file whose path ends so
        from hookpack.system import git

        listed = git.ask(workspace.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
        places = [workspace.place(rel, workspace.root) for rel in listed if f"/{rel}".endswith(f"/{path}")] or places
    return [loose.edit(each, old, new, everywhere=bool(fields.get("allow_multiple"))) for each in places]


def _parse(source: str) -> Settings:
    from . import wiring

    return wiring.parse(wiring.uncommented(source))


def _switches(settings: Settings) -> set[str]:
    options = settings.get("hooksConfig")
    if not isinstance(options, dict):
        return set()
    off = {"enabled": options.get("enabled") is False, "disabled": HANDLER in fastjson.dumps(options.get("disabled"))}
    return {f"hooksConfig.{key}" for key, found in off.items() if found}


def _switched(_: Change, old: Settings, new: Settings) -> Iterator[str]:
    return (f"{name} switches Gemini CLI's hooks off" for name in sorted(_switches(new) - _switches(old)))


def _examine(workspace: Workspace) -> tuple[str, ...]:
    """A check's status, detail and fix."""
    from . import wiring
    from .probe import wiring_fault

    if fault := wiring_fault(workspace, CLIENT.wiring, _parse, "BeforeTool", SHELL):
        return fault
    for path in (os.path.join(workspace.root, CLIENT.wiring), CLIENT.user_file(CLIENT.wiring)):
        try:
            found = sorted(_switches(wiring.load(path, _parse)))
        except (OSError, ValueError):
            continue  # the user has none, or Gemini CLI itself says what is wrong with it
        if found:
            return "fail", f"{found[0]} in {path} turns the hooks off", "Remove that setting."
    return "ok", f"{CLIENT.wiring} wires the pack, for sessions that start at the root"
