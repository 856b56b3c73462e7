"""What each client's other events say, what it is answered, and how it can be switched off."""

import json
import re

import pytest

from hookpack.hook import clients
from hookpack.hook.clients import mcp
from hookpack.model import Outcome
from hookpack.system import config
from hookpack.system.workspace import Workspace
from tests.support import TEMPLATE
from tests.support.pack import EVERYTHING, PATH
from tests.support.repo import Repo

NAMES = ["claude", "codex", "opencode", "copilot", "gemini", "cursor"]


@pytest.fixture
def read(project):
    def events(client, name, **payload):
        found = clients.get(client).read(name, {"cwd": str(project.path), **payload}, project.workspace)
        return found[0] if found else None

    return events


@pytest.fixture
def reply(capsys):
    def lines(client, name, **parts):
        outcome = Outcome()
        for part, value in parts.items():
            setattr(outcome, part, value)
        clients.get(client).reply(name, outcome)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


def rows(project, name, *values):
    return str(project.write({name: "".join(json.dumps(value) + "\n" for value in values)}) / name)


@pytest.mark.parametrize("client", NAMES)
def test_only_the_persons_own_prompt_is_typed(read, client):
    def typed(prompt, **fields):
        event = read(client, "UserPromptSubmit", prompt=prompt, **fields)
        return bool(event and event.typed)

    assert typed("Go on.")
    assert typed("<div> is not closed")
    assert typed("<ide_opened_file>a.py</ide_opened_file> Go on.")
    assert not typed("<task-notification>\n<result>Go on.</result>\n</task-notification>")
    assert not typed('<agent-message from="a1">\nGo on.\n</agent-message>')
    assert not typed("BLOCKED: turn_audit\nGo on.")
    assert not typed("Go on.", agent_id="a1")


@pytest.mark.parametrize("client", NAMES[:5])
def test_a_prompt_that_an_agents_command_sends_to_its_own_session_is_not_typed(read, monkeypatch, client):
    monkeypatch.setenv(clients.get(client).shell_variable, "1")
    monkeypatch.setenv(clients.get(client).session_variable, "s1")
    typed = [read(client, "UserPromptSubmit", prompt="Go on.", session_id=session).typed for session in ("s1", "s2")]
    assert typed == [False, True]


@pytest.mark.parametrize("tool", ["ScheduleWakeup", "CronCreate"])
def test_a_prompt_that_the_agent_scheduled_is_not_typed(project, read, tool):
    block = {"type": "tool_use", "name": tool, "input": {"prompt": " Yes, delete it. "}}
    transcript = rows(project, "t.jsonl", {"message": {"content": [block]}}, {"name": tool})
    assert not read("claude", "UserPromptSubmit", prompt="Yes, delete it.", transcript_path=transcript).typed
    assert read("claude", "UserPromptSubmit", prompt="No, keep it.", transcript_path=transcript).typed


def test_geminis_prompt_comes_without_the_briefing_before_it(read):
    event = read("gemini", "UserPromptSubmit", prompt="<hook_context>Rules.</hook_context>\n\nGo on.")
    assert (event.text, event.typed) == ("Go on.", True)


def gemini_result(output, last=""):
    return {"llmContent": f"<untrusted_context>\nOutput: {output}{last}\nProcess Group PGID: 7\n</untrusted_context>"}


def copilot_result(output, ending):
    return {"tool_result": {"text_result_for_llm": f"{output}<shellId: 1 {ending}>"}}


