"""The package, installed outside the checkout. It borrows Copier from here, so that nothing is downloaded."""

import json
import os
import shutil
import sys
import sysconfig

import pytest

from tests.support import ROOT
from tests.support.pack import PATH, Pack, make_template

SETTINGS = {"env": {"GREETING": "Grüße 🚀"}, "model": "1e3", "permissions": {"allow": ["Bash(ls:*)"]}}
PLAIN = json.dumps(SETTINGS, indent=2, ensure_ascii=False)


def make_source(path):
    source = make_template(path)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, path)
    source.commit()
    return source


def pip_install(source, what):
    site = source.path.parent / "site"
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--upgrade", f"--target={site}"]
    done = source.run(sys.executable, "-m", "pip", "install", *options, what)
    assert done.returncode == 0, done.stderr

    def hookpack(repo, *args):
        env = {"PATH": PATH, "PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
        return repo.run(site / "bin/hookpack", *args, env=env, input="")

    return hookpack


def wheel(source):
    """By way of the sdist."""
    source.sh(f"rm -rf ../dist; '{sys.executable}' -m build --no-isolation --outdir ../dist")
    return next((source / "../dist").glob("*.whl"))


def git_url(source):
    return f"git+file://{source.path}"


@pytest.fixture(scope="module")
def hookpack(tmp_path_factory):
    source = make_source(tmp_path_factory.mktemp("package") / "source")
    return pip_install(source, wheel(source))


@pytest.fixture
def repo(tmp_path):
    return Pack(tmp_path / "shop").init()


@pytest.mark.parametrize("origin", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def test_install_and_a_newer_version(tmp_path, repo, origin):
    source, rules = make_source(tmp_path / "source"), "template/.claude/rules/hookpack.md.jinja"
    source.commit({"template/.claude/hooks/hookpack/retired.py": ""})
    answers = ["-d", "guards_off=[protect_files]"]
    done = pip_install(source, origin(source))(repo, "install", "--defaults", *answers, ".")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "The hooks work."), done.stderr
    repo.commit({".claude/settings.json": json.dumps({**repo.settings, **SETTINGS})})
    newer = source.read("pyproject.toml").replace('\nversion = "', '\nversion = "1', 1)
    source.commit({"pyproject.toml": newer, rules: "Newer.", "template/.claude/hooks/hookpack/retired.py": None})
    hookpack = pip_install(source, origin(source))
    assert hookpack(repo, "install", "--defaults", ".").returncode == 0
    assert repo.git("diff", "--name-only").split() == [
        ".claude/PROVENANCE.json",
        ".claude/hooks/hookpack/retired.py",
        ".claude/rules/hookpack.md",
        ".claude/settings.json",
    ]
    assert json.loads(repo.read(".claude/PROVENANCE.json"))["version"].startswith("10.")
    assert repo.settings["env"] == SETTINGS["env"]
    assert str(tmp_path) not in repo.read(".copier-answers.yml")
    assert hookpack(repo, "explain", "echo > .env").stdout.startswith("allow")


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(PLAIN.replace("  ", "\t"), marks=pytest.mark.slow),
        "\ufeff" + PLAIN.replace("  ", "\t").replace("\n", "\r\n"),
        pytest.param(json.dumps(SETTINGS), marks=pytest.mark.slow),
    ],
    ids=["tabs", "windows", "escapes"],
)
@pytest.mark.slow
def test_settings_however_saved(hookpack, repo, pack, saved):
    assert hookpack(repo.write({".claude/settings.json": saved}), "install", "--defaults", ".").returncode == 0
    assert repo.settings == {**SETTINGS, **pack.settings}


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["../link", "../shop/../shop"])
def test_a_roundabout_destination(hookpack, repo, folder):
    (repo / "../link").symlink_to(repo.path)
    assert hookpack(repo.write({".claude/settings.json": PLAIN}), "install", "--defaults", folder).returncode == 0
    assert repo.settings["env"] == SETTINGS["env"]


