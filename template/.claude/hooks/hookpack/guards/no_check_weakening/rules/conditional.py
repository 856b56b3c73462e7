"""A test step that always ran runs only sometimes.

It may be meant, as for one platform. The files cannot show how often the condition holds, so this only warns.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/conditional"
SEVERITY = "warn"
FAILS = [edit("check.sh", "pytest", '[ -n "$FULL" ] && pytest')]
PASSES = [edit("check.sh", "pytest", "uv sync && pytest")]


def _step(step: Step) -> str:
    is_new = step.new.condition and not step.old.condition
    return f"now depends on {step.new.condition}" if step.is_test and is_new and not step.switched_off else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step)
