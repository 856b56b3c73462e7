"""Codex."""

from __future__ import annotations

import os

from hookpack.system import text

from .payload import (
    ON_WINDOWS,
    add_changes,
    add_shell,
    add_spawn,
    arguments,
    inheriting_spawn,
    lifecycle,
    new_event,
    string,
)
from .record import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.model import Change, Command, Event
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .payload import Payload
    from .wiring import Settings

PATCHERS = ("apply_patch", "applypatch")
READERS = ("cat", "sed", "head", "tail", "nl", "less", "bat")
SKILL_FOLDERS = (".agents/skills", ".codex/skills")
TRANSCRIPT_TAIL = 2**20
HOOKS = ".codex/hooks.json"
CONFIG = ".codex/config.toml"
TRUST = "Start `codex` in this repository, trust the project, then review and trust each hook under /hooks."
RETRUST = "An update of the pack does that. Start `codex` here, and trust each changed hook again under /hooks."


class Codex(Client):
    name = "codex"
    wiring = HOOKS
    settings = (HOOKS, CONFIG)
    home_variable = "CODEX_HOME"
    session_variable = shell_variable = "CODEX_SESSION_ID"
    flags = ("hooks=false", "--disable hooks")
    briefed_at = ("start", "subagent-start")

    def read(self, name: str, payload: Payload, workspace: Workspace) -> list[Event]:
        if name not in ("PreToolUse", "PostToolUse"):
            event = lifecycle(name, "codex", payload, workspace)
            return [event, *(_mentions(event, payload, workspace) if event.typed else ())]
        event, before = new_event("", "codex", payload, workspace), name == "PreToolUse"
        tool = string(payload, "tool_name")
        if tool.endswith("spawn_agent"):
            fields = arguments(payload)
            spawn = inheriting_spawn(string(fields, "agent_type") or "default", string(fields, "message"), fields)
            add_spawn(event, spawn, workspace, before=before)
        elif tool == "apply_patch" and before:
            from hookpack.code.edits import patches

            add_changes(event, patches.changes(string(arguments(payload), "command"), event.cwd, workspace), workspace)
        elif tool == "Bash" and before:
            return _shell(event, string(arguments(payload), "command"), payload, workspace)
        elif tool == "Bash":
            event.kind, event.text = "shell-done", string(arguments(payload), "command")
            event.output, event.failed = str(payload.get("tool_response", "")), _failed(event)
        elif before:
            from . import mcp

            mcp.read(event, payload, workspace)
        return [event]

    def faults(self, change: Change) -> Iterable[str]:
        from . import wiring

        if change.place.path.endswith(".toml"):
            fresh = _switches(change.after) - _switches(change.before)
            return [f"{name} switches Codex's hooks off" for name in sorted(fresh)]
        return wiring.faults(change, _parse)

    def diagnose(self, workspace: Workspace) -> list[Check]:
        from .diagnosis import Check

        return [Check("codex", *_examine(workspace))]


CLIENT = Codex()


def _shell(event: Event, command: str, payload: Payload, workspace: Workspace) -> list[Event]:
    add_shell(event, command, workspace, powershell=ON_WINDOWS)
    assert event.action
    assert event.action.shell
    commands = event.action.shell.commands
    if event.action.changes and _is_intercepted(command):
        return []  # Codex raises an apply_patch event of its own for this
    return [event, *(_skill("skill", name, "shell-read", payload, workspace) for name in _skills_read(commands))]


def _skills_read(commands: list[Command]) -> Iterable[str]:
    paths = [arg for run in commands if run.argv[0] in READERS for arg in run.argv if arg.endswith("/SKILL.md")]
    return dict.fromkeys(path.split("/")[-2] for path in paths if "skills/" in path and "\0" not in path)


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
    if "$" not in prompt.text:
        return []
    import re

    names = dict.fromkeys(re.findall(r"(?<![\w$-])\$([\w-]{1,98})(?![\w$-])", prompt.text))
    tops = (prompt.cwd, workspace.root, os.path.expanduser("~"))
    return [
        _skill("skill-typed", name, "prompt-mention", payload, workspace)
        for name in names
        if any(os.path.isfile(os.path.join(top, folder, name, "SKILL.md")) for top in tops for folder in SKILL_FOLDERS)
    ]


