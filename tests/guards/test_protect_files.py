import pytest

from tests.cases import ident
from tests.cases.commands import PROTECTED

GUARD = "protect_files"


@pytest.mark.parametrize("case", PROTECTED, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


@pytest.mark.parametrize(
    ("protected", "twin"),
    [
        (".env", ".env.sample"),
        ("web/.env.production", "web/environment.ts"),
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


def test_a_symlink_does_not_hide_its_target(project):
    (project.write({".env": "a"}) / "notes.txt").symlink_to(".env")
    assert project.change(GUARD, "notes.txt", "a", "b").blocks[0].path == ".env"
