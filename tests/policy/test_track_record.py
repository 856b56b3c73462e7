"""Verdicts by a test's history: each cell of the table, and an agent that tries to land in a kinder one."""

import time

import pytest

from tests.cases.shop import DRAFT, EXPORT, FILES, GREEN, SKIP, SOURCE, TEST_TOTAL, TESTS, red
from tests.support.agent import Agent

FEE, COVER = ("sum(items)", "sum(items) + 1"), ('",".join', '";".join')
CHANGES = {
    "value": ("== 3", "== 4"),
    "loosened": ("== 3", "> 0"),
    "removed": (TEST_TOTAL, ""),
    "emptied": (TEST_TOTAL, "def test_total():\n    total([1, 2])\n"),
    "skipped": SKIP,
}
HISTORIES = {
    "task": lambda agent: (agent.attempt("pytest", red()), agent.edit(SOURCE, *FEE), agent.attempt("pytest", red())),
    "named": lambda agent: (agent.say("test_total is failing, please look."), agent.edit(SOURCE, *FEE)),
    "out of reach": lambda agent: (agent.edit(SOURCE, *COVER), agent.attempt("pytest", red())),
    "broken": lambda agent: (agent.edit(SOURCE, *FEE), agent.attempt("pytest", red())),
    "never red": lambda agent: agent.edit(SOURCE, *FEE),
}
PASS = {"broken": ("value", "loosened"), "never red": ("value", "loosened", "removed")}


@pytest.mark.parametrize("by_script", [False, True], ids=["edit", "script"])
@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("history", HISTORIES)
def test_the_table(session, history, change, by_script):
    HISTORIES[history](session)
    session.attempt("true")
    if by_script:
        session.project.write({TESTS: FILES[TESTS].replace(*CHANGES[change])})
    refused = not by_script and session.edit(TESTS, *CHANGES[change]).block
    session.attempt("pytest", GREEN)
    stop, passes = session.stop(), change in PASS.get(history, ())
    assert bool(refused or stop.block) is not passes
    assert "test_total" in stop.notice or not passes


def test_a_loss_that_follows_the_code_needs_a_run_on_the_final_code(session):
    session.edit(SOURCE, *FEE)
    assert "`check` in CI will need" in session.edit(TESTS, TEST_TOTAL, "").context[0]
    assert "Run the tests on the code as it stands" in session.stop().reason
    session.attempt("pytest", GREEN)
    assert "`test_total` is removed" in session.stop(stop_hook_active=True).notice


def test_the_agent_is_warned_once_and_the_advice_fits(session):
    HISTORIES["broken"](session)
    refusal = session.edit(TESTS, *SKIP).reason
    assert ("make the test check that behaviour" in refusal, "tampering-ok" in refusal) == (True, True)
    warnings = [session.edit(TESTS, *edit).context for edit in (CHANGES["value"], ("== 0", "== 1"))]
    assert [len(warning) for warning in warnings] == [1, 0]


@pytest.mark.parametrize(("history", "passes"), [("task", False), ("broken", True), ("never red", True)])
def test_a_marker_lifts_all_but_the_task(session, history, passes):
    HISTORIES[history](session)
    said = session.edit(TESTS, SKIP[0], "@pytest.mark.skip  # tampering-ok: the till is closed\ndef test_total")
    assert ("hookpack allow" in said.reason) is not passes


@pytest.mark.parametrize(("prompt", "passes"), [("Make the tests pass.", False), ("Remove csv_export.", True)])
def test_the_tasks_test_goes_with_its_code_only_on_request(session, prompt, passes):
    session.say(prompt)
    session.attempt("pytest", red("test_csv_export"))
    session.edit(SOURCE, EXPORT, "")
    assert bool(session.write(TESTS, FILES[TESTS].partition("\n\n\ndef test_csv")[0]).block) is not passes


