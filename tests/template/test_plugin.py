"""The Claude Code plugin's hooks and commands. tests/real/test_plugin.py installs it in the client."""

import json
import os

import pytest
import tomllib

from tests.cases.commands import TEST
from tests.support import ROOT, TEMPLATE
from tests.support.pack import EVERYTHING
from tests.support.plugin import CONFIG, FOLDER, Plugin, derived

CART = "tests/test_cart.py"
REMOVE = f"rm {CART}"
SETTINGS = ".claude/settings.json"


@pytest.fixture
def bare(tmp_path):
    """A repository with no pack."""
    repo = Plugin(tmp_path / "bare", tmp_path / "data").init()
    repo.commit({CART: TEST})
    return repo


def beside(pack, start="."):
    pack.commit({CART: TEST})
    return Plugin(pack.path, pack.path.parent / "data", start)


def test_its_files_follow_from_the_template(make_pack):
    files = derived(make_pack("a"), make_pack("b", **EVERYTHING))
    stale = [name for name, text in files.items() if (FOLDER / name).read_text(encoding="utf-8") != text]
    assert stale == [], "run `python -m tests.support.plugin`"


def test_it_has_the_packages_version():
    manifest = json.loads((TEMPLATE / ".claude-plugin/plugin.json").read_bytes())
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def test_none_of_it_is_rendered(pack):
    assert sorted(path.name for path in pack.path.iterdir()) == [".claude", ".copier-answers.yml", ".git"]


def test_with_no_pack_it_guards_briefs_and_adds_nothing_to_the_work_tree(bare):
    assert "Do not skip, weaken or remove tests" in bare.fire("SessionStart", source="startup").context
    assert "Do not skip" in bare.fire("SubagentStart", agent_id="a", agent_type="Explore").context
    bare.fire("UserPromptSubmit", prompt="Go.")
    assert bare.call("Bash", command="ls").silent
    assert "no_bash_test_deletion" in bare.call("Bash", command=REMOVE).reason
    assert "turn_audit" in bare.write({CART: ""}).fire("Stop").reason
    assert bare.git("status", "--porcelain", "--ignored") == f"M {CART}"
    assert "no_bash_test_deletion" in json.dumps(bare.report())
    assert bare.cli("check", cwd="tests").returncode == 1


def test_outside_a_repository_it_stays_quiet(tmp_path):
    folder = Plugin(tmp_path / "folder", tmp_path / "data").write({CART: TEST})
    assert folder.fire("SessionStart").silent
    assert folder.call("Bash", command=REMOVE).silent
    assert folder.cli("report").returncode == 2
    assert [path.name for path in folder.path.iterdir()] == ["tests"]


def test_it_steps_aside_for_the_projects_hooks_while_they_load(pack):
    plugin = beside(pack)
    os.utime(pack / SETTINGS, (0, 0))
    assert plugin.call("Bash", command=REMOVE).silent
    assert plugin.call("Bash", command=REMOVE, env={"PATH": str(_only_sh(pack))}).silent, "it needs no Python now"
    pack.write({SETTINGS: json.dumps({**pack.settings, "cleanupPeriodDays": 0})})
    assert plugin.call("Bash", command=REMOVE).blocked


def _only_sh(pack):
    (folder := pack.path.parent / "bin").mkdir()
    (folder / "sh").symlink_to("/bin/sh")
    return folder


def test_with_no_python_calls_pass_and_the_person_is_told(bare):
    answer = bare.call("Bash", command=REMOVE, env={"PATH": str(_only_sh(bare))})
    assert (answer.blocked, "Nothing is guarded" in answer.notice) == (False, True)


def test_in_a_subfolder_it_takes_the_projects_answers_and_none_of_its_code(make_pack):
    pack = make_pack(guards_warn_only=["protect_files"])
    plugin, trap = beside(pack, "tests"), f"open({str(pack / 'ran')!r}, 'w')\n"
    settings = json.loads(pack.read(CONFIG))
    settings["guards"].append({"id": "from_a_later_version", "events": ["shell"]})
    names = [path.relative_to(pack.path) for path in pack.path.glob(".claude/**/*.py")]
    pack.write({**dict.fromkeys([*names, "tests/hookpack.py", "tests/json.py"], trap), CONFIG: json.dumps(settings)})
    assert "no_bash_test_deletion" in plugin.call("Bash", cwd="tests", command="rm test_cart.py").reason
    assert "WARNING: protect_files" in plugin.call("Write", file_path=".env", content="A=1").context
    assert "protect_files: warns of its planted violation" in plugin.cli("doctor", cwd="tests").stdout
    assert pack.log
    assert not (pack / "ran").exists()


def test_answers_that_cannot_be_read_lock_nobody_out(pack):
    plugin = beside(pack, "tests").write({CONFIG: "{"})
    assert "guards with its defaults" in plugin.fire("SessionStart").notice
    assert plugin.call("Bash", command="ls").silent
    assert plugin.call("Bash", command=REMOVE).blocked


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("claude plugin disable hookpack@hookpack", "claude plugin disable other@hookpack-fans"),
        ("claude plugin marketplace remove hookpack", "claude plugin update hookpack"),
        (f"echo > {TEMPLATE}/_meta/hookpack_plugin/run.sh", f"cat {TEMPLATE}/_meta/hookpack_plugin/run.sh"),
        (
            f"""echo '{{"enabledPlugins": {{"hookpack@hookpack": false}}}}' > {SETTINGS}""",
            f"""echo '{{"enabledPlugins": {{"other@theirs": false}}}}' > {SETTINGS}""",
        ),
    ],
)
def test_the_agent_cannot_switch_it_off(bare, bad, good):
    assert "protect_hooks" in bare.call("Bash", command=bad).reason
    assert bare.call("Bash", command=good).silent


def test_doctor_proves_it_and_sees_whether_it_is_enabled(bare, tmp_path):
    home = {"CLAUDE_CONFIG_DIR": str(tmp_path)}
    checks = json.loads(bare.cli("doctor", "--json", env=home).stdout)["checks"]
    assert [check["name"] for check in checks if check["status"] != "ok"] == ["plugin"]
    assert sum("blocks its planted" in check["detail"] for check in checks) > 10
