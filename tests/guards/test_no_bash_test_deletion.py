import pytest

from hookpack.system.errors import LimitError
from tests.cases import ident
from tests.cases.commands import DELETION, FILES, TEST

GUARD = "no_bash_test_deletion"


@pytest.mark.parametrize("case", DELETION, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


def test_paths_start_at_the_calls_own_folder(project):
    project.commit(FILES)
    assert project.shell(GUARD, "rm -r unit", cwd="tests").blocks[0].path == "tests/unit/test_tax.py"
    assert not project.shell(GUARD, "rm -r unit", cwd="src").blocks


def test_a_symlink_is_followed_but_may_itself_go(project):
    project.commit(FILES)
    (project / "link").symlink_to("tests")
    assert project.shell(GUARD, "rm link/test_cart.py").blocks
    assert not project.shell(GUARD, "rm link").blocks


def test_a_scratch_test_may_go_but_not_a_new_one_in_the_suite(project):
    project.write({"test_idea.py": TEST, "tests/test_new.py": TEST})
    assert not project.shell(GUARD, "rm test_idea.py").blocks
    assert project.shell(GUARD, "rm tests/test_new.py").blocks


def test_the_command_is_never_run(project):
    project.commit(FILES)
    assert project.shell(GUARD, "touch ran; rm $(touch ran; echo tests/test_cart.py)").blocks
    assert project.git("status", "--porcelain") == ""


def test_a_waiver_says_what_the_commit_needs(project):
    project.commit(FILES)
    (finding,) = project.shell(GUARD, "rm tests/test_cart.py # delete-tests-ok: the cart is gone").waived
    assert "`delete-tests-ok: <reason>` in the message of the commit" in finding.reminder


@pytest.mark.parametrize("piece", ["true;", "a ", ";\n", "();"])
def test_an_endless_command_is_refused_by_its_words(project, piece):
    with pytest.raises(LimitError, match="over 20,000 words"):
        project.shell(GUARD, piece * (2_000_000 // len(piece)))
