import pytest

from hookpack import guards
from hookpack.model import Action, Change
from tests.cases.commands import FILES, TEST
from tests.guards.regressions import WIRED
from tests.support.project import Project

MORE_FILES = {
    "tests/_slow/test_load.py": TEST,
    "tests/helpers.py": "def fill(): ...\n",
    "tests/cart.test.js": FILES["web/cart.test.js"],
    "pkg/test_loose.py": TEST,
    "app/uv.lock": "version = 1\n",
    "app/main.py": "",
    "keys/.env.example": "",
    "env-sample": "KEY=\n",
    "env_sample": "KEY=\n",
    ".claude/settings.json": WIRED,
    ".claude/hooks/_dispatch.py": "",
    ".claude/hooks/hookpack/old.pyc": "",
    ".claude/notes/todo.md": "",
    ".husky/pre-commit": "",
}


@pytest.fixture(scope="session")
def empty(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("empty")).init()


@pytest.fixture(scope="session")
def tampering(empty):
    """tampering({path: (before, after)}): the guard's own findings in a diff, but for those of the stop alone."""

    def find(files, project=empty):
        changes = [Change(project.place(path), *sides) for path, sides in files.items()]
        found = guards.find("no_test_tampering", Action(project.workspace, "diff", changes=changes))
        return [finding for finding in found if not finding.rule.endswith(("/hollow", "/forced-exit"))]

    return find


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """For tests that only judge, which changes nothing."""
    project = Project(tmp_path_factory.mktemp("shop")).init()
    project.settings["extra_protected_globs"] = ["keys/*"]
    project.commit({**FILES, **MORE_FILES})
    return project.write({".git/index.lock": "", ".git/info/exclude": "", ".git/tool/cache": ""})
