import pytest

from hookpack import shell
from hookpack.shell import changes
from tests.cases import ident
from tests.cases.commands import FILES, MUTATION, TEST, WORKED_OUT

GUARD = "no_bash_test_mutation"


@pytest.mark.parametrize("case", MUTATION, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(("role", "verdict"), [("1", "allow"), ("true", "block"), ("", "block")])
def test_only_exactly_1_lifts_it(project, monkeypatch, role, verdict):
    project.commit(FILES)
    monkeypatch.setenv("GUARDRAILS_INTEGRATOR_ROLE", role)
    assert project.shell(GUARD, "make > tests/test_cart.py").verdict == verdict
    assert project.shell("no_test_tampering", "echo > tests/test_cart.py").verdict == verdict


def test_the_refusal_points_to_the_edit_tool(project):
    project.commit(FILES)
    assert "edit tool" in project.shell(GUARD, "make > tests/test_cart.py").refusal()


@pytest.mark.parametrize("case", WORKED_OUT, ids=ident)
def test_a_known_result_is_judged_as_an_edit_and_only_so(project, case):
    project.assert_twins(case)
    for guard in (GUARD, "no_bash_test_deletion"):
        assert [project.shell(guard, command).verdict for command in (case.bad, case.good)] == ["allow", "allow"]


@pytest.mark.parametrize(
    "command",
    [
        "if make; then echo > T; else echo > T; fi",
        "sed -i s/assert/#/ T; make && sed -i s/#/assert/ T",
        "cp T kept; sed -i /assert/d T; pytest; mv kept T",
        "git checkout main -- T && echo >> T",
        "cp T copy; fixer copy; cp copy T",
        "cat T | grep -v assert | tee T",
        'x=$(cat T | grep -v assert); echo "$x" > T',
        "exec >> T; echo x",
        "{ cat tests/unit/*.py >&2; } > T",
        "cat tests/unit/*.py > T > other",
        "echo 'a\\nb' >> T",
        "sed -i '' 's/\\btotal/sum/' T",
        "sed -i -z s/a/b/ T",
    ],
)
def test_an_unsure_result_is_not_taken_for_known(project, command):
    project.commit(FILES)
    assert project.shell(GUARD, command.replace("T", "tests/test_cart.py")).blocks


def test_with_no_guard_to_read_the_edit_it_is_refused(project):
    project.commit({**FILES, "checks/cart.feature": "Given a cart\n"})
    project.settings["extra_test_globs"] = ["*.feature"]
    assert project.shell(GUARD, "echo > checks/cart.feature").blocks
    project.settings["guards"] = [guard for guard in project.settings["guards"] if guard["id"] == GUARD]
    assert project.shell(GUARD, "echo > tests/test_cart.py").blocks


def test_the_marker_covers_a_known_result_too(project):
    project.commit(FILES)
    command = "sed -i /assert/d tests/test_cart.py # test-mutate-ok: being rebuilt"
    assert project.shell(GUARD, command).waived
    assert project.shell("no_test_tampering", command).verdict == "allow"


def test_a_copy_or_a_move_brings_no_new_text_but_a_draft_does(project):
    project.commit({"tests/test_old.py": f"@pytest.mark.skip\n{TEST}"})
    for command, changed in {
        "cp tests/test_old.py tests/test_new.py": [],
        "mv tests/test_old.py tests/test_new.py": [],
        "sed -i s/absent/x/ tests/test_old.py": [],
        "echo x > tests/test_new.py; rm -r tests": [],
        "echo x > draft; mv draft tests/test_new.py": ["tests/test_new.py"],
    }.items():
        run = shell.analyse(command, str(project.path), project.workspace)
        assert [change.place.rel for change in run.changes] == changed, command


def test_files_past_the_most_that_are_judged_count_as_unread(project):
    project.commit({f"tests/test_{number:03}.py": TEST for number in range(changes.MOST + 1)})
    assert [finding.path for finding in project.shell(GUARD, "sed -i s/cart/x/ tests/*").blocks] == [
        "tests/test_100.py"
    ]


def test_three_rewrites_of_a_file_are_one_finding_that_one_marker_waives(project):
    project.commit(FILES)
    command = "\n".join(f"perl -pi -e {step} tests/test_cart.py" for step in range(3))
    assert len(project.shell(GUARD, command).blocks) == 1
    assert project.shell(GUARD, f"{command} # test-mutate-ok: a rename").verdict == "allow"
