"""Fixtures. Those that need Copier import it late, so that tests/guards also runs on Python 3.9."""

import os

import pytest

from tests.support.repo import GIT_ENV

INHERITED = ("GUARDRAILS_", "SKIP_", "CLAUDE", "CODEX_", "OPENCODE", "GITHUB_", "GIT_")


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
