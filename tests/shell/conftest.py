import pytest

from hookpack import shell
from hookpack.hook import pipeline
from hookpack.model import Action
from tests.cases.commands import FILES
from tests.support.project import Project


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """One project for all the tests that only judge commands, which changes nothing."""
    project = Project(tmp_path_factory.mktemp("shop")).init()
    project.commit(FILES)
    return project


@pytest.fixture
def refusers(shop):
    """refusers(command): the guards that refuse it."""

    def judge(command, *, powershell=False):
        workspace = shop.workspace
        run = shell.analyse(command, str(shop.path), workspace, powershell=powershell)
        guards = pipeline.guards_for(workspace.config, "shell", "change")
        rulings = pipeline.judge(Action(workspace, shell=run, changes=run.changes), guards)
        return [ruling.guard.id for ruling in rulings if ruling.blocks]

    return judge
