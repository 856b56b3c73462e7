import pytest

from hookpack.session.history import session
from hookpack.session.history.scan import Scan
from tests.cases.commands import TEST

NEW = "tests/test_new.py"
THEIRS = "tests/test_theirs.py"


@pytest.fixture(params=["with the audit", pytest.param("without", marks=pytest.mark.slow)])
def agent(request, agent, project):
    if request.param == "without":
        project.settings["guards"] = [guard for guard in project.settings["guards"] if guard["id"] != "turn_audit"]
    project.git("switch", "-q", "theirs")
    project.commit({THEIRS: TEST})
    project.git("switch", "-q", "main")
    return agent


def changed(project):
    root = str(project.path)
    changes = session.changes_since_start(project.workspace, "s1", root, Scan(root, hidden=True).state())
    return {change.place.rel: (change.before, change.after) for change in changes}


def test_what_it_wrote_committed_since_or_not(agent, project):
    project.write({"src/cart.py": "mine = 1\n", "tests/test_draft.py": TEST})
    agent.prompt().write(NEW, TEST)
    agent.shell("git add -A; git commit -qm Work").stop()
    agent.fire("SessionStart", source="compact")
    agent.prompt().write("src/cart.py", "yours = 1\n")
    assert changed(project) == {NEW: (None, TEST), "src/cart.py": ("mine = 1\n", "yours = 1\n")}


@pytest.mark.parametrize("command", ["git switch -q theirs", "git pull -q . theirs"])
def test_what_a_move_of_head_brought_is_not_its_work(agent, project, command):
    project.write({"src/draft.py": "mine = 1\n"})
    agent.prompt().shell(command).write(NEW, TEST)
    assert list(changed(project)) == [NEW]


@pytest.mark.parametrize("command", [f"git checkout theirs -- {THEIRS}", "git merge -q --squash theirs"])
def test_nor_is_what_came_without_a_move(agent, project, command):
    agent.prompt().shell(command)
    assert changed(project) == {}


def test_unknown_and_damaged(agent, project):
    for step in (lambda: None, lambda: agent.prompt().project.sh(": > .git/hookpack/turns/session-s1/tree-.json")):
        step()
        with pytest.raises(LookupError):
            changed(project)