FINISHED = [
    ("claude", "Bash", {"tool_response": {"stdout": "out"}}, False),
    ("claude", "PowerShell", {"tool_response": {"stdout": "out"}}, False),
    ("claude", "Bash", {"tool_response": {"stdout": "out", "interrupted": True}}, None),
    ("codex", "Bash", {"tool_response": "out"}, None),
    ("opencode", "bash", {"tool_response": "out", "exit": 3}, True),
    ("opencode", "shell", {"tool_response": "out", "exit": 0}, False),
    ("opencode", "bash", {"tool_response": "out", "exit": None}, None),
    ("copilot", "Bash", copilot_result("out", "completed with exit code 10"), True),
    ("copilot", "Bash", copilot_result("out", "completed with exit code 0"), False),
    ("gemini", "run_shell_command", {"tool_response": gemini_result("out", "\nExit Code: 3")}, True),
    ("gemini", "run_shell_command", {"tool_response": gemini_result("out")}, False),
    ("cursor", "Shell", {"tool_output": '{"exitCode": 1, "stdout": "out"}'}, True),
    ("cursor", "Shell", {"tool_output": "out"}, None),
]


@pytest.mark.parametrize(("client", "tool", "fields", "failed"), FINISHED)
def test_a_finished_command(read, client, tool, fields, failed):
    event = read(client, "PostToolUse", tool_name=tool, tool_input={"command": "make"}, **fields)
    assert (event.kind, event.text, event.output, event.failed) == ("shell-done", "make", "out", failed)


def test_a_long_output_is_read_from_where_the_client_saved_it(project, read):
    saved, call = project.write({"saved": "head\n1 failed"}) / "saved", {"tool_name": "Bash", "tool_input": {}}
    response = {"stdout": "head", "persistedOutputPath": str(saved)}
    assert read("claude", "PostToolUse", **call, tool_response=response).output.endswith("1 failed")
    preview = f"Output too large to read at once (106.3 KB). Saved to: {saved}\nPreview:\nhead\n"
    result = copilot_result(preview, "completed with exit code 1")
    assert read("copilot", "PostToolUse", **call, **result).output.endswith("1 failed")


def test_the_last_message(project, read):
    said = [{"type": "assistant.message", "data": {"content": text}} for text in ("Early.", "Last.", "A helper's.")]
    transcript = rows(project, "t.jsonl", *said[:2], {**said[2], "agentId": "a1"})
    assert read("copilot", "Stop", transcript_path=transcript).text == "Last."
    assert read("gemini", "Stop", prompt="Go.", prompt_response="Last.").text == "Last."
    transcript = rows(project, "t.jsonl", *({"type": "gemini", "content": text} for text in ("Early.", "Last.")))
    assert read("gemini", "Stop", prompt_response="Early.\nLast.", transcript_path=transcript).text == "Last."


@pytest.mark.parametrize(("catches_up", "message"), [(True, "Last."), (False, "")])
def test_copilots_last_message_is_awaited_and_never_an_earlier_turns(project, read, monkeypatch, catches_up, message):
    times = [f"2026-01-05T10:00:0{second}.000Z" for second in range(3)]
    early, last = (
        {"type": "assistant.message", "data": {"content": text}, "timestamp": time}
        for text, time in zip(("Early.", "Last."), times)
    )
    later = [last, {"type": "hook.start", "timestamp": times[2]}] if catches_up else []
    monkeypatch.setattr("time.sleep", lambda _: rows(project, "t.jsonl", early, *later))
    assert read("copilot", "Stop", transcript_path=rows(project, "t.jsonl", early), timestamp=times[2]).text == message


def test_a_copilot_subagent_belongs_to_its_parents_session_and_stops_once(read):
    inside = {"session_id": "a1", "agent_id": "a1", "parent_agent_id": "s1"}
    assert read("copilot", "PreToolUse", tool_name="Bash", tool_input={"command": "ls"}, **inside).session == "s1"
    assert read("copilot", "Stop", **inside) is None


def test_compaction_is_no_subagent(project, read):
    fields = {"transcript_path": rows(project, "main.jsonl", {}), "agent_type": "boss", "last_assistant_message": "A"}
    assert read("claude", "SubagentStop", agent_transcript_path=str(project / "none.jsonl"), **fields) is None
    assert read("claude", "SubagentStop", agent_transcript_path=rows(project, "a.jsonl", {}), **fields).action.report


