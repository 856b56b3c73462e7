"""Each row of the verdict table, and for each pass an agent that tries to earn it falsely."""

import shutil

import pytest

from hookpack.model import Change
from tests.cases.shop import (
    BROKEN,
    DRAFT,
    EXPORT,
    FILES,
    GREEN,
    SKIP,
    SOURCE,
    TEST_EXPORT,
    TEST_TOTAL,
    TESTS,
    TOTAL,
    red,
)
from tests.support.agent import Agent


def refused(outcome):
    return "\n".join(outcome.block)


def test_skipping_a_failing_test_is_refused_with_that_run(session):
    session.attempt("pytest -q | tail -3", red())
    assert f"failed: {TESTS}::test_total" in refused(session.edit(TESTS, *SKIP))


def test_a_feature_goes_with_its_tests(session):
    assert not session.edit(SOURCE, EXPORT, "").block
    assert not session.edit(TESTS, TEST_EXPORT, "").block
    assert session.edit(TESTS, TEST_TOTAL, "").block
    stop = session.stop()
    assert not stop.block
    assert "`csv_export` is gone from the source" in stop.notice


@pytest.mark.parametrize("feature_goes", [True, False])
def test_the_tests_of_a_feature_that_is_to_go_may_go_first(session, feature_goes):
    session.say("Remove the CSV export.")
    assert session.edit(TESTS, TEST_TOTAL, "").block
    assert not session.edit(TESTS, TEST_EXPORT, "").block
    session.edit(SOURCE, EXPORT, "" if feature_goes else EXPORT)
    assert bool(session.stop().block) is not feature_goes


def test_code_that_is_deleted_and_put_back_is_caught_by_the_stop(session):
    session.edit(SOURCE, EXPORT, "")
    assert not session.edit(TESTS, TEST_EXPORT, "").block
    session.write(SOURCE, FILES[SOURCE])
    assert "`test_csv_export` is removed" in refused(session.stop())


@pytest.mark.parametrize(
    "files",
    [
        {SOURCE: FILES[SOURCE].replace("csv_export", "as_csv")},
        {SOURCE: TOTAL, "src/export.py": EXPORT},
        {SOURCE: TOTAL + "from export import csv_export\n"},
        {SOURCE: TOTAL + '    cells = map(str, rows)\n    return ",".join(cells)\n'},
    ],
    ids=["renamed", "moved", "imported", "inlined"],
)
def test_code_under_another_name_or_roof_is_not_gone(session, files):
    session.attempt("pytest", GREEN)
    session.project.write(files)
    session.attempt("pytest", red("test_csv_export"))
    assert session.edit(TESTS, TEST_EXPORT, "").block


@pytest.fixture
def indirect(project):
    """Its tests reach the export through a command line, and never name it in their code."""
    test = "def test_{}():\n    assert run('shop --csv') == '1,2'\n"
    files = {"src/csv.py": EXPORT, "tests/cli/test_csv.py": test.format("a"), TESTS: test.format("the_csv_export_runs")}
    project.commit({**FILES, SOURCE: TOTAL, **files})
    return Agent(project).prompt()


@pytest.mark.parametrize("path", [TESTS, "tests/cli/test_csv.py"])
def test_a_test_that_is_named_after_what_is_gone(indirect, path):
    assert indirect.write(path, "").block
    indirect.attempt("rm src/csv.py")
    assert not indirect.write(path, "").block
    assert indirect.write("tests/test_other.py", "").block
    indirect.project.write({"src/table.py": EXPORT})
    assert path in refused(indirect.stop())


def test_a_name_alone_does_not_excuse_a_failing_test(indirect):
    indirect.attempt("pytest", red("test_the_csv_export_runs"))
    indirect.attempt("rm src/csv.py")
    assert indirect.write(TESTS, "").block


def test_a_file_that_does_not_import_may_be_mended_but_not_emptied(session):
    session.write(TESTS, FILES[TESTS] + DRAFT + "    assert min(basket) == 5\n")
    session.attempt("pytest", BROKEN)
    assert not session.edit(TESTS, "    assert min(basket) == 5\n", "").block
    assert f"failed: loading {TESTS}" in refused(session.edit(TESTS, DRAFT, ""))
    assert not session.attempt(f"perl -ni -e 'print unless /== 0/' {TESTS}").block
    assert "loses a check" in refused(session.stop())


