import pytest

from tests.session.runners.shop import Shop


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")
