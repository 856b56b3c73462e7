import json

import pexpect
import pytest

from tests.cases.commands import TEST
from tests.cases.turns import CART, SKIPPED
from tests.support.pack import PATH, Pack

SWALLOW = "try { run() } catch {}\n"
CONFIG = ".claude/hooks/hookpack/config.json"


@pytest.fixture
def pack(pack):
    """Eight commits after the first, of which four would be stopped. A merge is not counted."""
    pack.commit({CART: TEST, "tests/test_old.py": TEST.replace("def test_", "def test_old_")})
    pack.git("switch", "-qc", "side")
    pack.commit({CART: SKIPPED}, "Skip \x1b[2J it")
    pack.git("switch", "-q", "main")
    pack.commit({"tests/test_old.py": None}, "Retire it\n\ndelete-tests-ok: the feature is gone")
    pack.git("merge", "-q", "--no-edit", "side")
    for name in ("demo/a.js", "demo/b.js", "src/a.js"):
        pack.commit({name: SWALLOW})
    pack.commit({"src/b.js": "// TODO\n"})
    pack.commit({"README.md": "a"})
    return pack


def preview(pack, *args):
    return json.loads(pack.cli("preview", "--json", *args).stdout)


def answer(pack, **answers):
    pack.write({CONFIG: json.dumps({**json.loads(pack.read(CONFIG)), **answers})})


def test_the_share_by_rule_and_folder(pack):
    found = preview(pack)
    assert [found[key] for key in ("commits", "stopped", "warned", "share")] == [8, 4, 1, 0.5]
    assert [(row["rule"], row["stopped"], row["warned"]) for row in found["rules"]] == [
        ("no_swallowed_errors/empty-handler", 3, 0),
        ("no_test_tampering/skip", 1, 0),
        ("no_swallowed_errors/excuse", 0, 1),
    ]
    assert sorted(tuple(row.values()) for row in found["folders"]) == [("demo", 2, 2), ("src", 1, 2), ("tests", 1, 3)]
    [example] = found["rules"][1]["examples"]
    assert (example["commit"], example["path"], example["line"]) == (pack.git("rev-parse", "side"), CART, 1)
    assert (preview(pack, "--commits=2")["commits"], pack.cli("preview", "--commits=2").returncode) == (2, 0)


def test_each_answer_quiets_as_many_as_it_says_under_todays_answers(pack):
    assert [tuple(row.values()) for row in preview(pack)["answers"]] == [
        ("rule_levels: {no_swallowed_errors/empty-handler: warn}", 3),
        ('unguarded_globs: ["demo/**"]', 2),
        ("rule_levels: {no_test_tampering/skip: warn}", 1),
    ]
    answer(pack, unguarded_globs=["demo/**"])
    assert preview(pack)["stopped"] == 2
    answer(pack, unguarded_globs=[], rule_levels={"no_swallowed_errors/empty-handler": "warn"})
    assert preview(pack)["stopped"] == 1


def test_it_shows_progress_and_changes_nothing(pack):
    state = "find . -type f -not -path '*/__pycache__/*' -printf '%p %s %T@\\n' | sort"
    before = pack.sh(state)
    shown, status = pexpect.run(f"env PATH={PATH} .claude/hookpack preview", cwd=pack.path, withexitstatus=True)
    assert (status, pack.sh(state)) == (1, before)
    assert b"Judging 8 commits:  50%" in shown
    assert b"4 of 8 commits (50.0%) would have been stopped" in shown
    assert b"\x1b" not in shown


def test_what_it_cannot_do(pack):
    pack.git("clone", "-q", "--depth=1", f"file://{pack.path}", "../shallow")
    for done, cause in (
        (Pack(pack / "../shallow").cli("preview"), "--unshallow"),
        (pack.cli("preview", "--commits=0"), "1 or more"),
    ):
        assert (done.returncode, cause in done.stderr) == (2, True)
