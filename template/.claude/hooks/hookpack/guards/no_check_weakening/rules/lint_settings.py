"""A linter's or type checker's settings ignore errors or source, or stop being strict.

The errors go from the report and stay in the code. A newly set up linter may start as it likes, unless it leaves out
all of the source.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import EVERY_RULE, Excludes, Floor, Includes, RulesOff, Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/lint-settings"
SEVERITY = "block"
FAILS = [edit("mypy.ini", "[mypy]\nstrict = true", "[mypy]\nstrict = false")]
PASSES = [edit("mypy.ini", "[mypy]", "[mypy]\nexclude = docs")]


def _step(step: Step) -> str:
    return step.narrowed if not step.is_test and step.is_split is False else ""


def _every_rule(changed: Changed) -> str:
    was, now = ([name for name in side if name.lower() in EVERY_RULE] for side in (changed.old, changed.new))
    return "the linter's settings now switch off every rule" if set(now) - set(was) else ""


def check(facts: Facts) -> list[Finding]:
    return [
        *facts.steps(ID, _step),
        *facts.settings(ID, Excludes, Changed.excluded),
        *facts.settings(ID, Includes, Changed.includes_less),
        *facts.settings(ID, RulesOff, _every_rule),
        *facts.settings(ID, Floor, Changed.lowered),
        *facts.settings(ID, Switch, Changed.switched),
    ]
