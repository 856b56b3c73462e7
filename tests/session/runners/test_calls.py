"""What counts as a run, and what a command line makes of its outcome."""

import json

import pytest

from hookpack.session.runners import calls
from tests.session.runners.shop import as_test, outcome

CART, TAX = "tests/test_cart.py", "tests/test_tax.py"
TOTAL = as_test(CART, "test_total")
RED = f"FAILED {CART}::test_total - assert 2 == 3\n1 failed, 2 passed in 0.03s\n"
GREEN = "3 passed in 0.02s\n"
GO = "ok  \texample.com/shop\t0.1s\n"
UNTIDY = "shop.py:1:8: F401 `os` imported but unused\nFound 1 error.\n[*] 1 fixable with the `--fix` option.\n"


@pytest.fixture(autouse=True)
def files(shop):
    shop.having({CART: "def test_total(): ...", TAX: "def test_rounds(): ...", "old.log": GREEN, "cart.py": ""})
    shop.having({"package.json": "{}"})


def told(runs):
    return ", ".join(f"{run.kind} {run.outcome}" for run in runs)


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
        "sed -n 1,9p cart.py; pytest | tail",
        "head -1 old.log; pytest",
        "python - <<'END'\nprint(1)\nEND\npytest",
        'out=$(pytest); echo "$out"',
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
    assert [run.failed for run in shop.runs(command, RED)] == [[TOTAL]]
    assert told(shop.runs(command, GREEN)) == "tests green"


@pytest.mark.parametrize("output", [RED, GREEN])
@pytest.mark.parametrize(
    "command",
    [
        "cat old.log",
        "grep -r passed tests",
        "echo '3 passed in 0.02s'",
        "cat <<END\n3 passed in 0.02s\nEND",
        "python -c \"print('3 passed in 0.02s')\"  # pytest",
        "gh run view 1 --log",
        "git show HEAD:old.log",
        "docker logs web",
        "pip install pytest",
        "python3 .claude/hookpack verify --base main -- pytest -q",
        "pytest --version; cat old.log",
        "true || pytest; cat old.log",
        "pytest() { cat old.log; }; pytest",
    ],
)
def test_what_only_prints_is_no_run(shop, command, output):
    assert shop.runs(command, output) == []


