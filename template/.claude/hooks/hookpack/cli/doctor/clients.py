"""doctor's checks of Codex and OpenCode."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from pathlib import Path

from ...clients.diagnosis import Check
from ...core import text
from ...test_config import formats
from . import claude, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...host.workspace import Workspace

HOOKS = ".codex/hooks.json"
PLUGIN = ".opencode/plugins/hookpack.js"
TRUST = "Start `codex` in this repository, trust the project, then review and trust each hook under /hooks."
REFUSED = {"tool_name": "Bash", "tool_input": "not an object"}  # only the pack itself words this refusal


def checks(workspace: Workspace) -> Iterator[Check]:
    for client, rel, check in (("codex", HOOKS, _codex), ("opencode", PLUGIN, _opencode)):
        if client in workspace.config.extra_clients:
            yield check(workspace)
            if files.ignored(workspace.root, [rel]):
                yield Check(client, "fail", f"git ignores {rel}, so clones are unguarded", f"Run `git add -f {rel}`.")


def _opencode(workspace: Workspace) -> Check:
    if not Path(workspace.root, PLUGIN).is_file():
        return Check("opencode", "fail", f"{PLUGIN} is missing", files.RESTORE)
    if os.environ.get("OPENCODE_PURE", "") not in ("", "0", "false"):
        return Check("opencode", "fail", "OPENCODE_PURE turns all plugins off", "Unset it.")
    return Check("opencode", "ok", f"{PLUGIN} is in place, and needs no trust step")


def _codex(workspace: Workspace) -> Check:
    root = workspace.root
    try:
        wiring = claude.load(Path(root, HOOKS))
    except (OSError, ValueError) as error:
        return Check("codex", "fail", f"Codex takes no hooks from {HOOKS}: {error}", "Mend it, or run `copier recopy`.")
    commands = claude.wired(wiring, "PreToolUse", "Bash")
    if "PreToolUse" in workspace.config.claude_wiring and not commands:
        return Check("codex", "fail", f"{HOOKS} does not wire the pack", "Run `copier recopy`.")
    for command in commands:
        env = {**os.environ, "SKIP_HOOK_DISPATCH": ""}
        done = subprocess.run(
            ["sh", "-c", command], input=json.dumps(REFUSED).encode(), cwd=root, env=env, capture_output=True
        )
        if b"tool_input" not in done.stderr:
            return Check("codex", "fail", f"the command in {HOOKS} does not reach the pack", "Run `copier recopy`.")
    user = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "config.toml")
    for path in (Path(root, ".codex/config.toml"), user):
        entries = formats.read("toml", text.read(str(path)) or "").entries
        if any(entry.path == ("features", "hooks") and entry.value == "false" for entry in entries):
            return Check("codex", "fail", f"the hooks do not run: {path} sets features.hooks = false", "Remove that.")
    return _trust(workspace, user)


def _trust(workspace: Workspace, user: Path) -> Check:
    """Only Codex can tell whether a stored hash is still right; without it, that one is stored must do."""
    program = shutil.which("codex")
    statuses = _ask(program, workspace.root) if program else None
    if statuses is None:
        main = workspace.roots()[0]  # a linked worktree uses the main checkout's hooks
        stored = (text.read(str(user)) or "").count(f"{main}/{HOOKS}:")
        if stored >= len(claude.load(Path(workspace.root, HOOKS)).get("hooks", {})):
            return Check("codex", "warn", "trust is stored, but `codex` cannot be run here to confirm it", TRUST)
    elif statuses and all(statuses):
        return Check("codex", "ok", f"Codex trusts all {len(statuses)} hooks")
    return Check("codex", "fail", "the hooks do not run, because Codex does not trust them", TRUST)


def _ask(program: str, root: str) -> list[bool] | None:
    """Whether each of the pack's hooks would run."""
    import threading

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
            ours = [hook for hook in reply["result"]["data"][0]["hooks"] if "_dispatch.py" in json.dumps(hook)]
            return [hook["trustStatus"] in ("trusted", "managed") and hook.get("enabled", True) for hook in ours]
        except (OSError, ValueError, LookupError, StopIteration):
            return None
        finally:
            deadline.cancel()
            server.terminate()