def _failed(event: Event) -> bool | None:
    """The payload has no exit status. The transcript does, in a format that Codex does not promise to keep."""
    from .transcript import latest_rows

    for row in latest_rows(event.transcript, event.call_id, TRANSCRIPT_TAIL) if event.call_id else ():
        try:
            return bool(row["payload"]["item"]["exit_code"])
        except (LookupError, TypeError):
            continue  # other rows name the call too
    return None


def _parse(source: str) -> Settings:
    from . import wiring

    settings = wiring.parse(source)
    for key in settings.keys() - {"hooks", "description"}:
        raise ValueError(f'Codex allows no key "{key}"')
    return settings


def _switches(source: str | None) -> set[str]:
    from hookpack.code.test_config import formats

    found = set()
    for entry in formats.read("toml", source or "").entries:
        value = entry.value.replace(" ", "")
        if "features" in entry.path and ("hooks=false" in value or (entry.key.endswith("hooks") and value == "false")):
            found.add("features.hooks")
        elif entry.path[:2] == ("hooks", "state") and (entry.key, value) == ("enabled", "false"):
            found.add(".".join(entry.path))
    return found


def _examine(workspace: Workspace) -> tuple[str, ...]:
    """A check's status, detail and fix."""
    from . import wiring
    from .probe import wiring_fault

    root = workspace.root
    if fault := wiring_fault(workspace, HOOKS, _parse, "PreToolUse", "Bash"):
        return fault
    for path in (os.path.join(root, CONFIG), CLIENT.user_file(CONFIG)):
        if "features.hooks" in _switches(text.read(path)):
            return "fail", f"the hooks do not run: {path} sets features.hooks = false", "Remove that."
    return _trust(workspace, len(wiring.load(os.path.join(root, HOOKS)).get("hooks", {})))


def _trust(workspace: Workspace, count: int) -> tuple[str, ...]:
    """Only Codex can tell whether a stored hash is still right; without it, that one is stored must do."""
    statuses = _ask(workspace.root)
    if statuses is None:
        main = workspace.roots()[0]  # a linked worktree uses the main checkout's hooks
        if (text.read(CLIENT.user_file(CONFIG)) or "").count(f"{main}/{HOOKS}:") >= count:
            return "warn", "trust is stored, but `codex` cannot be run here to confirm it", TRUST
    elif "modified" in statuses:
        return "fail", "the hooks do not run: their text has changed since you trusted them in Codex", RETRUST
    elif statuses and set(statuses) <= {"trusted", "managed"}:
        return "ok", f"Codex trusts all {len(statuses)} hooks"
    return "fail", "the hooks do not run, because Codex does not trust them", TRUST


def _ask(root: str) -> list[str] | None:
    """The trust status of each of the pack's hooks."""
    import json
    import shutil
    import subprocess
    import threading

    program = shutil.which("codex")
    if not program:
        return None
    requests = (
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "hookpack", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [root]}},
    )
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [program, "app-server"], cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as server:
        assert server.stdin
        assert server.stdout
        deadline = threading.Timer(20, server.kill)
        deadline.start()
        try:
            os.write(server.stdin.fileno(), "".join(f"{json.dumps(request)}\n" for request in requests).encode())
            reply = next(message for message in map(json.loads, server.stdout) if message.get("id") == 2)
            return _statuses(reply["result"]["data"][0]["hooks"])
        except (OSError, ValueError, LookupError, StopIteration):
            return None
        finally:
            deadline.cancel()
            server.terminate()


def _statuses(hooks: list[Payload]) -> list[str]:
    from .wiring import ENTRY

    return [hook["trustStatus"] if hook.get("enabled", True) else "disabled" for hook in hooks if ENTRY in str(hook)]
