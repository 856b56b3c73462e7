"""Guards called in process, over a scratch repository with no pack in it."""

import yaml

from hookpack import guards, shell
from hookpack.code import edits
from hookpack.hook import pipeline
from hookpack.model import Action, Change
from hookpack.system.config import Config
from hookpack.system.workspace import Workspace
from tests.cases import Command
from tests.cases.commands import FILES
from tests.support import TEMPLATE
from tests.support.repo import Repo

CATALOGUE = yaml.safe_load((TEMPLATE / "_meta/catalogue.yml").read_text(encoding="utf-8"))
RULES = guards.every_rule()
DEFAULTS = {
    "guards": CATALOGUE["guards"],
    "guards_warn_only": [],
    "guard_log": True,
    "extras": [],
    "extra_test_globs": [],
    "extra_protected_globs": [],
    "unguarded_globs": [],
    "claude_wiring": {},
    "hook_python": "python3",
    "answers_file": ".copier-answers.yml",
    "extra_clients": ["codex", "opencode"],
    "tracks": [],
    "telemetry_rules": [],
    "telemetry_retention": "",
}


class Project(Repo):
    """Each judging method takes a guard's id and returns its GuardResult."""

    def __init__(self, path):
        super().__init__(path)
        self.settings = dict(DEFAULTS)

    @property
    def workspace(self):
        return Workspace(str(self.path), Config(self.settings))

    def judge(self, guard, origin="call", **parts):
        workspace = self.workspace
        return pipeline.judge(Action(workspace, origin, **parts), [workspace.config.guard(guard)])[0]

    def place(self, name):
        return self.workspace.place(name, str(self.path))

    def change(self, guard, name, before, after, origin="call"):
        return self.judge(guard, origin, changes=[Change(self.place(name), before, after)])

    def changes(self, guard, files):
        """A diff, given as each file's text before and after."""
        return self.judge(guard, "diff", changes=[Change(self.place(name), *sides) for name, sides in files.items()])

    def edit(self, guard, name, before, old, new):
        """Put `before` on disk, and judge replacing `old` in it."""
        assert old in before
        self.write({name: before})
        return self.judge(guard, changes=[edits.edit(self.place(name), old, new, everywhere=False)])

    def shell(self, guard, command, cwd=".", *, powershell=False):
        run = shell.analyse(command, str(self.path / cwd), self.workspace, powershell=powershell)
        return self.judge(guard, shell=run, changes=run.changes)

    def assert_twins(self, case):
        """The violation is blocked for the right reason, and its twin is not blocked."""
        if isinstance(case, Command):
            self.commit(FILES)
            bad, good = (self.shell(case.guard, command) for command in (case.bad, case.good))
            assert bad.blocks
        else:
            bad, good = (self.edit(case.guard, case.path, case.before, case.old, new) for new in (case.bad, case.good))
            assert case.says in bad.refusal()
            assert {finding.path for finding in bad.blocks} == {case.path}
        assert good.blocks == []