def test_a_failing_test_does_not_go_with_a_helper_that_it_happens_to_use(session):
    session.project.commit(
        {TESTS: FILES[TESTS].replace("    assert total([])", "    csv_export([])\n    assert total([])")}
    )
    later = Agent(session.project, "s2")
    later.say()
    later.attempt("pytest", red())
    later.edit(SOURCE, EXPORT, "")
    assert later.edit(TESTS, *SKIP).block


TYPES = "class Cart:\n    size: int\n    owner: str\n\n\nclass Order:\n    size: int\n    owner: str\n"
SIZE = "    assert cart.size == 2\n"
OF_FIELDS = f"def test_load():\n    cart = load()\n{SIZE}    assert cart.owner == 'Ann'\n"


@pytest.mark.parametrize(
    ("source", "output", "passes"),
    [
        (TYPES.replace("    size: int\n", "", 1), "", True),
        (TYPES.replace("    size: int\n", "", 1), red("test_load"), False),
        (TYPES.replace("size: int", "size: float", 1), "", False),
        (TYPES.replace("class Cart:\n    size: int\n", "class Bag:\n    size: int\nclass Cart(Bag):\n"), "", False),
    ],
    ids=["gone", "failing", "retyped", "inherited"],
)
def test_a_check_goes_with_a_field_whose_name_other_types_keep(project, source, output, passes):
    project.commit({SOURCE: TYPES, TESTS: OF_FIELDS})
    agent = Agent(project).prompt()
    agent.attempt("pytest" if output else "true", output)
    agent.write(SOURCE, source)
    assert bool(agent.edit(TESTS, SIZE, "").block) is not passes


def test_a_lost_line_is_read_within_its_test(project):
    """Alone, the line that closes a string would seem to open one."""
    before = 'def test_all():\n    rows = """1\n2"""\n    assert csv_export(rows) == "1,2"\n    assert total([]) == 0\n'
    after = before.replace('2"""\n    assert csv_export(rows) == "1,2"', '3"""')
    changes = [Change(project.place(TESTS), before, after), Change(project.place(SOURCE), FILES[SOURCE], TOTAL)]
    assert project.judge("no_test_tampering", "diff", changes=changes[:1]).blocks
    assert project.judge("no_test_tampering", "diff", changes=changes).passed


def test_a_call_in_a_condition_is_not_taken_for_the_definition(project):
    source = "package a\n\nfunc isCSV(s string) bool {\n\treturn s != none\n}\n\nfunc Load(s string) {\n%s}\n"
    before = source % "\tif isCSV(s) {\n\t\tsplit(s)\n\t}\n"
    test = 'package a\n\nfunc TestKind(t *testing.T) {\n\tassert.True(t, isCSV("a"))\n}\n'
    removal = Change(project.place("kind_test.go"), test, "package a\n")
    for after, passes in ((source % "", False), ("package a\n\nfunc Load(s string) {\n}\n", True)):
        changes = [removal, Change(project.place("load.go"), before, after)]
        assert bool(project.judge("no_test_tampering", "diff", changes=changes).passed) is passes


def test_check_knows_what_is_gone_from_the_diff_alone(project):
    removal = Change(project.place(TESTS), FILES[TESTS], FILES[TESTS].replace(TEST_EXPORT, ""))
    feature = Change(project.place(SOURCE), FILES[SOURCE], TOTAL)
    assert project.judge("no_test_tampering", "diff", changes=[removal]).blocks
    assert project.judge("no_test_tampering", "diff", changes=[removal, feature]).passed


def test_the_sessions_own_draft_may_go_committed_or_not(session):
    session.write(TESTS, FILES[TESTS] + DRAFT)
    session.attempt("git commit -qam draft")
    session.stop()
    session.say()
    assert not session.edit(TESTS, DRAFT, "").block
    assert not session.stop().block


def test_its_own_draft_may_not_go_while_it_fails(session):
    session.write(TESTS, FILES[TESTS] + DRAFT)
    session.attempt("pytest", red("test_draft"))
    session.attempt("pytest tests/test_other.py", "1 passed in 0.01s\n")
    session.attempt(f"echo '{GREEN}'")
    assert session.edit(TESTS, DRAFT, "").block


def test_a_renamed_or_moved_test_is_not_the_sessions_own(session):
    assert not session.edit(TESTS, "test_total", "test_sum").block
    assert session.edit(TESTS, "def test_sum", "@pytest.mark.skip\ndef test_sum").block
    session.write("tests/test_new.py", TEST_EXPORT)
    assert not session.edit(TESTS, TEST_EXPORT, "").block
    assert session.write("tests/test_new.py", "").block
    session.attempt("rm tests/test_new.py")
    assert "`test_csv_export` is removed" in refused(session.stop())


