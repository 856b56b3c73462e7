"""What git brought in is not the agent's work, however the repository keeps its refs."""

import os
import subprocess

import pytest

from tests.cases.turns import CART, HONEST, prepare
from tests.support.agent import Agent
from tests.support.project import Project

WEAKEN = "sh tools/weaken.sh"
BROUGHT = {
    **{name: HONEST[name] for name in ("checkout", "pull", "merge", "stash")},
    "switch, then commit": ("", "git switch -q theirs; echo a > a.txt; git add a.txt; git commit -qm Mine"),
    "cherry-pick that waits": ("", "git cherry-pick -n theirs"),
}
OWN = {
    "committed": f"{WEAKEN}; git commit -qam Tidy",
    "on a new branch": f"git checkout -qb feature; {WEAKEN}; git commit -qam Tidy",
    "on a branch that a command named": f"git branch feature; git checkout -q feature; {WEAKEN}; git commit -qam Tidy",
    "after a switch": "git switch -q theirs; python3 tools/generate.py > src/pay.py; git add .; git commit -qm Pay",
}


@pytest.fixture(
    params=[
        "no reflog",
        pytest.param("reftable", marks=pytest.mark.slow),
        pytest.param("files", marks=pytest.mark.slow),
    ]
)
def agent(request, tmp_path, monkeypatch):
    """A git of 2.45 or later, for reftable, may be named by HOOKPACK_NEW_GIT."""
    if request.param == "reftable":
        if folder := os.path.dirname(os.environ.get("HOOKPACK_NEW_GIT", "")):
            monkeypatch.setenv("PATH", folder, prepend=os.pathsep)
        if "--ref-format" not in subprocess.run(["git", "init", "-h"], capture_output=True, text=True).stdout.replace(
            "[no-]", ""
        ):
            pytest.skip("this git has no reftable")
        monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
    project = Project(tmp_path / "project").init()
    assert (project / ".git/reftable").exists() == (request.param == "reftable")
    project.git("config", "core.logAllRefUpdates", str(request.param != "no reflog"))
    project.settings["guard_log"] = False
    return Agent(prepare(project))


@pytest.mark.parametrize("name", BROUGHT)
def test_what_came_in(agent, name):
    before, command = BROUGHT[name]
    agent.project.sh(before)
    assert agent.prompt().shell(command).stop().silent


@pytest.mark.parametrize("name", OWN)
def test_its_own_work(agent, name):
    reason = agent.prompt().shell(OWN[name]).stop().reason
    assert (CART in reason, "src/pay.py" in reason) == (WEAKEN in OWN[name], WEAKEN not in OWN[name])


def test_a_reflog_that_expires_in_mid_turn(agent):
    command = f"{WEAKEN}; git commit -qam Tidy; git reflog expire --expire=all --all"
    assert CART in agent.prompt().shell(command).stop().reason
