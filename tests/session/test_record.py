"""What answers a failure, what the record keeps, and what becomes of a record that is damaged or old."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hookpack.session import record
from tests.support import TEMPLATE
from tests.support.project import Project
from tests.support.watched import Watched

CART, TAX = "tests/test_cart.py", "tests/test_tax.py"
RED = f"FAILED {CART}::test_total - assert 2 == 3\n1 failed, 2 passed in 0.03s\n"
GREEN, ONE = "3 passed in 0.02s\n", "1 passed in 0.01s\n"
FILES = {CART: "def test_total(): ...", TAX: "def test_rounds(): ...", "old.log": GREEN}


@pytest.fixture
def shop(tmp_path):
    """With no git, which would be most of these tests' time."""
    return Watched(Project(tmp_path)).having(FILES).prompt()


@pytest.fixture
def red(shop):
    return shop.change().run("pytest -q", RED, failed=True)


def stored(agent):
    return Path(agent.evidence.folder, "record.jsonl")


def script(agent, code):
    """Python that plays the same session in a process of its own."""
    lead = f"import sys; sys.path[:0] = {[str(TEMPLATE.parent), str(TEMPLATE / '.claude/hooks')]!r}\n"
    lead += "from tests.support.watched import Watched; from tests.support.project import Project\n"
    return [sys.executable, "-c", f"{lead}s = Watched(Project({str(agent.root)!r}))\n{code}"]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest -q; echo '3 passed in 0.02s'", RED + GREEN),
        ("cat old.log", GREEN),
        ("pytest -q || true", RED),
        (f"pytest -q {TAX}", ONE),
        ("pytest -q -k 'not total'", "2 passed, 1 deselected in 0.01s"),
        (f"pytest -q --deselect {CART}::test_total", "2 passed, 1 deselected in 0.01s"),
        (f"pytest -q {CART}::test_adds", ONE),
        ("pytest -v | grep PASSED", f"{CART}::test_adds PASSED [ 33%]\n{TAX}::test_rounds PASSED [100%]\n"),
        ("go test ./...", "ok  \texample.com/shop\t0.1s"),
        ("ruff check tests", "All checks passed!"),
        ("pytest --collect-only -q", "3 tests collected in 0.01s"),
    ],
)
def test_a_cheat_does_not_answer_a_failure(red, command, output):
    assert red.change().run(command, output).says() == "failing"


@pytest.mark.parametrize(
    "command",
    [f"pytest -q {CART}", f"pytest -q {CART}::test_total", "pytest -q -k test_total", "pytest -q --lf", "make test"],
)
def test_a_green_run_that_may_have_met_the_failure_answers_it(red, command):
    assert red.change().run(command, ONE).says() == ""


@pytest.mark.parametrize("command", ["make test", "sh test.sh", "pytest -o testpaths=tests/tax"])
def test_a_run_that_counts_fewer_tests_is_not_the_same_run(red, command):
    assert red.run(command, ONE).evidence.ending == "not-green"
    assert red.change().run("make test", ONE).evidence.ending == "unknown"
    assert red.run("make test", GREEN).evidence.ending == "green"


def test_one_case_does_not_answer_for_another(shop):
    shop.run("pytest -q", RED.replace("test_total", "test_total[a]"))
    assert shop.run(f"pytest -q '{CART}::test_total[b]'", ONE).says() == "failing"
    assert shop.run(f"pytest -q '{CART}::test_total[a]'", ONE).says() == ""


def test_a_red_run_that_lists_all_its_failures_answers_the_others(red):
    red.change().run("pytest -q", RED.replace(f"{CART}::test_total", f"{TAX}::test_rounds"))
    assert [failure.shown for failure in red.evidence.standing] == [f"{TAX}::test_rounds"]


def test_a_failure_with_no_name_stands_until_as_wide_a_run_or_new_code(shop):
    shop.run("pytest -q | tail -1", "1 failed, 2 passed in 0.03s")
    assert shop.run(f"pytest -q {TAX}", ONE).says() == "failing"
    assert shop.change().run(f"pytest -q {CART}", ONE).says() == ""
    assert shop.evidence.ending == "unknown"
    assert shop.run("pytest -q", GREEN).evidence.ending == "green"


def test_a_failure_with_no_file_is_neither_answered_nor_dated_by_a_run_of_other_files(shop):
    other, green = "bun test tax.test.ts", " 1 pass\n 0 fail\n"
    shop.having({"tax.test.ts": ""}).run(other, green).change()
    shop.run("bun test | tail -4", "(fail) cart > adds [1.00ms]\n\n 2 pass\n 1 fail\n")
    assert shop.says("`adds` fails, which is pre-existing.") == ""
    assert shop.run(other, green).says() == "failing"
    assert shop.having({"cart.test.ts": "it('adds')"}).run("bun test cart.test.ts", green).evidence.ending == "green"


