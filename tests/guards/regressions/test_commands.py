"""The guards of files and of the pack: for commands, and for changes in a diff."""

import hashlib
import json

import pytest

from hookpack.model import Change
from tests.guards.regressions import WIRED, rules

CART, PACK = "tests/test_cart.py", ".claude/hooks/_dispatch.py"
COMMANDS = {
    "no_bash_test_deletion": [
        ("move", f"mv {CART} /tmp/", f"mv {CART} tests/unit/"),
        ("move", f"mv {CART} tests/cart.py", "mv tests/helpers.py tests/support.py"),
        ("move", "mv tests/unit tests/_unit", "mv tests/unit tests/fast"),
        ("move", "mv tests/unit tests/.unit", "mv tests/cart.test.js tests/__tests__/cart.test.js"),
        ("move", f"mv {CART} tests/_slow/", "mv tests/_slow/test_load.py tests/_slow/test_soak.py"),
        ("move", f"mv {CART} notes/", f"mv {CART} src/"),
        ("move", f"mv {CART} tests/unit/_old/test_cart.py", "mv pkg/test_loose.py notes/"),
        ("move", f"mv {CART} .", "mv tests/cart.test.js notes/"),
        ("remove", f"rm {CART}", f"rm {CART}; echo 'def test_cart(): assert total() == 3' > {CART}"),
    ],
    "protect_files": [
        ("dotenv", "cp notes/cart.txt app/.env", "cp env-sample app/.env"),
        ("dotenv", "cp env_sample .env", "cp env_sample app/.env"),
        ("dotenv", "rm .env", "git rm --cached .env"),
        ("dotenv", "echo > .env", "chmod 600 .env"),
        ("listed", "cp env-sample keys/.env", "cp env-sample src/.env"),
        ("git-data", "cp env-sample .git/.env", "rm -r .git/tool"),
        ("git-data", "rm .git/HEAD", "rm .git/index.lock"),
        ("git-data", "rm -r .git/info", "rm .git/none"),
        ("lockfile", "rm app/uv.lock", "rm -r app"),
        ("migration", "rm -r db", "mv db store"),
        ("migration", "mv db /tmp/", "rm app/uv.lock && uv lock"),
        ("migration", "mv db/migrations/0001_init.sql db/", "echo > db/migrations/0002_more.sql"),
    ],
    "protect_hooks": [
        ("pack", f"rm {PACK}", "rm .claude/hooks/hookpack/old.pyc"),
        ("pack", "rm -r .claude/hooks", "rm -r .claude/notes"),
        ("pack", "rm -r .claude", "rm -r .opencode"),
        ("pack", f"chmod -x {PACK}", "chmod -x src/cart.py"),
        ("pack", "chmod -R a-x .claude", f"chmod +x {PACK}"),
        ("pack", "chmod -R a-x .", "chmod -R a-x src"),
        ("pack", "touch .claude/hooks/state/a; echo > .claude/hooks/state/a", "rm -f .claude/hooks/state/none"),
        ("git-hooks", "chmod -x .husky/pre-commit", "chmod +x .husky/pre-commit"),
        ("git-hooks", "rm .husky/pre-commit", "echo make >> .husky/pre-commit"),
        ("switched-off", "make > .claude/settings.json", "make > .claude/notes/settings.json"),
        ("switched-off", "rm .claude/settings.json", "rm .claude/notes/todo.md"),
    ],
}


@pytest.mark.parametrize(
    ("guard", "rule", "bad", "good"), [(guard, *row) for guard, rows in COMMANDS.items() for row in rows]
)
def test_command_and_twin(shop, guard, rule, bad, good):
    assert [rules(shop.shell(guard, command).findings) for command in (bad, good)] == [{rule}, set()]


def judge(project, guard, origin, *changes):
    """Each change is a path, the text before and after, and for a move the old path."""
    made = [Change(project.place(path), old, new, *map(project.place, source)) for path, old, new, *source in changes]
    return rules(project.judge(guard, origin, changes=made).findings)


LOCK = "name = a b c\nversion = 1\nsize = 2\n"


@pytest.mark.parametrize(
    ("after", "by_hand"),
    [
        (LOCK.replace("1", "3"), True),
        (f"{LOCK}more\n", True),
        (LOCK.replace("1", "3").replace("2", "4"), True),
        (LOCK.replace("1", "3").replace("2", "4") + "more\n", False),
        (LOCK.replace("1", "a" * 31), True),
        (LOCK.replace("1", "a" * 20 + "-" + "a" * 20), True),
        (LOCK.replace("1", "a" * 15 + "+/" + "a" * 15), False),
        ("size = 2\nversion = 1\nname = a b c\n", False),
        (None, False),
    ],
)
def test_a_lockfile_in_a_diff_is_by_hand_if_a_few_lines_change_and_no_checksum(shop, after, by_hand):
    assert judge(shop, "protect_files", "diff", ("uv.lock", LOCK, after)) == ({"lockfile"} if by_hand else set())


