import pytest

from hookpack.model import Change
from tests.cases import ident
from tests.cases.checks import CASES, PYPROJECT, WORKFLOW

GUARD = "no_check_weakening"


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(
    ("path", "before", "old", "new"),
    [
        ("Makefile", "test:\n\tpytest tests\n", "tests\n", "tests/test_easy.py  # checks-ok: the rest is nightly\n"),
        ("pyproject.toml", PYPROJECT, "90", "60  # checks-ok: generated code counts now"),
        ("package.json", '{"scripts": {\n"test": "jest"}}', '"test": "jest"', '"//": "checks-ok: split",\n"a": "b"'),
    ],
)
def test_markers(project, path, before, old, new):
    ruling = project.edit(GUARD, path, before, old, new)
    assert (ruling.verdict, len(ruling.waived)) == ("allow", 1)


def test_settings_may_move_between_files(project):
    changes = [
        Change(project.place(".coveragerc"), "[report]\nfail_under = 90\n", None),
        Change(project.place("pyproject.toml"), "", PYPROJECT),
    ]
    assert project.judge(GUARD, changes=changes[:1]).blocks
    assert not project.judge(GUARD, changes=changes).blocks


@pytest.mark.parametrize(
    "command",
    ["mvn verify -DskipTests", "go install tool@latest", "npm install vitest", "make latest", "npm run attest"],
)
def test_a_step_that_ran_no_tests_may_go(project, command):
    before = WORKFLOW.replace("run: pytest", f"run: {command}")
    assert not project.change(GUARD, ".github/workflows/ci.yml", before, "on: push\n").blocks
