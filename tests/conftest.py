"""Fixtures. Those that need Copier import it late, so that tests/guards also runs on Python 3.9."""

import compileall
import importlib.util
import os
import py_compile
import shutil
from pathlib import Path

import pytest

from tests.support.repo import GIT_ENV

PACK = ".claude/hooks/hookpack"
INHERITED = (
    "GUARDRAILS_",
    "SKIP_",
    "CLAUDE",
    "CODEX_",
    "OPENCODE",
    "COPILOT_",
    "GEMINI_",
    "CURSOR_",
    "GITHUB_",
    "GIT_",
)


@pytest.fixture(autouse=True, scope="session")
def _clean_environment():
    """The tests may themselves be run by an agent, a git hook or CI."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(INHERITED)]:
            patch.delenv(name)
        for name, value in GIT_ENV.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def project(tmp_path):
    from tests.support.project import Project

    return Project(tmp_path / "project").init()


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    from tests.support.pack import make_template

    return make_template(tmp_path_factory.mktemp("template"))


@pytest.fixture(scope="session")
def _bytecode(template, tmp_path_factory):
    """Of the whole pack. It is checked by its source's hash, so that it fits every render."""
    folder = shutil.copytree(template / f"template/{PACK}", tmp_path_factory.mktemp("bytecode") / "pack")
    compileall.compile_dir(folder, quiet=2, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)
    return folder


@pytest.fixture(scope="session")
def _renders(template, _bytecode, tmp_path_factory):
    """Each set of answers is rendered once."""
    from tests.support.pack import Pack

    done = {}

    def rendered(answers):
        key = repr(sorted(answers.items()))
        if key not in done:
            pack = Pack(tmp_path_factory.mktemp("render")).init().render(template, **answers)
            pack.commit(message="Install hookpack")
            pack.git("repack", "-adq")  # fewer files to copy
            for source in list((pack / PACK).rglob("*.py")):
                cached = Path(importlib.util.cache_from_source(source))
                cached.parent.mkdir(exist_ok=True)
                if (compiled := _bytecode / cached.relative_to(pack / PACK)).exists():
                    os.link(compiled, cached)
            done[key] = pack.path
        return done[key]

    return rendered


def _copy(source, target):
    """Python never changes bytecode in place, so the copies share it."""
    (os.link if source.endswith(".pyc") else shutil.copy2)(source, target)


@pytest.fixture
def make_pack(_renders, tmp_path):
    """make_pack(**answers): a fresh repository with the pack rendered and committed."""
    from tests.support.pack import Pack

    def make(folder="repo", **answers):
        return Pack(shutil.copytree(_renders(answers), tmp_path / folder, symlinks=True, copy_function=_copy))

    return make


@pytest.fixture
def pack(make_pack):
    return make_pack()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("HOOKPACK_SLOW"):
            item.add_marker(pytest.mark.skip(reason="slow: set HOOKPACK_SLOW=1"))


@pytest.fixture(scope="session")
def rules_broken(tmp_path_factory):
    """The rules of no_check_weakening that one change breaks, in a project that stays empty."""
    from tests.support.project import Project

    project = Project(tmp_path_factory.mktemp("empty")).init()

    def judge(path, before, after):
        ruling = project.change("no_check_weakening", path, before, after)
        return {finding.rule.partition("/")[2] for finding in ruling.blocks + ruling.warnings}

    return judge
