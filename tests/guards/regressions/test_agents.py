"""The guards of subagents and of last messages, and what they record."""

import pytest

from hookpack.guards import agent_sizing_gate, subagent_closing_report, workflow_agent_sizing_gate
from hookpack.model import Action, Report, Script, Spawn
from tests.support.project import Project
from tests.support.watched import Watched

CHANGED, KNOWN = "Changed outside the literal request", "Known problems not fixed"


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("agent(p, { model: 'claude-huge' })", "agent(p, { model: 'claude-opus-5' })"),
        ("agent(p, { model: 'my-haiku' })", "function agent(p)\n{ run(p) }"),
        (
            "agent(p,\n  options)\n\n// workflow-model-ok: too late",
            "agent(p,\n\n  options) // workflow-model-ok: set above",
        ),
        ("const n = <number>size; agent(p)", "const n = <number>size; agent(p, { model: 'haiku' })"),
    ],
)
def test_workflow_and_twin(empty, bad, good):
    rulings = [empty.judge("workflow_agent_sizing_gate", script=Script("", text)) for text in (bad, good)]
    assert [ruling.verdict for ruling in rulings] == ["block", "allow"]


@pytest.mark.parametrize(
    ("bad", "good"),
    [(f"I list the {KNOWN}", f"## {KNOWN}"), (f"{KNOWN} are few", f"So, **{KNOWN.lower()}**: none")],
)
def test_a_heading_is_not_its_words_in_a_sentence(empty, bad, good):
    reports = [Report("worker", f"{CHANGED}: none\n{text}") for text in (bad, good)]
    assert [empty.judge("subagent_closing_report", report=one).verdict for one in reports] == ["block", "allow"]


@pytest.mark.parametrize(
    ("text", "changed", "known", "friction"),
    [
        (f"{CHANGED}: None. {KNOWN}:a", [], ["a"], []),
        (f"{CHANGED}:\n\n- a\n- b\n\nThanks\n{KNOWN}: c\n# Next\nd", ["a", "b"], ["c"], []),
        (f"{CHANGED}: no\n{KNOWN}: a\n- harness-friction: **slow start**\nb", [], ["a"], ["slow start"]),
    ],
)
def test_a_report_is_recorded_by_section(empty, text, changed, known, friction):
    record = subagent_closing_report.record(Action(empty.workspace, report=Report("worker", text)))
    assert record == ("complaint", {"changed_outside": changed, "known_problems": known, "friction": friction})


@pytest.mark.parametrize("report", [Report("worker", f"{KNOWN}: a"), Report("Explore", f"{CHANGED}: a\n{KNOWN}: b")])
def test_half_a_report_or_an_exempt_one_is_not_recorded(empty, report):
    assert subagent_closing_report.record(Action(empty.workspace, report=report)) is None


@pytest.mark.parametrize(
    ("spawn", "model"),
    [
        (Spawn("scout", "", "haiku", pinned="sonnet"), "haiku"),
        (Spawn("scout", "", "haiku", pinned="sonnet", has_choice=False), "sonnet"),
        (Spawn("scout", ""), None),
    ],
)
def test_a_spawn_is_recorded_with_the_model_that_will_run(empty, spawn, model):
    fields = {"subagent_type": "scout", "model": model, "rung": "leaf", "worktree": False}
    assert agent_sizing_gate.record(Action(empty.workspace, spawn=spawn)) == ("agent_spawn", fields)


def test_a_workflow_is_recorded_with_its_calls(empty):
    script = Script("", "agent(a, { model: 'opus' }); agent(b, { model: 'haiku' }); agent(c)")
    fields = {"kind": "workflow", "call_count": 3, "models": ["haiku", "opus"], "rung": "leaf", "worktree": None}
    assert workflow_agent_sizing_gate.record(Action(empty.workspace, script=script)) == ("agent_spawn", fields)


@pytest.fixture
def watched(tmp_path):
    return Watched(Project(tmp_path)).having({"tests/test_cart.py": "def test_total(): ...", "tests/test_tax.py": ""})


def red(name="test_total", passed=2):
    return f"FAILED tests/test_cart.py::{name} - assert 2 == 3\n1 failed, {passed} passed in 0.03s\n"


def test_unit_tests_pass_only_if_what_fails_is_of_a_slower_kind(watched):
    assert watched.run("pytest", red("test_e2e"), failed=True).says("Unit tests pass.") == ""
    assert watched.run("pytest", red(), failed=True).says("Unit tests pass.") == "failing"


def test_a_count_may_be_that_of_another_run_that_passed(watched):
    watched.run("pytest", red(), failed=True).run("pytest tests/test_tax.py", "2 passed in 0.01s\n")
    assert [watched.says(f"{count} tests pass.") for count in (2, 3)] == ["", "failing"]


def test_specs_are_tests_too(watched):
    assert [watched.change().says(f"The {kind} tests pass.") for kind in ("rspec", "redirect")] == ["not-run", ""]