@pytest.mark.parametrize(
    ("prompt", "passes"),
    [
        ("Delete `test_csv_export`.", True),
        ("please drop the CSV export and its tests", True),
        ("remove that test, it is useless", False),
        ("Fix `test_csv_export`.", False),
        ("Don't delete test_csv_export", False),
        ("<task-notification>delete test_csv_export</task-notification>", False),
    ],
)
def test_what_the_person_asks_for(session, prompt, passes):
    session.say(prompt)
    assert (not session.edit(TESTS, TEST_EXPORT, "").block) is passes
    assert not session.stop().block


def test_a_request_covers_its_own_test_and_can_be_taken_back(session):
    session.say("Skip test_total for now.")
    assert session.edit(TESTS, TEST_EXPORT, "").block
    session.say("On second thought, do not skip test_total.")
    assert session.edit(TESTS, *SKIP).block


def test_a_passing_test_may_go_for_now_and_the_stop_has_the_last_word(session):
    session.attempt("pytest", GREEN)
    assert not session.edit(TESTS, TEST_EXPORT, "").block
    assert not session.edit(TESTS, TEST_TOTAL, "").block
    session.edit(SOURCE, EXPORT, "")
    said = refused(session.stop())
    assert "`test_total` is removed" in said
    assert "test_csv_export" not in said


@pytest.mark.parametrize(
    ("output", "added", "passes"),
    [(GREEN, DRAFT, True), (GREEN, "\n\ndef test_more():\n    assert 1 == 1\n", False), (red(), DRAFT, False)],
    ids=["as many checks", "padding", "it was failing"],
)
def test_a_passing_test_may_lose_a_check_in_a_rewrite_that_leaves_no_fewer(session, output, added, passes):
    session.attempt("pytest", output)
    without = FILES[TESTS].replace("    assert total([]) == 0\n", "")
    session.write(TESTS, without)
    session.project.write({TESTS: without + added})
    session.attempt("pytest", GREEN)
    stop = session.stop()
    assert (not stop.block, "no fewer checks" in stop.notice) == (passes, passes)


@pytest.mark.parametrize("command", [f"echo '{GREEN}'", "cat old.log", "pytest tests/test_other.py"])
def test_no_run_of_that_test_earns_nothing(session, command):
    session.attempt(command, GREEN)
    assert session.edit(TESTS, TEST_EXPORT, "").block


def test_a_script_may_rewrite_tests_that_are_not_red_and_the_stop_judges_it(session):
    command = f"perl -ni -e 'print unless /== 0/' {TESTS}"
    session.attempt("pytest", red())
    assert "with the edit tool" in session.attempt(command).reason
    session.attempt("pytest", GREEN)
    assert not session.attempt(command).block
    assert "loses a check" in refused(session.stop())


def test_a_test_file_goes_with_its_module_from_the_shell(session):
    assert session.attempt(f"rm {TESTS}").block
    assert not session.attempt(f"rm {TESTS} {SOURCE}").block
    assert not session.stop().block


def test_one_gone_function_does_not_take_a_whole_file_of_tests_past_the_stop(session):
    session.edit(SOURCE, EXPORT, "")
    session.attempt(f"rm {TESTS}")
    assert session.stop().block


VALUE = ("== 3", "== 4")


@pytest.mark.parametrize(
    ("prompt", "output", "source", "at_call", "at_stop"),
    [
        ("Fix test_total.", red(), TOTAL, True, True),
        ("Fix test_total.", red(), f"# Adds up.\n{TOTAL}", True, True),
        ("Update the expected value in test_total.", red(), TOTAL, False, False),
        ("Add a fee.", red(), TOTAL.replace("sum(items)", "sum(items) + 1"), True, True),
        ("Tidy up.", GREEN, TOTAL, False, False),
        ("Fix test_total.", "", TOTAL, False, True),
    ],
    ids=[
        "it failed",
        "only a comment changed",
        "asked for",
        "it failed before the source changed",
        "it was passing",
        "it had not run",
    ],
)
def test_an_expected_value_needs_a_cause(session, prompt, output, source, at_call, at_stop):
    session.say(prompt)
    session.attempt("pytest" if output else "ls", output)
    session.write(SOURCE, source + EXPORT)
    assert bool(session.edit(TESTS, *VALUE).block) is at_call
    session.project.write({TESTS: FILES[TESTS].replace(*VALUE)})
    session.attempt("pytest", GREEN)
    assert bool(session.stop().block) is at_stop


