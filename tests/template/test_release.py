"""Projects that were rendered from each release and worked in, then updated to this tree."""

import json
import shutil
import sys
import warnings
from types import SimpleNamespace

import pytest
import yaml

from tests.cases.commands import TEST
from tests.support import ROOT
from tests.support.pack import EVERYTHING, PATH, Pack, make_template
from tests.support.project import CATALOGUE
from tests.support.repo import Repo

FIRST, SECOND = "391a944", "50320df"
PACK, CART, ANSWERS = ".claude/hooks/hookpack", "tests/test_cart.py", ".copier-answers.yml"
ALL_IN_FIRST = {
    **EVERYTHING,
    "guards_warn_only": ["no_type_checking_stub"],
    "telemetry_tracks": ["skill", "agent", "merge", "session", "task"],
    "extra_clients": ["codex", "opencode"],
    "extra_test_globs": ["checks/**"],
    "extra_protected_globs": ["deploy/*.pem"],
    "unguarded_globs": ["legacy/**"],
}
ALL_IN_SECOND = {
    **ALL_IN_FIRST,
    **EVERYTHING,
    "waivers": "ask",
    "subagent_model": "haiku",
    "team_rules": [{"id": "use-pnpm", "command": "npm install*", "say": "Use pnpm."}],
    "rule_levels": {"protect_files/lockfile": "warn"},
}
RED = f"Exit code 1\nFAILED {CART}::test_cart - assert 4 == 3\n===== 1 failed in 0.01s ====="

pytestmark = pytest.mark.skipif(
    Repo(ROOT).run("git", "cat-file", "-e", SECOND).returncode != 0, reason=f"this clone has no commit {SECOND}"
)


def released(folder, commit):
    template = Repo(folder / "template").init()
    template.sh(f"git -C '{ROOT}' archive {commit} template copier.yml .gitattributes | tar x")
    template.commit()
    return template


