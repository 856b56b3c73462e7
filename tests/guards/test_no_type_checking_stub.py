import pytest

from tests.cases import ident
from tests.cases.stubs import BEFORE, CASES, STUB, TOP

GUARD = "no_type_checking_stub"


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize("marker", ["host-provides", "type-stub-ok"])
def test_markers(project, marker):
    assert project.edit(GUARD, "a.py", BEFORE, TOP, f"{STUB.rstrip()}  # {marker}: the loader\n").waived


def test_removing_the_real_def_leaves_a_stub(project):
    real = "else:\n    def settle(n):\n        return n\n"
    assert project.edit(GUARD, "a.py", BEFORE.replace(TOP, STUB + real), real, "").blocks


def test_an_old_stub_passes(project):
    assert not project.edit(GUARD, "a.py", BEFORE.replace(TOP, STUB), "n: int", "n: float").blocks
