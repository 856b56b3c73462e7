"""C#, Kotlin, Ruby, PHP, Swift and C/C++: each violation beside its twin."""

import importlib

import pytest

from tests.cases import ident
from tests.support.project import Project

NAMES = ("csharp", "kotlin", "ruby", "php", "swift", "cpp")
CASES = [case for name in NAMES for case in importlib.import_module(f"tests.cases.{name}").CASES]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project")).init()


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)
