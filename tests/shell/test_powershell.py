import base64

import pytest

from hookpack.hook import clients, pipeline
from hookpack.system.errors import LimitError
from tests.cases.powershell import CASES


@pytest.mark.parametrize(("guard", "bad", "good"), CASES, ids=[bad[:60] for _, bad, _ in CASES])
def test_violation_and_twin(refusers, guard, bad, good):
    assert [refusers(command, powershell=True) for command in (bad, good)] == [[guard], []]


def test_claude_codes_tool_is_read_as_powershell(shop):
    payload = {"tool_name": "PowerShell", "tool_input": {"command": r"ri tests\test_cart.py"}, "cwd": str(shop.path)}
    workspace = shop.workspace
    (event,) = clients.get("claude").read("PreToolUse", payload, workspace)
    rulings = pipeline.judge(event.action, pipeline.guards_for(workspace.config, *event.kinds))
    assert [finding.path for ruling in rulings for finding in ruling.blocks] == ["tests/test_cart.py"]


@pytest.mark.parametrize(
    "start",
    [
        "pwsh -NoProfile -c '{}'".format,
        'powershell.exe -ExecutionPolicy Bypass -Command "{}"'.format,
        "pwsh - <<'E'\n{}\nE".format,
        "echo '{}' > go.ps1; pwsh -File go.ps1".format,
        lambda script: f"pwsh -enc {base64.b64encode(script.encode('utf-16-le')).decode()}",
    ],
)
def test_bash_may_start_it(refusers, start):
    assert [refusers(start(rf"ls .\{folder} | ri")) for folder in ("web", "build")] == [["no_bash_test_deletion"], []]


@pytest.mark.parametrize(
    "command",
    [
        *(piece * 30_000 for piece in ("a;", "a ", "(", "& {", '"$(', "@{a=", "-not ", "[a]", "a|", "1+", "$a=")),
        "$a" + ".b" * 30_000,
        "& {" * 51 + "}" * 51,
        "$a = 'iex $a'; iex $a",
    ],
    ids=lambda command: command[:10],
)
def test_past_a_limit_the_refusal_names_it(refusers, command):
    with pytest.raises(LimitError, match=r"20,000 words|levels deep"):
        refusers(command, powershell=True)
