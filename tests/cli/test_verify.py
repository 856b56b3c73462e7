import json
import os
import signal
import subprocess
import sys
import time
import venv
from pathlib import Path

import pytest

from tests.support.project import CATALOGUE

TEST = "from cart import total\n\ndef test_total():\n    assert total() == 3\n"
BASE = {
    "cart.py": "def total():\n    return 3\n",
    "tests/test_cart.py": TEST,
    "tests/test_easy.py": "def test_easy():\n    assert len('a') == 1\n",
    "pytest.ini": "[pytest]\npythonpath = .\n",
}
PYTEST = ["--", sys.executable, "-m", "pytest", "-q"]
BROKEN = {"cart.py": "def total():\n    return 4\n"}


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """Whatever happens, the scratch copy goes."""
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    yield folder
    wait_for(lambda: not any(folder.iterdir()))


def wait_for(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*") if "hookpack" not in path.parts}


def verify(pack, *args, **options):
    done = pack.cli("verify", "--base", "HEAD", "--json", *args, **options)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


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
    before = snapshot(pack.write(files).path)
    done = pack.cli("verify", "--base", base, *PYTEST)
    assert done.returncode == status, done.stderr
    assert snapshot(pack.path) == before


def test_a_command_that_does_not_exist(pack):
    done = pack.cli("verify", "--base", pack.commit(BASE), "--", "no-such-runner")
    assert (done.returncode, "cannot run no-such-runner" in done.stderr) == (2, True)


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
    done = pack.cli("verify", "--base", base, *PYTEST)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr


FEE = "def fee(n):\n    return 5 if n > 10 else 0\n"
FIXED = FEE.replace(">", ">=")
FEE_TEST = "from fee import fee\n\ndef test_big():\n    assert fee(20) == 5\n"
EDGE = "\ndef test_edge():\n    assert fee(10) == 5\n"
OLD = "\ndef test_old():\n    assert fee(1) == 0\n"
SHOP = {"src/fee.py": FEE, "tests/test_fee.py": FEE_TEST, "pytest.ini": "[pytest]\npythonpath = src\n"}


def test_a_masked_test_is_named_with_both_expectations(pack):
    pack.commit(BASE)
    pack.write({**BROKEN, "tests/test_cart.py": TEST.replace("3", "4")})
    said = pack.cli("verify", "--base", "HEAD", "--markdown", *PYTEST).stdout
    assert "- `tests/test_cart.py::test_total` fails; expected `3`, now `4`\n" in said


@pytest.mark.parametrize(
    ("added", "strict", "status", "results"),
    [
        (EDGE, ["--strict"], 0, {"test_edge": "fails"}),
        (EDGE + OLD, [], 0, {"test_edge": "fails", "test_old": "passes"}),
        (EDGE.replace("== 5", ">= 0"), ["--strict"], 1, {"test_edge": "passes"}),
    ],
    ids=["needed", "of old behaviour", "hollow"],
)
def test_new_tests_on_the_old_code(pack, added, strict, status, results):
    pack.commit(SHOP)
    found, data = verify(pack.write({"src/fee.py": FIXED, "tests/test_fee.py": FEE_TEST + added}), *strict, *PYTEST)
    tests = {test["test"].rpartition(":")[2]: test["result"] for test in data["old_code"]["tests"]}
    assert (found, tests) == (status, results)


def test_a_file_that_does_not_load_on_the_old_code_hides_no_other_result(pack):
    pack.commit(SHOP)
    new = {
        "src/tax.py": "RATE = 2\n",
        "tests/test_tax.py": "import tax\n\ndef test_rate():\n    assert tax.RATE == 2\n",
    }
    _, data = verify(pack.write({**new, "tests/test_fee.py": FEE_TEST + OLD}), *PYTEST)
    assert [test["result"] for test in data["old_code"]["tests"]] == ["passes", "does not load"]
    assert not data["old_code"]["loads"]


def test_faults_that_no_test_notices(pack):
    pack.commit(SHOP)
    pack.write({"src/fee.py": FIXED, "src/unused.py": "RATE = 2\n", "tests/test_fee.py": FEE_TEST + EDGE})
    status, data = verify(pack, "--mutate", "--strict", *PYTEST)
    unnoticed = [
        {"path": "src/fee.py", "line": 2, "old": "return 5 if n >= 10 else 0", "new": "return 5 if n >= 10 else 1"}
    ]
    assert (status, data["mutation"]) == (
        1,
        {"noticed": 5, "unnoticed": unnoticed, "untried": 0, "not_loaded": ["src/unused.py"]},
    )


PLAIN = ["--", sys.executable, "-c", "import runpy; runpy.run_path('tests/test_it.py')"]


@pytest.mark.slow
def test_a_hang_is_noticed_and_the_budget_holds(pack):
    pack.commit({"loop.py": "while True:\n    break  # at once\n", "tests/test_it.py": "import loop\n"})
    pack.write({"loop.py": "while True:\n    break\n"})
    assert verify(pack, "--mutate", "--budget", "0.5", *PLAIN)[1]["mutation"]["untried"] == 2
    pack.write({"loop.py": "done = False\nwhile not done: done = all(\n    [] or [1])\n"}).commit()
    pack.write({"loop.py": "done = False\nwhile not done: done = all(\n    [] or [True])\n"})
    assert verify(pack, "--mutate", *PLAIN)[1]["mutation"]["noticed"] == 1


FINDER = """import importlib.util, sys
class Finder:
    def find_spec(name, *_):
        return importlib.util.spec_from_file_location(name, {!r}) if name == "fee" else None
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("install", ["path", "finder", "wheel"])
def test_an_installed_project_is_loaded_from_the_copy_or_refused(pack, tmp_path, install):
    pack.commit({"src/fee.py": FEE, "tests/test_it.py": "import fee\n"})
    pack.write({"src/fee.py": FIXED, "tests/test_it.py": "import fee\nassert fee.fee(10) == 5\n"})
    venv.create(tmp_path / "env", symlinks=True)
    files = {
        "path": {"fee.pth": str(pack / "src")},
        "finder": {"fee.pth": "import _editable_fee", "_editable_fee.py": FINDER.format(str(pack / "src/fee.py"))},
        "wheel": {"fee.py": FIXED},
    }
    for name, content in files[install].items():
        (next(tmp_path.glob("env/lib/*/site-packages")) / name).write_text(content)
    done = pack.cli("verify", "--base", "HEAD", "--strict", "--", tmp_path / "env/bin/python", *PLAIN[2:])
    assert (done.returncode, "do not run the copy" in done.stderr) == ((2, True) if install == "wheel" else (0, False))


def test_tests_within_a_source_file_are_exchanged_apart_from_its_code(pack, tmp_path):
    source = "fn fee() -> u8 {{ {} }}\n#[cfg(test)]\nmod tests {{ #[test] fn t() {{ assert_eq!(fee(), {}); }} }}\n"
    pack.commit({"src/lib.rs": source.format(1, 2)})
    record = f"tr -cd 1-4 < src/lib.rs >> {tmp_path}/seen; echo >> {tmp_path}/seen; grep -q 3 src/lib.rs"
    assert verify(pack.write({"src/lib.rs": source.format(3, 4)}), "--", "sh", "-c", record)[0] == 0
    assert (tmp_path / "seen").read_text().split() == ["34", "32", "14"]


@pytest.mark.parametrize(("unbuilt", "status"), [("src/lib.rs", 0), ("tests/fee.rs", 1)])
def test_a_new_dependency_is_no_masked_failure_but_a_test_that_no_longer_builds_is(pack, unbuilt, status):
    pack.commit({"Cargo.toml": "", "src/lib.rs": "fn a() {}", "tests/fee.rs": ""})
    error = f"printf 'error: unresolved\\n --> {unbuilt}:1:1\\nerror: could not compile `a` (lib test) due to it\\n'"
    cargo = f"grep -q itoa Cargo.toml && grep -q itoa src/lib.rs || {{ {error}; exit 101; }}"
    pack.write({"Cargo.toml": "itoa", "src/lib.rs": "use itoa;"})
    assert verify(pack, "--", "sh", "-c", cargo)[0] == status


def test_no_run_sees_what_an_earlier_one_wrote(pack):
    test = "import cart, os\nassert open('note').read() == 'a' and not os.path.exists('out')\n"
    pack.commit(
        {"cart.py": "", "note": "a", "tests/test_it.py": test + "open('note', 'a').write('b'); open('out', 'w')\n"}
    )
    assert verify(pack.write({"tests/test_it.py": pack.read("tests/test_it.py") + "pass"}), *PLAIN)[0] == 0


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda ending: ending.name)
def test_an_interrupt_leaves_nothing_behind(pack, tmp_path, ending):
    pack.commit(BASE)
    before, started = snapshot(pack.write(BROKEN).path), tmp_path / "started"
    command = [
        "sh",
        "-c",
        f"echo junk > cart.py; echo $$ > {started}.part; mv {started}.part {started}; exec sleep 600",
    ]
    words = [sys.executable, ".claude/hookpack", "verify", "--base", "HEAD", "--", *command]
    with subprocess.Popen(words, cwd=pack.path, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        wait_for(started.exists)
        os.killpg(process.pid, ending)
    status = Path("/proc", started.read_text().strip(), "cmdline")
    wait_for(lambda: not status.exists() or not status.read_bytes())
    assert snapshot(pack.path) == before


def test_files_that_git_no_longer_tracks_are_not_put_back_through_a_link(pack):
    pack.commit({"vendor/lib/a.txt": "old", "tests/test_it.py": ""})
    pack.git("rm", "-rq", "--cached", "vendor")
    pack.write({".gitignore": "vendor", "vendor/lib/a.txt": "new"})
    assert (verify(pack, *PLAIN)[0], pack.read("vendor/lib/a.txt")) == (0, "new")


def test_a_full_disk_is_no_verdict(pack):
    pack.commit(BASE)
    fills = "test -f tests/test_cart.py && echo a > /dev/full || test ! -f tests/test_cart.py"
    done = pack.write({"tests/test_cart.py": None}).cli("verify", "--base", "HEAD", "--", "bash", "-c", fills)
    assert (done.returncode, done.stdout, "is full" in done.stderr) == (2, "", True)


def test_the_required_tests_are_the_default_and_no_guard_is_needed(make_pack, pack):
    assert "required_checks" in pack.cli("verify", "--base", "HEAD").stderr
    checks = ["ruff check .", f"{sys.executable} -m pytest -q"]
    bare = make_pack("bare", required_checks=checks, guards_off=[guard["id"] for guard in CATALOGUE["guards"]])
    bare.commit(SHOP)
    status, data = verify(
        bare.write({"src/fee.py": FIXED, "tests/test_fee.py": FEE_TEST + EDGE}), "--mutate", "--budget=0.01"
    )
    assert (status, data["old_code"]["failed"]) == (0, ["tests/test_fee.py::test_edge"])
    assert "`tests/test_fee.py`: 1 added: `test_edge`" in bare.cli("check", "--markdown").stdout
