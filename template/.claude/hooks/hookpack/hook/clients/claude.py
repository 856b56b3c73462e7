"""Claude Code."""

from __future__ import annotations

import os

from hookpack.model import Action, Change, Script, Spawn
from hookpack.system import text
from hookpack.system.errors import PackError

from .payload import add_changes, add_shell, add_spawn, arguments, lifecycle, new_event, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .payload import Payload

WRITERS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
SHELLS = ("Bash", "Monitor", "PowerShell")
NOTICE_TAGS = ("task-id", "output-file", "summary")
SPAWNERS = ("Agent", "Task")
NAMED = {
    "UserPromptExpansion": ("skill-typed", "command_name"),
    "TaskCreated": ("task-created", "task_subject"),
    "TaskCompleted": ("task-completed", "task_subject"),
    "PreCompact": ("compact", "trigger"),
}


class Claude(Client):
    name = "claude"
    wiring = ".claude/settings.json"
    settings = (wiring, ".claude/settings.local.json")
    home_variable = "CLAUDE_CONFIG_DIR"
    project_variable = "CLAUDE_PROJECT_DIR"
    session_variable = "CLAUDE_CODE_SESSION_ID"
    shell_variable = "CLAUDE_CODE_EXECPATH"
    variables = ("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SHELL_PREFIX")
    # `--settings` takes JSON, which may hold a setting or a variable.
    flags = ("--bare", "--safe-mode", "--restricted", "disableAllHooks", "--setting-sources", *variables)
    compactable = True
    _arguments: object = None  # of the call, since a reply that fills one in must repeat the rest

    def speaker(self, payload: Payload) -> Client:
        if "cursor_version" not in payload and payload.get("tool_name") not in ("Shell", "Delete"):
            return self
        from . import cursor

        return cursor.CLIENT

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        name = name or _event_of(payload)
        if name == "PreToolUse":
            self._arguments = payload.get("tool_input")
            return [_before(payload, workspace)]
        if name in ("PostToolUse", "PostToolUseFailure"):
            return [_after(payload, workspace, failed=name == "PostToolUseFailure")]
        event = lifecycle(name, "claude", payload, workspace)
        if event.kind == "prompt":
            return _prompt(event, payload, workspace)
        if event.kind == "subagent-stop":
            return _subagent_stop(event, payload)
        if name in NAMED:
            event.kind, event.name = NAMED[name][0], string(payload, NAMED[name][1])
            event.call_id = str(payload.get("task_id") or payload.get("prompt_id") or "")
        elif name == "ConfigChange":
            _reconfigured(event, string(payload, "file_path"), workspace)
        elif name == "Stop":
            event.background = _runs_commands(payload.get("background_tasks"))
        return [event]

    def answer(self, name: str, outcome: Outcome) -> Payload:
        answer = super().answer(name, outcome)
        if outcome.model and not outcome.block and isinstance(self._arguments, dict):
            specific = answer.setdefault("hookSpecificOutput", {"hookEventName": name})
            specific["updatedInput"] = {**self._arguments, "model": outcome.model}  # with no "allow", it is still asked
        return answer

    def was_declined(self, call_id: str, transcript: str) -> bool:
        from .transcript import latest_rows

        return bool(call_id) and any(row.get("toolDenialKind") for row in latest_rows(transcript, f'"{call_id}"'))

    def faults(self, change: Change) -> Iterator[str]:
        from . import claude_settings

        return claude_settings.faults(change)

    def diagnose(self, workspace: Workspace) -> Iterator[Check]:
        from . import claude_settings

        return claude_settings.diagnose(workspace, self)


CLIENT = Claude()


def _event_of(payload: Payload) -> str:
    """For a payload that is given by hand, to one guard."""
    return "SubagentStop" if "agent_type" in payload and "tool_name" not in payload else "PreToolUse"


def _prompt(event: Event, payload: Payload, workspace: Workspace) -> list[Event]:
    if event.text.startswith("<task-notification>"):
        return [event, *_ended_job(event.text, payload, workspace)]
    if event.typed:
        from .claude_agents import is_scheduled

        event.typed = not is_scheduled(event.text, event.transcript)
    return [event]


def _subagent_stop(event: Event, payload: Payload) -> list[Event]:
    from .claude_agents import add_handback, is_compaction

    own_transcript = string(payload, "agent_transcript_path")
    if not event.agent_type or is_compaction(event.transcript, own_transcript):
        return []
    if event.action and event.action.report:
        add_handback(event.action.report, own_transcript)
    return [event]


def _before(payload: Payload, workspace: Workspace) -> Event:
    event = new_event("", "claude", payload, workspace)
    event.can_ask = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "1"
    tool = string(payload, "tool_name")
    if tool in SHELLS:
        event.background = tool == "Monitor" or bool(arguments(payload).get("run_in_background"))
        add_shell(event, string(arguments(payload), "command"), workspace, powershell=tool == "PowerShell")
    elif tool in WRITERS:
        add_changes(event, _changes(tool, payload, event.cwd, workspace), workspace)
    elif tool in SPAWNERS:
        add_spawn(event, _spawn(arguments(payload), event, workspace), workspace, before=True)
    elif tool.startswith("mcp__"):
        from . import mcp

        mcp.read(event, payload, workspace)
    elif tool == "Workflow":
        script = _script(arguments(payload), event.cwd, workspace)
        if script:
            event.kind, event.action = "workflow", Action(workspace, script=script)
    return event


