import hashlib
import json
import shutil

import pytest

from tests.support import ROOT, TEMPLATE
from tests.support.pack import EVERYTHING, Pack, make_template
from tests.support.project import CATALOGUE

GUARDS = [guard["id"] for guard in CATALOGUE["guards"]]
PACK = ".claude/hooks/hookpack"


def test_defaults(copie, template):
    result = copie.copy(template_dir=template.path)
    assert result.exception is None
    assert sorted(path.name for path in result.project_dir.iterdir()) == [".claude", ".copier-answers.yml"]
    assert {path.name for path in (result.project_dir / PACK / "guards").glob("[a-z]*")} == {*GUARDS} - {"team_rules"}
    unchosen = ("telemetry/tracks", "telemetry/capture.py", "code/patterns.py", "hook/clients/codex.py")
    assert [name for name in unchosen if (result.project_dir / PACK / name).exists()] == []


@pytest.mark.parametrize("answers", [{}, EVERYTHING], ids=["defaults", "everything"])
def test_provenance_hashes_every_file_of_the_pack(make_pack, template, answers):
    pack = make_pack(**answers)
    record = json.loads(pack.read(".claude/PROVENANCE.json"))
    files = set(pack.git("ls-files").split()) - {*record["merged"], ".copier-answers.yml", ".claude/PROVENANCE.json"}
    hashes = {name: hashlib.sha256((pack / name).read_bytes()).hexdigest() for name in files}
    assert record["files"] | record["shared"] == hashes
    assert {name.rpartition("/")[2] for name in record["shared"]} == {".gitignore", ".gitattributes", ".prettierrc"}
    assert record["commit"] == template.git("rev-parse", "HEAD")
    assert str(template.path.parent) not in json.dumps(record)


def test_provenance_hashes_deep_files_and_source_that_looks_like_jinja(tmp_path):
    template, deep = make_template(tmp_path / "template"), f"{PACK}/a/b/c/d/e/f.py"
    source = 'print(f"{{}}", "{% raw %}", "${#name}", [[1]])\n'
    template.commit({f"template/{deep}": source})
    record = json.loads(Pack(tmp_path / "repo").init().render(template).read(".claude/PROVENANCE.json"))
    assert record["files"][deep] == hashlib.sha256(source.encode()).hexdigest()


@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_has_its_tests_and_its_section(guard):
    assert (TEMPLATE.parent / f"tests/guards/test_{guard}.py").is_file()
    assert f"\n## `{guard}`" in (TEMPLATE.parent / "docs/rules.md").read_text(encoding="utf-8")


def test_a_guard_that_is_off_leaves_no_file_wiring_or_rule(make_pack):
    pack = make_pack(guards_off=[guard for guard in GUARDS if guard != "agent_sizing_gate"])
    assert [path.stem for path in (pack / PACK / "guards").glob("[a-z]*")] == ["agent_sizing_gate"]
    matchers = {event: groups[0].get("matcher") for event, groups in pack.settings["hooks"].items()}
    assert matchers == {"PreToolUse": "Agent|Task", "UserPromptSubmit": None, "Stop": None}
    assert "tampering-ok" not in pack.read(".claude/rules/hookpack.md")
    assert not (pack / PACK / "session/claims.py").exists()
    assert [pack.cli(command).returncode for command in ("doctor", "check", "report")] == [0, 0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_works_alone(make_pack, guard):
    done = make_pack(guards_off=[other for other in GUARDS if other != guard]).cli("doctor")
    assert done.returncode == 0, done.stdout + done.stderr


def test_state_bytecode_and_local_settings_are_ignored(pack):
    pack.write({".claude/settings.local.json": "{}"}).call("Bash", command="ls")
    assert pack.log
    assert pack.git("status", "--porcelain") == ""


SETTINGS = {"env": {"GREETING": "Grüße 🚀 {{ 7*7 }}"}, "permissions": {"allow": ["Bash(ls:*)"]}}
PLAIN = json.dumps(SETTINGS, indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    "saved", ["\ufeff" + PLAIN.replace("\n", "\r\n"), json.dumps(SETTINGS, separators=(",", ":"))], ids=["bom", "min"]
)
def test_settings_however_saved_are_kept(template, tmp_path, saved):
    pack = Pack(tmp_path).init().write({".claude/settings.json": saved}).render(template)
    assert {key: value for key, value in pack.settings.items() if key != "hooks"} == SETTINGS


@pytest.mark.parametrize(
    "saved", [PLAIN.replace("  ", "\t"), '{"a":"b" // why\n"c":1}', "[1]", '{"hooks": {"Stop": "x"}}', '{"a": ']
)
def test_unreadable_settings_are_named_and_nothing_is_written(template, tmp_path, saved):
    pack = Pack(tmp_path).init().write({".claude/settings.json": saved})
    with pytest.raises(Exception, match=r"settings\.json"):
        pack.render(template)
    assert pack.git("status", "--porcelain", "-uall") == "?? .claude/settings.json"
    assert pack.read(".claude/settings.json") == saved


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_passes_actionlint(make_pack):
    done = make_pack(**EVERYTHING).run("actionlint", ".github/workflows/hookpack.yml")
    assert (done.returncode, done.stdout) == (0, "")


def test_the_licence_travels_with_the_pack(pack):
    assert pack.read(".claude/hooks/hookpack/LICENSE") == (ROOT / "LICENSE").read_text(encoding="utf-8")
