import pytest

from hookpack.model import Change
from tests.cases import ident
from tests.cases.checks import CASES, PYPROJECT, WORKFLOW

GUARD = "no_check_weakening"


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(
    ("path", "before", "old", "new"),
    [
        ("Makefile", "test:\n\tpytest tests\n", "tests\n", "tests/test_easy.py  # checks-ok: the rest is nightly\n"),
        ("pyproject.toml", PYPROJECT, "90", "60  # checks-ok: generated code counts now"),
        ("package.json", '{"scripts": {\n"test": "jest"}}', '"test": "jest"', '"//": "checks-ok: split",\n"a": "b"'),
        (
            ".github/workflows/ci.yml",
            WORKFLOW.replace("ruff check", "go test"),
            "on: push",
            "on: workflow_dispatch  # checks-ok: run by the release",
        ),
        (
            ".github/workflows/ci.yml",
            WORKFLOW,
            "pytest\n      - run: ruff",
            "pytest -k a  # checks-ok: split\n      - run: ruff",
        ),
        ("check.sh", "set -e\npytest\n", "pytest", "pytest || true  # checks-ok: it only warms the cache"),
        ("pom.xml", "<project>\n</project>", "\n", "\n<!-- checks-ok: a sample -->\n<skipTests>true</skipTests>\n"),
        ("build.gradle", "test {\n}\n", "{", "{\n  ignoreFailures = true // checks-ok: a later task reads the report"),
        ("CMakeLists.txt", "add_test(a a)\n", "add_test(a a)", "# checks-ok: moved to the other project"),
        (".rspec", "--color\n", "--color", "# checks-ok: they run at night\n--tag ~slow"),
        ("tsconfig.json", '{"compilerOptions": {\n"strict": true}}', "true", "false /* checks-ok: a port from JS */"),
        ("a.ts", "go()\n", "go()", "// checks-ok: copied from upstream\n// @ts-nocheck\ngo()"),
        ("a.py", "go()\n", "go()", "# ruff: noqa  # checks-ok: a sample of bad style\ngo()"),
    ],
)
def test_markers(project, path, before, old, new):
    ruling = project.edit(GUARD, path, before, old, new)
    assert (ruling.verdict, len(ruling.waived)) == ("allow", 1)


def test_settings_may_move_between_files(project):
    changes = [
        Change(project.place(".coveragerc"), "[report]\nfail_under = 90\n", None),
        Change(project.place("pyproject.toml"), "", PYPROJECT),
    ]
    assert project.judge(GUARD, changes=changes[:1]).blocks
    assert not project.judge(GUARD, changes=changes).blocks


def test_a_move_may_take_two_edits(project):
    floor, narrowed = "[report]\nfail_under = 90\n", "[pytest]\naddopts = -m 'not db'\n"
    old, new = ".github/workflows/ci.yml", ".github/workflows/test.yml"
    moves = [(".coveragerc", floor, None), ("pytest.ini", None, narrowed), (old, WORKFLOW, None)]
    assert all(project.change(GUARD, *move).blocks for move in moves)
    project.write({"pyproject.toml": PYPROJECT, "tox.ini": narrowed, new: WORKFLOW})
    assert [project.change(GUARD, *move).blocks for move in moves] == [[], [], []]


@pytest.mark.parametrize(
    ("path", "text", "part"),
    [
        (
            "jest.config.js",
            "export default { coverageThreshold: { {} global: { lines: 9 } } }",
            "'**/old/a.js': { lines: 90 },",
        ),
        ("Makefile", "test:\n\tmocha test/*.js {}\n", "test/old/*.js"),
        ("pytest.ini", "[pytest]\ntestpaths = unit {}\n", "test/old"),
        (".github/workflows/ci.yml", WORKFLOW + "{}", "      - run: cd test/old && npm test\n"),
    ],
)
def test_a_check_may_go_with_its_files(project, path, text, part):
    def blocks():
        return project.change(GUARD, path, text.replace("{}", part), text.replace("{}", "")).blocks

    project.commit({"test/old/a.js": "a()\n", "test/b.js": "b()\n"})
    assert blocks()
    (project.path / "test/old/a.js").unlink()
    assert not blocks()
    project.commit(message="Drop the old part")
    assert not blocks()
    project.write({"test/old/a.js": "a()\n"})
    assert blocks()


def test_a_workflow_that_is_renamed_out_of_use_is_removed(project):
    def moved(name):
        source = project.place(".github/workflows/ci.yml")
        return project.judge(GUARD, changes=[Change(project.place(name), WORKFLOW, WORKFLOW, source)])

    assert "is removed" in moved(".github/workflows/ci.yml.off").refusal()
    assert not moved(".github/workflows/test.yaml").blocks


def test_a_setting_may_be_inherited_from_the_top(project):
    strict = "<Project><TreatWarningsAsErrors>true</TreatWarningsAsErrors></Project>"
    assert project.change(GUARD, "src/A/A.csproj", strict, "<Project/>").blocks
    project.write({"Directory.Build.props": strict})
    assert not project.change(GUARD, "src/A/A.csproj", strict, "<Project/>").blocks


def test_a_long_shell_program_can_be_edited(project):
    program = "a b\n" * 30_000
    assert not project.change(GUARD, "install.sh", program, program + "c\n").blocks
    assert project.change(GUARD, "check.sh", "pytest\n", program + "pytest || true\n").blocks


def test_a_new_project_starts_as_it_likes(project):
    sample = "<project><properties><skipTests>true</skipTests></properties></project>"
    assert not project.change(GUARD, "sample/pom.xml", None, sample).blocks
    assert project.change(GUARD, "sample/pom.xml", "<project/>", sample).blocks


def test_a_finding_names_the_line_of_its_command(project):
    before = WORKFLOW.replace("run: pytest", "run: |\n          ls\n\n          pytest\n          ls")
    after = before.replace("  pytest", "  pytest -k easy")
    (finding,) = project.change(GUARD, ".github/workflows/ci.yml", before, after).blocks
    assert after.split("\n")[finding.line - 1].strip() == "pytest -k easy"


def test_a_file_saved_on_windows_is_read_alike(project):
    saved = "\ufeff" + WORKFLOW.replace("\n", "\r\n")
    assert not project.change(GUARD, ".github/workflows/ci.yml", WORKFLOW, saved).blocks
    assert project.change(GUARD, ".github/workflows/ci.yml", saved, saved.replace(": pytest", ": pytest -k a")).blocks


@pytest.mark.parametrize(
    "command",
    [
        "mvn verify -DskipTests",
        "go install tool@latest",
        "npm install vitest",
        "make latest",
        "npm run attest",
        "twine check dist/*",
    ],
)
def test_a_step_that_ran_no_tests_may_go(project, command):
    before = WORKFLOW.replace("run: pytest", f"run: {command}")
    assert not project.change(GUARD, ".github/workflows/ci.yml", before, "on: push\n").blocks