def update(pack, template):
    make_template(template.path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", FutureWarning)  # the first release reads today's exclusions as plain patterns
        pack.update()


def work(pack):
    """Leaves bytecode, lines in the log, a batch and a spool of events, and a session with a failing run."""
    pack.fire("UserPromptSubmit", prompt="Mend the cart.")
    assert pack.call("Bash", command=f"rm {CART}").blocked
    assert not pack.call("Write", file_path=CART, content=TEST + "\n").blocked
    pack.call("Bash", command="pytest")
    pack.fire("PostToolUseFailure", tool_name="Bash", tool_input={"command": "pytest"}, error=RED)
    pack.cli("emit", "--type=note", "--name=batched", "--flush")
    pack.cli("emit", "--type=note", "--name=spooled")


@pytest.fixture(
    scope="module",
    params=[
        pytest.param((FIRST, {}), id="first, defaults", marks=pytest.mark.slow),
        pytest.param((FIRST, ALL_IN_FIRST), id="first, everything"),
        pytest.param((SECOND, {}), id="second, defaults", marks=pytest.mark.slow),
        pytest.param((SECOND, ALL_IN_SECOND), id="second, everything"),
    ],
)
def updated(request, tmp_path_factory):
    (release, answers), folder = request.param, tmp_path_factory.mktemp("release")
    template = released(folder, release)
    pack = Pack(folder / "repo").init().render(template, **answers)
    base = pack.commit({CART: TEST})
    work(pack)
    before = SimpleNamespace(base=base, log=pack.log, events=pack.events(), report=pack.report())
    update(pack, template)
    status = pack.git("status", "--porcelain")
    pack.commit()
    return SimpleNamespace(pack=pack, before=before, status=status, answers=answers, release=release)


@pytest.fixture
def copy(updated, tmp_path):
    """For a test that changes the project. A session's evidence names the folder, so the copy takes its place."""
    shutil.copytree(updated.pack.path, tmp_path / "kept", symlinks=True)
    yield updated.pack
    shutil.rmtree(updated.pack.path)
    shutil.move(tmp_path / "kept", updated.pack.path)


def tree(pack):
    """Each file's content, and each folder."""
    paths = (path.relative_to(pack.path) for path in pack.path.glob(".[!g]*/**/*"))
    found = {
        path.as_posix(): (pack / path).is_file() and (pack / path).read_bytes()
        for path in paths
        if not {"__pycache__", "state", "PROVENANCE.json"} & set(path.parts)
    }
    return {**found, ".claude/settings.json": pack.settings}  # an update adds new events at the end


def test_it_passes_doctor_and_equals_a_fresh_render(updated, make_pack, tmp_path):
    pack = updated.pack
    assert [line for line in updated.status.splitlines() if "U" in line[:2] or line.endswith(".rej")] == []
    no_client = Repo(tmp_path / "bin").write({"codex": "#!/bin/sh\nexit 1\n"})
    (no_client / "codex").chmod(0o755)
    env = {"CODEX_HOME": str(tmp_path), "PATH": f"{no_client.path}:{PATH}"}
    checks = json.loads(pack.cli("doctor", "--json", env=env).stdout)["checks"]
    untrusted = ["codex"] if updated.answers else []
    assert [check["name"] for check in checks if check["status"] == "fail"] == untrusted
    fresh = tree(make_pack(**updated.answers))
    if updated.release == FIRST:
        del fresh[f"{PACK}/ruff.toml"]
    assert tree(pack) == fresh
    assert pack.git("status", "--porcelain") == ""


@pytest.mark.slow
def test_the_next_update_adds_what_the_first_releases_check_refuses(updated, copy):
    if updated.release == FIRST:
        assert copy.update().git("status", "--porcelain", PACK) == f"?? {PACK}/ruff.toml"
    assert (copy / PACK / "ruff.toml").exists()


def test_it_remembers_the_sessions_failing_run(updated, copy):
    if updated.release == FIRST:
        pytest.skip("it kept no evidence")
    assert "test_cart" in copy.fire("Stop", last_assistant_message="All tests pass.").reason


def test_it_reads_what_the_release_recorded(updated):
    pack, before = updated.pack, updated.before
    kinds = {event["name"] if event["type"] == "note" else event["type"] for event in before.events}
    assert kinds >= ({"batched", "spooled"} if updated.answers else set())
    assert ("guard-refused" in kinds) == (updated.answers is ALL_IN_SECOND)
    assert pack.events() == before.events
    assert before.log
    assert pack.log == before.log
    assert before.report["guards"]
    assert_holds(pack.report()["guards"], before.report["guards"])


def assert_holds(new, old):
    """Fields may have been added."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        assert len(new) == len(old)
        for pair in zip(new, old):
            assert_holds(*pair)
    else:
        assert new == old


def test_the_releases_own_check_passes_the_update(updated, copy, tmp_path):
    """As in the CI workflow."""
    copy.git("worktree", "add", "-q", "--detach", tmp_path / "base", updated.before.base)
    done = copy.run(sys.executable, "-I", tmp_path / "base/.claude/hookpack", "check", f"{updated.before.base}..HEAD")
    assert done.returncode == 0, done.stdout + done.stderr


def test_check_takes_the_release_as_its_base(updated, copy):
    done = copy.cli("check", f"{updated.before.base}..HEAD")
    assert done.returncode == 0, done.stdout + done.stderr
    copy.commit({CART: TEST.replace("def ", "@pytest.mark.skip\ndef ", 1)})
    done = copy.cli("check", f"{updated.before.base}..HEAD")
    assert (done.returncode, "no_test_tampering" in done.stdout) == (1, True), done.stderr


@pytest.mark.parametrize("release", [FIRST, pytest.param(SECOND, marks=pytest.mark.slow)])
def test_where_no_guard_blocked_the_new_ones_only_warn(release, tmp_path):
    template = released(tmp_path, release)
    known = [guard["id"] for guard in yaml.safe_load(template.read("template/_meta/catalogue.yml"))["guards"]]
    pack = Pack(tmp_path / "repo").init().render(template, guards_off=known[:1], guards_warn_only=known[1:])
    base = pack.commit({CART: TEST})
    update(pack, template)
    wanted = {guard["id"] for guard in CATALOGUE["guards"][1:]} - {"team_rules"}
    for name in (ANSWERS, f"{PACK}/config.json"):
        assert set(yaml.safe_load(pack.read(name))["guards_warn_only"]) - {"team_rules"} == wanted
    pack.commit()
    assert "gains" not in pack.cli("check", f"{base}..HEAD").stdout
    pack.fire("UserPromptSubmit", prompt="Mend the cart.")
    pack.fire("PostToolUseFailure", tool_name="Bash", tool_input={"command": "pytest"}, error=RED)
    assert not pack.fire("Stop", last_assistant_message="All tests pass.").blocked
    strict = sorted(wanted - {"no_false_success"})
    pack.update(guards_warn_only=strict)
    assert sorted(json.loads(pack.read(f"{PACK}/config.json"))["guards_warn_only"]) == strict
