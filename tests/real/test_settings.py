"""Which settings Claude Code drops, against what the pack believes."""

import json

import pytest

from hookpack.hook.clients import claude_schema
from tests.cases.settings import DROPPED, LOADED
from tests.real.clients import Claude
from tests.support.pack import Pack

pytestmark = [pytest.mark.real_client, pytest.mark.slow]
SETTINGS = ".claude/settings.json"
MARK = {"hooks": [{"type": "command", "command": "touch loaded"}]}


@pytest.fixture
def pack(tmp_path):
    return Pack(tmp_path / "repo").init()


@pytest.mark.parametrize("settings", [*DROPPED, *LOADED], ids=json.dumps)
def test_the_hooks_run_only_from_a_file_that_loads(claude, pack, settings):
    pack.write({SETTINGS: json.dumps({**settings, "hooks": {**settings.get("hooks", {}), "SessionStart": [MARK]}})})
    claude.play(prompt="/cost")
    assert (pack / "loaded").exists() == (settings in LOADED)


def test_the_client_checks_each_key_of_the_schema(pack, tmp_path):
    claude = Claude(pack, tmp_path / "home")
    wrong = {key: 7 if shape in (str, (str, list)) else "7" for key, shape in claude_schema.SCHEMA.items()}
    pack.write({SETTINGS: json.dumps(wrong)})
    lines = claude.play(argv=[claude.program, "doctor"]).output.splitlines()
    fatal = "\n".join(line for line in lines if "ignored" not in line)
    assert [key for key in claude_schema.SCHEMA if f" {key}: " not in fatal] == []
