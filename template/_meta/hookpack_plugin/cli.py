"""The plugin's command line: the pack's commands, on the repository that holds the current folder."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hookpack.cli import doctor
from hookpack.cli import main as commands
from hookpack.cli.doctor import files, self_test
from hookpack.hook.clients import claude, claude_settings
from hookpack.hook.clients.diagnosis import Check
from hookpack.system import config, text
from hookpack.system.workspace import Workspace

from . import HERE, PLUGIN, hook, project


def _scratch(workspace: Workspace, root: Path) -> self_test.Scratch:
    """With the project's answers and none of its code."""
    if Path(workspace.root, config.CONFIG).is_file():
        (root / config.PACK).mkdir(parents=True)
        shutil.copy(Path(workspace.root, config.CONFIG), root / config.CONFIG)
    hooks = json.loads(Path(HERE, "hooks.json").read_bytes())["hooks"]
    os.environ["CLAUDE_PLUGIN_ROOT"] = PLUGIN
    return self_test.Scratch(root, lambda event, _: [hooks[event][0]["hooks"][0]["command"]])


def _enabled(root: str) -> Check:
    names = (claude.CLIENT.user_file(claude.CLIENT.wiring), *claude.CLIENT.settings)  # later ones win
    said = [hook.is_enabled(text.read(os.path.join(root, name))) for name in names]
    if next((on for on in reversed(said) if on is not None), False):
        return Check("plugin", "ok", f"it is enabled, and runs from {PLUGIN}")
    return Check("plugin", "fail", "no settings file enables it", "Run `claude plugin install hookpack@hookpack`.")


def _examine(found: project.Project) -> Iterator[Check]:
    workspace = found.open()
    yield _enabled(found.root)
    if found.fault:
        yield Check("answers", "fail", f"the plugin guards with its defaults, since {found.fault}")
    elif found.has_pack:
        detail = "the repository's pack sets them, and the plugin guards only where that pack's hooks do not load"
        yield Check("answers", "ok", detail, "`.claude/hookpack doctor` proves those hooks, by running them.")
    else:
        yield Check("answers", "ok", "the defaults, since the repository has no pack")
    yield from claude_settings.switches_in_force(found.root, claude.CLIENT)
    yield files.audit(workspace)
    yield files.tests(workspace)
    yield from self_test.checks(workspace, _scratch)


def _doctor(argv: list[str], found: project.Project) -> int:
    parser = argparse.ArgumentParser(prog="hookpack doctor", description="prove that the plugin guards here")
    parser.add_argument("--json", action="store_true", help="print JSON")
    args = parser.parse_args(argv)
    commands.use_utf8()
    return doctor.tell(list(_examine(found)), args)


def main(argv: list[str]) -> int:
    found = project.find(os.getcwd())
    if not found:
        print("hookpack: this is no git repository, so the plugin does nothing here.", file=sys.stderr)
        return 2
    if argv[:1] == ["doctor"] and not (found.has_pack and "--upstream" in argv):
        return _doctor(argv[1:], found)
    if argv[:1] == ["uninstall"] and not found.has_pack:
        print("hookpack: there is no pack here. Run `claude plugin uninstall hookpack@hookpack`.", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as folder:  # `check` and `verify` take a pack in a repository for that one's
        root = found.root if found.has_pack else shutil.copytree(project.DEFAULTS, folder, dirs_exist_ok=True)
        return commands.main(argv, root, lambda _: found.open())
