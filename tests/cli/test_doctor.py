import errno
import json
import sys

import pytest

from hookpack.cli.doctor import files
from tests.cases.commands import FILES
from tests.support.pack import PATH
from tests.support.project import CATALOGUE


def faults(pack, **options):
    done = pack.cli("doctor", "--json", **options)
    checks = json.loads(done.stdout)["checks"]
    assert done.returncode == any(check["status"] == "fail" for check in checks)
    return "\n".join(" ".join(check.values()) for check in checks if check["status"] != "ok")


def test_a_sound_install_proves_each_guard_and_leaves_no_trace(pack):
    pack.commit(FILES)
    done = pack.cli("doctor")
    assert done.returncode == 0
    assert "WARN" not in done.stdout
    assert "PROVENANCE.json, which cannot vouch for itself" in done.stdout
    assert "3 test files recognised" in done.stdout
    assert done.stdout.count("blocks its planted") == sum("needs" not in guard for guard in CATALOGUE["guards"])
    assert (pack.log, pack.git("status", "--porcelain")) == ([], "")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({}, "tests warn no test files are recognised"),
        ({".claude/settings.json": '{"hooks": {},}'}, "settings fail .claude/settings.json is invalid"),
        ({".claude/settings.json": '{"cleanupPeriodDays": 0}'}, "cleanupPeriodDays must be a whole number, at least 1"),
        ({".git/hookpack": "Not a folder."}, "audit fail"),
        ({".claude/settings.json": "{}"}, "wiring fail not wired"),
        ({".claude/settings.local.json": '{"disableAllHooks": true}'}, "fail disableAllHooks in .claude/settings.l"),
        ({".claude/settings.local.json": '{"env": {"SKIP_HOOK_DISPATCH": "1"}}'}, "fail SKIP_HOOK_DISPATCH in"),
        ({".claude/hooks/hookpack/config.json": "{"}, "configuration fail"),
        (
            {".claude/hooks/hookpack/guards/protect_files/__init__.py": "def check(_): return []"},
            "planted violation passed",
        ),
        ({".claude/rules/hookpack.md": None}, "files fail missing: .claude/rules/hookpack.md"),
    ],
)
def test_silent_ways_to_be_unguarded(pack, written, said):
    assert said in faults(pack.write(written))


def test_a_git_folder_that_cannot_be_written(project, monkeypatch):
    def refuse(**_):
        raise PermissionError(errno.EACCES, "Permission denied")

    assert files.audit(project.workspace).status == "ok"
    monkeypatch.setattr(files.tempfile, "TemporaryFile", refuse)  # no mode stops root
    check = files.audit(project.workspace)
    assert check.status == "fail"
    assert ".git cannot be written (Permission denied), so no turn is audited" in check.detail


def test_a_repository_that_git_cannot_read(project):
    check = files.audit(project.write({".git/index": "Torn."}).workspace)
    assert (check.status, "git does not work here" in check.detail) == ("fail", True)


def test_a_teams_rules_are_proved_and_its_levels_are_no_fault(make_pack):
    rules = [
        {"id": "pnpm", "command": "npm install*", "level": "ask"},
        {"id": "generated", "files": "gen/"},
        {"id": "console", "files": "src/**/*.ts", "adds": r"\bconsole\.(log|warn)\s*\(", "level": "warn"},
        {"id": "piped", "command": "curl * | sh"},
        {"id": "odd", "adds": r"(\w+) = \1"},
    ]
    levels = {
        "protect_files/dotenv": "warn",
        "no_swallowed_errors/empty-handler": "ask",
        "protect_hooks/git-hooks": "off",
    }
    pack = make_pack(team_rules=[{**rule, "say": "No."} for rule in rules], rule_levels=levels).write(FILES)
    done = pack.cli("doctor")
    assert done.returncode == 0, done.stdout
    assert [line for line in done.stdout.splitlines() if line.startswith("WARN") or "team_rules" in line] == [
        "WARN protect_hooks: not proved: its plant passes, and rule_levels turns off protect_hooks/git-hooks",
        "WARN team_rules: piped lets this pass: command 'curl x | sh'",
        "ok   team_rules: 3 of 5 catch a planted violation; no example could be made for odd",
    ]
    assert "- pnpm: No." in pack.read(".claude/rules/hookpack.md")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "said"), [("exit 49", "no working Python: it exits 49"), (f'exec {sys.executable} "$@"', "is a shim")]
)
def test_the_interpreter(make_pack, script, said):
    pack = make_pack(hook_python="tools/py").write({"tools/py": f"#!/bin/sh\n{script}\n"})
    (pack / "tools/py").chmod(0o755)
    assert said in faults(pack)
    assert "tools/py" in faults(pack)


@pytest.mark.slow
def test_a_rule_whose_track_is_off(make_pack):
    pack = make_pack(telemetry_tracks=["merge"], telemetry_rules="[{on: skill, match: a}]")
    assert "rule 1 (match: a) does nothing, because the skill track is off" in faults(pack)


def test_codex_hooks_that_are_not_trusted(make_pack, tmp_path):
    pack = make_pack(extra_clients=["codex"]).write({"bin/codex": "#!/bin/sh\nexit 1\n"})
    (pack / "bin/codex").chmod(0o755)  # so that no copy of the client on this machine is started
    said = faults(pack, env={"CODEX_HOME": str(tmp_path), "PATH": f"{pack / 'bin'}:{PATH}"})
    assert "codex fail the hooks do not run" in said
    assert "/hooks" in said
