import pytest

from hookpack.hook.clients import claude
from hookpack.model import Script

GUARD = "workflow_agent_sizing_gate"


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("await agent('look')", "await agent('look', { model: 'haiku' })"),
        ("agent(p, { model })", "agent(p, {\n  label: f(1, 2),\n  'model': `sonnet`,\n})"),
        ("agent(p, { model: 'huge' })", "agent(p, { model: 'claude-haiku-4-5' })"),
        ("agent(\"use { model: 'haiku' }\")", "log('agent(p)') // agent(p)"),
        ("agent(p, { schema: { model: 'haiku' } })", "http.agent(p)"),
        ("log(`${await agent(p)}`)", "agent(p, options) // workflow-model-ok: chosen by the caller"),
    ],
)
def test_violation_and_twin(project, bad, good):
    assert [project.judge(GUARD, script=Script("", text)).verdict for text in (bad, good)] == ["block", "allow"]


def test_a_script_path_is_read(project):
    project.write({"flow.js": "agent(a, { model: 'haiku' })\nagent(b)\n"})
    payload = {"tool_name": "Workflow", "tool_input": {"scriptPath": "flow.js"}, "cwd": str(project.path)}
    [event] = claude.CLIENT.read("PreToolUse", payload, project.workspace)
    assert [(found.path, found.line) for found in project.judge(GUARD, script=event.action.script).blocks] == [
        ("flow.js", 2)
    ]
