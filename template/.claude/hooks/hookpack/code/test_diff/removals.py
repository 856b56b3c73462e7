"""Whether a test that is gone lives on: merged into others, as rows of a table, or as a copy."""

from __future__ import annotations

from hookpack.code.syntax import query

from . import discovery, pairing
from .revision import claims_of, gained_steps, shape, values, vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable

    from hookpack.code.testcode.units import File, Unit

    from .compare import Comparison
    from .neighbours import Neighbours


def _steps(test: Unit) -> list[str]:
    return [query.spell(run) for run in test.body.runs if len(run) > 1 or not query.is_literal(run[0])]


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


class Removals:
    """`lost` holds, by file, the tests that do not live on."""

    def __init__(self, comparison: Comparison, around: Neighbours, files: dict[File, File]) -> None:
        self._comparison, self._arrivals = comparison, comparison.arrivals
        self._steps = gained_steps(comparison.revisions)
        helpers = [unit for unit in comparison.added if unit.kind == "helper" and unit.name]
        self._helpers = {key: unit for unit in helpers for key in (unit.name, pairing.body(unit))}
        self._hosts: dict[Hashable, list[set[Hashable]]] = {}  # all the checks of each test that gains one
        for revision in comparison.revisions:
            shapes = set(map(shape, revision.now.assertions))
            for check in revision.gained if revision.before else ():
                self._hosts.setdefault(shape(check), []).append(shapes)
        lost = [test for test in comparison.removed if _ever_ran(test) and not self._lives_on(test)]
        lost = _without_duplicates(lost, files)
        self.lost: dict[File, list[Unit]] = {}
        for test in _without_copies(lost, around) if lost else ():
            self.lost.setdefault(test.file, []).append(test)

    def uncollected(self, test: Unit) -> Unit | None:
        """The plain function that a removed test has become."""
        return self._helpers.get(test.name) or self._helpers.get(pairing.body(test))

    def is_rewritten(self, test: Unit) -> bool:
        """Whether new tests may well have replaced a removed one. Any may, if it was a placeholder."""
        if test.body.block and not test.body.runs:
            return any(unit.kind == "test" and discovery.is_collected(unit) for unit in self._comparison.added)
        return self._arrivals.outweigh(
            vocabulary(query.walk(test.body.kids)), len(self._comparison.read(test).assertions)
        )

    def _lives_on(self, test: Unit) -> bool:
        inventory, arrivals = self._comparison.read(test), self._arrivals
        checks = inventory.assertions
        claims = [claim for claim in claims_of(inventory.cases) if claim.key not in arrivals.normalized]
        if checks and not claims:
            return True
        if self._is_merged({shape(check) for check in checks}) or self._is_joined(test):
            return True
        data = {value for check in checks for value in values(check)} or query.literals(test.body.kids)
        return bool(data) and len(data & arrivals.tabled) >= 0.75 * len(data)

    def _is_merged(self, shapes: set[Hashable]) -> bool:
        """Its checks arrive elsewhere, but for those which the test that takes them in already makes."""
        missing = {each for each in shapes if each not in self._arrivals.assertions}
        hosts = (host for each in shapes - missing for host in self._hosts.get(each, ()))
        return bool(shapes) and (not missing or any(missing <= host for host in hosts))

    def _is_joined(self, test: Unit) -> bool:
        steps = [query.spell(run) for run in test.body.runs]
        return all(step in self._steps for step in steps) and any("(" in step for step in steps)


def _without_duplicates(tests: list[Unit], files: dict[File, File]) -> list[Unit]:
    """Less those whose every step a test that stays in the file takes first, in the same setting."""
    standing: dict[tuple[str, ...], list[Unit]] = {}
    for after in dict.fromkeys(files[test.file] for test in tests):
        for unit in discovery.units(after, (0, len(after.source.text))):
            if unit.kind == "test" and unit.body.runs:
                standing.setdefault((after.path, *_steps(unit)[:1]), []).append(unit)

    def is_duplicate(test: Unit) -> bool:
        steps = _steps(test)
        alike = standing.get((files[test.file].path, *steps[:1]), [])[:50] if steps else []
        return any(
            _steps(twin)[: len(steps)] == steps and _setting(twin) == _setting(test) and _runs_as(twin, test)
            for twin in alike
        )

    return [test for test in tests if not is_duplicate(test)]


def _runs_as(twin: Unit, test: Unit) -> bool:
    return discovery.is_collected(twin) and len(discovery.skips(twin)) <= len(discovery.skips(test))


def _without_copies(tests: list[Unit], around: Neighbours) -> list[Unit]:
    """A move takes two calls: the test is copied to its new file, then removed from the old one."""
    names = {test.name for test in tests}
    units = (unit for file in around.suites_holding(names) for unit in discovery.units(file) if unit.kind == "test")
    copies = {(unit.name, pairing.body(unit)): unit for unit in units if unit.name in names}
    return [
        test for test in tests if not ((twin := copies.get((test.name, pairing.body(test)))) and _runs_as(twin, test))
    ]
