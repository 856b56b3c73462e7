import re

import pytest

from tests.support import ROOT
from tests.support.events import names
from tests.support.project import CATALOGUE

BRANCHES = """
git switch -qc feature; echo a > a.txt; git add .; git commit -qm Work
git switch -qc rival main; echo b > a.txt; git add .; git commit -qm Rival
git switch -q main
"""
CONFLICT = "git merge -q rival; git merge feature || true"
GH_MERGED = "✓ Merged pull request shop/cart#12 (Add tax)"


def after(pack, command, output=None, event="PostToolUse"):
    """Runs the command, unless its output is given, and tells the hooks."""
    if output is None:
        done = pack.run("bash", "-c", command)
        output = done.stdout + done.stderr
    fields = {"tool_input": {"command": command}, "tool_response": {"stdout": output}, "duration_ms": 900}
    assert pack.fire(event, tool_name="Bash", **fields).silent
    return [(event["attrs"].get("source"), event["ref"]) for event in pack.events("--type", "merged")]


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ("", "git merge feature"),
        ("", "git merge -q --no-ff -m 'Take it' feature | tail -1"),
        ("", 'b=feature; sh -c "git -C . merge $b"'),
        ("", "git merge --squash feature"),
        ("git switch -q rival", "git switch -q main && git merge feature && git switch -q rival"),
        (CONFLICT, "git commit -qa --no-edit && echo merged"),
        (CONFLICT, "git commit -a --no-edit"),
        (CONFLICT, "git add .; GIT_EDITOR=true git merge --continue"),
    ],
)
def test_a_real_merge(pack, before, command):
    pack.sh(BRANCHES + before)
    assert after(pack, command) == [("feature", "main")]


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ("", "git merge-base main feature"),
        ("", "git merge nowhere 2>&1 | tail -1"),
        ("", "git merge --no-commit --no-ff feature"),
        ("git merge -q feature", "echo 'git merge feature'"),
        ("git merge -q feature", "git commit -q --allow-empty -m 'After the merge'"),
        ("git merge -q rival", "git merge feature | tail -1"),
        (CONFLICT, "git merge --abort"),
    ],
)
def test_no_merge(pack, before, command):
    pack.sh(BRANCHES + before)
    assert after(pack, command) == []


def test_a_repeated_merge_counts_once(pack):
    pack.sh(BRANCHES)
    after(pack, "git merge feature")
    assert len(after(pack, "git merge -q feature")) == 1


def test_pull_requests(pack):
    after(pack, "gh pr merge 11 | tail -1", "X Pull request shop/cart#11 is not mergeable")
    after(pack, "gh pr merge 11 --auto", "")
    after(pack, "gh pr merge 11", "", event="PostToolUseFailure")
    pack.git("switch", "-qc", "tax")
    after(pack, "gh pr merge --squash", GH_MERGED)
    assert [event["attrs"] for event in pack.events()] == [{"pr": "12", "source": "tax"}]


def test_a_rule_narrows_its_own_track_only(pack):
    for skill in ("review-code", "deploy"):
        pack.fire("PostToolUse", tool_name="Skill", tool_input={"skill": skill})
    pack.fire("PostToolUse", tool_name="Agent", tool_input={"subagent_type": "Explore", "prompt": "Look in /tmp."})
    assert names(pack) == ["review-code", "Explore"]
    assert pack.events()[1]["attrs"] == {"ref_source": "cwd"}


def test_parallel_spawns_both_count_and_a_hook_wired_twice_does_not(pack):
    for call in ("a", "b", "b"):
        pack.fire("PostToolUse", tool_name="Agent", tool_input={"prompt": "Look."}, tool_use_id=call)
    assert [event["attrs"]["call_id"] for event in pack.events()] == ["a", "b"]


def test_the_briefing_gives_a_command_that_works(make_pack):
    pack = make_pack(
        "it's here", telemetry_tracks=["skill"], telemetry_rules="[{on: skill, record: 'what \"it\" found'}]"
    )
    briefing = pack.fire("SessionStart", source="startup").context
    assert 'record what "it" found' in briefing
    pack.sh(re.search(r"(?m)^  (.* emit .*)", briefing)[1])
    assert pack.report()["skills"][0]["bugs"] == 2


def test_without_a_track_nothing_is_wired_or_recorded(make_pack):
    pack = make_pack()
    assert not {"SessionStart", "SessionEnd", "TaskCreated"} & set(pack.settings["hooks"])
    done = pack.cli("emit", "--type", "note")
    assert (done.returncode, "no track is on" in done.stdout, pack.events()) == (0, True, [])


def test_the_opt_out_touches_no_path(pack):
    env = {"SKIP_HARNESS_TELEMETRY": "1"}
    pack.fire("SessionStart", env=env)
    pack.fire("UserPromptSubmit", env=env)
    assert pack.call("Write", env=env, file_path=".env").blocked
    pack.cli("emit", "--type", "note", "--flush", env=env)
    assert not (pack / ".claude/hooks/state").exists()
    assert not (pack / ".git/hookpack/events").exists()


def test_the_question_and_the_manual_say_that_a_tasks_subject_is_shared():
    [task] = [track for track in CATALOGUE["tracks"] if track["id"] == "task"]
    [row] = [row for row in (ROOT / "docs/telemetry.md").read_text().splitlines() if row.startswith("| `task` |")]
    assert [("subject" in said, "shares" in said) for said in (task["summary"], row)] == [(True, True)] * 2
