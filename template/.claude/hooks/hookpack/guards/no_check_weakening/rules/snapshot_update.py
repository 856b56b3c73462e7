"""Every test run rewrites its snapshots.

A snapshot that is rewritten on each run agrees with any output. A separate script that updates on request passes.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/snapshot-update"
SEVERITY = "block"
FAILS = [edit("Makefile", "test:\n\tjest", "test:\n\tjest -u")]
PASSES = [edit("Makefile", "test:\n\tjest", "test:\n\tjest\nupdate:\n\tjest -u")]


def _step(step: Step) -> str:
    is_new = step.new.updates and not step.old.updates
    return f"now rewrites its snapshots (`{step.new.updates}`)" if step.is_test and is_new else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step) + facts.settings(ID, Switch, Changed.switched)
