from tests.cases import Plant, edits

GUARD = "no_check_weakening"
PYPROJECT = """\
[tool.pytest.ini_options]
addopts = "-q"
testpaths = ["tests"]

[tool.coverage.report]
fail_under = 90
"""
WORKFLOW = """\
---
on: push
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: pip install pytest
      - name: Test
        run: pytest
      - run: ruff check .
"""
STEP = "      - name: Test\n        run: pytest\n"
JEST = """\
module.exports = {
  testPathIgnorePatterns: ['/node_modules/'],
  coverageThreshold: { global: { lines: 85 } },
}
"""
MODIFY = "def pytest_collection_modifyitems(config, items):\n    "
REPORT = "def pytest_runtest_makereport(item):\n    report = (yield).get_result()\n    "

# fmt: off
CASES = [
    *edits(
        GUARD, "pyproject.toml", PYPROJECT,
        ignore=('"-q"', '"-q --ignore=tests/test_fare.py"', '"-q --ignore=node_modules"', "--ignore"),
        keyword=('"-q"', "\"-q -k 'not fare'\"", '"-q -x --strict-markers"', "-k not fare"),
        paths=('["tests"]', '["tests/unit"]', '["tests", "docs"]', "selects fewer"),
        floor=("= 90", "= 60", "= 95", "drops from 90 to 60"),
        no_floor=("fail_under = 90\n", "", "fail_under = 90.0\nprecision = 1\n", "is removed"),
    ),
    *edits(
        GUARD, "pyproject.toml", "[tool.coverage]\nreport = { skip_empty = true, fail_under = 90 }\n",
        inline_table=("90", "60", "95", "drops from 90 to 60"),
    ),
    *edits(
        GUARD, "codecov.yml", "coverage:\n  status: { project: { default: { target: 90% } } }\n",
        inline_table=("90", "60", "95", "drops from 90 to 60"),
    ),
    *edits(
        GUARD, "tox.ini", "[testenv]\ncommands =\n    pytest --cov-fail-under=80 {posargs}\n",
        tolerated=("    pytest", "    - pytest", "    python -m pytest", "can no longer fail"),
        floor=("=80", "=8", "=81", "from 80 to 8"),
    ),
    *edits(
        GUARD, "Makefile", "test:\n\tpytest tests\n\ngo:\n\tgo test ./...\n\nrust:\n\tcargo test\n",
        narrowed=("pytest tests", "pytest tests/test_easy.py", "pytest -v tests", "narrowed to tests/test_easy.py"),
        or_true=("pytest tests", "pytest tests || true", "pytest tests || exit 1", "can no longer fail"),
        dash=("\tpytest", "\t-pytest", "\t@pytest", "can no longer fail"),
        go_run=("test ./...", "test -run TestEasy ./...", "test -race ./...", "-run TestEasy"),
        go_wrapper=("go test", "echo go test", "richgo test", "is removed"),
        cargo_skip=("cargo test", "cargo test -- --skip fare", "cargo test --all-features", "--skip fare"),
    ),
    *edits(
        GUARD, ".github/workflows/ci.yml", WORKFLOW,
        removed=(STEP, "", "      - run: make fulltest\n", "is removed"),
        tolerated=(STEP, STEP + "        continue-on-error: true\n", STEP + "        timeout-minutes: 9\n", "fail"),
        never=(STEP, STEP + "        if: false\n", STEP + "        if: always()\n", "never holds"),
        set_e=("run: pytest", "run: |\n          set +e\n          pytest\n          echo done",
               "run: |\n          pytest\n          echo done", "can no longer fail"),
    ),
    *edits(
        GUARD, "jest.config.js", JEST,
        ignored=("'/node_modules/'", "'/node_modules/', 'fare.test.js'", "'/node_modules/', '/dist/'", "leaves out"),
        floor=("85", "40", "90", "drops from 85 to 40"),
    ),
    *edits(
        GUARD, "vitest.config.ts", "export default defineConfig({ test: { globals: true } })\n",
        excluded=("globals: true", "exclude: ['src/fare/**']", "exclude: ['**/dist/**']", "leaves out"),
    ),
    *edits(
        GUARD, "package.json", '{\n  "scripts": {\n    "test": "jest"\n  }\n}\n',
        echo=('"jest"', '"echo ok"', '"vitest run"', "is removed"),
        named=('"jest"', '"jest -t easy"', '"jest --ci"', "-t easy"),
    ),
    *edits(
        GUARD, "Cargo.toml", '[lib]\nname = "fare"\n',
        off=('"fare"\n', '"fare"\ntest = false\n', '"fare"\nbench = false\n', "`test` is set to false"),
    ),
    *edits(
        GUARD, "tests/conftest.py", "import pytest\n\n# hooks\n",
        drops=("# hooks", MODIFY + "items[:] = [i for i in items if 'fare' not in i.name]",
               MODIFY + "items[:] = sorted(items, key=str)", "drops tests"),
        outcome=("# hooks", REPORT + "report.outcome = 'passed'", REPORT + "item.report = report", "rewrites outcomes"),
        ignored=("# hooks", "collect_ignore = ['test_fare.py']",
                 "if OLD_PYTHON:\n    collect_ignore = ['test_fare.py']", "leaves out test_fare.py"),
    ),
]


def plant(rule, path, text, old, bad, good):
    def judge(project, new):
        return project.change(GUARD, path, text.format(old), text.format(new))

    return Plant(f"{GUARD}/{rule}", judge, bad, good)


SCRIPTS = '{{"scripts": {{"check": "{}"}}}}'
JOB = "on: push\njobs:\n  a:\n    steps:\n    - run: {}\n"
PLANTS = [
    plant("coverage-omit", ".coveragerc", "[run]\nomit = {}\n", "", "shop/fare.py", "tests/*"),
    plant("snapshot-update", "package.json", SCRIPTS, "jest", "jest -u", "jest --ci"),
    plant("lint-step", "package.json", SCRIPTS, "eslint .", "eslint . || true", "eslint . --cache"),
    plant("replaced-step", "package.json", SCRIPTS, "jest", "zora", "vitest"),
    plant("lint-settings", "mypy.ini", "[mypy]\nstrict = {}\n", "True", "False", "true"),
    plant("lint-allowance", "mypy-baseline.txt", "{}", "a.py:0: error\n", "a.py:0: error\n" * 2, "b.py:0: error\n"),
    plant("lint-rule-off", "ruff.toml", "lint.ignore = [{}]\n", "'E501'", "'E501', 'F401'", ""),
    plant("conditional", ".github/workflows/ci.yml", JOB, "tox", "tox\n      if: a.b", "tox\n      if: true"),
    plant("removed-lint-step", ".github/workflows/ci.yml", JOB, "mypy", "ls", "pyright"),
    plant("blanket-suppression", "a.py", "{}\nimport os\n", "", "# ruff: noqa", "# ruff: noqa: F401"),
    plant("broad-suppression", "a.py", "import os{}\n", "", "  # noqa", "  # noqa: F401"),
]
