import pytest

from tests.support.pack import EVERYTHING


@pytest.fixture
def pack(make_pack):
    return make_pack(**EVERYTHING)
