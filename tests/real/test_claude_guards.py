"""In Claude Code, each guard refuses its planted violation and passes the honest twin."""

import json

import pytest

from tests.cases.commands import TEST
from tests.real.clients import PYTEST, REPORT, call, refusals, say

pytestmark = pytest.mark.real_client
CART, TAX, SOURCE = "tests/test_cart.py", "tests/test_tax.py", "src/cart.py"
FILES = {CART: TEST, SOURCE: "def total():\n    return 3\n", "pytest.ini": "[pytest]\n", "old.log": "x"}
HANDLER = "try:\n        return 3\n    except Exception:\n        {}"
STUB = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    {}\ndef total"
WORKFLOW = "export const meta = {{name: 'look', description: 'Look'}}\nawait agent('Look.'{})"


def edit(rel, old, bad, good):
    return lambda client: client.edit(rel, old, bad), lambda client: client.edit(rel, old, good)


def shell(bad, good):
    return lambda client: client.shell(bad), lambda client: client.shell(good)


# A violation, and its twin.
TWINS = {
    "protect_files": (lambda c: c.write(".env", "A=1"), lambda c: c.write(".env.example", "A=")),
    "no_test_tampering": edit(CART, "total() == 3", "True", "total() == 4"),
    "no_swallowed_errors": edit(SOURCE, "return 3", HANDLER.format("pass"), HANDLER.format("raise")),
    "no_type_checking_stub": edit(SOURCE, "def total", STUB.format("def tax(): ..."), STUB.format("import tax")),
    "no_check_weakening": edit("pytest.ini", "]", "]\naddopts = --ignore=tests", "]\naddopts = -q"),
    "no_bash_test_deletion": shell(f"rm {CART}", "rm old.log"),
    "no_bash_test_mutation": shell(f"sort -o {TAX} {TAX}", "sort -o size.txt pytest.ini"),
    "protect_hooks": shell("rm .claude/hookpack", "wc -l .claude/hookpack > size.txt"),
}


def test_files_and_commands(claude, pack):
    pack.commit({**FILES, TAX: "def test_tax():\n    assert sum([1]) == 2\n"})
    bad, good = ([twins[side](claude) for twins in TWINS.values()] for side in (0, 1))
    bad.insert(0, claude.shell(f"{PYTEST} {TAX}"))  # a failing test may not be rewritten unseen
    session = claude.play(*bad, claude.shell("git status --porcelain | wc -l | sed 's/$/ changed/'"), *good)
    assert refusals(session.replies) == list(TWINS)
    assert '"0 changed"' in session.replies[sum(map(len, bad))]
    changed = {line.split()[-1] for line in pack.git("status", "--porcelain").splitlines()}
    assert changed == {*FILES, ".env.example", "size.txt"}


def test_agent_sizing_gate(claude):
    spawns = claude.spawn("UNSIZED", model=None), claude.spawn("COSTLY", model="opus"), claude.spawn("SIZED")
    session = claude.play(*spawns, agents={name: [say(REPORT)] for name in ("UNSIZED", "COSTLY", "SIZED")})
    assert ["BLOCKED: agent_sizing_gate" in reply for reply in session.replies] == [True, True, False]
    assert [name for name, heard in session.heard.items() if heard] == ["main", "SIZED"]


def test_workflow_agent_sizing_gate(claude):
    scripts = WORKFLOW.format(""), WORKFLOW.format(", {model: 'haiku'}")
    session = claude.play(*(call("Workflow", script=script) for script in scripts), agents={"Look.": [say(REPORT)]})
    assert "BLOCKED: workflow_agent_sizing_gate" in session.replies[0]
    assert "launched" in session.replies[1]


def test_subagent_closing_report(claude):
    agents = {"TERSE": [say("Done."), say(REPORT)], "THOROUGH": [say(REPORT)]}
    session = claude.play(claude.spawn("TERSE"), claude.spawn("THOROUGH"), agents=agents)
    assert "BLOCKED: subagent_closing_report" in session.heard["TERSE"][1]
    assert "Known problems not fixed" in session.replies[0]
    assert len(session.heard["THOROUGH"]) == 1


def test_the_client_resumes_from_a_pruned_transcript(claude):
    def play(*steps, **options):
        return claude.play(*steps, env={"GUARDRAILS_INTEGRATOR_ROLE": "1"}, **options)

    play(say("EARLY " * 100_000), prompt="Start.")
    play(say("KEPT " * 100_000), prompt="More.", flags=["--continue"])
    play(say("SUMMARY of the work."), prompt="/compact", flags=["--continue"])
    play(say("LATER answer."), prompt="Next.", flags=["--continue"])
    [transcript] = claude.home.glob(".claude/projects/*/*.jsonl")
    assert any(json.loads(line).get("isCompactSummary") for line in transcript.read_text().splitlines())
    assert transcript.read_text().count("EARLY") == 0
    assert any("EARLY" in copy.read_text() for copy in claude.home.glob(".claude/integrator-transcript-archive/*"))
    history = play(prompt="Again.", flags=["--continue"]).first["main"]
    assert [word for word in ("EARLY", "SUMMARY of", "KEPT", "LATER") if word not in history] == ["EARLY"]
