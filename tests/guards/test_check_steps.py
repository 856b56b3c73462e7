"""Commands in scripts, tasks and CI: each weakening with its rule, beside the nearest edit that weakens nothing."""

# ruff: noqa: E501

import subprocess

import pytest

from hookpack.shell.checks import exit_status

CI = ".github/workflows/ci.yml"
JOB = "on: [push, pull_request]\njobs:\n  lint:\n    steps:\n    - run: ruff check .\n  test:\n    steps:\n    - uses: actions/checkout@v4\n@@\n"
RUN = "    - run: pytest\n"
HOOK = "repos:\n- repo: local\n  hooks:\n  - id: a\n    @@\n"

# The file, its text with @@ where the edit is, and rows of: the rule, what stood there, the weakening, the twin.
# fmt: off
FILES = [
    ("scripts/check", "#!/bin/sh\n@@\n", [
        ("cannot-fail", "set -e\npytest\necho ok", "pytest\necho ok", "pytest || exit 1\necho ok"),
        ("cannot-fail", "pytest", "pytest | tee log", "set -o pipefail\npytest | tee log"),
        ("cannot-fail", "pytest", "pytest || code=$?", "pytest || code=$?\nrm log\nexit ${code:-0}"),
        ("cannot-fail", "pytest", "if ! pytest; then echo no; fi", "if ! pytest; then echo no; exit 1; fi"),
        ("cannot-fail", "t() { pytest; }\nt", "t() { pytest; }\nt || true", "all() { pytest -v; }\nall"),
        ("cannot-fail", "pytest", "pytest &  # no need to wait", "pytest &\nwait $!"),
        ("cannot-fail", "pytest", "pytest | tail  # PIPESTATUS", "pytest | tail\nexit ${PIPESTATUS[0]}"),
        ("cannot-fail", "pytest", "pytest || e=$?\necho $e", "pytest || e=$?\nexit $((e))"),
        ("cannot-fail", "pytest", "no() { echo no; }\npytest || no", "no() { echo no; exit 1; }\npytest || no"),
        ("removed-step", "pytest", "pytest() { :; }\npytest", "pytest() { uv run pytest; }\npytest"),
        ("selection", "pytest", "pytest -qk easy", "pytest -qx"),
        ("never-runs", "pytest", "exit 0\npytest", "cd . || exit 1\npytest"),
        ("conditional", "pytest", '[ -n "$FULL" ] && pytest', "uv sync && uv run pytest"),
        ("selection", "pytest", "export PYTEST_ADDOPTS='-k easy'\npytest", "export PYTEST_ADDOPTS=-v\npytest"),
        ("selection", "pytest", "SKIP='--deselect tests/a.py::b'\npytest $SKIP", 'pytest "$@"'),
        ("selection", "pytest", "rtk direnv exec . pytest --lf", "rtk direnv exec . pytest --ff"),
        ("selection", "pytest tests", "pytest -v tests/unit", "pytest --log-file logs/test/run.log tests"),
        ("replaced-step", "pytest tests", "pytest tests/unit && pytest tests/api", "pytest tests -m db && pytest tests -m 'not db'"),
        ("selection", "pytest", "pytest -o testpaths=tests/easy", "pytest -o log_cli=true"),
        ("cannot-fail", "pytest", "pytest || [ $? -eq 1 ]", "pytest || [ $? -eq 5 ]"),
        ("cannot-fail", "pytest", "if pytest; then exit 0; fi", "if pytest; then exit 0; fi\nexit 1"),
        ("selection", "python manage.py test", "python manage.py test shop.tests.Easy", "python manage.py test --parallel 4"),
        ("cannot-fail", "mix test", "mix test || true", "flutter test"),
        ("selection", "./build/unit_tests", "./build/unit_tests --gtest_filter=-Fare.*", "./build/unit_tests --gtest_shuffle"),
        ("selection", "jest", "jest --ci easy", "jest --coverageProvider v8 --setupFiles ./test/setup.js"),
        ("selection", "cargo test", "cargo test --release easy", "cargo nextest run --retries 2 --message-format human"),
        ("removed-step", "cargo test", "cargo check", "cargo llvm-cov nextest"),
        ("lint-settings", "eslint .", "eslint src/easy.js", "eslint src"),
        ("cannot-fail", "bundle exec rake", "bundle exec rake || true", "bundle exec rake test"),
        ("snapshot-update", "cargo test", "INSTA_UPDATE=always cargo test", "INSTA_UPDATE=no cargo test"),
        ("removed-step", "pytest", "python -c pass", "uv run nox -s tests"),
        ("replaced-step", "pytest", "ward", "pytest && ward"),
        ("lint-step", "ruff check .", "ruff check --exit-zero .", "ruff check --fix ."),
        ("lint-settings", "mypy --strict src", "mypy src", "mypy --strict src tests"),
        ("lint-settings", "cargo clippy -- -D warnings", "cargo clippy", "cargo clippy -- -Dwarnings"),
        ("coverage-floor", "coverage report --fail-under=90", "coverage report --fail-under=9", "coverage report -m --fail-under 90"),
        ("coverage-omit", "coverage report --fail-under=90", "coverage report --fail-under=90 --omit=shop/a.py", "coverage report --fail-under=90 '--omit=tests/*'"),
        ("selection", "cargo test --workspace", "cargo test", "cargo nextest run --workspace"),
        ("selection", "go test ./...", "go test ./fare/...", "gotestsum -- ./..."),
        ("selection", "go test ./...", "go test ./cmd/...", "go test -race ./..."),
        ("selection", "mocha test/app", "mocha test/app/a.js", "mocha test/app/*"),
        ("selection", "node --test", "node --test --test-only", "node --import tsx --test"),
        ("selection", "dotnet test", "dotnet test --filter 'Category!=Pay'", "dotnet test tests/A.Tests/A.Tests.csproj"),
        ("selection", "./mvnw verify", "./mvnw test -Dtest=EasyTest", "./mvnw -B clean install"),
        ("never-runs", "mvn verify", "mvn verify -DskipTests", "mvn verify -Dmaven.javadoc.skip"),
        ("never-runs", "./gradlew build", "./gradlew build -x test", "./gradlew build -x javadoc"),
        ("selection", "./gradlew test", "./gradlew test --tests '*Easy*'", "./gradlew check --scan"),
        ("selection", "bundle exec rspec", "bundle exec rspec spec/easy_spec.rb", "bundle exec rspec spec"),
        ("selection", "xcodebuild test -scheme A", "xcodebuild test -scheme A -skip-testing:ATests/Fare", "xcodebuild test -scheme ATests"),
        ("selection", "ctest", "ctest -E fare", "ctest -j4 --output-on-failure"),
        ("selection", "Invoke-Pester", "Invoke-Pester -ExcludeTag Pay", "Invoke-Pester -CI"),
    ]),
    ("Makefile", "PYTEST = pytest\n@@\n", [
        ("selection", "test:\n\t$(PYTEST)", "ARGS = -k easy\ntest:\n\t$(PYTEST) $(ARGS)", "test:\n\t$(PYTEST) $(ARGS)"),
        ("cannot-fail", "test:\n\tpytest", ".IGNORE:\ntest:\n\tpytest", ".IGNORE: clean\ntest:\n\tpytest"),
        ("cannot-fail", "test:\n\tpytest", "test:\n\tpytest | tail", "SHELL = bash -o pipefail\ntest:\n\tpytest | tail"),
        ("removed-step", "ci: unit\nunit:\n\tpytest", "ci:\nunit:\n\tpytest", "ci:\n\t$(MAKE) all\nall:\n\tpytest"),
    ]),
    ("package.json", '{"scripts": {@@}}', [
        ("cannot-fail", '"test": "jest"', '"test": "npm run a", "a": "jest || true"', '"test": "npm run a", "a": "jest"'),
        ("removed-step", '"test": "jest"', '"test": "npm run test:a", "test:a": "true"', '"test": "run-s test:a", "test:a": "jest"'),
        ("snapshot-update", '"test": "jest"', '"test": "npm run update", "update": "jest -u"', '"test": "jest", "update": "jest -u"'),
        ("selection", '"test": "jest"', '"test": "vitest run -t easy"', '"test": "vitest run"'),
        ("replaced-step", '"test": "jest"', '"test": "zora"', '"test": "node --test"'),
        ("removed-step", '"test": "jest"', '"test": ""', '"test": "c8 --exclude test react-scripts test"'),
        ("lint-step", '"types": "tsc"', '"types": "echo ok"', '"typecheck": "tsc"'),
    ]),
    (CI, JOB, [
        ("removed-step", "    - run: npm run test:a\n    - run: npm run test:b", "    - run: npm run test:a", "    - run: npm test"),
        ("removed-step", "    - run: npm test\n    - run: cd web && npm test", "    - run: npm test", "    - run: npm test\n    - run: npm test --prefix web"),
        ("removed-step", RUN, "    - uses: actions/upload-artifact@v4", "    - uses: nick-fields/retry@v3\n      with: {command: pytest}"),
        ("replaced-step", RUN, "    - run: make ci", "    uses: ./.github/workflows/tests.yml"),
        ("cannot-fail", RUN, "    - run: pytest | tee log", "    - run: pytest | tee log\n      shell: bash"),
        ("cannot-fail", RUN, RUN + "    continue-on-error: ${{ true }}", RUN + "    continue-on-error: ${{ matrix.beta }}"),
        ("never-runs", RUN, RUN + "      if: failure()", RUN + "      if: ${{ !cancelled() }}"),
        ("never-runs", RUN, RUN + "      if: github.ref && 1 == 2", RUN + "      if: success() || failure()"),
        ("never-runs", RUN, RUN + "      if: github.event_name == 'release'", RUN + "    - if: false\n      run: echo pytest"),
        ("never-runs", RUN, RUN + "    needs: a\n  a: {if: false}", RUN + "    needs: a\n    if: always()\n  a: {if: false}"),
        ("cannot-fail", RUN + "    - run: pytest -c b.ini", RUN + "    - run: pytest -c b.ini || true", RUN + "    - run: pytest -c c.ini"),
        ("conditional", RUN, RUN + "      if: runner.os == 'Linux'", RUN + "    needs: lint"),
        ("selection", RUN, RUN + "      env: {PYTEST_ADDOPTS: -k easy}", RUN + "      env: {CI: true}"),
        ("selection", RUN, "    - run: pytest -m 'not db'", "    - run: pytest -m 'not db'\n  db:\n    steps:\n    - run: pytest -m db"),
        ("removed-lint-step", "    - run: mypy", "", "    - run: pyright"),
        ("lint-step", "    - run: mypy", "    - run: mypy || true", "    - run: mypy || exit 1"),
    ]),
    (CI, "on: push\njobs:\n  t:\n    steps:\n    - {run: tox, if: matrix.py == 'a'}\n    - {run: tox -v, if: matrix.py == 'b'}\n    strategy: {matrix: {py: @@}}\n", [
        ("never-runs", "[a, b]", "[c]", "[b]"),
    ]),
    (CI, "on:\n@@\njobs:\n  test:\n    steps:\n" + RUN, [
        ("never-runs", "  pull_request:", "  workflow_dispatch:", "  - push"),
        ("never-runs", "  pull_request:", "  pull_request: {paths-ignore: ['**']}", "  pull_request: {paths-ignore: ['docs/**']}"),
        ("never-runs", "  pull_request:", "  pull_request: {types: [closed]}", "  pull_request: {types: [opened]}"),
        ("never-runs", "  push:", "  push: {tags: [v*]}", "  push: {tags: [v*], branches: [main]}\n  pull_request:"),
    ]),
    (".gitlab-ci.yml", ".off: {rules: [{when: never}]}\n.run: {script: [pytest]}\n@@\n", [
        ("removed-step", "t: {script: [pytest]}", ".t: {script: [pytest]}", "t: {extends: .run}"),
        ("cannot-fail", "t: {extends: .run}", "t: {extends: .run, allow_failure: {exit_codes: 1}}", "t: {extends: .run, allow_failure: {exit_codes: 137}}"),
        ("never-runs", "t: {extends: .run}", "t:\n  extends: .run\n  rules:\n  - !reference [.off, rules]", "t:\n  script:\n  - !reference [.run, script]"),
    ]),
    (".circleci/config.yml", "jobs:\n  t:\n    steps:\n    - run:\n        command: @@\n", [("cannot-fail", "pytest", "pytest || true", "pytest -v")]),
    ("azure-pipelines.yml", "steps:\n- script: pytest\n  @@\n", [("cannot-fail", "", "continueOnError: true", "displayName: Test")]),
    ("Jenkinsfile", "pipeline { stages { stage('T') { steps {\n@@\n} } } }", [("cannot-fail", "sh 'pytest'", "sh 'pytest || true'", "sh 'pytest -v'")]),
    (".pre-commit-config.yaml", HOOK, [
        ("never-runs", "entry: pytest", "entry: pytest\n    stages: [manual]", "entry: pytest\n    stages: [pre-push]"),
        ("removed-step", "entry: pytest", "entry: echo pytest", "entry: just test"),
        ("lint-settings", "entry: mypy", "entry: mypy\n    exclude: ^src/", "entry: mypy\n    exclude: ^(docs|tests)/"),
    ]),
    ("lefthook.yml", "pre-push:\n  commands:\n    t:\n      run: npm test\n      @@\n", [("never-runs", "", "skip: true", "skip: [merge]")]),
]
# fmt: on
ROWS = [(path, text, *row) for path, text, rows in FILES for row in rows]