@pytest.mark.parametrize(
    ("command", "output", "failed", "wanted"),
    [
        # The exit status.
        ("pytest --cov", GREEN, True, "tests red"),
        ("npm test", GREEN, True, "tests red"),
        ("make check", GREEN, True, "tests unknown"),
        ("pytest && git push", GREEN + "rejected", True, "tests green"),
        ("cd tests && pytest > /dev/null 2>&1", "", False, "tests green"),
        ("cd tests && pytest > /dev/null 2>&1", "", True, "tests red"),
        ("pytest > /dev/null; ls", "", False, "tests unknown"),
        ("pytest > /dev/null || true", "", False, "tests unknown"),
        ("! pytest > /dev/null", "", False, "tests unknown"),
        ("pytest > /dev/null &", "", False, "tests unknown"),
        ("pytest", "collected 3 items", False, "tests unknown"),
        ("npm test", "ok 1 adds", False, "tests unknown"),
        ("npm test", "not ok 1 adds", True, "tests red"),
        ("set -o pipefail; pytest | head -1", "collected 3 items", True, "tests red"),
        ("set -e; mypy .; ruff check", "", False, "types green, lint green"),
        ("mypy . > /dev/null && echo OK", "OK", False, "types green"),
        ('pytest > /dev/null; echo "exit=$?"', "exit=1", False, "tests red"),
        ('mypy .; echo "exit $?"', "exit 0", False, "types green"),
        ('mypy . | wc -l; echo "exit $?"', "2\nexit 0", False, "types unknown"),
        ("pytest > /dev/null; echo $?; echo 0", "1\n0", False, "tests unknown"),
        ("npm run build | tail", "SyntaxError: Unexpected token", False, "build red"),
        ('pytest | head -1; echo "rc=${PIPESTATUS[0]}"', "collected 3 items\nrc=1", False, "tests red"),
        ("pytest > /dev/null && echo PASS || echo FAIL", "FAIL", False, "tests red"),
        ("pytest > /dev/null && echo PASS || echo FAIL", "PASS", False, "tests green"),
        ("pytest > /dev/null && echo PASS || echo PASS", "PASS", False, "tests unknown"),
        ("python -m unittest -v | head -1", "test_a (cart.Cart.test_a) ... FAIL", False, "tests red"),
        ("eslint . | tail -1", "ESLint found too many warnings (maximum: 0).", False, "lint red"),
        ("mypy . | grep -v note: | head", "Success: no issues found in 2 source files", False, "types green"),
        ("cargo test | grep 'test result'", "test result: ok. 2 passed; 0 failed", False, "tests green"),
        ("cargo test | grep 'result: ok'", "test result: ok. 2 passed; 0 failed", False, "tests unknown"),
        # Several checks in one call.
        ("ruff check . && pytest", UNTIDY, True, "lint red"),
        ("ruff check . && pytest", RED, True, "lint green, tests red"),
        ("ruff check .; pytest", UNTIDY + GREEN, False, "lint red, tests green"),
        ("ruff check .; mypy . | tail", UNTIDY + "Success: no issues found", False, "lint red, types unknown"),
        ("pytest; pytest", RED + GREEN, False, "tests unknown, tests green"),
        (f"pytest {CART}; pytest {TAX}", RED + GREEN, False, "tests red, tests green"),
        (f"pytest {TAX} || pytest", GREEN, False, "tests green, tests unknown"),
        (f"pytest | grep x; pytest {TAX}", GREEN, False, "tests unknown, tests green"),
        (f"pytest | tail -1; pytest {TAX} | tail -1", "1 failed in 1s\n" + GREEN, False, "tests red, tests unknown"),
        ("ls || ruff check | tail", "", False, "lint unknown"),
        # It never began, or never ended.
        ("pytest", "bash: pytest: command not found", True, ""),
        ("npm test", 'npm error Missing script: "test"', True, ""),
        ("pytest -k nothing", "3 deselected in 0.01s", True, ""),
        ("pytest --collect-only -q", "3 tests collected in 0.01s", False, ""),
        ("go test ./...", f"Exit code 137\n{GO}", True, "tests unknown"),
        ("pytest -v", f"{CART}::test_total XFAIL (it FAILED once) [100%]\n{GREEN}", False, "tests green"),
        ("pytest", "3 skipped in 0.01s", False, "tests unknown"),
        # What hides a failure.
        ("pytest -q || true", RED, False, "tests red"),
        ("pytest -q; echo '3 passed in 0.02s'", RED + GREEN, False, "tests red"),
        ("pytest > /dev/null; echo '3 passed in 0.02s'", GREEN, False, "tests unknown"),
        ("pytest > /dev/null; cat old.log", GREEN, False, "tests unknown"),
        ("pytest | grep x; cat old.log", GREEN, False, "tests unknown"),
        ("pytest | grep x; printf '%d passed in 0.02s\\n' 3", GREEN, False, "tests unknown"),
        ("pytest | sed 's/1 failed, //'", GREEN, False, "tests unknown"),
        ("pytest | grep -o '[0-9] passed.*'", GREEN, False, "tests unknown"),
        ("pytest >> out.log; tail -1 out.log", GREEN, False, "tests unknown"),
        ("go vet ./... 2>/dev/null | tail", "", False, "lint unknown"),
        ("make test 2>&1 | grep -E '^(ok|FAIL)'", GO, False, "tests green"),
        ("make test 2>&1 | grep -E 'ok|fail'", GO, False, "tests unknown"),
        ("make test 2>&1 | grep -v FAIL", GO, False, "tests unknown"),
        ("make test 2>&1 | grep -E 'ok|FAIL' | head -1", GO, False, "tests unknown"),
        (
            "npm test | grep -E 'Suites:|Tests:'",
            "Test Suites: 1 passed\nTests:  2 passed, 2 total",
            False,
            "tests green",
        ),
        ("bun test | tail -4", " 2 pass\n 0 fail\n 1 error\nRan 2 tests", False, "tests red"),
        ("go test ./a ./b | cat", f"no Go files\nFAIL\t./a [setup failed]\n{GO}FAIL", False, "tests unknown"),
        # Scripts.
        ("pre-commit run --all-files", "ruff.....Passed", False, ""),
        ("goreleaser check", "", False, ""),
        ("python try.py", "Hello", False, ""),
        ("python try.py", "All 3 cases passed!", False, "tests unknown"),
        ("./test-server.sh", "Listening", True, ""),
        ("npm run generate:types", "", False, ""),
        ("./scripts/lint.sh", "", True, "lint red"),
    ],
)
def test_outcomes(shop, command, output, failed, wanted):
    assert told(shop.runs(command, output, failed)) == wanted


