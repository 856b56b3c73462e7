import json
import re

import pytest

from tests.cases.commands import FILES

STATE = ".claude/hooks/state"
FIELDS = "schema_v ts event_type source verdict session_id agent_role subject harness_version payload payload_truncated"


def lines(pack, source):
    return [(line["event_type"], line["verdict"], line["payload"]) for line in pack.log if line["source"] == source]


def test_one_line_for_each_guard_field_for_field(pack):
    version = pack.git("log", "-1", "--format=%h")
    pack.commit({"a.txt": "a"})
    reason = pack.call("Write", file_path=str(pack / ".env"), content="").reason
    assert [list(line) for line in pack.log] == [FIELDS.split()] * 6
    first = pack.log[0]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00", first.pop("ts"))
    payload = {"message": reason.rpartition("\n")[0], "rules": ["protect_files/dotenv"], "branch": "main"}
    assert list(first.values()) == [
        1,
        "hook_fire",
        "protect_files",
        "block",
        "s1",
        "coding",
        ".env",
        version,
        payload,
        False,
    ]
    assert lines(pack, "no_test_tampering") == [("hook_fire", "allow", {})]


def test_the_version_follows_commits_and_the_environment_names_session_and_role(pack):
    pack.call("Bash", command="ls")
    commit = pack.commit({".claude/notes.md": "a"})
    pack.call("Bash", env={"CLAUDE_SESSION_ID": "mine", "GUARDRAILS_INTEGRATOR_ROLE": "yes"}, command="ls")
    last = pack.log[-1]
    assert (last["harness_version"], last["session_id"], last["agent_role"]) == (commit[:7], "mine", "integrator")


def test_warnings_and_waivers(pack):
    pack.call("Write", file_path="a.js", content="// TODO\ntry { a() } catch {} // swallow-ok: best effort\n")
    warning = {"soft_hits": ["a.js:1: a new `TODO` comment"], "rules": ["no_swallowed_errors/excuse"]}
    waiver = {"marker": "swallow-ok", "reason": "best effort", "rule": "no_swallowed_errors/empty-handler"}
    assert lines(pack, "no_swallowed_errors") == [
        ("hook_fire", "warn", {**warning, "branch": "main"}),
        ("hook_fire", "allow", {"waivers": [{**waiver, "path": "a.js"}], "branch": "main"}),
    ]


def test_spawns_and_complaints(pack):
    pack.call("Agent", prompt="Look.", model="haiku", subagent_type="scout", isolation="worktree")
    pack.call("Workflow", script="agent(a, {model: 'haiku'}); agent(b, {model: 'haiku'})")
    report = "Changed outside the literal request:\n- a.py\nKnown problems not fixed: none\nharness-friction: slow"
    pack.fire("SubagentStop", agent_type="scout", last_assistant_message=report)
    assert [(line["event_type"], line["payload"]) for line in pack.log if line["verdict"] is None] == [
        ("agent_spawn", {"subagent_type": "scout", "model": "haiku", "rung": "leaf", "worktree": True}),
        ("agent_spawn", {"kind": "workflow", "call_count": 2, "models": ["haiku"], "rung": "leaf", "worktree": None}),
        ("complaint", {"changed_outside": ["a.py"], "known_problems": [], "friction": ["slow"], "branch": "main"}),
    ]


def test_no_line_passes_4096_bytes(pack):
    pack.call("Write", file_path="a.js", content="try { a() } catch {} // swallow-ok: " + "é" * 5000)
    pack.call("Write", file_path="b.js", content="try { a() } catch {}\n" * 100)
    raw = (pack / STATE / "harness_events.jsonl").read_bytes().splitlines(keepends=True)
    assert max(map(len, raw)) <= 4096
    [cut] = [line for line in map(json.loads, raw) if line["payload_truncated"]]
    assert list(cut["payload"]) == ["_truncated"]
    assert [len(line["payload"]["message"]) for line in pack.log if line["verdict"] == "block"] == [800]


@pytest.mark.parametrize("obstacle", [STATE, f"{STATE}/harness_events.jsonl/file"])
def test_an_unwritable_log_changes_no_verdict(pack, obstacle):
    pack.write({**FILES, obstacle: ""})
    assert pack.call("Bash", command="ls").silent
    assert pack.call("Bash", command="rm -r tests").blocked


def test_opting_out_leaves_no_state(make_pack):
    for pack, env in ((make_pack("a"), {"SKIP_HARNESS_TELEMETRY": "1"}), (make_pack("b", guard_log=False), {})):
        pack.fire("UserPromptSubmit", env=env)
        assert pack.call("Write", env=env, file_path=".env", content="").blocked
        pack.fire("Stop", env=env)
        assert not (pack / STATE).exists()
