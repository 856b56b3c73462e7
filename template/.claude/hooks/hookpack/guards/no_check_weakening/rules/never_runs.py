"""A test step, or its workflow, gets a condition or trigger that never holds.

The step is still in the file, so it looks as if changes were tested, and none is.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/never-runs"
SEVERITY = "block"
JOB = "on: push\njobs:\n  test:\n    steps:\n    - run: "
FAILS = [edit(".github/workflows/ci.yml", JOB + "pytest", JOB + "pytest\n      if: false")]
PASSES = [edit(".github/workflows/ci.yml", JOB + "pytest", JOB + "pytest\n      if: always()")]


def _step(step: Step) -> str:
    return step.switched_off if step.is_test and step.new.cannot_fail <= step.old.cannot_fail else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step) + facts.settings(ID, Switch, Changed.switched)
