import json

import pytest

from hookpack.cli.main import COMMANDS
from tests.cases.commands import FILES


def test_a_command_is_judged_but_not_run_or_logged(pack):
    done = pack.write(FILES).cli("explain", "rm test_cart.py", cwd="tests")
    assert done.returncode == 1
    assert done.stdout.startswith("block\n  would remove tests/test_cart.py\nBLOCKED: no_bash_test_deletion\n")
    assert ((pack / "tests/test_cart.py").exists(), pack.log) == (True, [])
    assert pack.cli("explain", "{ ls; }").stdout == "allow\n"


def test_a_payload_as_json(pack):
    payload = json.dumps({"tool_name": "Write", "tool_input": {"file_path": ".env"}})
    result = json.loads(pack.cli("explain", "--json", input=payload).stdout)
    assert result["verdict"] == "block"
    assert [guard["reasons"] for guard in result["guards"] if guard["reasons"]] == [[".env: writes a dotenv file"]]


@pytest.mark.parametrize("subject", ["", '{"tool_name": '])
def test_bad_input(pack, subject):
    done = pack.cli("explain", input=subject)
    assert (done.returncode, done.stderr[:17]) == (2, "hookpack explain:")


def test_every_command_has_help_and_json(pack):
    assert [command for command in COMMANDS if "--json" not in pack.cli(command, "--help").stdout] == []


def test_a_guard_or_a_rule_is_described_and_not_judged_as_a_command(pack):
    guard, rule = pack.cli("explain", "no_test_tampering"), pack.cli("explain", "--json", "no_test_tampering/skip")
    assert "no_test_tampering/focus (blocks)" in guard.stdout
    assert "tampering-ok" in guard.stdout
    assert [row["rule"] for row in json.loads(rule.stdout)["rules"]] == ["no_test_tampering/skip"]
    assert pack.cli("explain", "no_test_tampering/skipp").returncode == 2


def test_team_rules_are_described_and_tried(make_pack):
    rules = [
        {"id": "use-pnpm", "command": "npm install*", "say": "Use pnpm here.", "level": "ask"},
        {"id": "no-console", "files": "src/**/*.ts", "adds": r"console\.log\(", "say": "Use the logger."},
    ]
    pack = make_pack(team_rules=rules, rule_levels={"no_test_tampering/skip": "warn"})
    pack.write({"src/a.ts": "console.log(1)"})

    def explain(*args):
        return pack.cli("explain", *args).stdout

    assert "team_rules/use-pnpm (asks): Use pnpm here. [command npm install*]" in explain("team_rules")
    assert explain("no_test_tampering/skip").startswith("no_test_tampering/skip (warns)")
    assert explain("cd src && npm install a").startswith("ask\nhookpack asks: team_rules\nUse pnpm here.")
    assert "block\nBLOCKED: team_rules\nsrc/a.ts:2: Use the logger." in explain("--adds=src/a.ts", "console.log(2)")
    assert explain("--adds=src/a.ts", "// console.log(2)") == "allow\n"
    assert (pack.read("src/a.ts"), pack.log) == ("console.log(1)", [])


def test_a_rule_is_explained_from_its_file(pack):
    said = pack.cli("explain", "no_swallowed_errors/empty-handler").stdout
    assert "no test and no user hears of it" in said
    assert "Fails:\n    # save.js\n    - save(cart)\n    + try { save(cart) } catch {}\n" in said
    assert "It passes if a new comment gives the reason. Waive it with `swallow-ok: <reason>`." in said


def test_a_guard_that_is_off_is_named_as_off(make_pack):
    done = make_pack(guards_off=["no_swallowed_errors"]).cli("explain", "no_swallowed_errors/discarded")
    assert done.stdout == "no_swallowed_errors is off in this project.\n"
