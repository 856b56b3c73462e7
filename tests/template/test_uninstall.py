import json
import shutil
import sys

import pytest

from tests.support.pack import EVERYTHING, Pack

MINE = {"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 .claude/hooks/my_dispatch.py"}]}
LIVED_IN = {
    ".claude/settings.json": json.dumps({"env": {"A": "é"}, "hooks": {"PreToolUse": [MINE]}}, indent=4),
    ".claude/hooks/my_dispatch.py": "",
    ".claude/.gitignore": "/settings.local.json\n",  # as ours, but theirs
    ".claude/.prettierrc": "semi: false\n",
    ".copier-answers.yml": "_src_path: gh:other/template\n",
    ".gemini/settings.json": '{"ui": {"theme": "Dracula"}, "hooks": {}}',
    ".github/hooks/mine.json": '{"version": 1, "hooks": {}}',
    ".github/copilot/settings.json": '// Ours.\n{"model": "auto"}',
}


def tree(repo):
    paths = (path.relative_to(repo.path) for path in repo.path.rglob("*"))
    return {str(path): (repo / path).is_file() and repo.read(path) for path in paths if path.parts[0] != ".git"}


@pytest.fixture(scope="module")
def installed(template, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("lived-in")).init()
    pack.commit(LIVED_IN)
    before = tree(pack)
    return pack.render(template, **EVERYTHING), before


@pytest.fixture
def lived_in(installed, tmp_path):
    pack = Pack(shutil.copytree(installed[0].path, tmp_path / "repo"))
    pack.before = installed[1]
    return pack


def uninstall(pack, *flags):
    done = pack.cli("uninstall", *flags)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("committed", [True, False])
def test_the_tree_is_as_it_was_to_the_byte(lived_in, committed):
    if committed:
        lived_in.commit()
    assert lived_in.call("Write", file_path=".env", content="").blocked
    uninstall(lived_in, "--purge")
    assert tree(lived_in) == lived_in.before


def test_a_project_that_had_nothing_has_nothing(make_pack):
    pack = make_pack(**EVERYTHING)
    uninstall(pack)
    assert tree(pack) == {}


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_it_is_not_interrupted_once_it_has_begun(pack, name):
    interrupting = (
        "import os, runpy, signal, sys\n"
        f"sys.addaudithook(lambda event, _: event == 'os.remove' and os.kill(os.getpid(), signal.{name}))\n"
        "runpy.run_path('.claude/hookpack', run_name='__main__')"
    )
    done = pack.run(sys.executable, "-Xutf8", "-c", interrupting, "uninstall")
    assert (done.returncode, tree(pack)) == (0, {}), done.stderr


def test_a_folder_that_is_no_repository(pack):
    shutil.rmtree(pack / ".git")
    assert pack.call("Write", file_path=".env", content="").blocked
    uninstall(pack, "--purge")
    assert tree(pack) == {}


def test_what_the_user_added_since_stays(lived_in):
    settings = {**lived_in.settings, "model": "haiku"}
    settings["hooks"]["Stop"][0]["hooks"].append(MINE["hooks"][0])
    lived_in.commit({".claude/settings.json": json.dumps(settings), ".claude/hooks/.gitignore": "/state/\n*.log\n"})
    uninstall(lived_in)
    hooks = {"PreToolUse": [MINE], "Stop": [{"hooks": MINE["hooks"]}]}
    assert lived_in.settings == {"env": {"A": "é"}, "hooks": hooks, "model": "haiku"}
    assert (lived_in / ".claude/hooks/.gitignore").exists()


@pytest.mark.parametrize("purge", [[], ["--purge"]])
def test_recorded_data_stays_out_of_gits_sight_unless_purged(make_pack, purge):
    pack = make_pack(**EVERYTHING)
    pack.call("Write", file_path=".env", content="")
    pack.cli("emit", "--type=note", "--name=kept", "--flush")
    uninstall(pack, *purge)
    assert (bool(pack.log), (pack / ".git/hookpack").exists()) == (not purge, not purge)
    assert pack.git("ls-files", "--others", "--exclude-standard") == ""


def test_a_dry_run_says_the_same_and_changes_nothing(lived_in):
    planned = json.loads(uninstall(lived_in, "--dry-run", "--json"))
    assert planned["unwired"] == [".claude/settings.json", ".gemini/settings.json"]
    assert all((lived_in / name).exists() for name in planned["removed"])
    assert json.loads(uninstall(lived_in, "--json")) == {**planned, "dry_run": False}


def test_what_still_calls_the_pack_is_named(pack):
    pack.commit({".pre-commit-config.yaml": "entry: .claude/hookpack check --staged\n"})
    pack.write({".git/hooks/pre-commit": "exec .claude/hookpack check --staged\n"})
    assert json.loads(uninstall(pack, "--json"))["callers"] == [".pre-commit-config.yaml", ".git/hooks/pre-commit"]


def test_a_comment_added_since_stops_it_first(lived_in):
    lived_in.commit({".gemini/settings.json": "// Ours.\n" + lived_in.read(".gemini/settings.json")})
    done = lived_in.cli("uninstall")
    assert (done.returncode, lived_in.git("status", "--porcelain")) == (2, "")
    assert ".gemini/settings.json is not plain JSON" in done.stderr
    assert "comments" in done.stderr


def test_a_record_that_names_a_file_outside_is_refused(pack):
    record = json.loads(pack.read(".claude/PROVENANCE.json"))
    record["files"]["../outside.txt"] = ""
    pack.commit({".claude/PROVENANCE.json": json.dumps(record), "../outside.txt": ""})
    assert "outside the project" in pack.cli("uninstall").stderr
    assert (pack.git("status", "--porcelain"), (pack / "../outside.txt").exists()) == ("", True)


def test_the_users_own_dispatcher_is_not_taken_for_ours(pack):
    pack.write({".claude/settings.json": LIVED_IN[".claude/settings.json"]})
    assert "FAIL wiring: not wired: PreToolUse" in pack.cli("doctor").stdout
