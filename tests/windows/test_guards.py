import json
import os
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

import pytest

from tests.cases.commands import TEST
from tests.cases.turns import CART, SKIPPED
from tests.hook.test_same_verdict import own_cases
from tests.support.pack import Pack
from tests.windows.wine import windows_path

pytestmark = pytest.mark.slow
# Wine is slow to start a process, so one judges all the cases. Each line in is a payload, and each line out a reply.
JUDGE = """
import contextlib, io, json, os, sys
sys.path.append('.claude/hooks')
from hookpack import dispatch
for line in sys.stdin.buffer:
    real, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(line))
    out = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        dispatch.main(['claude', 'PreToolUse'], os.getcwd(), print)
    print(json.dumps(out.buffer.getvalue().decode()), flush=True)
"""
SPELLINGS = {
    "forward slashes": lambda path: path.replace("\\", "/"),
    "lower case": str.lower,
    "upper case": str.upper,
    "extended": lambda path: f"\\\\?\\{path}",
    "a last dot": lambda path: f"{path}.",
    "its main stream": lambda path: f"{path}::$DATA",
    "relative": lambda path: "tests\\..\\tests\\test_cart.py",
}


def named_cases():
    name = os.environ.get("HOOKPACK_CASES")
    return list(map(json.loads, Path(name).read_text(encoding="utf-8").splitlines())) if name else []


def test_doctor(wine, pack):
    done = wine.cli(pack, "doctor")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def judge(wine, template, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("cases")).init().render(template, hook_python="python")
    base, argv = pack.commit(), ["wine", "python", "-ISXutf8", "-c", JUDGE]

    def judged(case):
        pack.sh(f"rm -rf .git/hookpack .git/hooks; git reset -q --hard {base}; git clean -qffdx")
        case = json.loads(json.dumps(case).replace("{repo}", f"Z:{pack.path}"))
        pack.write(case.get("files", {})).sh("git add --force --all -- . ':!*.pyc'; git commit -qm Case --allow-empty")
        cwd, fields = pack / case.get("cwd", "."), case["input"]
        cwd.mkdir(parents=True, exist_ok=True)
        for key in {"file_path", "notebook_path"} & set(fields):
            fields[key] = windows_path(pack / fields[key].removeprefix("Z:"))
        payload = {"session_id": "s1", "cwd": windows_path(cwd), "tool_name": case["tool"], "tool_input": fields}
        print(json.dumps(payload), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    with Popen(argv, cwd=pack.path, env=wine.env, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True) as process:
        yield judged


@pytest.mark.parametrize("case", named_cases() or list(own_cases()), ids=lambda case: case["id"])
def test_the_same_verdict(judge, case):
    reply = judge(case)
    assert ("cannot judge" in reply, "systemMessage" in reply) == (False, False), reply
    assert (f"BLOCKED: {case.get('only', '')}" in reply) == (case["expect"] == "block"), reply


@pytest.mark.parametrize(
    "spell",
    SPELLINGS,
)
def test_each_spelling_of_a_path(wine, pack, spell):
    pack.commit({CART: TEST.replace("\n", "\r\n")})
    answer = wine.call(pack, "Write", file_path=SPELLINGS[spell](windows_path(pack / CART)), content=SKIPPED)
    assert f"\n{CART}:1: " in answer.reason


@pytest.mark.parametrize("command", ['rm "/z{}/{}"', 'rm "Z:{}/{}"', 'cd "/z{}" && rm {}', "rm 'tests\\test_cart.py'"])
def test_each_spelling_in_git_bash(wine, pack, command):
    pack.commit({CART: TEST})
    assert "no_bash_test_deletion" in wine.call(pack, "Bash", command=command.format(pack.path, CART)).reason


def test_a_turn_is_audited_and_logged(wine, pack):
    name = "tests/test_größe_猫.py"
    pack.commit({name: TEST})
    pack.write({"tests/test_mine.py": SKIPPED})
    assert wine.fire(pack, "UserPromptSubmit", prompt="Go.").silent
    pack.write({name: SKIPPED.replace("\n", "\r\n"), "tests/test_mine.py": SKIPPED + "# more\n"})
    answer = wine.fire(pack, "Stop")
    assert (f"{name}:1" in answer.reason, "test_mine" in answer.reason, answer.notice) == (True, False, "")
    assert [line["subject"] for line in pack.log if line["verdict"] == "block"] == [name]
    assert b"\r" not in (pack / ".claude/hooks/state/harness_events.jsonl").read_bytes()


def test_a_step_that_runs_out_of_time_is_stopped_and_one_that_does_not_is_left_alone(wine, pack):
    script = """
import sys, time
sys.path.append('.claude/hooks')
from hookpack.core.limits import Deadline
with Deadline(0.2, 'first'): pass
time.sleep(0.4)
with Deadline(0.2, 'second'):
    while True: pass
"""
    assert wine.run(pack.path, "python", "-c", script, seconds=60).stderr.endswith("OutOfTime: second\n")
