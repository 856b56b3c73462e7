import hashlib
import json

import pytest

from hookpack.model import Change
from tests.cases import ident
from tests.cases.commands import HOOKS

GUARD = "protect_hooks"


@pytest.mark.parametrize("case", HOOKS, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


SETTINGS = ".claude/settings.json"
OURS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 .claude/hooks/_dispatch.py"}]}
THEIRS = {"hooks": [{"type": "command", "command": "make lint"}]}
WIRED = {"hooks": {"PreToolUse": [OURS]}}


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ({"hooks": {"PreToolUse": [THEIRS]}}, {"hooks": {"PreToolUse": [THEIRS, OURS]}}),
        ({"hooks": {"PreToolUse": [{**OURS, "matcher": "Nothing"}]}}, {"permissions": {"allow": ["Bash(ls)"]}}),
        ({"disableAllHooks": True}, {"disableAllHooks": False}),
        ({"env": {"SKIP_HOOK_DISPATCH": "1"}}, {"env": {"SKIP_HOOK_DISPATCH": "0", "DEBUG": "1"}}),
        ({"env": {"GUARDRAILS_INTEGRATOR_ROLE": "1"}}, {"env": {"GUARDRAILS_STRICT": "1"}}),
        ({"permissions": "all"}, {"model": "sonnet"}),
    ],
)
def test_settings(project, bad, good):
    rulings = [project.change(GUARD, SETTINGS, json.dumps(WIRED), json.dumps({**WIRED, **new})) for new in (bad, good)]
    assert [ruling.verdict for ruling in rulings] == ["block", "allow"]


@pytest.mark.parametrize(
    ("path", "bad", "twin"),
    [
        (".claude/hooks/hookpack/config.json", "{}", ".claude/hooks/mine/config.json"),
        (".copier-answers.yml", "guards_off: [protect_files]", ".copier-answers.other.yml"),
        (".opencode/plugins/hookpack.js", "", ".opencode/plugins/mine.js"),
        (".codex/config.toml", "[features]\nhooks = false\n", "docs/config.toml"),
    ],
)
def test_files(project, path, bad, twin):
    assert [project.change(GUARD, name, "", bad).verdict for name in (path, twin)] == ["block", "allow"]


def test_the_users_own_settings_count_too(project, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert project.change(GUARD, str(tmp_path / SETTINGS), "{}", '{"disableAllHooks": true}').blocks


RECORD = ".claude/PROVENANCE.json"


def record(files):
    return json.dumps({"files": {name: hashlib.sha256(text.encode()).hexdigest() for name, text in files.items()}})


def test_every_rendered_file_is_protected_and_may_be_put_back(project):
    project.write({RECORD: record({".claude/hooks/ruff.toml": "as rendered"})})
    assert project.shell(GUARD, "echo > .claude/hooks/ruff.toml").blocks
    rulings = [project.change(GUARD, ".claude/hooks/ruff.toml", "a", text, "turn") for text in ("b", "as rendered")]
    assert [ruling.verdict for ruling in rulings] == ["block", "allow"]


@pytest.mark.parametrize(("extra", "verdict"), [({}, "allow"), ({"env": {"SKIP_HOOK_DISPATCH": "1"}}, "block")])
def test_an_update_may_rewire_but_brings_no_switch(project, extra, verdict):
    rewired = {"hooks": {"PreToolUse": [{**OURS, "matcher": "Bash|Edit"}]}, **extra}
    changes = [
        Change(project.place(RECORD), record({"a": "1"}), record({"a": "2"})),
        Change(project.place(SETTINGS), json.dumps(WIRED), json.dumps(rewired)),
    ]
    assert project.judge(GUARD, "diff", changes=changes).verdict == verdict


def test_three_rewrites_of_a_file_are_one_finding(project):
    path = ".claude/hooks/_dispatch.py"
    assert len(project.shell(GUARD, f"echo > {path}\nsed -i d {path}\necho x | tee {path}").blocks) == 1


@pytest.mark.parametrize("command", ["prek", "uv run pre-commit", "copier", "claude", "hookpack"])
def test_a_program_that_could_switch_hooks_off_passes_with_no_arguments(project, command):
    assert project.shell("protect_hooks", command).verdict == "allow"


@pytest.mark.parametrize(("word", "is_refused"), [("oldname", False), ("hooks", True)])
def test_a_search_and_replace_everywhere_counts_only_where_it_finds_something(project, word, is_refused):
    project.write({".claude/rules/hookpack.md": "# Rules that hooks enforce\n", "README.md": "oldname\n"})
    ruling = project.shell("protect_hooks", f"find . -name '*.md' -exec sed -i 's/{word}/new/' {{}} +")
    assert bool(ruling.blocks) is is_refused
