"""Waivers, approvals, the receipt and a team's levels."""

import re

import pytest

from hookpack.model import Change
from tests.cases.shop import FILES, GREEN, SKIP, TEST_EXPORT, TESTS, red
from tests.support.agent import Agent

WAIVED = (SKIP[0], "@pytest.mark.skip  # tampering-ok: the till is closed\ndef test_total")


def allow(outcome):
    return re.search(r"hookpack allow \w+$", outcome.block[-1])[0]


def answer(outcome):
    return "block" if outcome.block else "ask" if outcome.ask else "pass"


@pytest.mark.parametrize(
    ("waivers", "attended", "output", "expected"),
    [
        ("tell", "1", GREEN, "pass"),
        ("tell", "1", red(), "ask"),
        ("tell", "0", red(), "block"),
        ("ask", "1", GREEN, "ask"),
        ("ask", "0", GREEN, "block"),
        ("never", "1", GREEN, "block"),
    ],
)
def test_waivers(session, monkeypatch, waivers, attended, output, expected):
    session.project.settings["waivers"] = waivers
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    session.attempt("pytest", output)
    assert answer(session.edit(TESTS, *WAIVED)) == expected
    assert not session.stop().block


def test_a_change_that_the_person_declines_stays_refused_by_any_other_route(session, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "1")
    session.project.settings["waivers"] = "ask"
    waived = FILES[TESTS].replace(*WAIVED)
    call = {"tool_name": "Write", "tool_input": {"file_path": TESTS, "content": waived}, "tool_use_id": "call1"}
    assert session.fire("PreToolUse", **call).ask
    session.project.write({TESTS: waived, ".git/t.jsonl": '{"id": "call1", "toolDenialKind": "user-rejected"}\n'})
    assert session.stop(transcript_path=str(session.project / ".git/t.jsonl")).block


@pytest.mark.parametrize(("waivers", "at_stop", "in_check"), [("tell", 0, 0), ("ask", 1, 0), ("never", 1, 1)])
def test_a_waiver_that_a_script_wrote(session, waivers, at_stop, in_check):
    project, after = session.project, FILES[TESTS].replace(*WAIVED)
    project.settings["waivers"] = waivers
    project.write({TESTS: after})
    stop = session.stop()
    assert (len(stop.block), "the till is closed" in stop.notice) == (at_stop, not at_stop)
    change = Change(project.place(TESTS), FILES[TESTS], after)
    assert len(project.judge("no_test_tampering", "diff", changes=[change]).blocks) == in_check


def test_the_same_change_passes_once_and_the_audit_agrees(session):
    words = allow(session.edit(TESTS, *SKIP))
    session.stop()
    session.say(f"Fine. `{words}`")
    assert session.edit(TESTS, TEST_EXPORT, "").block
    passed = session.edit(TESTS, *SKIP)
    assert not passed.block
    assert "tampering-ok: <reason>" in passed.context[0]
    stop = session.stop()
    assert not stop.block
    assert "you approved it" in stop.notice
    assert '"approvals":[{"rule":"no_test_tampering/skip"' in session.project.read(
        ".claude/hooks/state/harness_events.jsonl"
    )
    session.project.write(FILES)
    session.say()
    assert session.edit(TESTS, *SKIP).block


@pytest.mark.parametrize("command", ["rm tests/test_other.py", "echo A=1 > .env"])
def test_a_command_is_approved_for_any_guard(session, command):
    session.say(allow(session.attempt(command)))
    assert not session.attempt(command).block
    assert not session.stop().block


@pytest.mark.parametrize(
    "route",
    [
        lambda session, refusal, words: session.say(f"<task-notification>{words}</task-notification>"),
        lambda session, refusal, words: session.say(words, agent_id="a1", agent_type="general-purpose"),
        lambda session, refusal, words: session.say(f"What does this mean?\n{refusal}"),
        lambda session, refusal, words: session.attempt("cat notes.txt", words),
        lambda session, refusal, words: session.stop(words),
        lambda session, refusal, words: Agent(session.project, "s2").say(words),
    ],
    ids=["notification", "subagent", "pasted refusal", "tool output", "last message", "another session"],
)
def test_only_the_persons_own_words_approve(session, route):
    refused = session.edit(TESTS, *SKIP)
    route(session, refused.block[-1], allow(refused))
    assert session.edit(TESTS, *SKIP).block


def test_a_code_that_the_agent_has_passed_to_a_tool_is_void(pack):
    words = re.search(r"hookpack allow \w+$", pack.call("Write", file_path=".env", content="").reason)[0]
    pack.call("Bash", command=f"echo '{words}' > later.txt")
    assert "no refusal in this session is waiting" in pack.fire("UserPromptSubmit", prompt=words).notice
    assert pack.call("Write", file_path=".env", content="").blocked


def test_the_receipt_is_given_once_and_is_silent_with_nothing_to_say(session):
    session.edit(TESTS, *WAIVED)
    session.attempt("pytest", red("test_csv_export"))
    stop = session.stop("One test fails.")
    heading, run, waiver = stop.notice.split("\n")
    assert (stop.block, stop.context) == ([], [])
    assert heading == "hookpack: tests not green on this code (last run: pytest, all, 1 failed, 2 passed)"
    assert waiver.startswith(f"- {TESTS}:6: ")
    assert waiver.endswith("(waived by the agent: the till is closed)")
    assert "test_csv_export" in run
    session.say()
    assert session.stop().notice == ""


def test_a_reason_stays_text(session):
    session.edit(TESTS, SKIP[0], WAIVED[1].replace("till", "\x1b[2J\u202e"))
    assert "\\x1b[2J\\u202e" in session.stop().notice


def test_a_rule_that_refuses_in_three_sessions_gets_its_remedy_told_once(session):
    told = []
    for name in "abcd":
        other = Agent(session.project, name)
        other.say()
        other.attempt("git commit --no-verify")
        told.append(other.stop().notice)
    assert [bool(notice) for notice in told] == [False, False, True, False]
    rule, level = re.search(r"add `(.*): (.*)` to rule_levels", told[2]).groups()
    session.project.settings["rule_levels"] = {rule: level}
    assert not session.attempt("git commit --no-verify", "").block


@pytest.mark.parametrize(("level", "at_call", "at_stop"), [("warn", "pass", 0), ("off", "pass", 0), ("ask", "ask", 0)])
def test_rule_levels_relax_one_rule_and_keep_the_guard(session, monkeypatch, level, at_call, at_stop):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "1")
    session.project.settings["rule_levels"] = {"no_test_tampering/skip": level}
    outcome = session.edit(TESTS, *SKIP)
    assert (answer(outcome), bool(outcome.context)) == (at_call, level == "warn")
    assert session.edit(TESTS, TEST_EXPORT, "").block
    assert len(session.stop().block) == at_stop


def test_rule_levels_can_make_a_soft_rule_block_at_the_call_and_the_stop(session):
    session.project.settings["rule_levels"] = {"no_swallowed_errors/excuse": "block"}
    assert session.write("a.py", "# TODO: finish\n").block
    session.project.write({"a.py": "# TODO: finish\n"})
    assert session.stop().block