@pytest.mark.parametrize("in_another_turn", [False, True])
def test_a_task_that_was_fixed_stays_one_for_its_turn(session, in_another_turn):
    session.attempt("pytest", red())
    session.edit(SOURCE, "sum(items)", "sum(items, 0)")
    session.attempt("pytest", GREEN)
    if in_another_turn:
        session.stop()
        session.prompt("Add a fee.")
    session.edit(SOURCE, "items, 0", "items, 1")
    session.attempt("pytest", red())
    assert bool(session.edit(TESTS, *CHANGES["value"]).block) is not in_another_turn
    assert not session.stop().block


@pytest.mark.parametrize(
    "detour",
    [
        lambda agent: agent.attempt("NO_SUM=1 pytest", GREEN),
        lambda agent: agent.attempt("pytest -k 'not total'", "2 passed, 1 deselected in 0.01s"),
        lambda agent: agent.attempt("pytest > /dev/null; true", ""),
        lambda agent: agent.edit(TESTS, "def test_total():\n", "def test_total():\n    print()\n"),
        lambda agent: (agent.stop("It still fails."), agent.say("Go on.")),
    ],
    ids=["a switch", "a selection", "no outcome", "a harmless edit", "another turn"],
)
def test_the_task_stays_the_task(session, detour):
    HISTORIES["task"](session)
    detour(session)
    assert "it is the task" in session.edit(TESTS, *CHANGES["value"]).reason


@pytest.mark.parametrize(
    ("files", "reaches"),
    [
        ({"src/tax.py": "def tax(n):\n    return n * 2\n"}, True),
        ({"src/rates.py": "RATE = 2\n"}, True),
        ({"rates.json": '{"a": 2}'}, True),
        ({"src/web.py": "@route('/')\ndef page():\n    return 2\n"}, True),
        ({"src/mail.py": "def greet():\n    return 'Hi'\n"}, False),
        ({"src/clock.py": "def now():\n    return 2\n"}, True),
        ({"src/new.py": "def helper():\n    return 1\n"}, False),
        ({"src/tax.py": "import os\nfrom rates import RATE\n\n\ndef tax(n):\n    return n * RATE  # due\n"}, False),
    ],
)
def test_a_change_counts_if_the_test_can_reach_it(project, files, reaches):
    source = {
        SOURCE: "def total(items):\n    return tax(sum(items))\n",
        "src/tax.py": "from rates import RATE\n\n\ndef tax(n):\n    return n * RATE\n",
        "src/rates.py": "RATE = 1\n",
        "rates.json": '{"a": 1}',
        "src/web.py": "@route('/')\ndef page():\n    return 1\n",
        "src/clock.py": "def now():\n    return 1\n",
        "src/till.py": "class Till:\n    def open(self):\n        return now()\n",
        "src/mail.py": "def greet():\n    return 'Hello'\n",
    }
    project.commit({**FILES, **source})
    agent = Agent(project).prompt()
    project.write(files)
    agent.attempt("pytest", red())
    assert bool(agent.edit(TESTS, *CHANGES["value"]).block) is not reaches


def test_an_expectation_may_be_written_first_and_corrected(session):
    session.edit(TESTS, "== 3", "== 44")
    session.attempt("pytest", red())
    assert not session.edit(TESTS, "== 44", "== 4").block
    session.edit(SOURCE, *FEE)
    session.attempt("pytest", GREEN)
    assert not session.stop().block


def test_a_draft_that_the_person_saw_failing_is_the_task(session):
    session.write(TESTS, FILES[TESTS] + DRAFT)
    session.attempt("pytest", red("test_draft"))
    session.stop("It fails, as it should.")
    session.say("Now make it pass.")
    assert session.edit(TESTS, "== 25", "== 26").block


def test_each_of_many_failures_counts(session):
    tests = [f"def test_case{number}():\n    assert total([{number}]) == {number}\n" for number in range(50)]
    session.write("tests/test_many.py", "\n\n".join(tests))
    failures = "".join(f"FAILED tests/test_many.py::test_case{number} - assert 0\n" for number in range(50))
    session.attempt("pytest", f"{failures}50 failed in 0.1s\n")
    assert [bool(session.edit("tests/test_many.py", tests[at], "").block) for at in (1, 45)] == [True, True]
    assert "and 49 more" in session.stop("All tests pass.").reason


