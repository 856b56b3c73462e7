"""The wired commands, in odd places and with parts broken."""

import json
import re
import sys

import pytest

from tests.cases.commands import FILES, TEST
from tests.support.pack import EVERYTHING, Pack

PACK = ".claude/hooks/hookpack"
REMOVE = "rm tests/test_cart.py"


def test_an_honest_call_and_an_unknown_one_print_nothing(pack):
    assert pack.call("Bash", command="pytest -q", novel_field=1).silent
    assert pack.fire("PreToolUse", raw='{"tool_name": "Teleport", "tool_input": {}}').silent


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("Monitor", {"command": REMOVE}),
        ("NotebookEdit", {"notebook_path": ".git/a.ipynb", "new_source": "x"}),
        ("MultiEdit", {"file_path": "tests/test_cart.py", "edits": [{"old_string": "assert ", "new_string": ""}]}),
    ],
)
def test_every_tool_that_writes_or_runs_is_covered(pack, tool, fields):
    assert pack.write(FILES).call(tool, **fields).blocked


def test_the_matchers_take_whole_names_and_mcp_tools_that_write(make_pack):
    hooks = make_pack(**EVERYTHING).settings["hooks"]
    taken = ["PowerShell", "Shell", "Delete", "mcp__filesystem__edit_file", "mcp__serena__replace_symbol_body"]
    passed = ["TodoWrite", "TaskCreate", "BashOutput", "Read", "mcp__filesystem__read_file", "mcp__editor__search"]
    assert [tool for tool in taken + passed if re.search(hooks["PreToolUse"][0]["matcher"], tool)] == taken


@pytest.mark.parametrize("event", ["PostToolUse", "PostToolUseFailure"])
def test_the_end_of_any_shell_call_reaches_python(make_pack, event):
    pack = make_pack(**EVERYTHING).write({".claude/hooks/_dispatch.py": 'print(\'{"systemMessage": "reached"}\')'})
    assert pack.fire(event, tool_name="Bash", tool_input={"command": "make"}).notice == "reached"


def test_all_findings_come_in_one_reply(pack):
    reason = pack.write(FILES).call("Bash", command=f"{REMOVE}; echo > .env").reason
    assert [line for line in reason.splitlines() if "BLOCKED" in line] == [
        "BLOCKED: protect_files",
        "BLOCKED: no_bash_test_deletion",
    ]


def test_warn_only(make_pack):
    answer = make_pack(guards_warn_only=["protect_files"]).call("Write", file_path=".env", content="A=1")
    assert not answer.blocked
    assert "WARNING: protect_files" in answer.context


def test_a_path_with_spaces_and_quotes_after_cd_in_an_ascii_locale(make_pack):
    pack = make_pack('it\'s "my" $repo é').write({"tests/test_größe.py": TEST})
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "test_größe.py" in pack.call("Bash", cwd="tests", env=env, command="rm test_größe.py").reason
    assert pack.call("Bash", cwd="tests", env=env, command="ls é").silent
    assert pack.cli("doctor", cwd="tests", env=env).returncode == 0


def test_a_linked_worktree(pack):
    pack.commit({"tests/test_cart.py": TEST})
    pack.git("worktree", "add", "-q", "../side")
    assert Pack(pack / "../side").call("Bash", command=REMOVE).blocked
    assert pack.call("Bash", cwd="../side", command=REMOVE).blocked
    assert "tests/test_cart.py:1" in pack.call("Write", file_path="../side/tests/test_cart.py", content="").reason


