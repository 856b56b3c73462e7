import pytest

from hookpack.code import patterns
from hookpack.system import limits
from hookpack.system.errors import PackError
from tests.support.agent import Agent

GUARD = "team_rules"
EMPTY = {"level": "block", "command": "", "files": "", "adds": ""}
RULES = [
    {**EMPTY, "id": "use-pnpm", "command": "npm install*", "say": "Use pnpm here."},
    {**EMPTY, "id": "no-console", "files": "src/**/*.ts", "adds": r"console\.log\(", "say": "Use the logger."},
    {**EMPTY, "id": "frozen", "files": "api/v1/**", "say": "Version 1 is frozen.", "level": "warn"},
]


@pytest.fixture
def team(project):
    project.settings["team_rules"] = RULES
    return project


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("npm install left-pad", "pnpm install left-pad"),
        ("git pull && CI=1 sh -c 'npm install'", "git commit -m 'npm install'"),
        ("npm install # rule-ok:", "npm install # rule-ok: pnpm is not in this image"),
    ],
)
def test_commands(team, bad, good):
    assert "Use pnpm here." in team.shell(GUARD, bad).refusal()
    assert not team.shell(GUARD, good).blocks


@pytest.mark.parametrize("origin", ["call", "turn", "diff"])
@pytest.mark.parametrize(
    ("path", "added", "lines"),
    [
        ("src/a/b.ts", "console.log(2)", [2]),
        ("src/a/b.ts", "// console.log(2)", []),
        ("src/a/b.ts", "say('console.log(2)')", []),
        ("src/a/b.ts", "console.log(2) // rule-ok: the logger is not up yet", []),
        ("tools/b.ts", "console.log(2)", []),
    ],
)
def test_added_code(team, origin, path, added, lines):
    ruling = team.change(GUARD, path, "console.log(1)\n", f"  console.log(1)\n{added}\n", origin)
    assert [(found.rule, found.line) for found in ruling.blocks] == [("team_rules/no-console", line) for line in lines]


def test_any_write_to_listed_files_at_the_rules_own_level(team):
    team.commit({"api/v1/a.proto": "a"})
    assert team.change(GUARD, "api/v1/a.proto", "a", "b").verdict == "warn"
    assert team.shell(GUARD, "rm api/v1/a.proto").verdict == "warn"
    assert team.change(GUARD, "api/v2/a.proto", "a", "b").verdict == "allow"


def test_the_stop_finds_what_a_script_added(team):
    session = Agent(team)
    session.say()
    team.write({"src/a.ts": "console.log(1)\n"})
    assert "[team_rules/no-console]" in session.stop().block[0]


def test_a_slow_regex_is_named_and_does_not_hang(team, monkeypatch):
    monkeypatch.setattr(limits, "RULE_SECONDS", 0.05)
    team.settings["team_rules"] = [{**EMPTY, "id": "slow", "adds": "(a+)+$", "say": "No."}]
    with pytest.raises(PackError, match="the team rule slow took over"):
        team.change(GUARD, "a.py", "", "a" * 60 + "!")


@pytest.mark.parametrize(
    ("pattern", "text"),
    [(r"console\.log\(", "console.log("), (r"\bab?c", "a"), ("a|b", ""), ("(?i)a", ""), (r"a\s", "a"), ("ab+c", "ab")],
)
def test_the_text_that_a_match_must_hold(pattern, text):
    assert patterns.required_text(pattern) == text
