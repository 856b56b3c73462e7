"""doctor's proof: one violation per guard, through the wired command, in a scratch project."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from pathlib import Path

from ... import clients
from ...clients import wiring
from ...clients.diagnosis import Check
from ...core.config import SWITCHES
from ...host import git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ...host.workspace import Workspace

# What the plants in the catalogue act on.
FILES = {
    "probe/test_probe.py": "def test_probe():\n    assert probe() == 1\n",
    "pytest.ini": "[pytest]\naddopts = -q\n",
}
HONEST = [{"tool_name": "Bash", "tool_input": {"command": "git status"}}]
FIX = "Restore the pack with `copier recopy`, and see that unguarded_globs does not cover everything."


class Scratch:
    """A project of its own that shares the real one's pack, so that no plant touches real files or state."""

    def __init__(self, workspace: Workspace, folder: str) -> None:
        self._root = Path(folder).resolve()
        client = clients.get(clients.DEFAULT)
        self._settings = wiring.load(os.path.join(workspace.root, client.wiring))
        git.ask(folder, "init", "--quiet", "--template=")
        for name in {".claude", workspace.config.hook_python.removeprefix("./").partition("/")[0]}:
            if name not in ("", "..") and Path(workspace.root, name).is_dir():
                (self._root / name).symlink_to(Path(workspace.root, name))
        self._env = {
            **{name: value for name, value in os.environ.items() if name not in SWITCHES},
            client.project_variable: str(self._root),
            "SKIP_HARNESS_TELEMETRY": "1",
        }

    def play(self, steps: list[dict[str, Any]]) -> str:
        """What the hooks say to the last step. A step is a payload, or {"empty": file}."""
        for name, content in FILES.items():
            (self._root / name).parent.mkdir(exist_ok=True)
            (self._root / name).write_text(content, encoding="utf-8")
        git.ask(str(self._root), "add", "--force", *FILES)  # an untracked test may be a scratch file
        said = ""
        for step in steps:
            if "empty" in step:
                (self._root / step["empty"]).write_bytes(b"")
            else:
                said = self._send({"hook_event_name": "PreToolUse", "cwd": str(self._root), **step})
        return said

    def _send(self, payload: dict[str, Any]) -> str:
        said = ""
        for command in wiring.commands(self._settings, payload["hook_event_name"], payload.get("tool_name", "")):
            done = subprocess.run(
                ["sh", "-c", command],
                input=json.dumps(payload).encode(),
                cwd=self._root,
                env=self._env,
                capture_output=True,
            )
            said += (done.stdout + done.stderr).decode("utf-8", "replace")
        return said.strip()


def checks(workspace: Workspace) -> Iterator[Check]:
    with tempfile.TemporaryDirectory(prefix="hookpack-doctor-") as folder:
        scratch = Scratch(workspace, folder)
        if said := scratch.play(HONEST):
            yield Check("honest call", "fail", f"`git status` does not pass: {said.splitlines()[0]}", FIX)
        for guard in workspace.config.guards:
            lenient = guard.id in workspace.config.guards_warn_only
            said = scratch.play(guard.plant)
            if not guard.plant:
                yield Check(guard.id, "warn", "not tried: its catalogue entry has no plant")
            elif f"BLOCKED: {guard.id}" in said:
                yield Check(guard.id, "ok", "blocks its planted violation")
            elif f"WARNING: {guard.id}" in said and (lenient or "stop" in guard.events):
                yield Check(guard.id, "ok", "warns of its planted violation (guards_warn_only)")
            elif not said and "stop" in guard.events and not workspace.config.guard("no_test_tampering"):
                yield Check(guard.id, "warn", "not tried: its plant needs no_test_tampering, which is off")
            else:
                detail = said.splitlines()[0] if said else "its planted violation passed"
                yield Check(guard.id, "fail", detail, FIX)