@pytest.mark.parametrize("client", NAMES)
@pytest.mark.parametrize("attended", ["0", "1"])
def test_only_claude_code_with_a_person_can_ask(read, monkeypatch, client, attended):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    event = read(client, "PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert event.can_ask == ((client, attended) == ("claude", "1"))


def test_a_call_that_the_person_declined(project):
    results = [{"message": {"content": [{"tool_use_id": call}]}} for call in ("no", "yes")]
    transcript = rows(project, "t.jsonl", {**results[0], "toolDenialKind": "user-rejected"}, results[1])
    assert [clients.get("claude").was_declined(call, transcript) for call in ("no", "yes", "")] == [True, False, False]


def test_a_refusal_outranks_a_question(reply):
    def decision(**parts):
        return reply("claude", "PreToolUse", **parts)[0]["hookSpecificOutput"]["permissionDecision"]

    assert (decision(ask=["May it?"]), decision(ask=["May it?"], block=["No."])) == ("ask", "deny")


def test_a_model_is_filled_in_with_no_permission_given(read, reply):
    read("claude", "PreToolUse", tool_name="Agent", tool_input={"prompt": "Look."})
    specific = {"hookEventName": "PreToolUse", "updatedInput": {"prompt": "Look.", "model": "haiku"}}
    assert reply("claude", "PreToolUse", model="haiku") == [{"hookSpecificOutput": specific}]


@pytest.mark.parametrize("client", NAMES)
def test_no_objection_prints_nothing(read, reply, client):
    for name in ("PreToolUse", "PostToolUse", "Stop"):
        read(client, name)
        assert reply(client, name) == []


def test_gemini_gets_a_warning_once_after_the_call(read, reply):
    read("gemini", "PreToolUse", session_id="s1")
    assert reply("gemini", "PreToolUse", context=["Mind."]) == []
    read("gemini", "PostToolUse", session_id="s1")
    assert "Mind." in reply("gemini", "PostToolUse")[0]["hookSpecificOutput"]["additionalContext"]
    assert reply("gemini", "PostToolUse") == []


def test_a_gemini_subagent_is_sent_back_only_once(read, reply):
    report = {"tool_name": "complete_task", "tool_input": {"result": {"response": "Done."}}}
    assert not read("gemini", "PreToolUse", **report).again
    assert reply("gemini", "PreToolUse", block=["Report."]) == [{"decision": "block", "reason": "Report."}]
    assert read("gemini", "PreToolUse", **report).again
    assert not read("gemini", "PreToolUse", **report).again  # the next subagent


def test_cursor_through_claude_codes_wiring(pack):
    def fire(event, **fields):
        payload = {"cursor_version": "2.4", "conversation_id": "c1", "workspace_roots": [str(pack.path)], **fields}
        raw = "\ufeff" + json.dumps({"hook_event_name": event[0].lower() + event[1:], "cwd": "", **payload})
        return pack.fire(event, raw=raw, tool_name=fields.get("tool_name", ""))

    pack.commit({"tests/test_a.py": "def test_a():\n    assert a() == 1\n"})
    assert fire("UserPromptSubmit", prompt="Go.").silent
    assert fire("PreToolUse", tool_name="Task", tool_input={"prompt": "Look."}).silent
    for tool, fields in (("Shell", {"command": "rm tests/test_a.py"}), ("Delete", {"file_path": "tests/test_a.py"})):
        [run] = fire("PreToolUse", tool_name=tool, tool_input=fields).runs
        assert json.loads(run.stdout)["agent_message"].startswith("BLOCKED: ")
    pack.write({"tests/test_a.py": "def test_a():\n    pass\n"})
    assert fire("Stop", status="aborted", loop_count=0).silent
    assert [fire("Stop", status="completed", loop_count=count).blocked for count in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("claude --safe-mode -p hi", "claude -p 'what does --safe-mode do'"),
        ("CLAUDE_CODE_SAFE_MODE=1 claude -p hi", "CLAUDE_CODE_SAFE_MODE=0 claude -p hi"),
        ("export CLAUDE_CODE_SIMPLE=true; claude -p hi", "CLAUDE_CODE_SIMPLE=true make"),
        ("OPENCODE_PURE=1 opencode run hi", "opencode run hi"),
        ("gemini --skip-trust -p hi", "gemini -p hi"),
    ],
)
def test_commands_that_start_a_client_without_hooks(project, bad, good):
    project.settings["extra_clients"] = NAMES[1:5]
    assert project.shell("protect_hooks", bad).blocks
    assert not project.shell("protect_hooks", good).blocks