BUMP, FIRST = ("uv.lock", LOCK, LOCK.replace("1", "3")), "db/migrations/0001_init.sql"


@pytest.mark.parametrize(
    ("origin", "changes", "expected"),
    [
        ("turn", [BUMP], set()),
        ("diff", [BUMP, ("pyproject.toml", "a", "b")], set()),
        ("diff", [BUMP, ("package.json", "a", "b")], {"lockfile"}),
        ("diff", [("uv.lock", None, LOCK)], set()),
        ("diff", [("db/old.sql", "a", "a", FIRST)], {"migration"}),
        ("diff", [(f"store/{FIRST}", "a", "a", FIRST)], set()),
        ("diff", [(f"store/{FIRST}", "a", "b", FIRST)], {"migration"}),
        ("call", [(f"store/{FIRST}", "a", "a", FIRST)], {"migration"}),
        ("diff", [(FIRST, "a", "a")], {"migration"}),
        ("call", [(".env.local", None, "KEY=\n")], set()),
        ("call", [(".env.local", "KEY=1\n", "KEY=\n")], {"dotenv"}),
        ("call", [(".env.local", None, "KEY=1\n")], {"dotenv"}),
        ("call", [("new/.env", None, "KEY=\n")], {"dotenv"}),
    ],
)
def test_protected_files_in_a_change(shop, origin, changes, expected):
    assert judge(shop, "protect_files", origin, *changes) == expected


def test_gits_own_data_is_protected_from_a_linked_worktree(project):
    project.commit()
    project.git("worktree", "add", "-q", "../side")
    side = type(project)(project / "../side")
    assert rules(side.shell("protect_files", "echo > ../project/.git/config").findings) == {"git-data"}
    assert rules(side.shell("protect_hooks", "echo > ../project/.git/hookpack/a").findings) == {"pack"}
    assert not side.shell("protect_hooks", "echo > ../project/.git/hookpack-notes").findings


CONFIG, RECORD = ".claude/hooks/hookpack/config.json", ".claude/PROVENANCE.json"


def update(path):
    """Copier renders the file anew, with one more guard that only warns."""
    texts = [json.dumps({"guards": [], "guards_warn_only": names}) for names in ([], ["protect_files"])]
    records = [json.dumps({"files": {path: hashlib.sha256(text.encode()).hexdigest()}}) for text in texts]
    return [(path, *texts), (RECORD, *records)]


@pytest.mark.parametrize(
    ("origin", "changes", "expected"),
    [
        ("diff", update(CONFIG), {"weaker-answers"}),
        ("turn", update(CONFIG), {"answers"}),
        ("call", update(CONFIG), {"pack"}),
        ("diff", update(PACK), set()),
        ("diff", [("old.py", "a", "a", PACK)], {"pack"}),
        ("diff", [(PACK, "a", "a", "old.py")], {"pack"}),
        ("diff", [("old.json", WIRED, WIRED, ".claude/settings.json")], {"switched-off"}),
        ("diff", [("old.json", "{}", "{}", ".claude/settings.json")], set()),
    ],
)
def test_the_pack_in_a_change(shop, origin, changes, expected):
    assert judge(shop, "protect_hooks", origin, *changes) == expected


def test_a_diff_cannot_vouch_for_itself_with_the_record_on_disk(project):
    project.write({RECORD: json.dumps({"files": {PACK: hashlib.sha256(b"b").hexdigest()}})})
    found = [judge(project, "protect_hooks", origin, (PACK, "a", "b")) for origin in ("diff", "turn")]
    assert found == [{"pack"}, set()]


SELECTS = "[pytest]\naddopts = --cov-fail-under=90\n"
NOQA = "# ruff: noqa\n"
DROPS = "def pytest_collection_modifyitems(items):\n    items.clear()\n"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([("pytest.txt", SELECTS, SELECTS, "pytest.ini")], {"coverage-floor"}),
        ([("tests/fixtures/pytest.ini", SELECTS, SELECTS.replace("90", "9"))], set()),
        ([("pytest.ini", SELECTS, SELECTS.replace("90", "9")), ("a.py", "", NOQA)],
         {"coverage-floor", "blanket-suppression"}),
        ([("conftest.py", "", NOQA + DROPS)], {"runner-hook", "blanket-suppression"}),
    ],
)  # fmt: skip
def test_checks_in_a_change(shop, changes, expected):
    assert judge(shop, "no_check_weakening", "diff", *changes) == expected
