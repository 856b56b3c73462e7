import pytest

from tests.runners.watched import Watched


@pytest.fixture
def session(project):
    return Watched(project)