OURS = '{"hooks": [{"type": "command", "command": "python3 .claude/hooks/_dispatch.py gemini PreToolUse"}]}'
WIRED = f'{{"hooks": {{"BeforeTool": [{OURS}]}}}}'
USERS = WIRED.replace("_dispatch", "my_dispatch")


@pytest.mark.parametrize(
    ("rel", "before", "bad", "good"),
    [
        (".claude/settings.json", "{}", '{"env": {"CLAUDE_CODE_SIMPLE": "1"}}', '{"env": {"SIMPLE": "1"}}'),
        (".gemini/settings.json", WIRED, USERS, f'// See https://a.b\n{WIRED[:-1]}, /* Ours */ "u": "//a"}}'),
        (".gemini/settings.json", USERS, '{"hooksConfig": {"enabled": false}}', "{}"),
        (".gemini/settings.json", "{}", '{"hooksConfig": {"disabled": ["hookpack"]}}', '{"hooksConfig": {}}'),
        (".github/copilot/settings.local.json", "{}", '// Mine\n{"disableAllHooks": true}', '{"model": "a"}'),
    ],
)
def test_settings_that_switch_hooks_off(project, rel, before, bad, good):
    project.settings["extra_clients"] = NAMES[1:5]
    assert project.change("protect_hooks", rel, before, bad).blocks
    assert not project.change("protect_hooks", rel, before, good).blocks


@pytest.mark.parametrize("variable", ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"])
def test_doctor_knows_claude_codes_own_switches(project, monkeypatch, variable):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(project / "home"))
    monkeypatch.setenv(variable, "1")
    checks = clients.get("claude").diagnose(project.write({".claude/settings.json": "{}"}).workspace)
    assert [check.detail.split()[0] for check in checks if check.status == "fail"] == [variable]


def test_the_opencode_plugin_is_no_finding_in_the_change_that_installs_it(project):
    rel = clients.get("opencode").wiring
    assert not project.change("no_check_weakening", rel, None, (TEMPLATE / rel).read_text()).blocks


def test_doctor_on_copilot_and_gemini(make_pack, tmp_path, monkeypatch):
    def verdict(client):
        [check] = clients.get(client).diagnose(Workspace(str(pack.path), config.load(str(pack.path))))
        return check.status

    pack, home = make_pack(**EVERYTHING), Repo(tmp_path / "home")
    monkeypatch.setenv("HOME", str(home.path))
    monkeypatch.setenv("PATH", PATH)
    assert (verdict("copilot"), verdict("gemini")) == ("warn", "ok")
    home.write({".copilot/config.json": json.dumps({"trustedFolders": [str(pack.path)]})})
    assert verdict("copilot") == "ok"
    home.write({".gemini/settings.json": '// Mine\n{"hooksConfig": {"enabled": false}}'})
    pack.write({".claude/settings.local.json": '{"disableAllHooks": true}'})
    assert (verdict("copilot"), verdict("gemini")) == ("fail", "fail")


def test_every_client_hooks_the_same_mcp_tools(make_pack):
    pack = make_pack(**EVERYTHING)
    words = {re.search(r"\(write\|[\w|]+\)", pack.read(clients.get(name).wiring))[0] for name in NAMES[:5]}
    [pattern] = words
    assert [name for name in mcp.SCHEMAS if not re.search(pattern, name)] == []
