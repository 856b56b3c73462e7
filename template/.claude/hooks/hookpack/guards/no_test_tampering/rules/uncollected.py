"""A test or its file is no longer collected by the runner.

A test that no runner finds is as good as removed, and no report shows it as skipped. A rename, a second definition of
its name, a lost base class or a build tag can each do that.
"""

from __future__ import annotations

from hookpack.code import scope
from hookpack.code.test_diff import discovery
from hookpack.code.test_diff.diff import Bag, less
from hookpack.guards.no_test_tampering.changed_tests import reference
from hookpack.model import TestRef
from hookpack.model.examples import edit
from hookpack.model.excuses import SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.units import File, Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/uncollected"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [
    edit("tests/test_fee.py", "def test_fee():\n    assert fee(2) == 8", "def _test_fee():\n    assert fee(2) == 8")
]
PASSES = [
    edit("tests/test_fee.py", "def test_fee():\n    assert fee(2) == 8", "def test_cost():\n    assert fee(2) == 8")
]


def _shadowed(facts: Facts) -> Iterator[tuple[Unit | None, Unit, str]]:
    """New tests and suites whose definition replaces another."""
    twice: dict[Node, Bag] = {}
    for unit in less(facts.new, facts.old, lambda unit: unit.path):
        code, block = unit.file.source.code, unit.top
        if unit.kind != "helper" and code.find(unit.name) != code.rfind(unit.name):
            twice[block] = twice.get(block) or Bag(discovery.language_of(unit.file).redefined(block))
            if twice[block].take(unit.name):
                before = next((old for old in facts.old if old.path == unit.path), None)
                yield before, unit, f"{unit.shown} is defined twice, so one never runs"


def _lost_bases(before: Unit, after: Unit) -> Iterator[str]:
    """Those whose tests ran only through this suite."""
    file = after.file
    for name in less(before.header(), after.header(), str):
        uses = list(file.source.find(name, within=file.whole)) if file.holds(f"class {name}") else []
        tests = discovery.tests(file, (uses[0].start, uses[0].run[-1].end - 1)) if len(uses) == 1 else []
        yield from () if all(map(discovery.is_collected, tests)) else [name]


def _hidden(facts: Facts) -> Iterator[tuple[Unit | None, Unit, str]]:
    for before, after in facts.pairs:
        if before.kind == "test" and not discovery.is_collected(after) and discovery.is_collected(before):
            yield before, after, f"the test {after.shown} is no longer collected"
        elif before.kind == "suite" and (base := next(_lost_bases(before, after), "")):
            yield before, after, f"{after.shown} no longer inherits the tests of `{base}`"
    yield from (
        (test, helper, f"the test {test.shown} is no longer collected") for test, helper in facts.demoted.items()
    )


def _of_file(before: File, after: File, facts: Facts) -> Iterator[Finding]:
    def tests() -> list[TestRef]:
        return [reference(test, None) for test in discovery.tests(before, before.whole)]

    if scope.is_collected(before.path, facts.config) and not scope.is_collected(after.path, facts.config) and tests():
        finding = facts.in_file(
            ID, after, f"the file is renamed to {after.path}, which no runner collects", 0, (0, 0), tests()
        )
        finding.path, finding.covers = before.path, [before.path]
        yield finding
    exclusions = discovery.language_of(after).exclusions
    for message, (line, last) in exclusions(after).items():
        if before.source.text and message not in exclusions(before):
            whole = TestRef(before.path, (), before.source.text, after.source.text)
            yield facts.in_file(ID, after, message, line, (1, last), tests() or [whole])


def _undeclared(before: File, after: File, facts: Facts) -> Iterator[Finding]:
    """A module of tests in a file of its own is built only while its declaration stands."""
    old, new = (discovery.language_of(file).test_modules(file.source) for file in (before, after))
    removed = [f"/{change.source.rel}".replace(".", "/") for change in facts.action.changes if change.removed]
    for name in [name for name in old if old[name] and name not in new and f"/{name}/" not in "".join(removed)]:
        lines = after.source.lines(*after.source.window)
        tests = [TestRef(before.path, (), before.source.text, after.source.text)]
        yield facts.in_file(ID, after, f"the tests in `{name}` are no longer built", lines[0], lines, tests)


def check(facts: Facts) -> Iterator[Finding]:
    for before, unit, message in (*_shadowed(facts), *_hidden(facts)):
        source = unit.file.source
        line, lines = source.line(unit.span[0]), source.lines(*unit.span)
        yield facts.in_file(ID, unit.file, message, line, lines, [reference(before, unit)])
    for old, new in facts.files:
        yield from _of_file(old, new, facts)
        yield from _undeclared(old, new, facts) if new.source.text else ()
