"""All the tests of an action, before and after it. What few changes need is worked out when a rule asks."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.code.syntax import query
from hookpack.code.syntax.names import bound
from hookpack.code.testcode.units import File

from . import discovery, inventory, pairing
from .diff import Bag, TestDiff, lazy, less
from .neighbours import Neighbours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.units import Unit
    from hookpack.model import Action, Change
    from hookpack.system.config import Config

CAUSES = 20  # changed constants and helpers of one unit whose users are compared


def compare(action: Action) -> Comparison:
    return Comparison(action)


def _sides(change: Change, config: Config) -> tuple[File, File]:
    inline = not scope.is_test(change.source.rel, config) and not scope.is_test(change.place.rel, config)
    old, new = languages.sides(change)
    return File(change.source.rel, old, inline=inline), File(change.place.rel, new, inline=inline)


def _coming_or_going(changed: pairing.Pairs, removed: list[Unit], added: list[Unit]) -> set[str]:
    """The words whose helpers are worth a search of other files: none, unless the old units lose something."""

    def words(units: list[Unit]) -> list[str]:
        return [node.text for unit in units for node in unit.tokens() if node.is_word]

    then, now = words([before for before, _ in changed] + removed), words([after for _, after in changed])
    gone = less(then, now, str)
    return {*gone, *less(now, then, str), *words(added)} if gone else set()


def _redefinitions(diff: TestDiff) -> Iterator[tuple[str, tuple[int, int]]]:
    """The helpers and constants that get a new meaning, each with its place."""
    before, after = diff.before, diff.after
    if before and after.kind == "helper" and after.name:
        yield after.name, after.span
    elif before and not after.name:
        for statement in less(after.statements, before.statements, query.spell):
            yield from ((name, query.span(statement)) for name, _ in bound(statement, after.file.source))


class Comparison:
    """Of the `old` and `new` units near a change, `pairs` are those that stay, and `diffs` the changed and the new."""

    def __init__(self, action: Action) -> None:
        self.action, self.config = action, action.workspace.config
        self.changes = scope.test_changes(action)
        self.files = [_sides(change, self.config) for change in self.changes]
        self.around = Neighbours(self.changes[0].place.root if self.changes else "", self.config, self.files)
        self.old = [unit for old, _ in self.files for unit in discovery.units(old)]
        self.new = [unit for _, new in self.files for unit in discovery.units(new)]
        self.removed, self.added = self.old[:], self.new[:]
        same, changed = pairing.pair(self.removed, self.added, {old.path: new.path for old, new in self.files})
        self.pairs = same + changed
        abroad = _coming_or_going(changed, self.removed, self.added)
        self.read = inventory.Reader(lambda file, call: self.around.home(file, call, abroad=call.text in abroad))
        self.diffs = [
            self._diff(*pair) for pair in changed if pair[0].kind != "test" or discovery.is_collected(pair[0])
        ]
        self.diffs += [self._diff(None, unit) for unit in self.added]
        self._forget_moved()

    def _diff(self, before: Unit | None, after: Unit) -> TestDiff:
        return TestDiff(before, after, self.read(before) if before else inventory.Inventory(), self.read(after))

    def _forget_moved(self) -> None:
        """An assertion that another test now makes is not lost."""
        losing = [diff for diff in self.diffs if diff.lost]
        arrived = Bag(new.key for diff in self.running if diff.after.name for new in diff.gained) if losing else Bag(())
        for diff in losing:
            diff.lost = [old for old in diff.lost if not arrived.take(old.key)]

    @lazy
    def running(self) -> list[TestDiff]:
        return [diff for diff in self.diffs if discovery.runs(diff.after)]

    @property
    def moved(self) -> pairing.Pairs:
        """The tests that stand in another file or suite, or have another name."""
        tests = [(old, new) for old, new in self.pairs if old.kind == "test"]
        return [(old, new) for old, new in tests if (old.file.path, old.path) != (new.file.path, new.path)]

    @lazy
    def _unchanged(self) -> set[Unit]:
        """The tests that are moved or copied with their body as it was, and with no more skips."""
        moved = [(old, new) for old, new in self.moved if pairing.body(old) == pairing.body(new)]
        copied = [
            (old, new) for new, old in self.around.copies([unit for unit in self.added if unit.kind == "test"]).items()
        ]
        return {new for old, new in moved + copied if discovery.count_skips(old) >= discovery.count_skips(new)}

    def is_copied(self, diff: TestDiff) -> bool:
        """Whether a new unit holds only tests that came from elsewhere, and had as many skips there."""
        unit, before = diff.after, diff.before
        if before and (before.name or before.file.source.text):
            return False
        if unit.kind == "test":
            return unit in self._unchanged
        tests = [test for test in self.new if test.kind == "test" and unit.holds(test)]
        return bool(tests) and self._unchanged.issuperset(tests)

    @lazy
    def users(self) -> list[TestDiff]:
        """The units that stay as they are, but use a constant or a helper that changes."""
        seen, found = {(diff.after.file, diff.after.path) for diff in self.diffs}, []
        for diff in self.diffs:
            file = diff.after.file
            for cause in list(_redefinitions(diff))[:CAUSES]:
                for unit in discovery.naming(file, cause[0], file.whole):
                    if (file, unit.path) not in seen and (before := self.around.earlier(unit)):
                        found.append(self._diff(before, unit))
                        found[-1].cause = cause
                    seen.add((file, unit.path))
        return found

    @property
    def affected(self) -> list[TestDiff]:
        return self.diffs + self.users

    @lazy
    def new_inputs(self) -> set[TestDiff]:
        """The units whose set-up loses or gains values or calls."""
        from .causes import new_inputs

        return new_inputs(self.affected)

    @lazy
    def lost_tests(self) -> list[Unit]:
        """Those that are removed, and do not live on in another form or place."""
        tests = [unit for unit in self.removed if unit.kind == "test"]
        if not tests:
            return []
        from .removed_tests import lost

        return lost({test: self.read(test) for test in tests}, self.running, dict(self.files), self.around)

    @lazy
    def demoted(self) -> dict[Unit, Unit]:
        """The lost tests that have become plain functions, each with its function."""
        helpers = [unit for unit in self.added if unit.kind == "helper" and unit.name]
        known = {key: unit for unit in helpers for key in (unit.name, pairing.body(unit))}
        return {test: known[key] for test in self.lost_tests for key in (pairing.body(test), test.name) if key in known}

    def new_delegates(self, diff: TestDiff) -> list[Node]:
        """The new calls that may assert any amount out of sight. What the source defines is no assertion."""
        file, names = diff.after.file, set(less(diff.now.delegates, diff.then.delegates, str))
        calls = {node.text: node for node in diff.now.tokens if node.text in names}.values()
        can_fail_test = discovery.language_of(file).can_fail_test
        return [
            call
            for call in calls
            if call.text.lower().startswith("assert") or can_fail_test(call) or not self.around.calls_source(file, call)
        ]

    @lazy
    def missing(self) -> dict[TestDiff, int]:
        """How many assertions each unit loses that did not move, merge or become needless."""
        losing = [diff for diff in self.diffs if diff.lost and len(diff.lost_assertions) > len(diff.gained_assertions)]
        losing = [diff for diff in losing if not diff.new_faulty and not self.new_delegates(diff)]
        if not losing:
            return {}
        from .removed_assertions import count_missing

        return count_missing(losing, self.running)
