"""What is asked, what is refused, and how answers are saved."""

import json
import shutil

import copier
import pytest
import yaml
from copier.errors import UserMessageError

from tests.support import ROOT
from tests.support.pack import Pack
from tests.support.project import RULES
from tests.support.prompts import QUESTIONS, at_the_prompts

CONFIG = ".claude/hooks/hookpack/config.json"
SAY = 'Use "pnpm": {{ 7*7 }} [[= 7*7 ]] <b> é\nPlease.'
ADVANCED = {
    "telemetry_tracks": ["skill"],
    "telemetry_rules": "[{on: skill}]",
    "waivers": "never",
    "required_checks": "[pytest, 'ruff check .']",
    "subagent_model": "haiku",
    "team_rules": [{"id": "use-pnpm", "command": "npm install*", "say": SAY}],
    "rule_levels": "{protect_hooks/git-hooks: off, protect_files/lockfile: warn}",
    "unguarded_globs": ["legacy/**"],
}


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    """The message for some answers. The source is no git repository, which saves cloning it each time."""
    source = tmp_path_factory.mktemp("source")
    shutil.copy(ROOT / "copier.yml", source)
    shutil.copytree(ROOT / "template", source / "template", ignore=shutil.ignore_patterns("__pycache__"))

    def refused(answers):
        with pytest.raises(ValueError, match="Validation error") as caught:
            copier.run_copy(str(source), source / "out", data=answers, defaults=True, quiet=True)
        assert not (source / "out").exists()
        return str(caught.value)

    return refused


@pytest.mark.parametrize(
    ("question", "answer", "message"),
    [
        ("telemetry_rules", "[{on: skill}, {on: skil}]", 'Rule 2 has on: "skil"'),
        ("telemetry_rules", "[{on: skill, macth: x}]", 'unknown key "macth"'),
        ("telemetry_retention", "6 months", '"6 months" is not a duration'),
        ("unguarded_globs", "legacy", "is not a list"),
        ("required_checks", "pytest", "is not a list"),
        ("required_checks", "[pytest, true]", "true is not a command"),
        ("required_checks", "[' ']", '" " is not a command'),
        ("subagent_model", "gpt", '"gpt" is no model'),
        ("team_rules", "{id: a}", "is not a list"),
        ("team_rules", "[use-pnpm]", 'Rule 1 is "use-pnpm", not a mapping'),
        ("team_rules", "[{id: a, say: x, comand: y}]", 'Rule "a" has the unknown key "comand"'),
        ("team_rules", "[{say: x, command: y}]", "Rule 1 has no `id`"),
        ("team_rules", "[{id: a b, say: x, command: y}]", 'Rule "a b" has an id with more than'),
        ("team_rules", "[{id: a, command: y}]", 'Rule "a" has no `say`'),
        ("team_rules", "[{id: a, say: no, command: y}]", 'Rule "a" has say: False, which is not text'),
        ("team_rules", "[{id: a, say: x}]", 'Rule "a" matches nothing'),
        ("team_rules", "[{id: a, say: x, files: y}, {id: a, say: x, files: z}]", 'Rule "a" has the id of an earlier'),
        ("team_rules", "[{id: a, say: x, files: y, level: off}]", 'Rule "a" has level: "off"'),
        ("team_rules", "[{id: a, say: x, adds: 'f\\('}, {id: b, say: x, adds: 'f('}]", ': Rule "b" has adds: "f("'),
        ("rule_levels", "[protect_files/dotenv]", "is not a mapping"),
        ("rule_levels", "{protect_files/env: warn}", "is no built-in rule: choose from protect_files/dotenv"),
        ("rule_levels", "{skip: warn}", '"skip" is no built-in rule: an id is guard/rule'),
        ("rule_levels", "{protect_files/dotenv: on}", '"protect_files/dotenv" has the level true'),
    ],
)
def test_a_bad_answer_is_named(refusal, question, answer, message):
    assert message in refusal({"telemetry_tracks": ["skill"], question: answer})


def test_rule_levels_takes_every_built_in_rule(refusal):
    said = refusal({"rule_levels": {**dict.fromkeys(RULES, "ask"), "last/one": "ask"}})
    assert said.count("is no built-in rule") == 1


def test_answers_reach_the_pack_as_they_were_meant(make_pack):
    pack = make_pack(**ADVANCED)
    config, saved = json.loads(pack.read(CONFIG)), yaml.safe_load(pack.read(".copier-answers.yml"))
    assert config["team_rules"] == [{**ADVANCED["team_rules"][0], "level": "block", "files": "", "adds": ""}]
    assert (config["waivers"], config["subagent_model"]) == ("never", "haiku")
    assert (config["required_checks"], config["guards_off"]) == (["pytest", "ruff check ."], [])
    levels = {"protect_hooks/git-hooks": "off", "protect_files/lockfile": "warn"}
    assert config["rule_levels"] == saved["rule_levels"] == levels
    assert saved["telemetry_rules"] == [{"on": "skill"}]
    assert "more_questions" not in saved
    rules = pack.read(".claude/rules/hookpack.md")
    assert f"\n- use-pnpm: {' '.join(SAY.split())}\n" in rules
    assert "if one fails: `pytest`, `ruff check .`.\n" in rules
    assert "\n- The team has turned off the rule `protect_hooks/git-hooks`.\n\n" in rules


@pytest.mark.slow
def test_answers_that_are_not_asked_survive_an_update_at_the_prompts(make_pack):
    pack = make_pack(**ADVANCED)
    assert len(at_the_prompts(pack, "update")) == 6
    assert pack.git("status", "--porcelain") == ""


@pytest.mark.slow
def test_a_newcomer_gets_six_questions_and_the_rest_on_request(template, tmp_path):
    keys = {"should be tracked": " \r", "Go on to": "y"}
    asked = at_the_prompts(Pack(tmp_path).init(), "copy", template.path, ".", keys=keys)
    assert asked == list(QUESTIONS)
    assert asked.index("more_questions") == 5


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("team_rules", "[{id: mine, files: a}]", 'Rule "mine" has no `say`'),
        ("extra_protected_globs", "a", "not a list"),
    ],
)
def test_a_bad_saved_answer_is_refused_and_not_dropped(pack, name, bad, message):
    pack.commit({".copier-answers.yml": pack.read(".copier-answers.yml").replace(f"{name}: []", f"{name}: {bad}")})
    with pytest.raises(UserMessageError, match=message):
        copier.run_recopy(pack.path, defaults=True, overwrite=True, quiet=True)
    assert pack.git("status", "--porcelain") == ""


def test_the_manual_has_every_question():
    manual = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
    assert [name for name in QUESTIONS if f"`{name}`" not in manual] == []


def test_the_rules_file_says_it_first_and_stays_short(make_pack):
    team_rule = {"id": "pnpm", "say": "Use pnpm.", "command": "^npm "}
    pack = make_pack(required_checks=["pytest", "echo `date`"], team_rules=[team_rule])
    rules = pack.read(".claude/rules/hookpack.md")
    assert "Never special-case a test" in rules
    assert "`pytest`, `` echo `date` ``." in rules
    assert len(rules.split()) < 450
