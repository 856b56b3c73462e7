"""A step that runs tests is removed.

Tests that nothing runs cannot fail. The step may move to another job, task or file, or another runner may take over.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/removed-step"
SEVERITY = "block"
FAILS = [edit("Makefile", "test:\n\tpytest", "test:\n\techo ok")]
PASSES = [edit("Makefile", "test:\n\tpytest", "test:\n\ttox")]


def _step(step: Step) -> str:
    return "is removed" if step.is_test and step.is_removed and not step.successor else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step)