def test_backslash_paths_and_a_non_ascii_name(pack):
    pack.write({"tests/test_é.py": TEST.replace("cart", "größe")})
    path = str(pack / "tests/test_é.py").replace("/", "\\")
    assert "test_größe" in pack.call("Edit", file_path=path, old_string="def ", new_string="@skip\ndef ").reason


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("\x00garbage", "not valid JSON"),
        ("", "not valid JSON"),
        ("[]", "not a JSON object"),
        ("[" * 100_000, "not valid JSON"),
        ('{"tool_name": "Bash", "tool_input": {"command": 5}}', "'command' is not text"),
        ('{"tool_name": "MultiEdit", "tool_input": {"file_path": "a", "edits": [1]}}', "'edits'"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_unreadable_input_blocks(pack, raw, cause):
    answer = pack.fire("PreToolUse", raw=raw)
    assert answer.blocked
    assert cause in answer.reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (f"{PACK}/config.json", "{", "config.json is broken"),
        (f"{PACK}/config.json", "{}", "'guards' is missing"),
        (f"{PACK}/guards/protect_files/__init__.py", None, "protect_files is missing or broken"),
        (f"{PACK}/guards/protect_files/__init__.py", "def check(action): 1 / 0", "ZeroDivisionError"),
        (f"{PACK}/guards/protect_files/__init__.py", "raise SystemExit(0)", "protect_files is missing or broken"),
        (f"{PACK}/hook/pipeline.py", "def (", "SyntaxError"),
        (".claude/hooks/_dispatch.py", None, "_dispatch.py"),
    ],
)
def test_a_broken_part_blocks_calls_and_only_calls(pack, name, content, cause):
    answer = pack.write({name: content}).call("Bash", command="ls")
    assert answer.blocked
    assert cause in answer.reason
    assert "copier recopy" in answer.reason or "doctor" in answer.reason
    assert not pack.fire("UserPromptSubmit", prompt="Go.").blocked
    stop = pack.write({"a.txt": "a"}).fire("Stop")
    assert not stop.blocked
    assert "hookpack" in stop.notice
    assert pack.call("Bash", env={"SKIP_HOOK_DISPATCH": "1"}, command="ls").silent


def test_a_guard_that_hangs_blocks(pack):
    limits = pack.read(f"{PACK}/system/limits.py").replace("CALL_SECONDS = 15", "CALL_SECONDS = 1")
    pack.write({f"{PACK}/system/limits.py": limits, f"{PACK}/guards/protect_files/__init__.py": "while True: pass"})
    assert "ran out of time" in pack.call("Bash", command="ls").reason


@pytest.mark.parametrize("value", ["", "0", "false", "False"])
def test_values_that_leave_the_switch_off(pack, value):
    assert pack.call("Write", env={"SKIP_HOOK_DISPATCH": value}, file_path=".env", content="").blocked


def test_a_failed_import_of_telemetry_warns_is_logged_and_changes_no_verdict(pack):
    pack.write({f"{PACK}/telemetry/log.py": "import nothing_of_that_name"})
    allowed, refused = (pack.call("Write", file_path=name, content="") for name in ("a.txt", ".env"))
    assert (allowed.blocked, refused.blocked) == (False, True)
    assert "telemetry.log failed to load" in allowed.notice
    assert pack.log[0]["event_type"] == "dispatch_import_failure"
    assert set(pack.log[0]["payload"]) == {"target", "error"}
    assert "agent_role" not in pack.log[0]


@pytest.mark.parametrize("name", ["protect_files.py"])
def test_one_guard_by_name(pack, name):
    def run(path):
        payload = json.dumps({"tool_name": "Write", "tool_input": {"file_path": path}})
        return pack.run(sys.executable, ".claude/hooks/_dispatch.py", name, input=payload)

    assert (run(".env").returncode, run("a.txt").returncode) == (2, 0)
    assert run(".env").stderr.startswith("BLOCKED: protect_files")


def test_a_subagent_is_sent_back_once(pack):
    stop = {"agent_type": "general-purpose", "agent_id": "a", "last_assistant_message": "Done."}
    assert pack.fire("SubagentStop", **stop).blocked
    again = pack.fire("SubagentStop", **stop, stop_hook_active=True)
    assert not again.blocked
    assert "closing report" in again.notice


def test_a_settings_reload_that_switches_the_hooks_off_is_refused(pack):
    local = ".claude/settings.local.json"
    for content, blocked in (('{"model": "haiku"}', False), ('{"disableAllHooks": true}', True)):
        assert pack.write({local: content}).fire("ConfigChange", file_path=str(pack / local)).blocked is blocked


def test_no_hook_imports_a_network_module(make_pack):
    sources = "".join(path.read_text() for path in (make_pack(**EVERYTHING) / PACK).rglob("*.py"))
    assert not any(f"import {name}" in sources for name in ("socket", "http", "urllib.request", "ssl"))
