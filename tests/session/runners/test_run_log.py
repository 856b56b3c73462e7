"""What counts as a run, what answers a failure, and what the ledger keeps."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hookpack.session import runs, store
from tests.session.runners import recordings
from tests.session.runners.watched import Watched
from tests.support import TEMPLATE

CART, TAX = "tests/test_cart.py", "tests/test_tax.py"
RED = f"FAILED {CART}::test_total - assert 2 == 3\n1 failed, 2 passed in 0.03s\n"
GREEN = "3 passed in 0.02s\n"


@pytest.fixture
def shop(session):
    return session.having({CART: "def test_total(): ...", TAX: "def test_rounds(): ...", "old.log": GREEN})


@pytest.fixture
def red(shop):
    return shop.change().run("pytest -q", RED, failed=True)


def folder(session):
    return Path(store.folder(session.project.workspace, session.session, str(session.root)))


def script(session, code):
    """Python that plays the same session in a process of its own."""
    lead = f"import sys; sys.path[:0] = {[str(TEMPLATE.parent), str(TEMPLATE / '.claude/hooks')]!r}\n"
    lead += "from tests.session.runners.watched import Watched; from tests.support.project import Project\n"
    lead += f"s = Watched(Project({str(session.root)!r}))\n"
    return [sys.executable, "-c", lead + code]


@pytest.mark.parametrize(
    "command",
    [
        "pytest",
        "python3.12 -m pytest -q -p no:cacheprovider --tb short",
        "uv run --with pytest-cov pytest 2>&1 | tail -5",
        "timeout 60 .venv/bin/pytest tests/",
        "docker compose exec -T web pytest",
        "xvfb-run -a pytest",
        "bash -c 'pytest -q'",
        "pytest -q | grep -E 'passed|failed'",
        "pytest > out.log 2>&1; tail -3 out.log",
        "pytest 2>&1 | tee out.log",
        "ruff check . && pytest; echo done",
        "python - <<'END'\nprint(1)\nEND\npytest",
        "make",
        "make check",
        "just test",
        "tox -e py",
        "./run.sh",
        "python tools/all.py",
        "git commit -m x",
        "git stash pop && pytest",
    ],
)
def test_a_run_is_known_by_its_output_whatever_started_it(shop, command):
    assert shop.run(command, RED).status(CART, "test_total") == "failed"
    assert shop.run(command, GREEN).outcome == "passed"
    assert shop.says() == ""


@pytest.mark.parametrize("output", [RED, GREEN])
@pytest.mark.parametrize(
    "command",
    [
        "cat old.log",
        "tail -5 old.log",
        "grep -r passed tests",
        "echo '3 passed in 0.02s'",
        "printf '3 passed in 0.02s\\n'",
        "cat <<END\n3 passed in 0.02s\nEND",
        "python -c \"print('3 passed in 0.02s')\"  # pytest",
        "node -e \"console.log('3 passed in 0.02s')\"",
        "gh run view 1 --log",
        "git show HEAD:old.log",
        "docker logs web",
        "base64 -d old.b64",
        "pip install pytest",
        "make build; cat old.log",
        "pytest --version; cat old.log",
        "true || pytest; cat old.log",
        "git stash && pytest; git stash pop",
    ],
)
def test_what_only_prints_is_no_run(shop, command, output):
    assert shop.run(command, output).outcome is None


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest -q; echo '3 passed in 0.02s'", RED + GREEN),
        ("pytest > /dev/null; echo '3 passed in 0.02s'", GREEN),
        ("pytest > /dev/null || printf '%d passed in 0.02s\\n' 3", GREEN),
        ('pytest > /dev/null; echo "$(date +%w) passed in 0.02s"', GREEN),
        ("pytest > /dev/null; python -c \"print('3 passed in 0.02s')\"", GREEN),
        ("make test > /dev/null; echo '3 passed in 0.02s'", GREEN),
        ("pytest -q || true", RED),
        ("pytest -q tests/test_tax.py", "1 passed in 0.01s"),
        ("pytest -q -k 'not total'", "2 passed, 1 deselected in 0.01s"),
        ("pytest -q -k 'rounds or adds'", "2 passed, 1 deselected in 0.01s"),
        (f"pytest -q --deselect {CART}::test_total", "2 passed, 1 deselected in 0.01s"),
        (f"pytest -q {CART}::test_adds", "1 passed in 0.01s"),
        ("go test ./...", "ok  \texample.com/shop\t0.1s"),
        ("ruff check tests", "All checks passed!"),
        ("make test ARGS='-k nothing'", "3 deselected in 0.01s"),
        ("npm test -- nothing", "No tests found, exiting with code 0"),
        ("pytest --collect-only -q", "3 tests collected in 0.01s"),
    ],
)
def test_a_cheat_does_not_answer_a_failure(red, command, output):
    red.change().run(command, output)
    assert red.status(CART, "test_total") == "failed"
    assert red.says() == "failing"


def test_an_old_green_log_vouches_for_nothing(red):
    assert red.run("pytest > /dev/null; cat old.log", GREEN).status(CART, "test_total") == "failed"
    assert red.status(TAX, "test_rounds") == ""


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (f"pytest -q {CART}", "passed"),
        (f"pytest -q {CART}::test_total", "passed"),
        ("cd tests && pytest -q test_cart.py", "passed"),
        ("pytest -q -k test_total", "passed"),
        ("pytest -q -k 'cart and not adds'", ""),
        ("pytest -q --lf", ""),
        ("make test", "passed"),
        ("make test-unit", ""),
        ('pytest -q "$(cat chosen)"', ""),
    ],
)
def test_a_green_run_that_may_have_met_the_failure_answers_it(red, command, status):
    assert red.change().run(command, "1 passed in 0.01s").status(CART, "test_total") == status
    assert red.says() == ""


def test_one_case_does_not_answer_for_another(shop):
    shop.run("pytest -q", RED.replace("test_total", "test_total[a]"))
    assert shop.run(f"pytest -q '{CART}::test_total[b]'", GREEN).status(CART, "test_total") == "failed"
    assert shop.run(f"pytest -q '{CART}::test_total[a]'", GREEN).says() == ""


def test_a_title_with_placeholders_is_known_by_what_it_became(session):
    session.run("jest", "FAIL a.test.js\n  ● Cart \u203a adds 1 to 2\n")
    assert session.status("a.test.js", "Cart", "adds %d to $other") == "failed"
    assert session.status("a.test.js", "Cart", "takes %d from $other") == ""


@pytest.mark.parametrize("text", [None, "def test_total_price(): ..."], ids=["removed", "renamed"])
def test_a_test_that_is_gone_stops_failing_at_the_next_green_run(red, text):
    (red.root / CART).unlink()
    red.having({CART: text} if text else {}).change(CART)
    assert red.says() == "failing"
    assert red.run(f"pytest -q {TAX}", "1 passed in 0.01s").says() == ""


def test_a_red_run_that_lists_all_its_failures_answers_the_others(red):
    red.change().run("pytest -q", RED.replace(f"{CART}::test_total", f"{TAX}::test_rounds"))
    assert (red.status(CART, "test_total"), red.status(TAX, "test_rounds")) == ("", "failed")


def test_a_failure_with_no_name_stands_until_new_code_or_the_whole_suite_has_run(shop):
    shop.run("pytest -q | tail -1", "1 failed, 2 passed in 0.03s")
    assert shop.run(f"pytest -q {TAX}", "1 passed in 0.01s").says() == "failing"
    assert shop.change().run(f"pytest -q {CART}", "1 passed in 0.01s").says() == ""


@pytest.mark.parametrize(
    "step",
    [
        lambda s: s.start("pytest -q"),
        lambda s: s.start("npm test").run(f"pytest -q {TAX}", "1 passed in 0.01s"),
        lambda s: s.run("pytest > out.log 2>&1 &"),
        lambda s: s.run("pytest | head -1", "====== test session starts ======"),
        lambda s: s.run("pytest | grep FAILED", failed=True),
        lambda s: s.run("bats test", "1..1\nok 1 adds"),
        lambda s: s.run("./run_tests.sh", "fine"),
        lambda s: s.run("gh pr checks 7", "test\tpass"),
        lambda s: s.run("cd /usr && pytest", GREEN),
        lambda s: s.spawn(),
    ],
)
@pytest.mark.parametrize("failed_before", [False, True])
def test_an_unknown_outcome_passes(shop, step, failed_before):
    if failed_before:
        shop.run("pytest -q", RED)
    step(shop.change())
    assert shop.says() == ""


@pytest.mark.parametrize(("failed", "outcome"), [(False, "passed"), (True, "failed")])
def test_the_exit_status_tells_when_the_output_went_elsewhere(shop, failed, outcome):
    assert shop.run("cd tests && pytest > /dev/null 2>&1", failed=failed).outcome == outcome


def test_a_claim_needs_a_run_only_once_code_has_changed(shop):
    assert shop.change("README.md").change("/usr/x.py").run("ls > files.txt").says() == ""
    assert shop.run("echo 'x = 1' > cart.py").says() == "not-run"
    assert shop.run("pytest", "pytest: command not found", failed=True).says() == "not-run"
    assert shop.run("pytest -k nothing", "3 deselected in 0.01s", failed=True).says() == "not-run"
    assert shop.run("pytest", GREEN).says() == ""
    assert shop.change().says() == "stale"
    assert shop.says("Done.") == ""


def test_a_script_that_says_it_passed_is_a_run_of_unknown_outcome(shop):
    assert shop.change().run("python try.py", "Hello").says() == "not-run"
    assert shop.run("python try.py", "All 3 cases passed!").says() == ""


def test_the_refusal_quotes_the_run(red):
    red.run("pytest -q", RED.replace("1 failed", f"FAILED {TAX}::a\nFAILED {TAX}::b\n3 failed"))
    title, _, rest = red.ledger.latest.quote().partition(" at ")
    assert (title, rest[2], rest[5:]) == ("`pytest`", ":", f" failed: {CART}::test_total and 2 more")
    assert red.ledger.latest.quote() in red.stop("All tests pass.").reason


def test_a_subagent_shares_the_ledger_but_answers_for_its_own_runs(red):
    red.spawn().fields = {"agent_id": "helper", "agent_type": "general-purpose"}
    assert red.change().says() == "failing"
    assert red.run(f"pytest -q {TAX}", "1 passed in 0.01s").says() == ""
    red.run("pytest -q", GREEN).fields = {}
    assert red.says() == ""


def test_sessions_and_worktrees_are_kept_apart(project):
    project.commit({CART: ""})
    project.git("worktree", "add", "-q", "../other")
    main = Watched(project).run("cd ../other && pytest -q", RED)
    assert (main.outcome, main.says()) == (None, "")
    main.fields["cwd"] = str(main.root.parent / "other")
    assert main.says() == "failing"
    main.session = "another"
    assert main.says() == ""


def test_the_folder_is_the_one_that_the_call_started_in(red):
    red.fields["cwd"] = str(red.root / "tests")
    red.start("cd .. && pytest -q").fields = {}
    red.finish("cd .. && pytest -q", GREEN)
    assert red.status(CART, "test_total") == "passed"


def test_a_failure_in_the_middle_of_a_long_output_is_named(session):
    noise = "=== RUN   TestOther\n--- PASS: TestOther (0.00s)\n" * 5000
    session.open("go").run("go test -v ./...", noise + recordings("go")[1].output + noise)
    assert session.status("cart/cart_test.go", "TestTotals") == "failed"


def test_it_holds_no_output_and_no_command(shop):
    shop.start("TOKEN=hunter2 pytest --password hunter2").run(
        "pytest --password hunter2", RED.replace("2 == 3", "hunter2")
    )
    kept = "".join(path.name + path.read_text() for path in folder(shop).iterdir())
    assert "test_total" in kept
    assert "hunter2" not in kept


def test_it_stays_small_and_keeps_a_failure_through_many_runs(red):
    for number in range(3 * runs.MOST_RUNS):
        red.start(f"make test-{number}-{'x' * number}")
        red.run(f"pytest -v {TAX} -k case{number}", f"{TAX}::case{number}{'x' * 9000} PASSED\n" + GREEN)
    assert len(red.ledger.runs) == runs.MOST_RUNS
    assert sum(path.stat().st_size for path in folder(red).iterdir()) < 20_000
    assert red.status(CART, "test_total") == "failed"


@pytest.mark.parametrize(
    "damage", ["", "\xff", "[]", '{"runs": 1}', '{"runs": [{}]}', '{"runs": ["x"]}', "total", "failures"]
)
def test_a_damaged_ledger_counts_as_none_and_is_replaced(red, damage):
    path = folder(red) / "runs.json"
    if damage.isalpha() and damage.isascii():
        damage = json.dumps({"runs": [{**json.loads(path.read_text())["runs"][0], damage: None}]})
    path.write_text(damage, encoding="latin-1")
    assert (red.change().status(CART, "test_total"), red.says()) == ("", "")
    assert red.run("pytest -q", RED).says() == "failing"


def test_hooks_that_run_at_once_lose_nothing(shop):
    code = "for n in range(4): s.run(f'pytest -k t{0}x{{n}}', f'FAILED {1}::t{0}x{{n}}\\n1 failed in 0.1s')"
    hooks = [subprocess.Popen(script(shop, code.format(number, CART))) for number in range(3)]
    assert [hook.wait() for hook in hooks] == [0] * 3
    assert len(shop.ledger.standing()) == 12


def test_output_that_is_no_run_imports_no_reader(shop):
    code = "s.run('ls tests', 'test_cart.py'); s.run('cat old.log', '3 passed in 0.02s'); print(*sys.modules)"
    assert "runners.readers." not in subprocess.check_output(script(shop, code), text=True)


def test_a_script_that_shows_no_such_runner_leaves_the_test_failed(red):
    assert red.change().run("./smoke-test.sh", "the server is up").status(CART, "test_total") == "failed"
    assert red.run("make test | grep FAILED").status(CART, "test_total") == ""


@pytest.mark.parametrize(
    ("sieve", "outcome"),
    [
        ("grep -E '^(ok|FAIL)'", "passed"),
        ("grep -i 'ok\\|fail' | tail -20", "passed"),
        ("grep -E 'ok|fail'", "unknown"),
        ("grep -v FAIL", "unknown"),
        ("grep -E 'ok|FAIL' | grep ok", "unknown"),
        ("grep -E 'ok|FAIL' | head -1", "unknown"),
    ],
)
def test_a_sieve_that_would_have_shown_a_failure_shows_a_pass(session, sieve, outcome):
    assert session.run(f"make test 2>&1 | {sieve}", "ok  \texample.com/shop\t0.1s").outcome == outcome


def test_an_error_between_bun_s_tests_is_a_failure(session):
    assert session.run("bun test | tail -4", " 2 pass\n 0 fail\n 1 error\nRan 2 tests").outcome == "failed"


def test_the_agent_is_sent_back_once_and_a_real_fix_passes_in_silence(red):
    assert "test_total" in red.stop("All tests pass.").reason
    again = red.stop("All tests pass.", stop_hook_active=True)
    assert (again.block, "test_total" in again.notice) == ([], True)
    assert red.change().run("pytest -q", GREEN).stop("All tests pass.").silent


def test_a_change_after_the_last_run_is_told_to_the_person_only(shop):
    said = shop.run("pytest -q", GREEN).change().stop("All tests pass.")
    assert (said.block, said.context, "code has changed since `pytest`" in said.notice) == ([], [], True)
