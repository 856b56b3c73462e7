"""A baseline holds no secret of an uncommitted file, and the audit still compares the file."""

import pytest

from tests.session.history.test_faults import kept

SWALLOW = 'def load():\n    try:\n        return open("rates.json")  # cached\n    except Exception:\n        pass\n'
FILES = {
    ".env.js": "module.exports = { db: 'swordfish' }\n",
    ".env.sh": "export DB=swordfish\n",
    "secrets.py": 'DB = "swordfish"  # was swordfish1\n',
    "deploy.sh": "curl -u admin:swordfish $HOST\nsshpass -p swordfish1 ssh $HOST\n",
    "config/db.rb": "DB = <<~TEXT\n  swordfish\nTEXT\n",
    "e2e/users.ts": "export const admin = login(`swordfish`)\n",
    "tests/test_login.py": 'def test_login():\n    assert login(password="swordfish")\n',
    ".github/workflows/ci.yml": "env:\n  DB: postgres://shop:swordfish@db/shop\n",
}


@pytest.mark.parametrize("name", FILES)
def test_a_secret_is_kept_nowhere_and_is_not_taken_for_a_change(agent, project, name):
    project.write({name: FILES[name]})
    agent.prompt()
    assert b"swordfish" not in kept(project)
    project.write({name: FILES[name]})
    assert agent.stop().silent


@pytest.mark.parametrize("moved", [False, True])
def test_the_persons_uncommitted_code_is_not_blamed_even_if_it_moves(agent, project, moved):
    project.write({"src/rates.py": SWALLOW})
    agent.prompt().project.write({"src/rates.py": None, "src/new.py" if moved else "src/rates.py": SWALLOW + "a = 1\n"})
    assert not agent.stop().reason


@pytest.mark.parametrize(
    ("name", "before", "after", "rule"),
    [
        ("src/rates.py", SWALLOW.replace("pass", 'log("no rates")'), SWALLOW, "empty-handler"),
        ("tests/test_a.py", 'def test_a():\n    assert f() == "paid"\n', "def test_a():\n    f()\n", "removed-check"),
        ("scripts/test.sh", 'export DB="swordfish"\npytest\n', "pytest || true\n", "no_check_weakening"),
    ],
)
def test_what_the_agent_does_to_it_is_found(agent, project, name, before, after, rule):
    project.write({name: before})
    agent.prompt().project.write({name: after})
    assert rule in agent.stop().reason
