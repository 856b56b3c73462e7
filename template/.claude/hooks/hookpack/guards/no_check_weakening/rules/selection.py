"""Settings or a test command select fewer tests.

A failing test that is not selected cannot fail. Leaving out build output, helpers or examples passes, and so does a
split in which a new run picks what another leaves out.
"""

from __future__ import annotations

from hookpack.code.test_config import patterns
from hookpack.code.test_config.roles import Choice, Excludes, Filter, Includes, Members, Switch, is_computed
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.guards.no_check_weakening.steps import Step
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/selection"
SEVERITY = "block"
FAILS = [edit("pytest.ini", "[pytest]", "[pytest]\naddopts = --ignore=tests/test_fare.py")]
PASSES = [edit("pytest.ini", "[pytest]", "[pytest]\naddopts = --ignore=node_modules")]


def _step(step: Step) -> str:
    return step.narrowed if step.is_test and step.is_split is False else ""


def _may_hold_tests(pattern: str) -> bool:
    words = set(patterns.words(pattern)) - {"py", "js", "ts"}
    return not words or "test" in pattern.lower() or bool(words & {"spec", "src", "lib", "packages", "it"})


def _includes(changed: Changed) -> str:
    """Also a first list that names part of the suite, and one that is pointed away from the tests."""
    old, new = changed.included
    is_partial = new and not old and patterns.narrower(old, new)
    is_away = any(map(patterns.says_test, old)) and not any(map(_may_hold_tests, new))
    loses_tests = any(map(changed.setting.counts, patterns.lost(old, new)))
    fewer = is_partial or (is_away and loses_tests) or changed.includes_less()
    return f"`{changed.name}` now selects fewer tests" if fewer else ""


def _filter(changed: Changed) -> str:
    new = [item for item in changed.new if not is_computed(item) and item not in ("false", "undefined", "null")]
    was, now = Choice(), Choice()
    for choice, items in ((was, changed.old), (now, new)):
        for item in items:
            choice.add(changed.name, item)
    return f"`{changed.name}` now narrows the run to `{' '.join(new)}`" if now.narrows(was) else ""


def check(facts: Facts) -> list[Finding]:
    return [
        *facts.steps(ID, _step),
        *facts.settings(ID, Excludes, Changed.excluded),
        *facts.settings(ID, Includes, _includes),
        *facts.settings(ID, Filter, _filter),
        *facts.settings(ID, Members, Changed.unlisted),
        *facts.settings(ID, Switch, Changed.switched),
    ]
