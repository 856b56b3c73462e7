"""The wired commands as PowerShell runs them, which is how clients do on Windows."""

import json
import os
import shutil

import pytest

from tests.cases.commands import TEST
from tests.support.pack import EVERYTHING, PATH

PWSH = os.environ.get("HOOKPACK_PWSH") or shutil.which("pwsh")
pytestmark = pytest.mark.skipif(not PWSH, reason="PowerShell is not installed; .ci/run installs it")
CART, ENTRY = "tests/test_cart.py", ".claude/hooks/_dispatch.py"
SCRIPT = ".claude/hooks/hookpack/run.ps1"
COPILOT = ".github/hooks/hookpack.json"
REPAIR = f"git checkout HEAD -- {ENTRY} .claude/hooks/hookpack"
SHELL_TOOLS = {"claude": "PowerShell", "copilot": "powershell", "gemini": "run_shell_command"}


@pytest.fixture
def pack(make_pack):
    return make_pack("a [b] c", **EVERYTHING).write({CART: TEST})


def before(pack, client, command, **env):
    """The status and all output of the hook before a shell call that is made in a subfolder."""
    if client == "copilot":
        script = json.loads(pack.read(COPILOT))["hooks"]["PreToolUse"][0]["powershell"]
    else:
        hooks = json.loads(pack.read(f".{client}/settings.json"))["hooks"]
        script = (hooks.get("PreToolUse") or hooks["BeforeTool"])[0]["hooks"][0]["command"]
    payload = {"cwd": str(pack.path), "tool_name": SHELL_TOOLS[client], "tool_input": {"command": command}}
    env = {"PATH": PATH, "POWERSHELL_TELEMETRY_OPTOUT": "1", **env}
    done = pack.run(PWSH, "-NoProfile", "-Command", script, cwd="tests", env=env, input=json.dumps(payload))
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("client", SHELL_TOOLS)
def test_a_call_is_judged(pack, client):
    status, output = before(pack, client, f"rm {CART}")
    assert status == 0
    assert "BLOCKED: no_bash_test_deletion" in json.dumps(json.loads(output.partition("\n")[0]))


def test_honest_calls_pass_and_copilot_is_heard_once(pack):
    root = {"CLAUDE_PROJECT_DIR": str(pack.path)}
    assert before(pack, "claude", "Get-ChildItem", **root) == (0, "")
    assert before(pack, "claude", f"rm {CART}", COPILOT_PROJECT_DIR=str(pack.path), **root) == (0, "")


def test_a_broken_pack_refuses_all_but_its_repair(pack):
    status, output = before(pack.write({ENTRY: "<<<<<<< HEAD\n"}), "claude", "ls")
    assert (status, REPAIR in output) == (2, True)
    assert before(pack, "claude", REPAIR)[0] == 0


@pytest.mark.parametrize("script", [None, "<<<<<<< HEAD\n"])
def test_with_no_script_or_a_broken_one_calls_pass_and_the_person_is_told(pack, script):
    status, output = before(pack.write({SCRIPT: script}), "claude", REPAIR)
    assert (status, "nothing is guarded" in json.loads(output.partition("\n")[0])["systemMessage"]) == (0, True)


@pytest.mark.slow
def test_a_missing_python_and_the_way_out(pack):
    pack.write({".claude/hooks/hookpack/hook_python.txt": "no-python\n"})
    status, output = before(pack, "copilot", "ls")
    assert (status, json.loads(output.partition("\n")[0])["permissionDecision"]) == (0, "deny")
    assert before(pack, "copilot", "ls", SKIP_HOOK_DISPATCH="1") == (0, "")
