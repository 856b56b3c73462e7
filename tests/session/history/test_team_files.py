"""The baseline covers what a team rule names, though no other guard reads it, and still holds no secret."""

import pytest

from tests.session.history.test_faults import kept

EMPTY = {"level": "block", "command": "", "files": "", "adds": "", "say": "No."}
RULES = [{**EMPTY, "id": "debug", "files": "**/*", "adds": "DEBUG"}, {**EMPTY, "id": "frozen", "files": "api/**"}]
MINE = "key = hunter2\nDEBUG = 1\n"


@pytest.fixture
def agent(agent, project):
    project.settings["team_rules"] = RULES
    return agent


@pytest.mark.parametrize("name", ["deploy/app.conf", ".app.json", "vendor/a.py", "big.sql"])
@pytest.mark.parametrize("tracked", [True, False])
def test_only_the_lines_that_the_turn_added_are_blamed(agent, project, name, tracked):
    mine = MINE + "# padding\n" * 30_000 * (name == "big.sql")
    project.commit({name: "a = 1\n"} if tracked else {})
    project.write({name: mine})
    agent.prompt().project.write({name: "b = 2\n" + mine})
    assert agent.stop().silent
    agent.prompt().project.write({name: "DEBUG = 1\n" + mine})
    assert agent.stop().reason.count("[team_rules/debug]") == 1
    assert (b"hunter2" in kept(project)) == name.endswith(".py")


@pytest.mark.parametrize(("after", "blamed"), [("{0}", False), ("{0}more\n", True), ("", True)])
def test_any_write_to_a_frozen_file_and_an_old_marker_excuses_none(agent, project, after, blamed):
    mine = "# rule-ok: my own edit\nkey = hunter2\n"
    project.write({"api/v1.proto": mine})
    agent.prompt().project.write({"api/v1.proto": after.format(mine)})
    assert ("team_rules/frozen" in agent.stop().reason) == blamed
