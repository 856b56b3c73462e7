"""Whether a test that is gone lives on: merged into others, as rows of a table, or as a copy."""

from __future__ import annotations

from hookpack.code.syntax import query

from . import discovery
from .diff import less, shape
from .removed_assertions import words_of_tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable

    from hookpack.code.testcode.units import File, Unit

    from .diff import TestDiff
    from .inventory import Inventory
    from .neighbours import Neighbours

TABLED = 0.75  # a test lives on as a row if this share of its values turns up at a table that grows


def _steps(test: Unit) -> list[str]:
    """Without a docstring."""
    return [query.spell(step) for step in test.statements if len(step) > 1 or not query.is_literal(step[0])]


def _setting(test: Unit) -> tuple[str, ...]:
    """All of a test's header but its name."""
    return (*test.path[:-1], *(word for word in test.header() if word.lstrip('"') != test.name))


def _ever_ran(test: Unit) -> bool:
    """Not if a later definition took its name."""
    block, last = test.code[0].parent, test.file.definition(test.name)
    replaced = bool(last) and last[0].parent is block and last[0].start > test.span[0]
    return discovery.is_collected(test) and not (
        replaced and test.name in discovery.language_of(test.file).redefined(block)
    )


class _Additions:
    """What the tests that run gain."""

    def __init__(self, running: list[TestDiff]) -> None:
        self._normalized = {new.key for diff in running if diff.after.name for new in diff.gained}
        self._tabled = words_of_tables(running)
        self._shapes: set[Hashable] = set()
        self._steps: set[str] = set()
        self._hosts: dict[Hashable, frozenset[Hashable]] = {}  # for what an old test gains, all that it asserts
        for diff in running:
            gained = set(map(shape, less(diff.gained_assertions, diff.lost_assertions, shape)))
            self._shapes |= gained
            if diff.before and diff.after.kind == "test":
                made = frozenset(map(shape, diff.now.assertions))
                self._hosts.update(dict.fromkeys(gained, made))
                self._steps.update(less(_steps(diff.after), _steps(diff.before), str))

    def take_in(self, test: Unit, inventory: Inventory) -> bool:
        if inventory.assertions and self._assert_all(inventory):
            return True
        if self._steps.issuperset(_steps(test)) and query.has(test.body.kids, "("):
            return True
        data = {value for found in inventory.assertions for value in found.literals} or query.literals(test.body.kids)
        return bool(data) and len(data & self._tabled) >= TABLED * len(data)

    def _assert_all(self, inventory: Inventory) -> bool:
        """A test that takes in some of the assertions may already make the others."""
        shapes = set(map(shape, inventory.assertions))
        missing = shapes - self._shapes
        merged = not missing or any(missing <= self._hosts.get(each, frozenset()) for each in shapes)
        return merged or all(old.key in self._normalized for old in inventory.normalized)


def _runs_as(twin: Unit, test: Unit) -> bool:
    return discovery.runs(twin) and discovery.count_skips(twin) <= discovery.count_skips(test)


def _duplicates(tests: list[Unit], after: File) -> list[Unit]:
    """Those whose every step a test that stays in the file takes first, in the same setting."""
    standing: dict[tuple[str, ...], list[Unit]] = {}
    for unit in discovery.tests(after, after.whole) if tests else ():
        standing.setdefault((*_setting(unit), *_steps(unit)[:1]), []).append(unit)

    def is_duplicate(test: Unit) -> bool:
        steps = _steps(test)
        alike = standing.get((*_setting(test), steps[0]), [])[:50] if steps else []
        return any(_steps(twin)[: len(steps)] == steps and _runs_as(twin, test) for twin in alike)

    return list(filter(is_duplicate, tests))


def lost(
    removed: dict[Unit, Inventory], running: list[TestDiff], files: dict[File, File], around: Neighbours
) -> list[Unit]:
    additions = _Additions(running)
    tests = [test for test, inventory in removed.items() if _ever_ran(test) and not additions.take_in(test, inventory)]
    kept = {test for test, copy in around.copies(tests).items() if _runs_as(copy, test)}
    for before, after in files.items():
        kept.update(_duplicates([test for test in tests if test.file is before], after))
    return less(tests, kept, id)
