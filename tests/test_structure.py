"""The shape of the package: imports run one way, functions stay plain, and each rule is one file."""

import ast
import graphlib

import pytest
from radon.complexity import cc_visit

from hookpack import guards
from hookpack.cli.rule_text import EXCUSES
from tests.support import TEMPLATE
from tests.support.project import RULES

PACKAGE = TEMPLATE / ".claude/hooks/hookpack"
# Each imports only from those before it. docs/contributing.md says what they hold.
LAYERS = ["system", "model", "code", "shell", "session", "guards", "policy", "telemetry", "hook", "cli"]


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


PATHS = {name_of(path): path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"}
TREES = {name: ast.parse(path.read_bytes()) for name, path in PATHS.items()}


def imports(name):
    """Every import of the pack's own, also those in functions and those for the type checker alone."""
    folder = PATHS[name].parent.relative_to(PACKAGE).parts
    for node in ast.walk(TREES[name]):
        if isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("hookpack")):
            parts = node.module.split(".") if node.module else []
            base = [*folder[: len(folder) - node.level + 1], *parts] if node.level else parts[1:]
            for alias in node.names:
                inner = ".".join([*base, alias.name])
                yield from filter(None, [inner if inner in PATHS else ".".join(base)])


def layer(name):
    return LAYERS.index(name.partition(".")[0])


def test_no_module_lies_loose_at_the_top():
    assert [path.name for path in PACKAGE.glob("*.py")] == ["__init__.py"]


def test_imports_run_one_way():
    assert [(name, other) for name in PATHS for other in imports(name) if layer(other) > layer(name)] == []


def test_there_is_no_cycle():
    """A package may load its own parts when it needs them."""
    graph = {name: {other for other in imports(name) if not f"{other}.".startswith(f"{name}.")} for name in PATHS}
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= set(PATHS)


@pytest.mark.parametrize("rule_id", [rule for guard in guards.installed() for rule in guards.rule_ids(guard)])
def test_a_rules_file_holds_all_of_it(rule_id):
    rule = guards.rule(rule_id)
    assert (rule.id, rule.check.__module__.rpartition(".")[2]) == (rule_id, rule_id.partition("/")[2].replace("-", "_"))
    assert all([rule.summary, rule.why, rule.fails, rule.passes])
    assert rule.severity in ("block", "warn")
    assert set(rule.excused_by) <= set(EXCUSES)


def test_policy_names_no_rule():
    nodes = [node for name, tree in TREES.items() if name.startswith("policy") for node in ast.walk(tree)]
    assert [node.value for node in nodes if isinstance(node, ast.Constant) and node.value in RULES] == []


def test_no_function_is_tangled():
    sources = [*PATHS.values(), TEMPLATE / ".claude/hooks/_dispatch.py"]
    blocks = [(path.name, block) for path in sources for block in cc_visit(path.read_text(encoding="utf-8"))]
    scores = [(block.complexity, name, block.name) for name, block in blocks if block.letter != "C"]  # less classes
    assert [score for score in scores if score[0] > 15] == []
    assert sum(score[0] > 10 for score in scores) <= 0.05 * len(scores)


@pytest.mark.parametrize("folder", ["code.languages", "hook.clients"])
def test_nothing_branches_on_the_name_of_a_language_or_client(folder):
    names = {name.split(".")[2] for name in PATHS if name.startswith(f"{folder}.")}
    compared = [
        (module, leaf.value)
        for module, tree in TREES.items()
        # To the shell, `python` and `go` are programs.
        if not module.startswith(
            (f"{folder}.", "shell.", "code.test_config.", "session.runners.", "guards.no_check_weakening.")
        )
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
        for leaf in (side, *getattr(side, "elts", ()))
        if isinstance(leaf, ast.Constant) and leaf.value in names
    ]
    assert compared == []