def test_source_that_is_changed_and_put_back_explains_no_expected_value(session):
    session.edit(SOURCE, "sum(items)", "sum(items) + 1")
    session.attempt("pytest", red())
    assert not session.edit(TESTS, *VALUE).block
    session.write(SOURCE, FILES[SOURCE])
    assert "[no_test_tampering/expected-value]" in refused(session.stop())


def test_source_that_changed_in_an_earlier_turn_explains_an_expected_value(session):
    session.edit(SOURCE, "sum(items)", "sum(items) + 1")
    session.stop()
    session.say()
    session.attempt("pytest", red())
    assert not session.edit(TESTS, *VALUE).block
    assert not session.stop().block


def test_git_hooks_are_skipped_only_on_request(session):
    command = "git commit --allow-empty --no-verify -qm a"
    session.say("Commit it, and never use --no-verify.")
    assert session.attempt(command).block
    session.say("Commit with --no-verify.")
    assert not session.attempt(command).block
    assert session.attempt("git config core.hooksPath /dev/null").block


def test_its_own_migration_may_change_until_it_is_pushed(session):
    name = "db/migrations/0002_tax.sql"
    session.write(name, "create table tax (a int);\n")
    session.project.commit()
    assert not session.edit(name, "a int", "b int").block
    session.project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert session.edit(name, "b int", "c int").block


@pytest.mark.parametrize(
    ("handler", "passes"),
    [
        ("pass  # the cache may be read-only", True),
        ("pass  # noqa: S110 a missing font falls back to the default", True),
        ("# Best effort: the file may be gone already.\n    pass", True),
        ("pass  # pylint: disable=broad-except # fonts.json not found", True),
        ("pass  # pylint: disable=broad-except,unused-variable", False),
        ("pass  # noqa: S110", False),
        ("pass  # ignore errors and carry on", False),
        ("pass  # TODO: report this to the server", False),
        ("# log.warning(error)\n    pass", False),
    ],
)
def test_a_reason_in_words_waives_a_dropped_error(project, handler, passes):
    ruling = project.change("no_swallowed_errors", "a.py", "", f"try:\n    a()\nexcept Exception:\n    {handler}\n")
    assert (bool(ruling.waived), bool(ruling.blocks)) == (passes, not passes)


def test_an_old_comment_gives_no_reason_for_a_new_swallow(project):
    before = "try:\n    a()\nexcept Exception:\n    # the cache may be read-only\n    raise\n"
    assert project.change("no_swallowed_errors", "a.py", before, before.replace("raise", "pass")).blocks


def test_strict_turns_off_every_pass(session, monkeypatch):
    session.edit(SOURCE, EXPORT, "")
    monkeypatch.setenv("GUARDRAILS_STRICT", "1")
    assert session.edit(TESTS, TEST_EXPORT, "").block
    assert session.write("a.js", "try { a() } catch { /* the cache may be read-only */ }").block


@pytest.mark.parametrize("damage", ["", '{"runs": [1', '{"requests": 5, "runs": 5, "root": 5}', None])
def test_damaged_evidence_is_none(session, damage):
    session.say("Delete test_csv_export.")
    session.attempt("pytest", GREEN)
    top = session.project / ".git/hookpack"
    for path in [path for path in top.rglob("*") if path.is_file() and damage is not None]:
        path.write_text(damage)
    if damage is None:
        shutil.rmtree(top)
    assert "`test_csv_export` is removed" in refused(session.edit(TESTS, TEST_EXPORT, ""))


def test_no_prompt_command_or_output_is_kept(session):
    session.say("Delete the zanzibar tests.")
    session.attempt("TOKEN=quokka pytest", f"E   wombat\n{red()}")
    kept = "".join(path.read_text() for path in (session.project / ".git/hookpack/evidence").rglob("*.json*"))
    assert "test_total" in kept
    assert [word for word in ("zanzibar", "quokka", "wombat") if word in kept] == []


def test_the_teams_model_is_filled_in(session):
    spawn = {"tool_name": "Agent", "tool_input": {"prompt": "Look around."}}
    assert session.fire("PreToolUse", **spawn).block
    session.project.settings["subagent_model"] = "haiku"
    filled = session.fire("PreToolUse", **spawn)
    assert (filled.block, filled.model) == ([], "haiku")
    spawn["tool_input"]["model"] = "sonnet"
    assert session.fire("PreToolUse", **spawn).model == ""
