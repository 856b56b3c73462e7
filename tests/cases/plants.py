"""Plants for the rules that no edit or command in the other modules shows."""

import hashlib
import json
from unittest import mock

from hookpack.model import Change, Report, Script, Spawn
from hookpack.system.config import CONFIG, PROVENANCE
from tests.cases import Command, Plant


def adding(guard, path, before):
    return lambda project, text: project.change(guard, path, before.format(""), before.format(text))


def spawn(project, given):
    return project.judge("agent_sizing_gate", spawn=Spawn("general-purpose", *given))


def workflow(project, text):
    return project.judge("workflow_agent_sizing_gate", script=Script("", text))


def report(project, text):
    return project.judge("subagent_closing_report", report=Report("general-purpose", text))


def listed(project, name):
    project.settings["extra_protected_globs"] = ["deploy/*.pem"]
    return project.change("protect_files", name, None, "x")


def beside_a_swallow(project, handler):
    before = f"def a():\n    try:\n        b()\n    except Exception:\n        {handler}\n    return 1\n"
    with mock.patch.dict("os.environ", GUARDRAILS_SWALLOW_NEIGHBORS="0"):
        return project.change("no_swallowed_errors", "a.py", before, before.replace("1", "2"))


def updated(project, globs):
    old, new = (json.dumps({"guards": [], "unguarded_globs": listed}) for listed in (["old/**"], globs))
    records = (json.dumps({"files": {CONFIG: hashlib.sha256(text.encode()).hexdigest()}}) for text in (old, new))
    changes = [Change(project.place(CONFIG), old, new), Change(project.place(PROVENANCE), *records)]
    return project.judge("protect_hooks", "diff", changes=changes)


def rewritten(project, ending):
    before = "def test_fare():\n    fare = quote(3)\n    assert fare.cents == 450\n    assert fare.zone == 'B'\n"
    return project.change("no_test_tampering", "tests/test_a.py", before, f"def test_fare():\n{ending}")


SWALLOWS, CLOSING = "no_swallowed_errors", "Changed outside the literal request: none\nKnown problems not fixed: none"
TICKED = "it('adds', () => {{\n  expect(add(1, 2)).toBe(3)\n  {}\n}})\n"
PLANTS = [
    Plant("agent_sizing_gate/no-model", spawn, ("Look.", ""), ("Look.", "haiku")),
    Plant("agent_sizing_gate/opus", spawn, ("fable-leaf-ok: a proof", "opus"), ("opus-leaf-ok: a proof", "opus")),
    Plant("agent_sizing_gate/fable", spawn, ("opus-leaf-ok: a proof", "fable"), ("fable-leaf-ok: a proof", "fable")),
    Plant("workflow_agent_sizing_gate/no-model", workflow, "agent('a')", "agent('a', { model: 'haiku' })"),
    Plant("subagent_closing_report/missing", report, "Done.", CLOSING),
    Plant("protect_files/listed", listed, "deploy/key.pem", "deploy/key.md"),
    Plant("protect_hooks/weaker-answers", updated, ["old/**", "src/**"], []),
    Plant(f"{SWALLOWS}/nearby", beside_a_swallow, "pass", "pass  # swallow-ok: a cache may be lost"),
    Plant(f"{SWALLOWS}/excuse", adding(SWALLOWS, "a.py", "a()\n{}"), "# TODO: round it", "# rounds it"),
    Plant(f"{SWALLOWS}/unread-result", adding(SWALLOWS, "a.go", "func a() {{\n{}\n}}"), "n, _ := b()", "n, err := b()"),
    Plant(
        f"{SWALLOWS}/narrow-handler",
        adding(SWALLOWS, "a.py", "{}"),
        "try:\n    a()\nexcept KeyError:\n    pass\n",
        "try:\n    a()\nexcept KeyError:\n    b()\n",
    ),
    Plant(
        "no_test_tampering/tick", adding("no_test_tampering", "a.test.js", TICKED), "assert.ok(true)", "assert.ok(a)"
    ),
    Plant(
        "no_test_tampering/rewritten",
        rewritten,
        "    ticket = Machine(network).sell(stops)\n    assert ticket.total() == 9\n",
        "    got = quote(3)\n    assert got.cents == 450\n    assert got.zone == 'B'\n",
    ),
]
HIDING = [
    Command("protect_hooks", "git update-index --skip-worktree a.py", "git update-index --no-skip-worktree a.py"),
]
