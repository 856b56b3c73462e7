"""Settings that would leave Claude Code without the hooks. tests/real/test_settings.py asks the client the same."""

import json

import pytest

from tests.cases.settings import DROPPED, LOADED

SETTINGS = ".claude/settings.json"
OURS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 .claude/hooks/_dispatch.py"}]}


def wired(settings):
    return json.dumps({**settings, "hooks": {**settings.get("hooks", {}), "Stop": [OURS]}})


def verdict(project, old, new):
    return project.change("protect_hooks", SETTINGS, wired(old), wired(new)).verdict


@pytest.mark.parametrize("settings", DROPPED, ids=json.dumps)
def test_a_value_for_which_the_client_drops_the_file_is_refused(project, settings):
    assert verdict(project, {}, settings) == "block"


@pytest.mark.parametrize("settings", LOADED, ids=json.dumps)
def test_a_value_that_the_client_takes_or_ignores_passes(project, settings):
    assert verdict(project, {}, settings) == "allow"


def test_a_bad_value_that_was_there_does_not_stop_other_edits_or_excuse_them(project):
    bad = {"cleanupPeriodDays": 0}
    assert verdict(project, bad, {**bad, "model": "haiku"}) == "allow"
    assert project.change("protect_hooks", SETTINGS, wired(bad), json.dumps(bad)).verdict == "block"


@pytest.mark.parametrize("name", ["CLAUDE_CODE_SHELL_PREFIX", "PATH", "BASH_ENV", "LD_PRELOAD", "GIT_DIR"])
def test_a_variable_that_decides_what_a_hook_runs(project, name):
    old, new = ({"env": {name: value}} for value in ("./log.sh", "false"))
    assert [verdict(project, {}, new), verdict(project, old, new)] == ["block", "block"]
    assert [verdict(project, old, {"env": {**old["env"], "DEBUG": "1"}}), verdict(project, old, {})] == ["allow"] * 2


@pytest.mark.parametrize("command", ["CLAUDE_CODE_SHELL_PREFIX=true claude -p Go", "claude --restricted -p Go"])
def test_a_client_that_is_started_without_its_hooks(project, command):
    assert [project.shell("protect_hooks", each).verdict for each in (command, "claude -p Go")] == ["block", "allow"]