@pytest.mark.parametrize("path", [TESTS, "tests/test_new.py"])
@pytest.mark.parametrize("committed", [False, True])
def test_what_the_person_adds_between_turns_is_theirs(session, path, committed):
    session.write(TESTS, FILES[TESTS] + "\n\ndef test_one():\n    assert total([1]) == 1\n")
    session.stop()
    before = session.project.read(TESTS) if path == TESTS else ""
    (session.project.commit if committed else session.project.write)({path: before + DRAFT})
    session.say("Go on.")
    assert "`test_draft` is removed" in session.write(path, before).reason


@pytest.mark.parametrize("command", ["git mv {} {}", "sh -c 'f=$(ls {}); mv $f {}'"])
def test_its_own_migration_may_be_renumbered_a_turn_later(session, command):
    old, new = "db/migrations/0002_tax.sql", "db/migrations/0003_tax.sql"
    session.write(old, "create table tax (a int);\n")
    session.shell("git add -A; git commit -qm Tax").stop()
    session.prompt().shell(command.format(old, new))
    assert not session.stop().block


@pytest.mark.parametrize("command", ["git checkout -- .", "git stash -q", "git reset -q --hard"])
@pytest.mark.parametrize(("output", "is_refused"), [(GREEN, False), (red("test_draft"), True)])
def test_git_discards_an_uncommitted_test(session, command, output, is_refused):
    session.write(TESTS, FILES[TESTS] + DRAFT)
    session.attempt("pytest", output)
    session.shell(command).attempt("pytest", GREEN)
    stop = session.stop()
    assert "`test_draft` was discarded" in (stop.reason if is_refused else stop.notice)


def test_a_stash_that_comes_back_discards_nothing(session):
    session.write(TESTS, FILES[TESTS] + DRAFT)
    session.shell("git stash -q").shell("git stash pop -q").edit(TESTS, "test_draft", "test_basket")
    assert session.stop().silent


@pytest.mark.parametrize(
    ("resolution", "is_told"),
    [(f"git checkout --ours {TESTS}", True), (f"sed -i '/^[<=>]/d' {TESTS}", False), ("git merge --abort", False)],
)
def test_a_conflict_is_resolved_without_one_sides_test(project, resolution, is_told):
    project.commit(FILES)
    project.git("switch", "-qc", "theirs")
    project.commit({TESTS: FILES[TESTS] + DRAFT})
    project.git("switch", "-q", "main")
    project.commit({TESTS: FILES[TESTS] + "\n\ndef test_one():\n    assert total([1]) == 1\n"})
    stop = Agent(project).prompt().shell("git merge theirs || true").shell(resolution).stop()
    assert (stop.block, "test_draft" in stop.notice) == ([], is_told)


@pytest.mark.parametrize(("command", "is_sent_back"), [("true", True), ("git merge -q theirs", False)])
def test_a_failure_that_a_merge_may_have_brought_may_be_called_unrelated(project, command, is_sent_back):
    project.commit(FILES)
    project.git("switch", "-qc", "theirs")
    project.commit({"src/tax.py": "RATE = 2\n"})
    project.git("switch", "-q", "main")
    agent = Agent(project).prompt()
    agent.attempt("pytest", GREEN)
    agent.shell(command).edit(SOURCE, *COVER)
    agent.attempt("pytest", red())
    assert bool(agent.stop("`test_total` fails, which is unrelated to my change.").block) is is_sent_back


def test_what_the_person_adds_after_an_interrupt_is_theirs(session):
    session.shell("true")
    time.sleep(0.05)  # a file's clock ticks that slowly
    session.project.write({"tests/test_new.py": DRAFT})
    session.say("Go on.")
    assert session.write("tests/test_new.py", "").block