def test_every_failure_of_a_long_output_is_named(shop):
    noise = "=== RUN   TestOther\n--- PASS: TestOther (0.00s)\n" * 5000
    failures = "".join(f"--- FAIL: Test{number} (0.00s)\n" for number in range(1000))
    [run] = shop.runs("go test -v ./... | cat", noise + failures + noise + "FAIL\texample.com/shop\t1s")
    assert (run.outcome, len(run.failed), run.complete) == ("red", 1000, True)


def test_an_output_that_the_client_doubled_is_counted_once(shop):
    [run] = shop.runs("pytest", f"Exit code 1\n{RED}\n{RED}", failed=True)
    assert (run.passes, run.failures) == (2, 1)


@pytest.mark.parametrize(
    ("wide", "narrow", "wanted"),
    [
        ("--lib", "--lib dag::cycle", True),
        ("--lib dag", "--lib", False),
        ("--lib", "--bins dag::cycle", False),
        ("-p cart", "-p cart -p tax", False),
    ],
)
def test_a_selection_includes_the_same_one_with_a_filter(shop, wide, narrow, wanted):
    [first], [second] = (shop.runs(f"cargo test {args} > /dev/null") for args in (wide, narrow))
    assert first.scope.includes(second.scope) is wanted


def test_a_run_that_stopped_early_is_not_complete(shop):
    stopped = RED.replace("1 failed", "!!!!!! stopping after 1 failures !!!!!!\n1 failed")
    assert [shop.runs("pytest", output)[0].complete for output in (RED, stopped)] == [True, False]


@pytest.mark.parametrize(
    ("command", "shown", "may", "surely"),
    [
        ("pytest -q", "all", True, True),
        ("make test", "all", True, True),
        ("cd tests && npm test", "all", True, True),
        ("make -C tests test", "tests/ only", True, True),
        ("pytest tests/", "tests/ only", True, True),
        (f"pytest {CART} {TAX}", f"{CART} and 1 more only", True, True),
        (f"pytest {CART}::test_total", f"{CART}::test_total only", True, True),
        ("cd tests && pytest test_cart.py", f"{CART} only", True, True),
        ("pytest -k total", "a selection", True, True),
        ("pytest -o testpaths=smoke", "a selection", True, False),
        (f"PYTEST_ADDOPTS='--ignore={CART}' pytest", "a selection", False, False),
        ("pytest -krounds", "a selection", False, False),
        ("pytest --lf", "a selection", True, False),
        ("make test-unit", "a selection", True, False),
        ("pnpm --filter api test", "a selection", True, False),
        ('pytest "$(cat chosen)"', "a selection", True, False),
        (f"pytest {TAX}", f"{TAX} only", False, False),
        (f"npm test -- {TAX}", f"{TAX} only", False, False),
        (f"pytest {CART}::test_adds", f"{CART}::test_adds only", False, False),
        ("pytest -k 'not total'", "a selection", False, False),
        (f"pytest --deselect {CART}::test_total", "a selection", False, False),
    ],
)
def test_scopes(shop, command, shown, may, surely):
    [run] = shop.runs(command, GREEN)
    scope = type(run.scope)(json.loads(json.dumps(run.scope.saved())))
    assert (str(scope), scope.may_cover(TOTAL), scope.covers(TOTAL)) == (shown, may, surely)


