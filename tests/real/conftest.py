import pytest

from tests.real.clients import Claude
from tests.support.pack import EVERYTHING


@pytest.fixture
def pack(make_pack):
    return make_pack(**EVERYTHING)


@pytest.fixture
def claude(pack, tmp_path):
    return Claude(pack, tmp_path / "home")


@pytest.fixture
def client(request, pack, tmp_path):
    return request.param(pack, tmp_path / "home")
