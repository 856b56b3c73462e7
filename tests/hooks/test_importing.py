"""The short way to the pack's bytecode gives what Python's own import would."""

import os
import py_compile

import pytest

from hookpack.core.importing import Finder


@pytest.fixture
def module(tmp_path):
    path = tmp_path / "fee.py"
    path.write_text("CENTS = 8\n")
    py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    return path


def find(path, name="hookpack.fee"):
    return Finder().find_spec(name, [str(path.parent)])


def test_fresh_bytecode_is_found_and_other_packages_are_left_alone(module):
    assert "CENTS" in find(module).loader_state.co_names
    assert find(module, "shop.fee") is None


@pytest.mark.parametrize("fault", ["longer", "later", "torn", "removed"])
def test_anything_else_is_left_to_python(module, fault):
    [cached], stat = module.parent.glob("__pycache__/*"), module.stat()
    if fault == "torn":
        cached.write_bytes(cached.read_bytes()[:30])
    elif fault == "removed":
        module.unlink()
    else:
        module.write_text("CENTS = 80\n" if fault == "longer" else "CENTS = 6\n")
        os.utime(module, (stat.st_atime, stat.st_mtime + (fault == "later")))
    assert find(module) is None
