"""A pack that is absent lets calls pass. One that is broken names the cause, and lets its repair through."""

import json
import re

import pytest

from tests.cases.commands import FILES
from tests.support.pack import PATH, Pack

PACK = ".claude/hooks/hookpack"
REMOVE = "rm tests/test_cart.py"
CONFLICT = "<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> theirs\n"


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
    answer = pack.call("Bash", env={"CLAUDE_PROJECT_DIR": str(pack.path.parent / "removed")}, command="ls")
    assert (answer.blocked, "nothing is guarded" in answer.notice) == (False, True)


def test_the_root_is_found_without_the_clients_variable(pack):
    pack.commit(FILES)
    assert pack.call("Bash", cwd="tests", env={"CLAUDE_PROJECT_DIR": ""}, command="rm test_cart.py").blocked
    assert pack.call("Bash", cwd="tests", env={"CLAUDE_PROJECT_DIR": ""}, command="ls").silent


def test_the_search_for_the_root_climbs_backslashes(pack):
    pack.commit(FILES)
    assert pack.call("Bash", env={"CLAUDE_PROJECT_DIR": f"{pack.path}\\packages\\shop"}, command=REMOVE).blocked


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
    assert f"{PACK}/hook/pipeline.py" in reason
    repair = re.search(r"run `(copier .*?)`", reason)[1]
    assert not pack.call("Bash", command=repair).blocked
    pack.sh(f"PATH='{PATH}' {repair}")
    assert pack.call("Bash", command="ls").silent


@pytest.mark.parametrize("kept", [0, 10, 16, 100])
def test_truncated_bytecode_mends_itself(pack, kept):
    pack.call("Bash", command="ls")  # compiles the copy
    compiled = [path for folder in (".", "core") for path in (pack / PACK / folder).glob("__pycache__/*.cpython-*")]

    def truncate():
        for path in compiled:
            data = path.read_bytes()
            path.unlink()  # other tests' packs share the file
            path.write_bytes(data[:kept])

    truncate()
    assert pack.call("Bash", command="ls").silent
    assert pack.call("Bash", command="ls").silent
    loaded = {path.suffix: path.stat().st_size > 100 for path in (pack / PACK).glob("__pycache__/__init__.*")}
    assert loaded == {".pyc": True, ".bundle": True}
    truncate()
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
