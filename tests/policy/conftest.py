import pytest

from tests.cases.shop import FILES
from tests.support.agent import Agent


@pytest.fixture
def session(project):
    project.commit(FILES)
    played = Agent(project)
    played.say("Tidy the shop.")
    return played
