"""Updates between two commits of the template, with no tags."""

import json
import shutil

import pytest

from tests.support.pack import Pack, make_template
from tests.support.prompts import at_the_prompts

PACK = ".claude/hooks/hookpack"
HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh"}]}
LIVED_IN = {
    ".claude/settings.json": json.dumps({"permissions": {"deny": ["Read(.env)"]}, "hooks": {"PreToolUse": [HOOK]}}),
    ".claude/hooks/lint.sh": "exit 0\n",
    ".claude/hooks/.gitignore": "*.log\n",
    ".gitignore": "lib/\n*.pyc\n",
    ".copier-answers.yml": "_src_path: gh:other/template\n_commit: v1\nproject: mine\n",
    ".codex/hooks.json": json.dumps({"hooks": {"PreToolUse": [HOOK]}}),
    ".codex/config.toml": "model = 'mine'\n",
    ".opencode/plugins/mine.js": "export default {}\n",
}
OWN_ANSWERS = ".copier-answers.hookpack.yml"
NEW_GUARD = """\
ADVICE = "Do not."


def facts(action):
    return action.shell.commands
"""
NEW_RULE = """\
"The machine is rebooted."
from hookpack.model import Finding

ID, SEVERITY = "no_reboot/reboot", "block"
FAILS = PASSES = []


def check(commands):
    return [Finding(ID, "", 0, "reboots") for command in commands if command.argv == ["reboot"]]
"""
NEW_ENTRY = """\
  - id: no_reboot
    events: [shell]
    markers: []
    summary: reboots
    rule: Do not reboot.
    plant: [{tool_name: Bash, tool_input: {command: reboot}}]
"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """A template whose second commit adds a guard and changes the wiring, and a pack from its first."""
    template = make_template(tmp_path_factory.mktemp("moving"))
    pack = Pack(tmp_path_factory.mktemp("old")).init().render(template, guards_off=["no_type_checking_stub"])
    pack.commit()
    catalogue, settings = "template/_meta/catalogue.yml", "template/.claude/settings.json.jinja"
    template.commit(
        {
            f"template/{PACK}/guards/no_reboot/rules/reboot.py": NEW_RULE,
            f"template/{PACK}/guards/no_reboot/__init__.py": NEW_GUARD,
            catalogue: template.read(catalogue).replace("\nextras:", f"{NEW_ENTRY}\nextras:"),
            settings: template.read(settings).replace("'timeout': 60", "'timeout': 61"),
        }
    )
    return pack


@pytest.fixture
def old(versions, tmp_path):
    return Pack(shutil.copytree(versions.path, tmp_path / "repo", symlinks=True))


def test_a_new_guard_arrives_and_one_left_out_stays_out(old):
    assert old.call("Bash", command="reboot").silent
    old.update()
    assert "BLOCKED: no_reboot" in old.call("Bash", command="reboot").reason
    assert not (old / PACK / "guards/no_type_checking_stub/__init__.py").exists()
    assert old.cli("doctor").returncode == 0
    assert old.cli("check").returncode == 0, "a person's update is no attack on the pack"


@pytest.mark.slow
def test_the_users_edits_survive(old, tmp_path, monkeypatch):
    settings = {**old.settings, "permissions": {"allow": ["Bash(make:*)"]}}
    settings["hooks"]["PreToolUse"].append(HOOK)
    scope = old.read(f"{PACK}/code/scope.py") + "# a note of the user's\n"
    old.commit({".claude/settings.json": json.dumps(settings, indent=4), f"{PACK}/code/scope.py": scope})
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    old.update()
    ours, theirs = old.settings["hooks"]["PreToolUse"]
    assert (ours["hooks"][0]["timeout"], theirs) == (61, HOOK)
    assert old.settings["permissions"] == settings["permissions"]
    assert old.read(f"{PACK}/code/scope.py") == scope
    assert list(home.iterdir()) == []


@pytest.mark.slow
def test_answers_saved_on_windows_update_alike(old):
    answers = old.read(".copier-answers.yml").replace("unguarded_globs: []", "unguarded_globs: [größe/**]")
    old.commit({".copier-answers.yml": "\ufeff" + answers.replace("\n", "\r\n")})
    config = json.loads(old.update().read(f"{PACK}/config.json"))
    assert config["unguarded_globs"] == ["größe/**"]
    assert "no_type_checking_stub" in config["guards_off"]
    assert "<<<<" not in old.read(".copier-answers.yml")


@pytest.mark.slow
def test_toggles_each_way_in_a_lived_in_repository(template, tmp_path):
    pack = Pack(tmp_path).init()
    pack.commit(LIVED_IN)
    first = pack.render(template).commit()
    turned = {"guards_off": ["workflow_agent_sizing_gate"], "extra_clients": ["codex", "opencode"]}
    pack.update(OWN_ANSWERS, **turned, telemetry_tracks=["task"]).commit()
    assert not (pack / PACK / "guards/workflow_agent_sizing_gate/__init__.py").exists()
    assert pack.commands("PreToolUse", "Workflow") == []
    assert (pack / ".opencode/plugins/hookpack.js").exists()
    for name in (".claude/settings.json", ".codex/hooks.json"):
        theirs, ours = json.loads(pack.read(name))["hooks"]["PreToolUse"]
        assert theirs == HOOK
        assert "_dispatch.py" in ours["hooks"][0]["command"]
    pack.update(OWN_ANSWERS, guards_off=[], extra_clients=[], telemetry_tracks=[]).commit()
    assert pack.git("diff", "--name-only", first) == ".codex/hooks.json"  # reindented
    for name, content in LIVED_IN.items():
        if name == ".claude/settings.json":
            assert pack.settings["permissions"] == json.loads(content)["permissions"]
        elif name.endswith(".json"):
            assert json.loads(pack.read(name)) == json.loads(content)
        else:
            assert pack.read(name) == content


def test_codexs_handlers_do_not_change_with_other_answers(make_pack):
    """Codex trusts a handler by its hash."""
    from tests.support.pack import EVERYTHING

    few, many = (
        json.loads(make_pack(name, **answers).read(".codex/hooks.json"))["hooks"]
        for name, answers in (("a", {"extra_clients": ["codex"]}), ("b", EVERYTHING))
    )
    assert few == {event: many[event] for event in few}


def toggle_skill_at_the_prompts(pack):
    assert len(at_the_prompts(pack, "update", keys={"should be tracked": " \r"})) == 6
    pack.commit()


@pytest.mark.slow
def test_a_track_goes_on_and_off_at_the_prompts_and_its_events_stay(pack):
    skill = {"tool_name": "Skill", "tool_input": {"skill": "review"}}
    toggle_skill_at_the_prompts(pack)
    pack.fire("PostToolUse", **skill, tool_use_id="1")
    pack.fire("SessionEnd")
    pack.fire("PostToolUse", **skill, tool_use_id="2")
    recorded = pack.events()
    assert [event["name"] for event in recorded] == ["review", "review"]
    toggle_skill_at_the_prompts(pack)
    assert pack.commands("PostToolUse", "Skill") == []
    assert pack.events() == recorded
