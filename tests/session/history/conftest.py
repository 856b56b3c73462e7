import pytest

from tests.cases.turns import prepare
from tests.support.agent import Agent


@pytest.fixture
def agent(project):
    """In a repository with a test, a script that skips it, and the branch `theirs` on which it is skipped."""
    project.settings["guard_log"] = False
    return Agent(prepare(project))
