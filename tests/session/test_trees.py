"""What leaves a tree's fingerprint as it is, and what does not."""

import pytest

from hookpack.session import fingerprint
from tests.support.watched import Watched

PYTHON = 'def fee(km, night):\n    """In cents."""\n    if night:\n        km += 1\n    return price(km, "a b")\n'
SCRIPT = "export function fee(km) {\n  return price(km, 'a b');\n}\n"
GREEN = "3 passed in 0.02s\n"


@pytest.mark.parametrize(
    ("name", "text", "old", "same", "other"),
    [
        ("a.py", PYTHON, "km += 1", "km += 1  # a surcharge\n", "km += 2"),
        ("a.py", PYTHON, "In cents.", "The fee,\n    in cents.", ">>> fee(1, 0)"),
        ("a.py", PYTHON, '    """In cents."""\n', "", '    log("In cents.")\n'),
        ("a.py", PYTHON, '(km, "a b")', "(\n        km,\n        'a b',\n    )", '(km, "ab")'),
        ("a.py", PYTHON, "    return", "\n    return", "        return"),
        ("a.py", PYTHON, "    ", "\t", ""),
        ("a.py", "x = (4)\n", "(4)", "( 4 )", "(4,)"),
        ("a.py", PYTHON, '"a b"', "'a b'", """'"a b"'"""),
        ("a.ts", SCRIPT, "'a b');", '"a b") /* rounded */', "'a // b');"),
        ("a.go", "func Fee() int {\n\treturn 1\n}\n", "\treturn 1", "\t// Flat.\n\treturn 1", "\treturn 11"),
        ("rates.yml", "day: 1\nnight: 2\n", "night", "\n# After ten.\nnight", "  night"),
    ],
)
def test_comments_layout_and_prose_do_not_count(name, text, old, same, other):
    first, alike, unlike = (fingerprint.of(name, text.replace(old, new)) for new in (old, same, other))
    assert first == alike != unlike


@pytest.fixture
def green(project):
    project.commit({"fee.py": PYTHON, "rates.json": "{}", "README.md": "Fees.\n", "tests/data/page.md": "a\n"})
    agent = Watched(project).prompt()
    agent.edit("fee.py", "+= 1", "+= 2")
    return agent.run("pytest", GREEN)


@pytest.mark.parametrize(
    ("command", "is_same"),
    [
        ("git commit -qam Work", True),
        ("git stash -q; git stash pop -q", True),
        ("git checkout -qb other; git commit -qam Work; echo '# Fees.' >> fee.py", True),
        ("echo more >> README.md; echo x > run.log; echo x > coverage.xml", True),
        ("cp fee.py keep.bak; echo 'x = 1' >> fee.py; mv keep.bak fee.py", True),
        ("git stash -q", False),
        ("echo 'x = 1' > tax.py; git add -A; git commit -qm Work", False),
        ("echo 'x = 1' >> fee.py; git commit -qam Work", False),
        ("git update-index --assume-unchanged rates.json; echo '[]' > rates.json", False),
        ("echo b > tests/data/page.md", False),
        ("echo '[pytest]' > pytest.ini", False),
        ("rm fee.py", False),
        ("rm rates.json", False),
    ],
)
def test_a_run_vouches_for_its_own_tree_only(green, command, is_same):
    green.project.sh(command)
    assert (green.evidence.ending, green.says()) == (("green", "") if is_same else ("not-run", "stale"))


@pytest.mark.parametrize(
    ("command", "meanwhile", "ending"),
    [
        ("sed -i s/2/3/ fee.py && pytest", "sed -i s/2/3/ fee.py", "green"),
        ("pytest && sed -i s/2/3/ fee.py", "sed -i s/2/3/ fee.py", "not-run"),
        ("pytest && python poke.py fee.py", "sed -i s/2/3/ fee.py", "not-run"),
        ("git stash && pytest; git stash pop", "true", "not-run"),
    ],
)
def test_a_command_that_also_changes_files(green, command, meanwhile, ending):
    green.edit("fee.py", "km, night", "km, night=2")
    green.start(command).project.sh(meanwhile)
    assert green.finish(command, GREEN).evidence.ending == ending
