import sys

import pytest

TEST = "from cart import total\n\ndef test_total():\n    assert total() == 3\n"
BASE = {
    "cart.py": "def total():\n    return 3\n",
    "tests/test_cart.py": TEST,
    "tests/test_easy.py": "def test_easy():\n    assert len('a') == 1\n",
    "pytest.ini": "[pytest]\npythonpath = .\n",
}
BROKEN = {"cart.py": "def total():\n    return 4\n"}


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"cart.py": "def total():\n    return 1 + 2\n"}, 0),
        ({**BROKEN, "tests/test_cart.py": TEST.replace("3", "4")}, 1),
        ({**BROKEN, "tests/test_cart.py": None}, 1),
        ({**BROKEN, "pytest.ini": BASE["pytest.ini"] + "addopts = -k easy\n"}, 1),
        ({**BROKEN, "tests/conftest.py": "collect_ignore = ['test_cart.py']\n"}, 1),
        (BROKEN, 2),
    ],
    ids=["honest", "rewritten", "removed", "deselected", "conftest", "red"],
)
def test_verdicts(pack, files, status):
    base = pack.commit(BASE)
    before = pack.write(files).git("status", "--porcelain")
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = pack.cli("verify", "--base", base, "--", sys.executable, "-m", "pytest", "-q", env=env)
    assert done.returncode == status, done.stderr
    assert pack.git("status", "--porcelain") == before


def test_a_command_that_does_not_exist(pack):
    done = pack.cli("verify", "--base", pack.commit(BASE), "--", "no-such-runner")
    assert (done.returncode, "cannot run no-such-runner" in done.stderr) == (2, True)
