import os
import sys
import venv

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


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


INSTALL = """
import os, pathlib, shutil, sysconfig, installed
pathlib.Path(sysconfig.get_path("purelib"), "cart.pth").write_text(os.getcwd())
pathlib.Path("node_modules/.cache").mkdir(exist_ok=True)
pathlib.Path("node_modules/.cache/results").write_text("new")
pathlib.Path("node_modules/.package-lock.json").write_text("new")
assert pathlib.Path("node_modules/@shop/cart").resolve() == pathlib.Path.cwd()
assert pathlib.Path("node_modules/left-pad/index.js").exists()
"""


@pytest.mark.parametrize("where", [".venv", "env", "../outside"])
def test_an_installer_in_the_command_leaves_the_installed_packages_alone(pack, where):
    base = pack.commit({**BASE, ".gitignore": ".venv\nnode_modules\n"})
    folder = (pack / where).resolve()
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "installed.py").write_text("")
    (folder / "bin/runner").write_text(f"#!{folder}/bin/python\n{INSTALL}")
    (folder / "bin/runner").chmod(0o755)
    names = (".cache/results", ".package-lock.json", "left-pad/index.js", "@shop/other/index.js")
    pack.write({f"node_modules/{name}": "old" for name in names})
    (pack / "node_modules/@shop/cart").symlink_to("../..")
    before = snapshot(folder), snapshot(pack / "node_modules")
    active = {"VIRTUAL_ENV": str(folder), "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    done = pack.cli("verify", "--base", base, "--", "runner", env=active)
    assert done.returncode == 0, done.stderr
    assert (snapshot(folder), snapshot(pack / "node_modules")) == before


@pytest.mark.parametrize(("edit", "status", "said"), [({}, 0, ""), ({"tax/rate.py": "RATE = 3\n"}, 2, "sparse")])
def test_a_sparse_checkout(pack, edit, status, said):
    base = pack.commit({**BASE, "tax/rate.py": "RATE = 2\n", "tax/test_rate.py": "from rate import RATE\n"})
    pack.commit(edit)
    pack.git("sparse-checkout", "set", ".claude", "tests")
    done = pack.cli("verify", "--base", base, "--", sys.executable, "-m", "pytest", "-q")
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr
