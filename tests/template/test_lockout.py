"""A pack that is absent lets calls pass. One that is broken names the cause, and lets its repair through."""

import json
import re
import sys

import pytest

from tests.cases.commands import FILES
from tests.support.pack import EVERYTHING, PATH, Pack

PACK = ".claude/hooks/hookpack"
REMOVE = "rm tests/test_cart.py"
CONFLICT = "<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> theirs\n"
SCRIPT = f"{PACK}/run.sh"
REPAIR = f"git checkout HEAD -- .claude/hooks/_dispatch.py {PACK}"
WIRING = (".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".github/hooks/hookpack.json")
OLD_PYTHON = f"""#!{sys.executable} -IS
import runpy, sys
sys.version, sys.version_info, sys.argv = "3.8.20", (3, 8, 20), sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize(
    "leave",
    [
        "git switch -q --orphan old",
        "git rm -rq --cached .; git commit -qm A; git stash -qu",
    ],
)
def test_the_pack_leaves_the_tree_while_the_client_runs(pack, leave):
    pack.git("clean", "-qfdX")
    assert pack.call("Write", file_path=".env", content="").blocked  # leaves a log line and bytecode
    pack.loaded = pack.settings
    pack.sh(leave)
    assert pack.git("status", "--porcelain") == ""
    for answer in (pack.call("Write", file_path=".env", content=""), pack.fire("UserPromptSubmit"), pack.fire("Stop")):
        assert not answer.blocked
        assert "nothing is guarded" in answer.notice


def test_a_worktree_is_removed_while_the_client_runs(pack):
    answer = pack.call("Bash", cwd="..", env={"CLAUDE_PROJECT_DIR": str(pack.path.parent / "removed")}, command="ls")
    assert (answer.blocked, "nothing is guarded" in answer.notice) == (False, True)


def test_the_root_is_found_without_the_clients_variable(pack):
    pack.commit(FILES)
    assert pack.call("Bash", cwd="tests", env={"CLAUDE_PROJECT_DIR": ""}, command="rm test_cart.py").blocked
    assert pack.call("Bash", cwd="tests", env={"CLAUDE_PROJECT_DIR": ""}, command="ls").silent


def test_no_command_is_over_400_characters(make_pack):
    pack = make_pack(**EVERYTHING)
    text = "".join(pack.read(name) for name in WIRING)
    commands = [json.loads(found) for found in re.findall(r'"(?:command|bash|powershell)": (".*")', text)]
    assert len(commands) > 30
    assert [command for command in commands if len(command) > 400] == []


def test_a_stop_that_sends_the_agent_back_does_not_show_the_command(pack):
    hooks = pack.settings["hooks"]
    assert all("hookpack" in hooks[event][0]["hooks"][0]["statusMessage"] for event in ("Stop", "SubagentStop"))


@pytest.mark.parametrize("shell", ["sh", "bash", "bash --posix"])
@pytest.mark.parametrize("damage", ["conflict", "half", "empty", "crlf", "removed"])
def test_with_a_broken_script_calls_are_still_judged_and_the_repair_passes(pack, shell, damage):
    pack.commit(FILES)
    text, pack.shell = pack.read(SCRIPT), shell.split()
    damaged = {
        "conflict": text.replace("  trap", f"{CONFLICT}  trap"),
        "half": text[: len(text) // 2],
        "empty": "",
        "crlf": text.replace("\n", "\r\n"),
    }
    pack.write({SCRIPT: damaged.get(damage)})
    assert "no_bash_test_deletion" in pack.call("Bash", command=REMOVE).reason
    assert not pack.call("Bash", command=REPAIR).blocked


def test_with_both_entry_points_broken_the_person_is_told(pack):
    pack.write({SCRIPT: CONFLICT, ".claude/hooks/_dispatch.py": CONFLICT})
    for answer in (pack.call("Bash", command=REPAIR), pack.fire("UserPromptSubmit"), pack.fire("Stop")):
        assert (answer.blocked, "nothing is guarded" in answer.notice) == (False, True)


@pytest.mark.slow
def test_a_python_that_is_too_old_is_named_with_a_remedy_that_works(make_pack):
    pack = make_pack(hook_python="tools/py").write({"tools/py": OLD_PYTHON})
    (pack / "tools/py").chmod(0o755)
    reason = pack.call("Bash", command="ls").reason
    assert "needs Python 3.9 or later" in reason
    assert "3.8.20" in reason
    assert "3.8.20" in pack.fire("UserPromptSubmit").notice
    assert "3.8.20" in pack.run(pack / "tools/py", "-I", ".claude/hookpack", "doctor").stderr
    repair = reason.split("`")[1].replace("PATH", sys.executable)
    assert pack.call("Bash", command=f"{repair}; rm -r tests").blocked
    assert not pack.call("Bash", command=repair).blocked
    pack.sh(f"PATH='{PATH}' {repair}")
    assert pack.call("Bash", command="ls").silent


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (f"{PACK}/hook/pipeline.py", CONFLICT, f"conflict markers in {PACK}/hook/pipeline.py"),
        (
            f"{PACK}/guards/protect_files/__init__.py",
            CONFLICT,
            f"conflict markers in {PACK}/guards/protect_files/__init__.py",
        ),
        (f"{PACK}/config.json", CONFLICT, f"conflict markers in {PACK}/config.json"),
        (f"{PACK}/system/text.py", None, f"missing: {PACK}/system/text.py"),
        (".claude/hooks/_dispatch.py", CONFLICT, "<<<<<<< HEAD"),
        (".claude/hooks/_dispatch.py", None, "_dispatch.py is missing"),
        (f"{PACK}/hook_python.txt", CONFLICT, "hook_python"),
        (PACK, None, "hookpack is broken"),
    ],
)
def test_a_broken_pack_names_the_cause_and_lets_only_its_repair_through(pack, name, content, cause):
    pack.sh(f"rm -r {name}")
    refusal = pack.write({name: content} if content else {}).call("Bash", command="ls")
    assert refusal.blocked
    assert cause in refusal.reason
    repair = re.search(r"run `(git .*?)`", refusal.reason)[1]
    assert pack.call("Bash", command=f"{repair}; rm -r tests").blocked
    assert pack.call("Write", file_path="a.json", content=json.dumps({"command": repair})).blocked
    assert not pack.call("Bash", command=repair).blocked
    pack.sh(repair)
    assert pack.call("Bash", command="ls").silent


@pytest.mark.slow
def test_damage_that_was_committed_is_mended_by_the_second_repair(pack):
    pack.commit({f"{PACK}/hook/pipeline.py": CONFLICT, ".claude/PROVENANCE.json": CONFLICT})
    reason = pack.call("Bash", command="ls").reason
    assert "pipeline.py" in reason
    repair = re.search(r"run `(copier .*?)`", reason)[1]
    assert not pack.call("Bash", command=repair).blocked
    pack.sh(f"PATH='{PATH}' {repair}")
    assert pack.call("Bash", command="ls").silent


def truncate(pack, folder, kept=100):
    paths = list((pack / PACK / folder).rglob("*.pyc"))
    assert paths
    for path in paths:
        data = path.read_bytes()
        path.unlink()  # other tests' packs share the file
        path.write_bytes(data[:kept])


@pytest.mark.parametrize(("folder", "kept"), [("system", 10), ("system", 16), ("shell", 100), ("guards", 100)])
def test_truncated_bytecode_mends_itself(pack, folder, kept):
    pack.commit(FILES)
    truncate(pack, folder, kept)
    assert "no_bash_test_deletion" in pack.call("Bash", command=REMOVE).reason


def test_truncated_bytecode_that_only_a_turn_needs_costs_one_notice(pack):
    truncate(pack, "session/history")
    assert "failed" in pack.fire("UserPromptSubmit", prompt="Go.").notice
    assert pack.fire("UserPromptSubmit", prompt="Go.").silent


def test_truncated_bytecode_does_not_stop_a_command(pack):
    truncate(pack, "cli")
    assert pack.cli("explain", "ls").returncode == 0


def test_a_clone_that_turns_line_ends_into_crlf(make_pack, tmp_path):
    make_pack().git("clone", "-q", "--config=core.autocrlf=true", ".", tmp_path / "clone")
    clone = Pack(tmp_path / "clone")
    assert b"\r\n" in (clone / ".claude/settings.json").read_bytes()
    done = clone.cli("doctor")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_session_that_starts_in_a_package_of_a_monorepo(pack):
    pack.commit({f"packages/shop/{name}": content for name, content in FILES.items()})
    checks = json.loads(pack.cli("doctor", "--json", cwd="packages/shop").stdout)["checks"]
    (warning,) = (check for check in checks if check["status"] != "ok")
    assert "packages/shop runs none of the hooks" in warning["detail"]
    package = Pack(pack / "packages/shop")
    package.sh(warning["fix"].split("`")[1])
    pack.commit()
    assert "packages/shop/tests/test_cart.py" in package.call("Bash", command=REMOVE).reason
    assert "a session that starts in packages/shop is guarded" in pack.cli("doctor").stdout
