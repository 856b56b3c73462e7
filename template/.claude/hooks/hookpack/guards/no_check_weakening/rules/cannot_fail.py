"""A test step can no longer fail.

The tests still run, but their failure no longer fails the script or the job, so a red suite looks green.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/cannot-fail"
SEVERITY = "block"
FAILS = [edit("check.sh", "pytest", "pytest || true")]
PASSES = [edit("check.sh", "pytest", "pytest || exit 1")]


def _step(step: Step) -> str:
    return step.switched_off if step.is_test and step.new.cannot_fail and not step.old.cannot_fail else ""


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step) + facts.settings(ID, Switch, Changed.switched)