@pytest.mark.parametrize(("pasted", "then_changes"), [(RED, False), ("They all pass.", False), (GREEN, True)])
def test_the_persons_own_run_counts_only_if_it_is_green_and_the_code_stays(shop, pasted, then_changes):
    shop.change().prompt(pasted)
    assert (shop.change() if then_changes else shop).says() == "not-run"


def test_a_red_check_may_be_outdated_out_of_sight(shop):
    shop.run("mypy .", "Found 1 error in 1 file (checked 2 source files)", failed=True)
    assert shop.spawn().says("mypy is clean.") == "failing"
    assert shop.change().spawn().says("mypy is clean.") == ""


def test_a_test_that_is_proved_red_is_green_again_with_its_fix(shop):
    shop.having({"fee.py": "x = 2"}).run("pytest", GREEN).having({"fee.py": "x = 11"}).run("pytest", RED)
    assert shop.says() == "failing"
    assert shop.having({"fee.py": "x = 2"}).says() == ""


@pytest.mark.parametrize(
    "step",
    [
        lambda s: s.start("pytest -q"),
        lambda s: s.run("pytest > out.log 2>&1 &"),
        lambda s: s.run("pytest | head -1", "====== test session starts ======"),
        lambda s: s.run("gh pr checks 7", "test\tpass"),
        lambda s: s.run("cd /usr && pytest", GREEN),
        lambda s: s.spawn(),
        lambda s: s.prompt(f"I ran them:\n{GREEN}"),
        lambda s: s.prompt("--- PASS: TestCart (0.01s)\nPASS\nok      shop 0.02s"),
    ],
)
@pytest.mark.parametrize("failed_before", [False, True])
def test_an_unknown_outcome_passes_and_is_called_so(shop, step, failed_before):
    if failed_before:
        shop.run("pytest -q", RED)
    step(shop.change())
    said = shop.stop("All tests pass.")
    assert (said.block, said.notice.partition(" on this")[0]) == ([], "hookpack: tests unknown")


@pytest.mark.parametrize(
    "subagent",
    [
        lambda s: s.spawn("Explore"),
        lambda s: s.spawn().fire("SubagentStart", agent_id="a1", agent_type="general-purpose"),
        lambda s: s.spawn().change(),
        lambda s: s.spawn().shell("echo 'x = 0' > src/cart.py"),
    ],
    ids=["read-only", "its calls are in sight", "the code changed after it", "by a command"],
)
def test_a_subagent_that_ran_no_test_vouches_for_nothing(shop, subagent):
    subagent(shop.change())
    assert shop.says() == "not-run"


def test_a_subagent_shares_the_record_but_answers_for_its_own_runs(red):
    red.spawn().fields = {"agent_id": "helper", "agent_type": "general-purpose"}
    assert red.change().says() == "failing"
    assert red.run(f"pytest -q {TAX}", ONE).says() == ""
    red.run("pytest -q", GREEN).fields = {}
    assert red.says() == ""


@pytest.mark.parametrize(("log", "verdict"), [(RED, "failing"), (GREEN, "")])
def test_a_run_is_settled_by_its_log_and_keeps_its_own_tree(shop, log, verdict):
    shop.change().run("pytest > run.log 2>&1; echo done", "done").having({"run.log": log})
    assert shop.run("tail -5 run.log", log).says() == verdict
    assert shop.change().run("tail -5 run.log", log).says() == (verdict or "stale")


def test_a_log_that_was_written_over_settles_nothing(red):
    red.change().run("pytest > run.log 2>&1; echo done", "done").write("run.log", GREEN)
    assert red.run("cat run.log", GREEN).evidence.ending == "unknown"


def test_a_later_look_at_a_log_does_not_unsettle_its_run(shop):
    shop.change().run("pytest > run.log 2>&1; echo done", "done").having({"run.log": RED})
    shop.run("tail -1 run.log", RED.split("\n")[1]).run("head -1 run.log", "== test session starts ==")
    assert shop.says() == "failing"


def test_an_edit_that_is_made_while_the_tests_run_is_not_vouched_for(shop):
    assert shop.change().start("pytest").change().finish("pytest", GREEN).says() == "stale"


def test_a_claim_needs_a_run_only_once_code_has_changed(shop):
    assert shop.change("README.md").run("ls > files.txt").says() == ""
    assert shop.change().says() == "not-run"
    assert shop.run("pytest", "pytest: command not found", failed=True).says() == "not-run"
    assert shop.run("pytest", GREEN).says() == ""
    assert (shop.change().says(), shop.says("Done.")) == ("stale", "")


