import os

import pytest

from tests.support import ROOT
from tests.support.pack import EVERYTHING

PYTHONS = [path for path in os.environ.get("HOOKPACK_PYTHONS", "").split(":") if path]
ANSWERS = {**EVERYTHING, "team_rules": "[{id: no-debugger, adds: debugger, say: Remove it.}]"}

pytestmark = pytest.mark.skipif(not PYTHONS, reason="HOOKPACK_PYTHONS names no other interpreter; .ci/run sets it")


def version(python):
    return python.split("/")[-3]


EACH_PYTHON = pytest.mark.parametrize(
    "python", [*PYTHONS[:1], *(pytest.param(newer, marks=pytest.mark.slow) for newer in PYTHONS[1:])], ids=version
)


@EACH_PYTHON
@pytest.mark.parametrize(
    "target", ["tests/guards/test_examples.py", pytest.param("tests/guards", marks=pytest.mark.slow)]
)
def test_the_guards_on_another_python(make_pack, python, target, tmp_path):
    pack = make_pack(**ANSWERS)
    tests = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'inner'}"]
    done = pack.run(*tests, target, "--ignore-glob=*turn_audit*", cwd=ROOT, env={"HOOKPACK_UNDER_TEST": str(pack.path)})
    assert done.returncode == 0, done.stdout


@EACH_PYTHON
def test_doctor_and_the_commands_on_another_python(make_pack, python):
    pack = make_pack(**ANSWERS)
    env = {"PATH": f"{os.path.dirname(python)}:{os.environ['PATH']}"}
    checks = [line for line in pack.cli("doctor", env=env).stdout.splitlines() if line.startswith("FAIL")]
    assert [line for line in checks if "codex" not in line] == []
    for command in ("emit --type note --flush", "events", "report --html page.html", "purge", "explain ls"):
        assert pack.cli(*command.split(), env=env).returncode == 0


@pytest.mark.parametrize("python", PYTHONS, ids=version)
def test_every_module_loads_on_another_python(make_pack, python):
    code = (
        "import hookpack, pkgutil\nfor m in pkgutil.walk_packages(hookpack.__path__, 'hookpack.'): __import__(m.name)"
    )
    done = make_pack(**ANSWERS).run(python, "-B", "-c", code, cwd=".claude/hooks")
    assert done.returncode == 0, done.stderr
