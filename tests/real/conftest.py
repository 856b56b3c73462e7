import pytest

from tests.real.clients import ALL, Claude
from tests.support.pack import EVERYTHING


@pytest.fixture
def pack(make_pack):
    return make_pack(**EVERYTHING)


@pytest.fixture
def claude(pack, tmp_path):
    return Claude(pack, tmp_path / "home")


@pytest.fixture(params=ALL, ids=lambda kind: kind.__name__)
def client(request, pack, tmp_path):
    return request.param(pack, tmp_path / "home")
