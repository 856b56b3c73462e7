import json
import re

import duckdb
import pexpect
import pytest

from tests.support import ROOT
from tests.support.events import LOG, fire, lines
from tests.support.pack import PATH
from tests.support.team import HOSTILE, add_hostile


def test_runs_bugs_and_rounds(reviewed):
    assert reviewed.report()["skills"] == [
        {
            "name": "review",
            "runs": 5,
            "runs_reported": 3,
            "runs_with_bugs": 2,
            "bugs": 4,
            "merges": [{"branch": "tax", "iterations": 3}, {"branch": "ship", "iterations": 1}],
            "iterations_before_merge": 2,
        }
    ]
    assert re.search(r"review +5 +3 +2 +4 +2 +2\b", reviewed.cli("report").stdout)


def test_progress_shows_on_a_terminal_only(pack):
    pack.write({LOG: lines([fire("protect_files", "allow")]) * 10_000})
    assert "Reading the guard log" in pexpect.run(f"env PATH={PATH} .claude/hookpack report", cwd=pack.path).decode()
    assert pack.cli("report").stderr == ""


@pytest.fixture
def hostile(reviewed):
    return add_hostile(reviewed)


def test_text_stays_text_in_the_terminal(hostile):
    for command in ("report", "events"):
        printed = hostile.cli(command).stdout
        assert "<script>" in printed
        assert "\x1b" not in printed
    assert hostile.report()["skills"][1]["name"] == HOSTILE


def test_the_documented_query_runs(reviewed, monkeypatch):
    [query] = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/telemetry.md").read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(reviewed.path)
    assert duckdb.sql(query).fetchall() == [("review", "tax", 3), ("review", "open", 1), ("review", "ship", 1)]


def test_share_holds_no_secret(pack):
    secret = "hunter2"
    path = f"src/{secret}.py"
    handler = f"try:\n    login('{secret}')\nexcept Exception:\n    pass"
    assert pack.call("Write", env={"CLAUDE_SESSION_ID": secret}, file_path=path, content=handler).blocked
    pack.call("Write", file_path=path, content=f"{handler}  # swallow-ok: {secret}\n# TODO {secret}")
    pack.call("Agent", model="haiku", subagent_type=secret, prompt=secret)
    report = f"Changed outside the literal request: {secret}\nKnown problems not fixed: {secret}"
    pack.fire("SubagentStop", agent_type=secret, last_assistant_message=report)
    assert pack.read(LOG).count(secret) > 10
    printed = pack.cli("share", "out.jsonl").stdout + pack.cli("share", "out.jsonl", "--json").stdout
    assert secret not in printed + pack.read("out.jsonl")
    shared = [json.loads(line) for line in pack.read("out.jsonl").splitlines()]
    assert [(line["source"], line["verdict"]) for line in shared] == [
        (line["source"], line["verdict"]) for line in pack.log
    ]