def _after(payload: Payload, workspace: Workspace, *, failed: bool) -> Event:
    event = new_event("", "claude", payload, workspace)
    tool, fields, response = string(payload, "tool_name"), arguments(payload), payload.get("tool_response")
    event.failed = failed if failed or response is not None else None
    if isinstance(payload.get("duration_ms"), (int, float)):
        event.seconds = payload["duration_ms"] / 1000
    if tool in ("Bash", "PowerShell"):
        _finished(event, payload, response if isinstance(response, dict) else {})
    elif tool in SPAWNERS and not failed:
        add_spawn(event, _spawn(fields, event, workspace), workspace, before=False)
    elif tool == "Skill" and not failed:
        event.kind, event.name = "skill", string(fields, "skill").removeprefix("/")
    return event


def _finished(event: Event, payload: Payload, result: Payload) -> None:
    event.kind, event.text = "shell-done", string(arguments(payload), "command")
    event.job = string(result, "backgroundTaskId")
    event.running = bool(event.job)
    event.output = string(payload, "error") or string(result, "stdout") + string(result, "stderr")
    if result.get("persistedOutputPath"):
        from .transcript import saved_output

        event.output = saved_output(string(result, "persistedOutputPath")) or event.output
    if payload.get("is_interrupt") or result.get("interrupted"):
        event.failed = None


def _ended_job(notice: str, payload: Payload, workspace: Workspace) -> list[Event]:
    """A background command's end is told as a prompt, which names the file of its output."""
    from .transcript import saved_output

    job, path, summary = (notice.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0] for tag in NOTICE_TAGS)
    _, exited, status = summary.rpartition("exit code ")
    if not exited or not path.endswith(f"{job}.output"):
        return []
    event = new_event("shell-done", "claude", payload, workspace)
    event.job, event.output, event.failed = job, saved_output(path), not status.startswith("0")
    return [event]


def _runs_commands(tasks: object) -> bool:
    kinds = [task.get("type") for task in tasks if isinstance(task, dict)] if isinstance(tasks, list) else []
    return "shell" in kinds or "monitor" in kinds


def _changes(tool: str, payload: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from hookpack.code import edits

    patch = payload.get("tool_input")
    if isinstance(patch, str) and "*** Begin Patch" in patch:  # from another client that runs this wiring
        from hookpack.code.edits import patches

        return patches.changes(string(payload, "tool_input"), cwd, workspace)
    fields = arguments(payload)
    path = string(fields, "file_path") or string(fields, "notebook_path")
    if not path:
        return []
    place = edits.locate(workspace, path, cwd)
    if tool in ("Write", "NotebookEdit"):  # no guard reads a notebook's cells, so its path decides
        return [edits.write(place, string(fields, "content") or string(fields, "new_source"))]
    change = None
    for step in _steps(fields):
        old, new = string(step, "old_string"), string(step, "new_string")
        change = edits.edit(place, old, new, everywhere=bool(step.get("replace_all")), previous=change)
    return [change] if change else []


def _steps(fields: Payload) -> list[Payload]:
    steps = fields.get("edits") or [fields]
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise PackError("the input's 'edits' is not a list of objects. Send the call again.")
    return steps


def _spawn(fields: Payload, event: Event, workspace: Workspace) -> Spawn:
    from .claude_agents import pinned_model

    agent_type = string(fields, "subagent_type") or "general-purpose"
    return Spawn(
        agent_type,
        string(fields, "prompt"),
        string(fields, "model").strip(),
        pinned=pinned_model(agent_type, workspace.root_of(os.path.realpath(event.cwd)) or workspace.root),
        has_choice=agent_type != "fork" and "agent_type" not in fields,  # that field is another client's
        worktree=fields.get("isolation") == "worktree",
    )


def _script(fields: Payload, cwd: str, workspace: Workspace) -> Script | None:
    path = string(fields, "scriptPath")
    if path:
        place = workspace.place(os.path.expanduser(path), cwd)
        source = text.read(place.path)
        if source is not None:
            return Script(place.shown, source)
    inline = string(fields, "script")
    return Script("", text.normalise(inline)) if inline else None


def _reconfigured(event: Event, path: str, workspace: Workspace) -> None:
    """A settings file has changed and is about to be reloaded. HEAD's copy is the nearest thing to before."""
    from hookpack.system import git

    place = workspace.place(path, event.cwd)
    if place.rel:
        committed = git.ask(place.root, "cat-file", "blob", f"HEAD:./{place.rel}") or None
        change = Change(place, committed, text.read(place.path))
        event.kind, event.action = "config", Action(workspace, "turn", changes=[change])
