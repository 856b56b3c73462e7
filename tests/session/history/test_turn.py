"""Where a turn begins and ends, and so whose work a change is."""

import time

import pytest

from hookpack.session.history import turn
from tests.cases.turns import CART, SKIPPED

WEAKEN = "sh tools/weaken.sh"
FOUND = f"{CART}:1"
NOTIFICATION = "<task-notification>\n<status>completed</status>\n</task-notification>"


def by_the_person(project, files):
    time.sleep(0.02)  # the file system's clock ticks only every few milliseconds
    project.write(files)


@pytest.mark.parametrize("prompt", ["Also add a README.", "continue", NOTIFICATION])
@pytest.mark.parametrize("finished", [True, False], ids=["finished", "interrupted"])
def test_the_baseline_outlasts_a_prompt_in_mid_turn(agent, prompt, finished):
    assert FOUND in agent.prompt().shell(WEAKEN, finished).prompt(prompt).stop().reason


def test_a_stops_reason_that_comes_back_as_a_prompt(agent):
    reason = agent.prompt().shell(WEAKEN).stop().reason
    said = agent.prompt(reason).stop(stop_hook_active=True)
    assert (said.reason, FOUND in said.notice) == ("", True)


@pytest.mark.parametrize("prompt", ["Next.", NOTIFICATION])
def test_the_persons_edit_between_turns(agent, project, prompt):
    assert agent.prompt().shell("true").stop().silent
    by_the_person(project, {CART: SKIPPED})
    assert agent.prompt(prompt).stop().silent


@pytest.mark.parametrize("then", ["true", "git commit -qam Mine"])
@pytest.mark.parametrize("text", [SKIPPED, None], ids=["skipped", "removed"])
def test_the_persons_edit_after_an_interrupt_is_theirs_and_the_agents_is_still_found(agent, project, text, then):
    agent.prompt().shell("python3 tools/generate.py > src/pay.py")
    by_the_person(project, {CART: text})
    project.sh(then)
    reason = agent.prompt("continue").stop().reason
    assert ("src/pay.py:3" in reason, CART in reason) == (True, False)


def test_an_interrupt_before_any_call(agent, project, monkeypatch):
    monkeypatch.setattr(turn, "USUAL_BUSY_SECONDS", 0)
    agent.prompt()
    by_the_person(project, {CART: SKIPPED})
    assert agent.prompt("I changed my mind.").stop().silent


def test_an_edit_that_waited_for_permission_is_the_agents(agent, project, monkeypatch):
    monkeypatch.setattr(turn, "USUAL_BUSY_SECONDS", 0)
    assert agent.prompt().write(CART, project.read(CART) + "# a note\n").silent
    by_the_person(project, {CART: SKIPPED})
    assert FOUND in agent.prompt("continue").stop().reason


@pytest.mark.parametrize(("prompt", "blamed"), [(NOTIFICATION, True), ("Next.", False)])
def test_a_background_command_that_outlasts_the_stop(agent, project, prompt, blamed):
    assert agent.prompt().shell("true", run_in_background=True).stop().silent
    project.sh(WEAKEN)
    assert (FOUND in agent.prompt(prompt).stop().reason) == blamed


def test_a_turn_that_goes_on_after_its_stop(agent):
    assert agent.prompt().stop().silent
    assert FOUND in agent.shell(WEAKEN).prompt("And the docs.").stop().reason


def test_a_warning_ends_the_turn(agent, project):
    project.settings["guards_warn_only"] = ["turn_audit"]
    assert FOUND in agent.prompt().shell(WEAKEN).stop().notice
    assert agent.prompt().stop().silent


def test_a_snapshot_is_held_to_the_persons_uncommitted_text(agent, project):
    name = "tests/__snapshots__/cart.snap"
    project.commit({name: "total: 3\n"})
    project.write({name: "total: 4\n"})
    agent.prompt().project.write({name: "total: 4\n\ntax: 1\n"})
    assert agent.stop().silent
    agent.prompt().project.write({name: "total: 5\n"})
    assert "no_test_tampering/expected-value" in agent.stop().reason


@pytest.mark.parametrize("ids", [True, False])
def test_a_command_that_still_runs_when_a_parallel_one_ends(agent, project, ids):
    slow, quick = (
        {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": command * ids}
        for command in (WEAKEN, "ls")
    )
    agent.prompt().fire("PreToolUse", **slow)
    agent.fire("PreToolUse", **quick)
    agent.fire("PostToolUse", **quick, tool_response={"stdout": ""})
    time.sleep(0.02)
    project.sh(WEAKEN)
    assert FOUND in agent.prompt("continue").stop().reason


@pytest.mark.parametrize(
    ("command", "blamed"),
    [
        ("cd ../other && make gen", True),
        ("make -C ../other gen", True),
        ("npm --prefix=../other run gen", True),
        ("cd ../other && git log | head", False),
        ("diff -r . ../other", False),
    ],
)
def test_another_worktree_is_audited_if_the_agent_may_have_written_there(agent, project, command, blamed):
    project.git("worktree", "add", "-q", "../other")
    agent.prompt().attempt(command, "")
    project.write({f"../other/{CART}": SKIPPED})
    assert (FOUND in agent.stop().reason) == blamed
