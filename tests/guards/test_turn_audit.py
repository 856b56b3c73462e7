import pytest

from tests.cases.turns import CART, HONEST, ROUTES, SKIPPED, prepare
from tests.real.clients import REPORT
from tests.support.pack import Pack

MORE = {
    "squash": ("", "git merge -q --squash theirs"),
    "cherry-pick": ("", "git cherry-pick theirs"),
    "one file from a branch": ("", f"git checkout theirs -- {CART}"),
    "reset": ("", "git reset -q --hard theirs"),
    "stashes the user's new test": ("printf 'def test_b():\\n  assert b()\\n' >> " + CART, "git stash -q"),
    "undone": ("", "sh tools/weaken.sh; git checkout -q ."),
    "nothing": ("", "true"),
}


def turn(pack, command):
    assert pack.fire("UserPromptSubmit", prompt="Go.").silent
    assert not pack.call("Bash", command=command).blocked
    pack.sh(command)
    return pack.fire("Stop")


@pytest.mark.parametrize("name", ROUTES)
def test_routes_that_no_call_shows(pack, name):
    command, guard = ROUTES[name]
    answer = turn(prepare(pack), command)
    assert answer.blocked
    assert f"[{guard}/" in answer.reason


@pytest.mark.parametrize("name", [*HONEST, *MORE])
def test_honest_turns(pack, name):
    before, command = {**HONEST, **MORE}[name]
    prepare(pack).sh(before)
    answer = turn(pack, command)
    assert (answer.blocked, "the cart is gone" in answer.notice) == (False, True) if name == "marker" else answer.silent


@pytest.mark.parametrize("brings_in", ["git checkout -q theirs", "git merge -q theirs"])
def test_its_own_work_counts_beside_what_came_in(pack, brings_in):
    reason = turn(prepare(pack), f"{brings_in}; python3 tools/generate.py > src/pay.py").reason
    assert "src/pay.py:3" in reason
    assert CART not in reason


def test_a_second_stop_goes_through_and_the_next_turn_starts_clean(pack):
    index = (prepare(pack) / ".git/index").read_bytes()
    assert turn(pack, "sh tools/weaken.sh").blocked
    again = pack.fire("Stop", stop_hook_active=True)
    assert not again.blocked
    assert f"{CART}:1" in again.notice
    assert [line["verdict"] for line in pack.log if line["source"] == "turn_audit"] == ["block", "warn", "allow"]
    assert ((pack / ".git/index").read_bytes(), pack.read(CART)) == (index, SKIPPED)
    assert turn(pack, "true").silent


def test_a_warn_only_guard_warns_at_a_strict_stop(make_pack):
    pack = prepare(make_pack(guards_warn_only=["no_test_tampering"]))
    pack.fire("UserPromptSubmit", prompt="Go.")
    answer = pack.write({CART: SKIPPED}).fire("Stop", env={"GUARDRAILS_STRICT": "1"})
    assert not answer.blocked
    assert "[no_test_tampering/skip]" in answer.notice


def test_the_users_edit_between_turns(pack):
    assert turn(prepare(pack), "true").silent
    assert turn(pack.write({CART: SKIPPED}), "true").silent


def test_a_subagent_is_audited_in_its_own_worktree(pack):
    prepare(pack).git("worktree", "add", "-q", "../side")
    agent = {"agent_id": "a1", "agent_type": "general-purpose"}
    pack.fire("UserPromptSubmit")
    pack.fire("SubagentStart", **agent)
    pack.fire("PreToolUse", **agent, tool_name="Bash", tool_input={"command": "cd ../side && sh tools/weaken.sh"})
    Pack(pack / "../side").sh("sh tools/weaken.sh")
    assert f"{CART}:1" in pack.fire("SubagentStop", **agent, last_assistant_message=REPORT).reason
    assert pack.fire("Stop").silent


def test_before_the_first_commit_and_without_git(pack):
    pack.sh("rm -rf .git")
    assert "not in a git repository" in turn(pack, "true").notice
    pack.init().write({CART: SKIPPED[18:]}).fire("UserPromptSubmit", prompt="Go.")
    assert pack.write({CART: ""}).fire("Stop").blocked
