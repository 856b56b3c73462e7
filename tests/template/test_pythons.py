import os

import pytest

from tests.support import ROOT
from tests.support.pack import EVERYTHING

PYTHONS = [path for path in os.environ.get("HOOKPACK_PYTHONS", "").split(":") if path]


@pytest.mark.skipif(not PYTHONS, reason="HOOKPACK_PYTHONS names no other interpreter; .ci/run sets it")
@pytest.mark.parametrize("python", PYTHONS, ids=lambda path: path.split("/")[-3])
def test_the_rendered_pack_on_another_python(make_pack, python, tmp_path):
    pack = make_pack(**EVERYTHING, team_rules="[{id: no-debugger, adds: debugger, say: Remove it.}]")
    tests = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'inner'}"]
    done = pack.run(
        *tests, "tests/guards", "--ignore-glob=*turn_audit*", cwd=ROOT, env={"HOOKPACK_UNDER_TEST": str(pack.path)}
    )
    assert done.returncode == 0, done.stdout
    env = {"PATH": f"{os.path.dirname(python)}:{os.environ['PATH']}"}
    checks = [line for line in pack.cli("doctor", env=env).stdout.splitlines() if line.startswith("FAIL")]
    assert [line for line in checks if "codex" not in line] == []
    for command in ("emit --type note --flush", "events", "report --html page.html", "purge", "explain ls"):
        assert pack.cli(*command.split(), env=env).returncode == 0