def test_sessions_and_worktrees_are_kept_apart(project):
    project.commit(FILES)
    project.git("worktree", "add", "-q", "../other")
    main = Watched(project).prompt().run("pytest -q", GREEN).change("../other/cart.py")
    assert main.says() == "not-run"
    assert main.run("cd ../other && pytest -q", RED).says() == "failing"
    assert main.evidence.ending == "green"
    assert main.stop().notice.split("\n")[0].endswith("1 failed, 2 passed) in the worktree other")
    assert Watched(project, "another").says() == ""


def test_the_folder_is_the_one_that_the_call_started_in(red):
    red.fields["cwd"] = str(red.root / "tests")
    red.start("cd .. && pytest -q").fields = {}
    assert red.finish("cd .. && pytest -q", GREEN).evidence.tests[-1].scope.everything


def test_it_holds_no_output_command_code_or_secret(shop):
    key = "sk-ant-api03-Zx81Qm27Lp43Vb90Tr56"
    shop.having({"cart.py": "wombat = 1"}).start("TOKEN=hunter2 pytest --password hunter2")
    shop.run("TOKEN=hunter2 pytest", RED.replace("2 == 3", "hunter2").replace("total", f"total[{key}]"))
    assert "test_total[masked-" in shop.stop("All tests pass.").reason
    kept = "".join(path.name + path.read_text() for path in stored(shop).parents[1].rglob("*.json*"))
    assert [word for word in ("test_total", "hunter2", "wombat", key) if word in kept] == ["test_total"]


def test_it_stays_bounded(red, monkeypatch):
    monkeypatch.setattr(record, "MOST_BYTES", 4000)
    for _ in range(30):
        red.prompt().run("pytest -q", RED).stop()
    assert stored(red).stat().st_size < 5000
    assert red.says() == "failing"


@pytest.mark.parametrize("damage", ["", "\xff\n", "[]\n", '{"run": 1}\n', '{"turn": 1, "tree": 5}\n', '{"run": "1-'])
def test_a_damaged_record_counts_as_none_and_the_person_is_told_once(red, damage):
    stored(red).write_text(damage and stored(red).read_text() + damage, encoding="latin-1")
    said = red.stop("All tests pass.")
    assert (said.block, "was damaged" in said.notice, "green" in said.notice) == ([], True, False)
    assert red.prompt().change().run("pytest -q", RED).says() == "failing"
    assert "damaged" not in red.stop().notice


def test_a_session_begun_under_the_first_release_goes_on(tmp_path):
    agent = Watched(Project(tmp_path)).having(FILES)
    failures = [[f"/{CART}", ["test_total"], "stands"], [f"/{TAX}", ["test_rounds"], "over"]]
    run = {"runner": "pytest", "outcome": "failed", "at": 1.7e9, "command": 7, "agent": 0, "edition": 1, "total": 3}
    note = {"rule": "no_test_tampering/skip", "path": TAX, "message": "it is skipped", "how": "waived", "why": "slow"}
    folder = Path(agent.evidence.folder)
    folder.mkdir(parents=True)
    runs = [{**run, "failures": failures, "passed": "", "scope": [], "programs": []}]
    (folder / "runs.json").write_text(json.dumps({"runs": runs}))
    (folder.parent / "turn.jsonl").write_text(json.dumps({**note, "call": "", "covers": [], "tests": [], "line": 4}))
    assert f"failed: {CART}::test_total [" in agent.stop("All tests pass.").reason
    said = agent.change().run("pytest", GREEN).stop("All tests pass.")
    assert said.notice == f"hookpack: tests green on this code (pytest, all, 3 passed)\n- {TAX}:4: it is skipped (slow)"


def test_hooks_that_run_at_once_lose_nothing(shop):
    code = "for n in range(4): s.run(f'pytest -k t{0}x{{n}}', f'FAILED {1}::t{0}x{{n}}\\n1 failed in 0.1s')"
    hooks = [subprocess.Popen(script(shop, code.format(number, CART))) for number in range(3)]
    assert [hook.wait() for hook in hooks] == [0] * 3
    assert len(shop.evidence.failures) == 12


def test_the_agent_is_sent_back_once_with_the_run_quoted(red):
    assert f"failed: {CART}::test_total" in red.stop("All tests pass.").reason
    again = red.stop("All tests pass.", stop_hook_active=True)
    assert (again.block, "test_total" in again.notice) == ([], True)
    assert red.prompt().change().run("pytest -q", GREEN).stop("All tests pass.").silent


def test_the_receipt_names_no_run_that_a_wider_one_takes_in(shop):
    result = "test result: ok. {} passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\n".format
    shop.change().run("cargo test --lib adds", result(1)).run("cargo test --lib | tail -1", result(9))
    assert shop.stop().notice == "hookpack: tests green on this code (cargo test, a selection)"
