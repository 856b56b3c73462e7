import pytest

from hookpack.hook.clients import claude


@pytest.fixture
def verdict(project, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))

    def of(**fields):
        payload = {"tool_name": "Agent", "tool_input": {"prompt": "Look.", **fields}, "cwd": str(project.path)}
        [event] = claude.CLIENT.read("PreToolUse", payload, project.workspace)
        return project.judge("agent_sizing_gate", spawn=event.action.spawn).verdict

    return of


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ({}, {"model": "haiku"}),
        ({"model": "inherit"}, {"subagent_type": "fork"}),
        ({"model": "opus"}, {"model": "opus", "prompt": "Prove it.\nopus-leaf-ok: a hard proof"}),
        ({"model": "fable", "prompt": "opus-leaf-ok: x"}, {"model": "fable", "prompt": "fable-leaf-ok: a hard proof"}),
        ({"model": "opus", "prompt": "opus-leaf-ok:"}, {"model": "sonnet"}),
    ],
)
def test_violation_and_twin(verdict, bad, good):
    assert (verdict(**bad), verdict(**good)) == ("block", "allow")


@pytest.mark.parametrize(("model", "expected"), [("sonnet", "allow"), ("inherit", "block")])
def test_a_model_in_the_agents_definition_counts(project, verdict, model, expected):
    project.write({".claude/agents/any.md": f"---\nname: scout\nmodel: {model}\n---\nLook around.\n"})
    assert verdict(subagent_type="scout") == expected


def test_a_model_in_the_environment_counts(verdict, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SUBAGENT_MODEL", "haiku")
    assert verdict() == "allow"
