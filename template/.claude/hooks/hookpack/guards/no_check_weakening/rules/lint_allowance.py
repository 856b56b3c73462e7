"""A linter lets more errors pass: its cap on warnings goes up, or its baseline grows.

The step turns green with the errors still there. A baseline also grows when a rule is switched on, so the person is
told, and nothing is stopped.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Ceiling
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/lint-allowance"
SEVERITY = "warn"
FAILS = [edit("check.sh", "eslint . --max-warnings 12", "eslint . --max-warnings 40")]
PASSES = [edit("check.sh", "eslint . --max-warnings 12", "eslint . --max-warnings 9")]


def _step(step: Step) -> str:
    """To give up a cap of 0 is for `lint-settings`."""
    is_raised = 0 < step.old.ceiling < step.ceiling
    return f"now lets more warnings pass than `--max-warnings {step.old.ceiling:g}` did" if is_raised else ""


def _setting(changed: Changed) -> str:
    was, now = (sum(changed.setting.numbers(side)) for side in (changed.old, changed.new))
    return f"`{changed.name}` now lets more errors pass" if now > was else ""


def check(facts: Facts) -> list[Finding]:
    findings = facts.steps(ID, _step) + facts.settings(ID, Ceiling, _setting)
    for finding in findings:
        finding.likely = True
    return findings
