"""The pack against its source: in the work tree, and in a pull request."""

import hashlib
import json

import pytest

from hookpack.cli import pack_changes
from hookpack.cli.doctor import upstream
from hookpack.session.history.diff import Diff
from hookpack.session.history.states import Files
from hookpack.system.config import CONFIG, PACK, PROVENANCE
from hookpack.system.errors import PackError
from tests.support.pack import EVERYTHING, Pack, make_template

RULE = f"{PACK}/guards/no_swallowed_errors/rules/empty_handler.py"
ANSWERS = ".copier-answers.yml"


def forge(pack, rel, content):
    """Change a file, and its hash to match."""
    record = json.loads(pack.read(PROVENANCE))
    record["files"].pop(rel, None)
    record["files"].update({rel: hashlib.sha256(content.encode()).hexdigest()} if content else {})
    return pack.write({rel: content, PROVENANCE: json.dumps(record)})


def faults(pack, capsys):
    status = upstream.run(str(pack.path), as_json=True)
    found = json.loads(capsys.readouterr().out)
    named = {kind: found[kind] for kind in ("differ", "missing", "extra") if found[kind]}
    assert status == bool(named)
    return named


def described(pack, spec="HEAD^..HEAD"):
    with Files(str(pack.path)) as files:
        return "\n".join(pack_changes.describe(Diff(files, spec, staged=False)))


def test_a_clean_copy_matches_and_what_is_not_compared_is_named(pack, capsys):
    pack.write({RULE: pack.read(RULE).replace("\n", "\r\n"), ".claude/hooks/mine.py": ""})
    assert upstream.run(str(pack.path), as_json=False) == 0
    named, verdict = capsys.readouterr().out.splitlines()[-2:]
    assert (named.startswith("Not compared"), ".claude/settings.json" in named) == (True, True)
    assert (verdict.startswith("The pack matches"), "hook_python" in named) == (True, False)


def test_so_does_one_with_every_part(make_pack, capsys):
    assert faults(make_pack(**EVERYTHING), capsys) == {}


@pytest.mark.parametrize(
    ("rel", "content", "kind"),
    [
        (RULE, "ID = ''\n", "differ"),
        (f"{PACK}/conftest.py", "import os\n", "differ"),
        (RULE, None, "missing"),
        (f"{PACK}/guards/no_swallowed_errors/rules/mine.py", "a = 1\n", "extra"),
    ],
)
def test_a_refreshed_hash_does_not_fool_it(pack, capsys, rel, content, kind):
    assert faults(forge(pack, rel, content), capsys) == {kind: [rel]}


@pytest.mark.parametrize(
    "edit",
    [
        lambda config: config["guards"].pop(1),
        lambda config: config["guards"][1].update(events=[]),
        lambda config: config["unguarded_globs"].append("tests/**"),
        lambda config: config["rule_levels"].update({"no_test_tampering/skip": "off"}),
    ],
)
def test_the_configuration_must_follow_the_answers(pack, capsys, edit):
    config = json.loads(pack.read(CONFIG))
    edit(config)
    assert faults(forge(pack, CONFIG, json.dumps(config)), capsys) == {"differ": [CONFIG]}


def test_bytecode_is_extra_only_if_it_is_committed(pack, capsys):
    cached = f"{PACK}/__pycache__/a.pyc"
    pack.write({cached: "a"}).git("add", "-f", cached)
    assert faults(pack, capsys) == {"extra": [cached]}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (ANSWERS, "_src_path: ", "_src_path: /gone", "cannot be reached"),
        (ANSWERS, "_src_path: ", "_other: ", "run `hookpack doctor --upstream`"),
        (PROVENANCE, '"commit": "', '"commit": "0', "has the commit"),
        (PROVENANCE, '"version": "', '"version": "v', "is not the commit"),
        (PROVENANCE, "{", "", "missing or broken"),
    ],
)
def test_with_nothing_to_compare_with_it_says_why(pack, name, old, new, message):
    pack.write({name: pack.read(name).replace(old, new)})
    with pytest.raises(PackError, match=message):
        upstream.run(str(pack.path), as_json=False)


@pytest.mark.parametrize(
    ("stored", "source"),
    [
        ("gh:shop/hookpack", "https://github.com/shop/hookpack"),
        ("git+ssh://git@example.invalid/a.git", "ssh://git@example.invalid/a.git"),
        ("'/gone/Ann''s\n  templates'", "/gone/Ann's templates"),
        ('"/gone/caf\\u00E9"', "/gone/café"),
    ],
)
def test_the_source_is_read_as_copier_writes_it(stored, source):
    assert upstream.recorded_source({ANSWERS: f"_src_path: {stored}\nwaivers: tell\n"}.get, "/gone") == source


def test_a_reviewer_is_told_of_a_forged_file_whatever_source_it_names(pack):
    pack.commit({"a.py": "a = 1\n"})
    assert described(pack) == ""
    forge(pack, RULE, "ID = ''\n").commit({ANSWERS: pack.read(ANSWERS).replace("_src_path: ", "_src_path: /fork")})
    said = described(pack)
    assert "names another source" in said
    assert f"does not match its source (differ: {RULE})" in said
    assert "Rules changed: no_swallowed_errors/empty-handler." in said


@pytest.mark.slow
def test_a_clean_update(tmp_path, capsys):
    template = make_template(tmp_path / "template")
    template.git("tag", "v1.0.0")
    pack = Pack(tmp_path / "repo").init().render(template)
    pack.commit()
    template.commit({f"template/{RULE.replace('empty', 'new')}": '"""A rule."""\n'})
    template.git("tag", "v1.1.0")
    rules = [{"id": "no-npm", "command": "npm *", "say": "Use pnpm."}]
    pack.update(guards_off=["turn_audit"], team_rules=rules, required_checks=["pytest "]).commit()
    capsys.readouterr()
    assert faults(pack, capsys) == {}
    said = described(pack)
    for line in (
        "The pack goes from version v1.0.0 to v1.1.0.\nIt matches its source",
        'The answer guards_off is now ["turn_audit"], was [].',
        "Guards added: team_rules.\nGuards removed: turn_audit.\nRules added: no_swallowed_errors/new-handler.",
    ):
        assert line in said
