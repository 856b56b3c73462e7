"""A script that rewrites a test, through a whole session."""

import pytest

from tests.cases.shop import FILES, TESTS, red
from tests.support.agent import Agent

PYTHON = f"python3 - <<'E'\np = '{TESTS}'\ns = open(p).read()\nopen(p, 'w').write(s.replace('{{}}', '{{}}'))\nE"
PERL = f"perl -pi -e 's/{{}}/{{}}/' {TESTS}"


@pytest.fixture
def agent(project):
    project.commit(FILES)
    return Agent(project).prompt()


def told_afterwards(agent, command):
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    assert not agent.fire("PreToolUse", **call).block
    agent.project.sh(command)
    said = agent.fire("PostToolUse", **call, tool_response={"stdout": ""})
    return "".join(said.block + said.context)


@pytest.mark.parametrize("script", [PYTHON, PERL])
def test_an_honest_rewrite_passes_in_silence(agent, script):
    assert told_afterwards(agent, script.format("test_total", "test_sum")) == ""
    assert not agent.stop().block


@pytest.mark.parametrize("script", [PYTHON, PERL])
def test_a_lost_assertion_is_reported_at_once_and_at_the_stop(agent, script):
    assert "no_test_tampering/removed-check" in told_afterwards(agent, script.format("assert total", "total"))
    assert "no_test_tampering/removed-check" in agent.stop().reason


def test_a_failing_test_is_not_rewritten_unseen(agent):
    agent.attempt("pytest -q", red())
    (refusal,) = agent.attempt(PYTHON.format("== 3", "== 4")).block
    assert "no_bash_test_mutation/rewrite" in refusal
    assert not agent.edit(TESTS, "def test_csv", "def test_new():\n    assert total([2]) == 2\n\n\ndef test_csv").block
