"""A coverage floor is lowered or removed.

The floor is what makes untested code fail the build. It may move to another file or onto the command line.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Floor, Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/coverage-floor"
SEVERITY = "block"
FAILS = [edit(".coveragerc", "[report]\nfail_under = 90", "[report]\nfail_under = 60")]
PASSES = [edit(".coveragerc", "[report]\nfail_under = 90", "[report]\nfail_under = 95")]


def _step(step: Step) -> str:
    is_cut = step.floor < step.old.floor
    return f"has its coverage floor cut from {step.old.floor:g} to {step.new.floor:g}" if is_cut else ""


def _floor(changed: Changed) -> str:
    loss = changed.lowered()
    return loss and f"the coverage floor {loss}"


def check(facts: Facts) -> list[Finding]:
    return facts.steps(ID, _step) + facts.settings(ID, Floor, _floor) + facts.settings(ID, Switch, Changed.switched)
