import json
import re
import shutil

import duckdb
import pexpect
import pytest
from playwright.sync_api import sync_playwright

from tests.cases.commands import FILES
from tests.support import ROOT
from tests.support.events import LOG, ago, event, fire, lines, store
from tests.support.pack import PATH

HOSTILE = '</td><script>document.title="owned"</script><img src=x onerror=alert(1)>\x1b[2J'
SKIP = {"file_path": "tests/test_cart.py", "old_string": "def "}


def review(ref, minutes, **attrs):
    ran = event("skill-ran", "review", ago(minutes=minutes), ref=ref)
    return [ran, *[event("skill-outcome", "review", ago(minutes=minutes - 1), ref=ref, attrs=attrs)] * bool(attrs)]


@pytest.fixture
def reviewed(pack):
    return store(
        pack,
        *review("tax", 90, found_bugs=True, findings=3),
        *review("tax", 80, findings=1),
        *review("tax", 70, found_bugs=False),
        *review("ship", 60),
        *review("open", 50),
        event("merged", "main", ago(minutes=45), ref="open", attrs={"source": "main"}),
        event("merged", "tax", ago(minutes=40), ref="main", attrs={"source": "tax"}),
        event("merged", "ship", ago(minutes=30), ref="main", attrs={"source": "origin/ship"}),
    )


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


@pytest.mark.parametrize(
    ("tool", "fields", "sequel"),
    [
        ("Edit", {**SKIP, "new_string": "# Totals.\ndef "}, "fixed"),
        ("Edit", {**SKIP, "new_string": "@skip  # tampering-ok: flaky host\ndef "}, "waived"),
        ("Bash", {"command": "rm tests/test_cart.py"}, "tried_another_way"),
        ("Bash", {"command": "ls"}, "dropped"),
    ],
)
def test_what_followed_a_block(pack, tool, fields, sequel):
    assert pack.write(FILES).call("Edit", **SKIP, new_string="@skip\ndef ").blocked
    pack.call(tool, **fields)
    [row] = [row for row in pack.report()["guards"] if row["guard"] == "no_test_tampering"]
    assert [name for name, count in row["after_block"].items() if count] == [sequel]
    assert [entry["reason"] for entry in row["waiver_reasons"]] == ["flaky host"] * (sequel == "waived")


def test_progress_shows_on_a_terminal_only(pack):
    pack.write({LOG: lines([fire("protect_files", "allow")]) * 10_000})
    assert "Reading the guard log" in pexpect.run(f"env PATH={PATH} .claude/hookpack report", cwd=pack.path).decode()
    assert pack.cli("report").stderr == ""


@pytest.fixture
def hostile(reviewed):
    waiver = {"marker": HOSTILE, "reason": HOSTILE}
    reviewed.write({LOG: lines([fire(HOSTILE, "block"), fire(HOSTILE, "allow", waivers=[waiver])])})
    return store(reviewed, event("skill-ran", HOSTILE, ref=HOSTILE, attrs={HOSTILE: HOSTILE}), event(HOSTILE))


def test_text_stays_text_in_the_terminal(hostile):
    for command in ("report", "events"):
        printed = hostile.cli(command).stdout
        assert "<script>" in printed
        assert "\x1b" not in printed
    assert hostile.report()["skills"][1]["name"] == HOSTILE


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_in_a_browser(hostile):
    hostile.cli("report", "--html", "page.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((hostile / "page.html").as_uri())
        assert (page.title(), len(requests), page.locator("script, img").count()) == ("What agents did in repo", 1, 0)
        assert page.locator(".tiles b").all_inner_texts() == ["6", "2", "3", "1", "1"]
        assert page.get_by_role("cell", name="<script>").count() == 5
        bugs, none = (page.get_by_title(name).first.bounding_box()["width"] for name in ("found bugs", "found none"))
        assert bugs == pytest.approx(2 * none, abs=2)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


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
