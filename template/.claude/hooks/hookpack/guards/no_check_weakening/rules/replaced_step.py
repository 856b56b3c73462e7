"""A test step gives way to commands that may not run the same tests.

The new program is not a known test runner, or the step is split into parts that may leave some tests out.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/replaced-step"
SEVERITY = "warn"
FAILS = [edit("Makefile", "test:\n\tjest", "test:\n\tzora")]
PASSES = [edit("Makefile", "test:\n\tjest", "test:\n\tvitest run")]


def _step(step: Step) -> str:
    if step.is_test and step.successor:
        return f"gives way to `{step.successor}`, which may not run the tests"
    return "is split into runs that may not cover it" if step.is_split is None else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step)