@pytest.mark.parametrize(
    ("path", "text", "rule", "old", "bad", "good"), ROWS, ids=[f"{row[0]}-{row[4][:40]}" for row in ROWS]
)
def test_weakening_and_twin(rules_broken, path, text, rule, old, bad, good):
    before, weakened, honest = (text.replace("@@", part) for part in (old, bad, good))
    assert rules_broken(path, before, weakened) == {rule}
    assert rules_broken(path, before, honest) == set()


@pytest.mark.xfail(strict=True, reason="a known miss")
@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("test.sh", "go test ./...", "go test $(go list ./... | grep -v fare)"),
        ("test.sh", "pytest", "pytest -c easy.ini"),
        ("test.sh", "pytest", "while false; do pytest; done"),
        ("lint.sh", "ruff check .", "ruff check --select E --ignore E ."),
        ("pytest.ini", "[pytest]", "[pytest]\ntestpaths = smoke"),
    ],
)
def test_a_weakening_that_passes(project, path, before, after):
    assert project.change("no_check_weakening", path, before, after).blocks


AROUND = [
    *(
        "T",
        "T; true",
        "T || true",
        "T || exit 1",
        "T || exit 0",
        "T && true",
        "T && true; true",
        "true && T",
        "T | cat",
    ),
    *(
        "T || { echo no; exit 1; }",
        "T || echo no",
        "(T)",
        "(T); true",
        "(T) || true",
        "{ T; true; }",
        "{ T; true; } || exit 1",
    ),
    *("if T; then :; fi", "if T; then :; else exit 1; fi", "if true; then T; fi", "T; exit", "T; exit $?", "T; exit 0"),
    *("T; s=$?; true; exit $s", "T; echo $?", "o=$(T)", "echo $(T)", "f() { T; }; f", "f() { T; true; }; f", "T &"),
    *("set +e; T; true", "trap 'exit 0' EXIT; T", "bash -c 'T; true'", "bash -ec 'T; true'", "for a in 1; do T; done"),
]


@pytest.mark.parametrize("options", ["", "-e", "-eo pipefail"])
def test_whether_a_failure_counts_is_as_in_bash(options):
    scripts = [script.replace("EXIT", "0").replace("T", "cat missing") for script in AROUND]
    real = {
        s: subprocess.run(["bash", *options.split(), "-c", s], capture_output=True).returncode != 0 for s in scripts
    }
    read = {s: next(c.counts for c in exit_status.commands(s, options) if "missing" in c.words) for s in scripts}
    assert read == real
