"""Source is left out of a coverage count.

Code that is not counted cannot lower the figure. Leaving out tests, tooling and generated code passes.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import Excludes, Includes
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.guards.no_check_weakening.suppressions import Use
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/coverage-omit"
SEVERITY = "block"
FAILS = [edit(".coveragerc", "[run]", "[run]\nomit = shop/fare.py")]
PASSES = [edit(".coveragerc", "[run]", "[run]\nomit = tests/*")]


def _step(step: Step) -> str:
    return f"now leaves out {min(step.omitted)}" if step.omitted else ""


def _directive(use: Use) -> str:
    return "leaves the file out of the coverage count" if use.for_coverage and use.is_file_wide else ""


def check(facts: Facts) -> list[Finding]:
    settings = facts.settings(ID, Excludes, Changed.excluded) + facts.settings(ID, Includes, Changed.includes_less)
    return settings + facts.steps(ID, _step) + facts.directives(ID, _directive)
