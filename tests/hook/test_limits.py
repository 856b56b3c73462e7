import pytest

from tests.cases.commands import FILES

MIB = 2**20
SWALLOW = "try { run() } catch {}"


@pytest.mark.parametrize(
    ("tool", "fields", "message"),
    [
        ("Write", lambda: {"file_path": "a.txt", "content": "x" * 64 * MIB}, "over 64 MiB"),
        ("Write", lambda: {"file_path": "a.py", "content": "x = 1\n" * MIB}, "a.py is larger than 4 MiB"),
        ("Bash", lambda: {"command": "echo " + "x" * 2 * MIB}, "2 MiB"),
        ("Bash", lambda: {"command": "$(" * 500 + "ls" + ")" * 500}, "100 levels"),
        ("Write", lambda: {"file_path": "a.js", "content": "{" * 500 + SWALLOW + "}" * 500}, "100 levels"),
    ],
    ids=["payload", "file", "command", "shell-nesting", "code-nesting"],
)
def test_past_a_limit_the_refusal_names_it(pack, tool, fields, message):
    assert message in pack.call(tool, **fields()).reason


def test_deep_nesting_under_the_limit_is_judged(pack):
    assert "no_swallowed_errors" in pack.call("Write", file_path="a.js", content="{" * 90 + SWALLOW + "}" * 90).reason
    command = "echo " + "$(echo " * 45 + "$(rm tests/test_cart.py)" + ")" * 45
    assert "no_bash_test_deletion" in pack.write(FILES).call("Bash", command=command).reason


@pytest.mark.parametrize("name", ["data/rows.csv", "tests/fixtures/big.json", "dist/app.js", "vendor/big_test.go"])
def test_a_large_file_that_no_guard_reads_passes(pack, name):
    pack.fire("UserPromptSubmit")
    content = "start\n" + "x" * 10 * MIB
    assert pack.call("Write", file_path=name, content=content).silent
    assert pack.write({name: content}).call("Edit", file_path=name, old_string="start", new_string="go").silent
    assert pack.call("Bash", command=f"sed -i s/x/y/ {name}; cat {name} > copy.txt").silent
    assert pack.fire("Stop").silent
    assert pack.cli("check").returncode == 0