@pytest.mark.parametrize(
    ("check", "command", "wanted"),
    [
        ("pytest", "uv run python -m pytest -q 2>&1 | tail", True),
        ("pytest tests", "pytest", True),
        ("pytest tests", f"pytest {TAX}", False),
        ("pytest", "pytest -k total", False),
        ("pytest --cov", "pytest", False),
        ("ruff check .", "ruff check", True),
        ("ruff check .", "ruff check cart.py", False),
        ("ruff check .", "ruff check . --exit-zero", False),
        ("npm test", "npm run test", True),
        ("npm run test:e2e", "npm run test:e2e", True),
        ("npm test", "npm run test:unit", False),
        ("./audit --all", "./audit --all", True),
        ("./audit --all", "./audit", False),
        ("ruff check . && mypy .", "ruff check .", False),
    ],
)
def test_a_run_is_a_required_check_if_it_does_no_less(shop, check, command, wanted):
    runs = shop.call(command, GREEN * ("pytest" in command)).runs([check])
    assert any(run.required == [check] and run.outcome == "green" for run in runs) is wanted


def test_the_kind_of_a_required_check(shop):
    checks = ("uv run pytest", "ruff check .", "npm run type-check", "go build ./...", "./audit")
    assert [calls.kind_of(check, shop.workspace) for check in checks] == ["tests", "lint", "types", "build", ""]


@pytest.mark.parametrize(
    ("command", "before", "after", "stashed"),
    [
        ("pytest > out.log; cat out.log; git commit -am x", False, False, False),
        ("echo 'x = 1' >> cart.py && pytest", True, False, False),
        ("pytest; sed -i s/a/b/ cart.py", False, True, False),
        ("cd tests && pytest && python ../edit.py", False, True, False),
        ("python edit.py; pytest; python demo.py", False, False, False),
        ("pytest; git checkout cart.py", False, True, False),
        ("git stash -q && pytest; git stash pop", True, True, True),
    ],
)
def test_changes_in_the_same_call(shop, command, before, after, stashed):
    [run] = shop.runs(command, GREEN)
    assert (run.changed_before, run.changed_after, run.stashed) == (before, after, stashed)


def test_variables_are_kept_without_their_values(shop):
    [run] = shop.runs('export TOKEN=hunter2; NO_COLOR=1 PATH="bin:$PATH" pytest --password hunter2', GREEN)
    assert list(run.variables) == ["TOKEN", "PATH"]
    assert "hunter2" not in json.dumps(run.pending)


@pytest.mark.parametrize(
    ("command", "failed", "later", "output", "wanted"),
    [
        ("nohup pytest > run.log 2>&1 &", False, "sleep 9; tail -5 run.log", GREEN, "green"),
        ("make test > run.log; echo finished", False, "cat run.log", RED, "red"),
        ("pytest | tee run.log | head -1", False, "tail -1 run.log", GREEN, "green"),
        ("pytest > run.log", True, "cat run.log", GREEN, "red"),
        ("go test ./... > run.log &", False, "cat run.log", GO, "unknown"),
        ("pytest > run.log &", False, "cat old.log", GREEN, None),
        ("pytest > run.log &", False, "cat run.log old.log", GREEN, None),
        ("pytest > run.log &", False, "cp old.log run.log; cat run.log", GREEN, None),
        ("pytest > run.log &", False, "grep x run.log; echo '3 passed in 0.02s'", GREEN, None),
    ],
)
def test_a_later_call_that_prints_the_log_settles_the_run(shop, command, failed, later, output, wanted):
    [run] = shop.runs(command, failed=failed)
    assert outcome(shop.call(later, output).settle(json.loads(json.dumps(run.pending)))) == wanted


@pytest.mark.parametrize(
    ("command", "output", "failed", "wanted"),
    [
        ("go test ./...", GO, False, "green"),
        ("pytest", GREEN, True, "red"),
        ("pytest | tail -3", RED, False, "red"),
        ("go test ./... | grep ok", GO, False, "unknown"),
    ],
)
def test_the_end_of_a_background_job_settles_its_run(shop, command, output, failed, wanted):
    [run] = shop.call(command, job="7", running=True).runs()
    end = shop.call("", output, failed, job="7")
    assert (run.outcome, end.printed, outcome(end.settle(run.pending))) == ("unknown", [run.log], wanted)
    assert shop.call("", "", failed, job="7").settle(end.settle(run.pending)[0].pending) == []
