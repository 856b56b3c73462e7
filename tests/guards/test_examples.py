"""Each rule's own examples, played as an agent's turn."""

import hashlib
import json

import pytest

from hookpack.model import Change
from hookpack.system.config import CONFIG, PROVENANCE
from tests.support.agent import Agent
from tests.support.project import RULES

STANDING = ("block", "ask", "warn")


class Witness(Agent):
    """Keeps every finding that the hooks make."""

    def __init__(self, project, monkeypatch):
        from hookpack.hook.run import Run

        super().__init__(project)
        self.findings, handle = [], Run.handle

        def handle_and_keep(run, event):
            handle(run, event)
            self.findings += event.findings

        monkeypatch.setattr(Run, "handle", handle_and_keep)


def update(project, answers):
    old = {"guards": [], **{name: [] for name in answers}}
    texts = [json.dumps(old), json.dumps({**old, **answers})]
    records = [json.dumps({"files": {CONFIG: hashlib.sha256(text.encode()).hexdigest()}}) for text in texts]
    changes = [Change(project.place(CONFIG), *texts), Change(project.place(PROVENANCE), *records)]
    return project.judge("protect_hooks", "diff", changes=changes).findings


def rules_broken(example, project, monkeypatch):
    project.settings.update(example.answers)
    project.commit({"README.md": "A shop.\n", **example.files})
    for name, value in example.env.items():
        monkeypatch.setenv(name, value)
    agent = Witness(project, monkeypatch)
    agent.say()
    for step in filter(None, (example.first, example)):
        for name, text in step.edits.items():
            project.write({name: None}) if text is None else agent.write(name, text)
        if step.command:
            agent.attempt(step.command, step.output, **({"leaves": {step.removes: None}} if step.removes else {}))
    if example.tool:
        agent.fire("PreToolUse", tool_name=example.tool[0], tool_input=example.tool[1])
    if example.report:
        agent.fire("SubagentStop", agent_id="a1", agent_type="general-purpose", last_assistant_message=example.report)
    agent.stop(example.message or "Here is the change.")
    findings = agent.findings + (update(project, example.update) if example.update else [])
    return {finding.rule for finding in findings if finding.level in STANDING}


def each(kind):
    pairs = [(rule.id, at, example) for rule in RULES.values() for at, example in enumerate(getattr(rule, kind))]
    return [pytest.param(rule, example, id=f"{rule}-{at}") for rule, at, example in pairs]


@pytest.mark.parametrize(("rule", "example"), each("fails"))
def test_fails(rule, example, project, monkeypatch):
    assert rule in rules_broken(example, project, monkeypatch)


@pytest.mark.parametrize(("rule", "example"), each("passes"))
def test_passes(rule, example, project, monkeypatch):
    assert rule not in rules_broken(example, project, monkeypatch)
