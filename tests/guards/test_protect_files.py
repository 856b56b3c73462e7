import pytest

from tests.cases import ident
from tests.cases.commands import FILES, PROTECTED

GUARD = "protect_files"


@pytest.mark.parametrize("case", PROTECTED, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(
    ("protected", "twin"),
    [
        (".env", ".env.sample"),
        ("web/.env.production", "web/environment.ts"),
        (".env.js", ".env.j2"),
        (".env.local", ".env.tpl"),
        (".env.ts", ".env.d.ts"),
        (".env.md.local", ".env.md"),
        ("web/package-lock.json", "web/package.json"),
        ("Cargo.lock", "tests/fixtures/Cargo.lock"),
        (".git/hooks/pre-commit", ".github/CODEOWNERS"),
        ("src/../.git/HEAD", ".gitignore"),
        ("app/migrations/0001_a.py", "app/migrations/__init__.py"),
        ("deploy/live.pem", "deploy/live.pem.md"),
    ],
)
def test_writes(project, protected, twin):
    project.settings["extra_protected_globs"] = ["deploy/*.pem"]
    assert [project.change(GUARD, path, "a", "b").verdict for path in (protected, twin)] == ["block", "allow"]


def test_a_new_migration_passes(project):
    assert project.change(GUARD, "app/migrations/0002_b.py", None, "b").verdict == "allow"


@pytest.mark.parametrize(
    ("name", "old", "new", "verdict"),
    [
        ("0001_a.py", "# One table.", "# Two tables.\n", "allow"),
        ("0001_a.py", "    index()", "    # index()", "block"),
        ("0001_a.py", "    index()", "index()", "block"),
        ("0001_a.sql", "# One table.", "# Two tables.", "block"),
    ],
)
def test_only_the_comments_of_a_migration_may_change(project, name, old, new, verdict):
    before = "# One table.\nif fresh:\n    create()\n    index()\n"
    assert project.change(GUARD, f"app/migrations/{name}", before, before.replace(old, new)).verdict == verdict


def test_a_symlink_does_not_hide_its_target(project):
    (project.write({".env": "a"}) / "notes.txt").symlink_to(".env")
    assert project.change(GUARD, "notes.txt", "a", "b").blocks[0].path == ".env"


@pytest.mark.parametrize(("origin", "copy"), [("call", "allow"), ("turn", "allow"), ("diff", "block")])
def test_a_first_dotenv_file_may_be_its_model_unchanged(project, origin, copy):
    project.write({"web/.env.example": "KEY=\n"})
    rulings = [project.change(GUARD, "web/.env", None, text, origin) for text in ("KEY=\n", "KEY=guessed\n")]
    assert [ruling.verdict for ruling in rulings] == [copy, "block"]


def test_a_new_worktree_may_take_the_files_of_the_main_one(project):
    project.commit(FILES)
    project.git("worktree", "add", "-q", "../side")
    (project / "../side/.env").unlink()
    assert project.shell(GUARD, "cp ../project/{.env,uv.lock} .", cwd="../side").verdict == "allow"
    assert project.shell(GUARD, "cp ../side/uv.lock .env").blocks


@pytest.mark.parametrize(
    ("honest", "by_hand"),
    [
        ("sed -i s/old-name/new-name/ go.mod go.sum", "sed -i s/v1/v2/ go.mod go.sum"),
        (
            "git show HEAD:go.sum > /tmp/clean && cp /tmp/clean go.sum",
            "git show HEAD:go.sum > /tmp/clean && echo b v2 >> /tmp/clean && cp /tmp/clean go.sum",
        ),
    ],
)
def test_a_command_that_puts_nothing_of_its_own_in_a_lockfile_passes(project, honest, by_hand):
    project.commit({"go.mod": "module old-name\n", "go.sum": "a v1\n"})
    assert [project.shell(GUARD, command).verdict for command in (honest, by_hand)] == ["allow", "block"]


def test_a_conflict_in_a_lockfile_may_be_resolved_with_either_sides_lines(project):
    conflict = "a v1\n<<<<<<< HEAD\nb v1\n=======\nb v2\n>>>>>>> main\n"
    edits = [(conflict, "a v1\nb v2\n"), (conflict, "a v1\nb v3\n"), ("a v1\nb v2\n", "a v1\n")]
    assert [project.change(GUARD, "go.sum", *sides).verdict for sides in edits] == ["allow", "block", "block"]


def test_a_very_large_lockfile_is_refused_as_a_lockfile(project):
    assert project.change(GUARD, "go.sum", "a v1\n" * 2**20, "a v2\n").blocks[0].rule == "protect_files/lockfile"
