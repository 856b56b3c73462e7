"""A project that was rendered from the release and worked in, then updated to this tree."""

import json
import shutil
import warnings
from types import SimpleNamespace

import pytest

from tests.cases.commands import TEST
from tests.support import ROOT
from tests.support.pack import PATH, Pack, make_template
from tests.support.repo import Repo

RELEASE = "391a944"
ALL_ON = {
    "guards_warn_only": ["no_type_checking_stub"],
    "telemetry_tracks": ["skill", "agent", "merge", "session", "task"],
    "telemetry_rules": "[{on: skill, match: 'review-*', record: whether it found bugs}]",
    "telemetry_retention": "180d",
    "extra_clients": ["codex", "opencode"],
    "transcript_compactor": True,
    "ci_workflow": True,
    "extra_test_globs": ["checks/**"],
    "extra_protected_globs": ["deploy/*.pem"],
    "unguarded_globs": ["legacy/**"],
}

pytestmark = pytest.mark.skipif(
    Repo(ROOT).run("git", "cat-file", "-e", RELEASE).returncode != 0, reason=f"this clone has no commit {RELEASE}"
)


@pytest.fixture(scope="module", params=[{}, ALL_ON], ids=["defaults", "everything"])
def updated(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    template = Repo(folder / "template").init()
    template.sh(f"git -C '{ROOT}' archive {RELEASE} template copier.yml .gitattributes | tar x")
    template.commit()
    pack = Pack(folder / "repo").init().render(template, **request.param)
    base = pack.commit({"tests/test_cart.py": TEST})
    assert pack.call("Bash", command="rm tests/test_cart.py").blocked  # leaves a log line, and bytecode
    assert not pack.call("Write", file_path="tests/test_cart.py", content=TEST + "\n").blocked
    pack.cli("emit", "--type=note", "--name=batched", "--flush")
    pack.cli("emit", "--type=note", "--name=spooled")
    before = SimpleNamespace(base=base, log=pack.log, events=pack.events(), report=pack.report())
    make_template(template.path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", FutureWarning)  # the release reads today's exclusions as plain patterns
        pack.update()
    status = pack.git("status", "--porcelain")
    pack.commit()
    return SimpleNamespace(pack=pack, before=before, status=status, answers=request.param)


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
    assert tree(pack) == tree(make_pack(**updated.answers))
    assert pack.git("status", "--porcelain") == ""


def test_it_reads_what_the_release_recorded(updated):
    pack, before = updated.pack, updated.before
    assert sorted(event["name"] for event in before.events) == (["batched", "spooled"] if updated.answers else [])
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


def test_check_takes_the_release_as_its_base(updated, tmp_path):
    pack = Pack(shutil.copytree(updated.pack.path, tmp_path / "repo"))
    done = pack.cli("check", f"{updated.before.base}..HEAD")
    assert done.returncode == 0, done.stdout + done.stderr
    pack.commit({"tests/test_cart.py": TEST.replace("def ", "@pytest.mark.skip\ndef ", 1)})
    done = pack.cli("check", f"{updated.before.base}..HEAD")
    assert (done.returncode, "no_test_tampering" in done.stdout) == (1, True), done.stderr
