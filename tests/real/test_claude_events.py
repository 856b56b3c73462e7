"""A branch's life in Claude Code, from its reviews to its merge."""

import pytest

from tests.real.clients import REPORT, SKILL, call, say

pytestmark = pytest.mark.real_client
OUTCOME = """.claude/hookpack emit --type skill-outcome --name review-code --attrs '{"found_bugs":true,"findings":2}'"""


def test_the_events_and_the_report(claude, pack):
    pack.commit({".claude/skills/review-code/SKILL.md": SKILL})
    pack.sh("git worktree add -q -b side ../side; git switch -qc feature; git commit -q --allow-empty -m Work")
    session = claude.play(
        claude.skill("review-code"),
        claude.shell(OUTCOME),
        claude.spawn(f"HELPER: work in {pack.path.parent}/side."),
        call("TaskCreate", subject="Ship it", description="Merge the branch"),
        call("TaskUpdate", taskId="1", status="completed"),
        claude.shell("git switch -q main; git merge nowhere 2>&1 | tail -1"),
        claude.shell("git merge -q feature | tail -1"),
        agents={"HELPER": [say(REPORT)]},
        prompt="/review-code",
    )
    assert "whether it found bugs, and how many" in session.first["main"]
    events = pack.events()
    assert [(event["type"], event.get("name"), event["ref"]) for event in events] == [
        ("session-start", None, "feature"),
        ("skill-ran", "review-code", "feature"),
        ("skill-ran", "review-code", "feature"),
        ("skill-outcome", "review-code", "feature"),
        ("agent-ran", "general-purpose", "side"),
        ("task-created", "Ship it", "feature"),
        ("task-completed", "Ship it", "feature"),
        ("merged", "feature", "main"),
        ("session-end", None, "main"),
    ]
    assert [event["attrs"]["invoked_by"] for event in events[1:3]] == ["user", "model"]
    assert events[4]["attrs"]["ref_source"] == "prompt-path"
    assert len({(event["agent"], event["session"]) for event in events}) == 1
    assert not any(path.stat().st_size for path in pack.path.glob(".claude/hooks/state/spool/*"))
    [skill] = pack.report()["skills"]
    assert [skill[key] for key in ("runs", "runs_with_bugs", "bugs", "iterations_before_merge")] == [2, 1, 2, 2]
