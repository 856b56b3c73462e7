import pytest

from tests.session.runners.shop import Shop
from tests.session.runners.watched import Watched
from tests.support.project import Project


@pytest.fixture
def session(tmp_path):
    """The ledger only looks for the git folder, and making a real one would be most of these tests' time."""
    (tmp_path / "shop/.git").mkdir(parents=True)
    return Watched(Project(tmp_path / "shop"))


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")