@pytest.mark.parametrize(
    ("files", "args", "message"),
    [
        ({".claude/settings.json": '{"a": 1,}'}, ["--defaults"], "settings.json is not valid"),
        ({".gemini/settings.json": "{\n// Ours.\n}"}, ["--defaults", "-d", "extra_clients=[gemini]"], "a comment"),
        ({".gitignore": ".claude/\n"}, ["--defaults"], ".gitignore:1:.claude/"),
        ({".copier-answers.yml": "guards_off:\n\t- protect_files\n"}, ["--defaults"], "no tabs"),
        ({".copier-answers.yml": ""}, ["--defaults"], "holds no answers"),
        ({}, ["--defaults", "-d", "guards=x"], "no question 'guards'"),
        ({}, ["--defaults", "-d", "guards_off=[nothing]"], "nothing"),
        ({}, [], "Pass --defaults"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(hookpack, repo, files, args, message):
    repo.commit(files)
    done = hookpack(repo, "install", *args, ".")
    assert (done.returncode, repo.git("status", "--porcelain", "--ignored")) == (2, "")
    assert message in done.stderr


@pytest.mark.slow
def test_an_edited_file_needs_force(hookpack, repo):
    hookpack(repo, "install", "--defaults", ".")
    repo.write({".claude/rules/hookpack.md": "Ours."})
    assert "rules/hookpack.md" in hookpack(repo, "install", "--defaults", ".").stderr
    assert repo.read(".claude/rules/hookpack.md") == "Ours."
    assert hookpack(repo, "install", "--defaults", "--force", ".").returncode == 0


@pytest.mark.slow
def test_force_restores_a_pack_from_copier_that_was_reformatted(hookpack, pack):
    sound = pack.git("rev-parse", "HEAD")
    pack.sh(f"'{sys.executable}' -m black -q -l 60 .claude/hooks/hookpack/system; git commit -qam Format")
    assert hookpack(pack, "install", "--defaults", "--force", ".").returncode == 0
    assert pack.git("diff", "--name-only", sound) == ""


@pytest.mark.slow
def test_a_pack_from_copier_goes_on_following_its_template(hookpack, pack):
    assert hookpack(pack, "install", "--defaults", "-d", "guard_log=false", ".").returncode == 0
    assert "_commit:" in pack.read(".copier-answers.yml")
    assert "guard_log: false" in pack.read(".copier-answers.yml")


@pytest.mark.slow
def test_preview_before_an_install_writes_nothing_and_tries_answers(hookpack, tmp_path):
    repo = Pack(tmp_path / "fresh").init()
    for text in ("run()", "try { run() } catch {}", "try { run() } catch {}\nconsole.log(1)"):
        repo.commit({"a.js": text})
    rule = "team_rules=[{id: no-console, adds: 'console[.]log', say: Use the logger.}]"
    done = hookpack(Pack(tmp_path), "preview", "fresh", "--json", "-d", rule)
    assert done.returncode == 1, done.stderr
    assert {row["answer"] for row in json.loads(done.stdout)["answers"]} == {
        "rule_levels: {no_swallowed_errors/empty-handler: warn}",
        "team_rules: `level: warn` for no-console",
    }
    assert repo.git("status", "--porcelain", "--ignored") == ""
    for arguments, cause in ((["."], "not in a git repository"), (["fresh", "-d", "waivers=no"], "waivers")):
        done = hookpack(Pack(tmp_path), "preview", *arguments)
        assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.slow
def test_upstream_and_a_report_run_from_the_package(hookpack, repo):
    rules = ".claude/rules/hookpack.md"
    assert hookpack(repo, "install", "--defaults", "-d", "waivers=never", ".").returncode == 0
    assert hookpack(repo, "doctor", "--upstream").returncode == 0
    done = repo.cli("doctor", "--upstream")
    assert (done.returncode, "run `hookpack doctor --upstream`" in done.stderr) == (2, True)
    done = hookpack(repo.write({rules: "Do as you like."}), "doctor", "--upstream", "--json")
    assert (done.returncode, json.loads(done.stdout)["differ"]) == (1, [rules])
    assert json.loads(hookpack(Pack(repo / ".."), "report", "--json", "shop").stdout)["project"] == "shop"
