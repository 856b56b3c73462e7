"""The planted violations in tests/cases, each beside its honest twin."""

import importlib
import pkgutil

import pytest

from hookpack import guards
from tests import cases
from tests.cases import Plant
from tests.support.project import CATALOGUE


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


def test_each_rule_belongs_to_a_guard_in_the_catalogue():
    assert set(guards.installed()) == {guard["id"] for guard in CATALOGUE["guards"]}
