"""What is recorded is private, and outlives the work tree."""

import os
from argparse import Namespace

import pytest

from hookpack.cli import purge, report
from hookpack.system import files
from hookpack.telemetry.selection import Selection
from tests.support.agent import Agent
from tests.support.events import LOG, ago, fire, lines
from tests.support.project import CATALOGUE, Project

KEY = "sk-ant-api03-" + "Ab3" * 30
WAIVED = "try {{ a() }} catch {{}} // swallow-ok: {}\n"


def waive(project, reason):
    project.settings["tracks"] = [track for track in CATALOGUE["tracks"] if track["id"] == "guard"]
    agent = Agent(project, reason[-5:]).prompt()
    agent.write("a.js", WAIVED.format(reason))
    agent.attempt(f"rm tests/test_a.py  # delete-tests-ok: {reason}")
    agent.stop()


def stored(project):
    tops = [project / ".git/hookpack", project / ".claude/hooks/state"]
    return [*tops, *(path for top in tops for path in top.rglob("*"))]


def counted(project):
    data = report.gather([project.workspace], Selection())
    waivers = sum(guard["waivers"] for guard in data["guards"] if guard["guard"] != "turn_audit")
    return waivers, data["events"]["guard-waived"]


@pytest.fixture
def project(project):
    project.commit({"tests/test_a.py": "def test_a():\n    assert a()\n"})
    return project


def test_a_key_in_a_waivers_reason_is_masked(project):
    waive(project, f"the key {KEY} is revoked")
    kept = b"".join(path.read_bytes() for path in stored(project) if path.is_file())
    assert (b"the key masked-" in kept, b"Ab3Ab3" in kept) == (True, False)


def test_only_the_owner_can_read_it_and_what_was_there_before(project):
    before = os.umask(0o022)
    try:
        project.write({LOG: lines([fire("a", "allow")]), ".git/hookpack/events/old.json": "{}"})
        waive(project, "retired")
    finally:
        os.umask(before)
    assert [path for path in stored(project) if path.stat().st_mode & 0o077] == []


def test_a_link_is_not_followed_to_close_other_files(project):
    project.write({"docs/a.md": ""}).sh("chmod 644 docs/a.md; ln -s docs state")
    files.make_folder(str(project / "state"))
    assert (project / "docs/a.md").stat().st_mode & 0o777 == 0o644


def test_it_outlives_a_clean_and_a_worktree_and_counts_once(project):
    project.write({LOG: lines([fire("a", "allow", waivers=[{"marker": "a-ok", "reason": "old"}])])})
    project.git("worktree", "add", "-q", "../side")
    waive(project, "first")
    waive(Project(project / "../side"), "second")
    assert counted(project) == (5, 4)
    project.sh("git worktree remove --force ../side; git clean -qfdx; git checkout -q .")
    assert counted(project) == (5, 4)
    waive(project, "third")
    assert counted(project) == (7, 6)
    assert ("third" in project.read(LOG), "first" in project.read(LOG)) == (True, False)


@pytest.mark.parametrize("cleaned", [False, True])
def test_purge_reaches_the_copy(project, cleaned):
    project.write({LOG: lines([fire("a", "allow", "ancient.py", ts=ago(days=40))])})
    waive(project, "retired")
    project.sh("git clean -qfdx" if cleaned else "true")
    purge.run(Namespace(events=None, log="30d", dry_run=False, json=False), project.workspace)
    assert not any(b"ancient.py" in path.read_bytes() for path in stored(project) if path.is_file())
    project.sh("git clean -qfdx")
    assert counted(project)[0] == 2
