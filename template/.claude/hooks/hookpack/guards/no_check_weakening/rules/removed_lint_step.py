"""A step that lints or checks types is removed, skipped or let fail by CI.

Teams change their linters often, and CI shows a step that it skips or lets fail, so this only warns.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/removed-lint-step"
SEVERITY = "warn"
JOB = "on: push\njobs:\n  test:\n    steps:\n    - run: "
FAILS = [edit(".github/workflows/ci.yml", JOB + "mypy", JOB + "ls")]
PASSES = [edit(".github/workflows/ci.yml", JOB + "mypy", JOB + "pyright")]


def _step(step: Step) -> str:
    if step.is_test or step.is_gutted or step.successor:
        return ""
    return "is removed" if step.is_removed else step.switched_off if step.new.is_shown_by_ci else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step)
