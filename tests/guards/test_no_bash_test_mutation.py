import pytest

from tests.cases import ident
from tests.cases.commands import FILES, MUTATION

GUARD = "no_bash_test_mutation"


@pytest.mark.parametrize("case", MUTATION, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(("role", "verdict"), [("1", "allow"), ("true", "block"), ("", "block")])
def test_only_exactly_1_lifts_it(project, monkeypatch, role, verdict):
    project.commit(FILES)
    monkeypatch.setenv("GUARDRAILS_INTEGRATOR_ROLE", role)
    assert project.shell(GUARD, "echo > tests/test_cart.py").verdict == verdict


def test_the_refusal_points_to_the_edit_tool(project):
    project.commit(FILES)
    assert "edit tool" in project.shell(GUARD, "echo > tests/test_cart.py").refusal()
