"""Claude Code."""

from __future__ import annotations

import os

from ..core import text
from ..core.config import OFF_VALUES, SWITCHES
from ..core.errors import PackError
from ..model import Action, Change, Script, Spawn
from .payload import add_shell, arguments, lifecycle, new_event, string
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..host.workspace import Workspace
    from ..model import Event
    from .diagnosis import Check
    from .payload import Payload
    from .wiring import Settings

WRITERS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
SHELLS = ("Bash", "Monitor")
SPAWNERS = ("Agent", "Task")
NAMED = {
    "UserPromptExpansion": ("skill-typed", "command_name"),
    "TaskCreated": ("task-created", "task_subject"),
    "TaskCompleted": ("task-completed", "task_subject"),
    "PreCompact": ("compact", "trigger"),
}
MANAGED = ("/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json")
STRICTER = ("GUARDRAILS_STRICT", "GUARDRAILS_SWALLOW_NEIGHBORS")


class Claude(Client):
    name = "claude"
    wiring = ".claude/settings.json"
    settings = (wiring, ".claude/settings.local.json")
    home_variable = "CLAUDE_CONFIG_DIR"
    project_variable = "CLAUDE_PROJECT_DIR"
    session_variable = "CLAUDE_CODE_SESSION_ID"
    flags = ("--bare", "disableAllHooks", "--setting-sources")
    compactable = True

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        if not name:  # a payload by hand, for one guard
            name = "SubagentStop" if "agent_type" in payload and "tool_name" not in payload else "PreToolUse"
        if name == "PreToolUse":
            return [_before(payload, workspace)]
        if name in ("PostToolUse", "PostToolUseFailure"):
            return [_after(payload, workspace, failed=name == "PostToolUseFailure")]
        event = lifecycle(name, "claude", payload, workspace)
        if name in NAMED:
            event.kind, event.name = NAMED[name][0], string(payload, NAMED[name][1])
            event.call_id = str(payload.get("task_id") or payload.get("prompt_id") or "")
        elif name == "ConfigChange":
            _reconfigured(event, string(payload, "file_path"), workspace)
        elif event.action and event.action.report:
            from .claude_agents import add_handback

            add_handback(event.action.report, string(payload, "agent_transcript_path"))
        return [event]

    def faults(self, change: Change) -> Iterator[str]:
        from . import wiring

        return wiring.faults(change, switches=_switched)

    def diagnose(self, workspace: Workspace) -> Iterator[Check]:
        """The first check says whether the project's settings load."""
        from . import wiring
        from .diagnosis import Check

        try:
            settings = wiring.load(os.path.join(workspace.root, self.wiring))
        except (OSError, ValueError) as error:
            detail = f"{self.wiring} is invalid, so Claude Code silently runs none of its hooks: {error}"
            yield Check("settings", "fail", detail, "Mend the file, or restore it with git.")
            return
        yield Check("settings", "ok", f"{self.wiring} is valid")
        expected = workspace.config.claude_wiring
        gaps = [
            f"{event} {tool}".strip()
            for event, matcher in expected.items()
            for tool in matcher.split("|")
            if not wiring.commands(settings, event, tool)
        ]
        if gaps:
            yield Check("wiring", "fail", f"not wired: {', '.join(gaps)}", "Run `copier recopy` to wire it again.")
        else:
            yield Check("wiring", "ok", ", ".join(expected) or "nothing is chosen")
        yield from _switches_in_force(workspace.root)


CLIENT = Claude()


def _before(payload: Payload, workspace: Workspace) -> Event:
    event = new_event("", "claude", payload, workspace)
    tool = string(payload, "tool_name")
    if tool in SHELLS:
        add_shell(event, string(arguments(payload), "command"), workspace)
    elif tool in WRITERS:
        changes = _changes(tool, arguments(payload), event.cwd, workspace)
        event.kind, event.action = "change", Action(workspace, changes=changes)
    elif tool in SPAWNERS:
        event.kind, event.action = ("spawn", Action(workspace, spawn=_spawn(arguments(payload), event, workspace)))
    elif tool == "Workflow":
        script = _script(arguments(payload), event.cwd, workspace)
        if script:
            event.kind, event.action = "workflow", Action(workspace, script=script)
    return event


