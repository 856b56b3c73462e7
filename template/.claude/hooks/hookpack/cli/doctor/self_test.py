"""doctor's proof: one violation per guard, through the wired command, in a scratch project."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from hookpack import guards
from hookpack.hook import clients
from hookpack.hook.clients import wiring
from hookpack.hook.clients.diagnosis import Check
from hookpack.policy import levels
from hookpack.system import files, git, load
from hookpack.system.config import PACK, SWITCHES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hookpack.system.config import Config, Part
    from hookpack.system.workspace import Workspace

# What the plants in the catalogue act on.
FILES = {
    "probe/test_probe.py": "def test_probe():\n    assert probe() == 1\n",
    "pytest.ini": "[pytest]\naddopts = -q\n",
}
AUDITED = "no_test_tampering"  # the audit has no rules of its own, and its plant breaks one of these
HONEST = [{"tool_name": "Bash", "tool_input": {"command": "git status"}}]
FIX = "Restore the pack with `copier recopy`, and see that unguarded_globs does not cover everything."


class Scratch:
    """A project of its own, so that no plant touches real files or state. `commands` take an event and a tool."""

    def __init__(self, root: Path, commands: Callable[[str, str], list[str]]) -> None:
        self._root, self._commands = root, commands
        git.ask(str(root), "init", "--quiet", "--template=")
        self._env = {
            **{name: value for name, value in os.environ.items() if name not in SWITCHES},
            clients.get(clients.DEFAULT).project_variable: str(self._root),
            "SKIP_HARNESS_TELEMETRY": "1",
        }

    def play(self, steps: list[dict[str, Any]]) -> str:
        """What the hooks say to the last step of a new session: a payload, or a file to `write` with its `text`."""
        for name, content in FILES.items():
            (self._root / name).parent.mkdir(exist_ok=True)
            (self._root / name).write_text(content, encoding="utf-8")
        git.ask(str(self._root), "add", "--force", *FILES)  # an untracked test may be a scratch file
        said, fields = "", {"hook_event_name": "PreToolUse", "cwd": str(self._root), "session_id": uuid.uuid4().hex}
        for step in steps:
            if "write" in step:
                (self._root / step["write"]).write_text(step["text"], encoding="utf-8")
            else:
                said = self._send({**fields, **step})
        return said

    def _send(self, payload: dict[str, Any]) -> str:
        said = ""
        for command in self._commands(payload["hook_event_name"], payload.get("tool_name", "")):
            done = subprocess.run(
                ["sh", "-c", command],
                input=json.dumps(payload).encode(),
                cwd=self._root,
                env=self._env,
                capture_output=True,
            )
            said += (done.stdout + done.stderr).decode("utf-8", "replace")
        return said.strip()


def with_the_pack(workspace: Workspace, root: Path) -> Scratch:
    shutil.copytree(Path(workspace.root, PACK), root / PACK, copy_function=shutil.copy)
    shutil.copy(Path(workspace.root, wiring.ENTRY), root / wiring.ENTRY)
    name = workspace.config.hook_python.removeprefix("./").partition("/")[0]  # such as .venv
    if name not in ("", "..") and ":" not in name and Path(workspace.root, name).is_dir():
        files.link_folder(str(root / name), os.path.join(workspace.root, name))
    settings = wiring.load(os.path.join(workspace.root, clients.get(clients.DEFAULT).wiring))
    return Scratch(root, lambda event, tool: wiring.commands(settings, event, tool))


def _outcome(guard: Part, said: str, config: Config) -> Check:
    """What the hooks said to a guard's plant, against the level that the team gave its rule."""
    named = re.findall(r"\[(\w+/[\w.-]+)\]", said)
    if f"BLOCKED: {guard.id}" in said:
        return Check(guard.id, "ok", "blocks its planted violation")
    if f"WARNING: {guard.id}" in said and named:
        if {guard.id, named[0].partition("/")[0]} & set(config.guards_warn_only):
            return Check(guard.id, "ok", "warns of its planted violation (guards_warn_only)")
        if levels.set_level(named[0], config) == "warn":
            return Check(guard.id, "ok", f"warns of its planted violation ({named[0]} is set to warn)")
    return Check(guard.id, "fail", said.splitlines()[0], FIX) if said else _passed(guard, config)


def _passed(guard: Part, config: Config) -> Check:
    """Whether the answers explain why nothing was said."""
    owner = guard.id if guards.rule_ids(guard.id) else AUDITED
    if not config.guard(owner):
        return Check(guard.id, "warn", f"not tried: its plant needs {owner}, which is off")
    if off := [rule for rule, level in config.rule_levels.items() if level == "off" and rule.startswith(f"{owner}/")]:
        return Check(guard.id, "warn", f"not proved: its plant passes, and rule_levels turns off {', '.join(off)}")
    return Check(guard.id, "fail", "its planted violation passed", FIX)


def checks(workspace: Workspace, make: Callable[[Workspace, Path], Scratch] = with_the_pack) -> Iterator[Check]:
    config = workspace.config
    with tempfile.TemporaryDirectory(prefix="hookpack-doctor-") as folder:
        scratch = make(workspace, Path(folder).resolve())
        said = scratch.play(HONEST)
        if said and "[team_rules/" not in said:
            yield Check("honest call", "fail", f"`git status` does not pass: {said.splitlines()[0]}", FIX)
        for guard in config.guards:
            if guard.plant:
                yield _outcome(guard, scratch.play(guard.plant), config)
            elif guard.id != "team_rules":
                yield Check(guard.id, "warn", "not tried: its catalogue entry has no plant")
        if config.guard("team_rules"):
            yield from load("cli.doctor.team_rules").checks(config.team_rules, scratch.play)
