"""For doctor: whether the wiring of one of the extra clients brings a call to the pack."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable

from hookpack.system.workspace import Workspace

from . import wiring

RESTORE = "Restore with `git checkout -- PATH`, or with `copier recopy`."


def reaches_pack(command: str, root: str) -> bool:
    """Send a wired command an input whose refusal only the pack itself words."""
    payload = b'{"tool_name": "Bash", "tool_input": "not an object"}'
    env = {**os.environ, "SKIP_HOOK_DISPATCH": ""}
    done = subprocess.run(["sh", "-c", command], input=payload, cwd=root, env=env, capture_output=True)
    return b"tool_input" in done.stdout + done.stderr


def wiring_fault(
    workspace: Workspace, rel: str, read: Callable[[str], wiring.Settings], event: str, shell: str
) -> tuple[str, ...]:
    """The status, detail and fix for a merged hook file that does not bring a shell call to the pack."""
    try:
        commands = wiring.commands(wiring.load(os.path.join(workspace.root, rel), read), event, shell)
    except (OSError, ValueError) as error:
        return "fail", f"no hooks are taken from {rel}: {error}", "Mend it, or run `copier recopy`."
    if "PreToolUse" in workspace.config.claude_wiring and not commands:
        return "fail", f"{rel} does not wire the pack", "Run `copier recopy`."
    if not all(reaches_pack(command, workspace.root) for command in commands):
        return "fail", f"the command in {rel} does not reach the pack", "Run `copier recopy`."
    return ()
