"""The pack on Windows Python, under Wine. `.ci/windows` installs what this needs, and runs it."""

import os

import pytest

from tests.support.pack import EVERYTHING
from tests.windows.wine import Wine


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    if not os.environ.get("HOOKPACK_WINDOWS"):
        pytest.skip("run .ci/windows")
    with Wine(tmp_path_factory.mktemp("wine")) as started:
        yield started


@pytest.fixture
def pack(wine, make_pack):
    pack = make_pack("Zoë's shop", **{**EVERYTHING, "extra_clients": []}, hook_python="python")
    pack.git("config", "core.fileMode", "false")  # as git sets it there
    return pack
