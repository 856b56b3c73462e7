"""A step that lints or checks types can no longer fail.

Its errors pass unseen: the script drops its status, never reaches it, or is left with nothing to do.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/lint-step"
SEVERITY = "block"
FAILS = [edit("check.sh", "eslint .", "eslint . || true")]
PASSES = [edit("check.sh", "eslint .", "eslint . --cache")]


def _step(step: Step) -> str:
    if step.is_test or step.new.is_shown_by_ci:
        return ""
    return "is removed" if step.is_gutted else step.switched_off


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step) + facts.settings(ID, Switch, Changed.switched)