def _after(payload: Payload, workspace: Workspace, *, failed: bool) -> Event:
    event = new_event("", "claude", payload, workspace)
    tool, fields, response = string(payload, "tool_name"), arguments(payload), payload.get("tool_response")
    result = response if isinstance(response, dict) else {}
    event.failed = failed
    if isinstance(payload.get("duration_ms"), (int, float)):
        event.seconds = payload["duration_ms"] / 1000
    if tool == "Bash" and not result.get("backgroundTaskId"):  # in the background it has only started
        event.kind, event.text = "shell-done", string(fields, "command")
        event.output = string(payload, "error") or string(result, "stdout") + string(result, "stderr")
    elif tool in SPAWNERS and not failed:
        event.kind, event.action = "spawn-done", Action(workspace, spawn=_spawn(fields, event, workspace))
    elif tool == "Skill" and not failed:
        event.kind, event.name = "skill", string(fields, "skill").removeprefix("/")
    return event


def _changes(tool: str, fields: Payload, cwd: str, workspace: Workspace) -> list[Change]:
    from .. import edits

    path = string(fields, "file_path") or string(fields, "notebook_path")
    if not path:
        return []
    place = edits.locate(workspace, path, cwd)
    if tool in ("Write", "NotebookEdit"):  # no guard reads a notebook's cells, so its path decides
        return [edits.write(place, string(fields, "content") or string(fields, "new_source"))]
    change, steps = None, fields.get("edits") or [fields]
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise PackError("the input's 'edits' is not a list of objects. Send the call again.")
    for step in steps:
        old, new = string(step, "old_string"), string(step, "new_string")
        change = edits.edit(place, old, new, everywhere=bool(step.get("replace_all")), previous=change)
    return [change] if change else []


def _spawn(fields: Payload, event: Event, workspace: Workspace) -> Spawn:
    from .claude_agents import pinned_model

    agent_type = string(fields, "subagent_type") or "general-purpose"
    return Spawn(
        agent_type,
        string(fields, "prompt"),
        string(fields, "model").strip(),
        pinned=pinned_model(agent_type, workspace.root_of(os.path.realpath(event.cwd)) or workspace.root),
        has_choice=agent_type != "fork",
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
    from ..host import git

    place = workspace.place(path, event.cwd)
    if place.rel:
        committed = git.ask(place.root, "cat-file", "blob", f"HEAD:./{place.rel}") or None
        change = Change(place, committed, text.read(place.path))
        event.kind, event.action = "config", Action(workspace, "turn", changes=[change])


def _switched(change: Change, old: Settings, new: Settings) -> Iterator[str]:
    if new.get("disableAllHooks") and not old.get("disableAllHooks"):
        yield "disableAllHooks switches every hook off"
    for name in (*SWITCHES, CLIENT.project_variable, *STRICTER):
        # With no earlier text to go by, a value that is in force already is not new.
        was = str(old.get("env", {}).get(name, os.environ.get(name, "") if change.added and name in SWITCHES else ""))
        now = str(new.get("env", {}).get(name, ""))
        on, off = (was, now) if name in STRICTER else (now, was)
        if on not in OFF_VALUES and off in OFF_VALUES:
            yield f"this change to {name} weakens the hooks"


def _switches_in_force(root: str) -> Iterator[Check]:
    from . import wiring
    from .diagnosis import Check

    disabled = ""
    variables = {name: (value, "the environment") for name, value in os.environ.items()}
    for name in (CLIENT.user_file(CLIENT.wiring), *CLIENT.settings, *MANAGED):  # later ones win
        try:
            settings = wiring.load(os.path.join(root, name))
        except OSError:
            continue
        except ValueError as error:
            yield Check("settings", "warn", f"{name} is invalid: {error}")
            continue
        if "disableAllHooks" in settings:
            disabled = f"disableAllHooks in {name}" if settings["disableAllHooks"] else ""
        if name in MANAGED and settings.get("allowManagedHooksOnly"):
            disabled = f"allowManagedHooksOnly in {name}"
        variables.update({key: (str(value), name) for key, value in settings.get("env", {}).items()})
    if disabled:
        yield Check("switches", "fail", f"{disabled} turns every hook off", "Remove that setting.")
    for name, effect in SWITCHES.items():
        value, where = variables.get(name, ("", ""))
        if value not in OFF_VALUES:
            status = "fail" if name == "SKIP_HOOK_DISPATCH" else "warn"
            yield Check("switches", status, f"{name} in {where} {effect}", "Unset it.")
