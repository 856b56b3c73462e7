import pytest

from tests.runners.session import Session


@pytest.fixture
def session(tmp_path):
    return Session(tmp_path.resolve() / "shop")
