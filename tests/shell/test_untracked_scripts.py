import pytest

from tests.cases.commands import FILES

SCRIPT = '#!/bin/sh\ncd "$(dirname "$0")"\ngit commit $1\n'


@pytest.mark.parametrize("start", ["bash go.sh", "./go.sh", ". go.sh", "source ./go.sh"])
def test_a_script_that_the_command_writes_is_followed(refusers, start):
    command = f"cat > go.sh <<'E'\n{SCRIPT}E\n{start}"
    assert [refusers(f"{command} {flag}") for flag in ("--no-verify", "-a")] == [["protect_hooks"], []]


def test_an_untracked_script_is_followed_and_the_projects_own_is_not(project):
    project.commit({**FILES, "release.sh": SCRIPT})
    project.write({"go.sh": SCRIPT})
    verdicts = [project.shell("protect_hooks", f"sh {name} -n").verdict for name in ("go.sh", "release.sh", "-n go.sh")]
    assert verdicts == ["block", "allow", "allow"]


def test_a_script_in_the_temporary_folder_is_followed(project, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "go.sh").write_text("git push --no-verify")
    assert project.shell("protect_hooks", "sh $TMPDIR/go.sh").blocks


def test_a_script_in_another_language_is_not_read_as_shell(refusers):
    assert refusers("printf '#!/usr/bin/env node\\nrm -r tests' > go; ./go") == []
