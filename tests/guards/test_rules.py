"""Each rule id has a planted violation and an honest twin, somewhere in tests/cases."""

import importlib
import pkgutil

import pytest

from hookpack import guards
from tests import cases
from tests.cases import Command, Edit, Plant
from tests.cases.commands import FILES
from tests.cases.faked import Twins
from tests.support.project import CATALOGUE, RULES


def every(kind):
    modules = [importlib.import_module(f"tests.cases.{found.name}") for found in pkgutil.iter_modules(cases.__path__)]
    lists = [value for module in modules for value in vars(module).values() if isinstance(value, list)]
    return list({id(case): case for listed in lists for case in listed if isinstance(case, kind)}.values())


def rules(ruling):
    return {finding.rule for finding in ruling.blocks + ruling.warnings}


@pytest.mark.parametrize("plant", every(Plant), ids=lambda plant: plant.rule)
def test_plant_and_twin(project, plant):
    assert plant.rule not in rules(plant.judge(project, plant.good))
    assert plant.rule in rules(plant.judge(project, plant.bad))


def test_no_rule_lacks_a_violation_and_a_twin(project):
    project.commit(FILES)
    pinned = {plant.rule for plant in every(Plant)} | {twins.id for twins in every(Twins)}
    for case in every(Command):
        pinned |= rules(project.shell(case.guard, case.bad)) - rules(project.shell(case.guard, case.good))
    for case in every(Edit):
        bad, good = (case.before.replace(case.old, new, 1) for new in (case.bad, case.good))
        if found := rules(project.change(case.guard, case.path, case.before, bad)) - pinned:
            pinned |= found - rules(project.change(case.guard, case.path, case.before, good))
    assert pinned == set(RULES)


def test_each_rule_belongs_to_a_guard_in_the_catalogue():
    assert set(guards.installed()) == {guard["id"] for guard in CATALOGUE["guards"]}
