"""How the tests after a change ask less than those before it.

The rarer kinds have modules of their own, each loaded only when the change gains a word that it needs.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.names import bound
from hookpack.code.syntax.occurrences import Occurrence

from . import discovery, inventory, losses, pairing, skips
from .revision import AddedAssertions, Bag, TestDiff, less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.units import File, Unit

    from .neighbours import Neighbours

    Span = tuple[int, int]

MOCKING = "mock patch setattr setitem stub return replace spy every receive def fun =".split()  # noqa: SIM905
RIGGING = (" = ", " lambda ", " => ", " function ", " extend ")
CAUSES = 20  # changed constants and helpers of one file whose users are judged


class Weakening:
    """What is wrong, the file in which it shows, and each unit that it is about, before and after."""

    def __init__(self, file: File, place: Occurrence, before: Unit | None, after: Unit | None) -> None:
        self.file, self.place, self.units = file, place, [(before, after)]


def _uncollected(before: Unit | None, after: Unit, message: str) -> Weakening:
    return Weakening(after.file, Occurrence("uncollected", message, after.span[0], after.span), before, after)


def _shadowed(old: list[Unit], new: list[Unit]) -> Iterator[Weakening]:
    """New tests and suites whose definition replaces another."""
    twice: dict[Node, Bag] = {}
    for unit in less(new, old, lambda unit: unit.path):
        code = unit.file.source.code
        if unit.kind != "helper" and code.find(unit.name) != code.rfind(unit.name):
            block = unit.code[0].parent
            if block not in twice:
                twice[block] = Bag(discovery.language_of(unit.file).redefined(block))
            if twice[block].take(unit.name):
                was = next((was for was in old if was.path == unit.path), None)
                yield _uncollected(was, unit, f"{unit.shown} is defined twice, so one never runs")


def _hidden(pairs: pairing.Pairs) -> Iterator[Weakening]:
    for before, after in pairs:
        if before.kind == "test" and not discovery.is_collected(after) and discovery.is_collected(before):
            yield _uncollected(before, after, f"the test {after.shown} is no longer collected")
        elif before.kind == "suite" and (base := _disowned(before, after)):
            yield _uncollected(before, after, f"{after.shown} no longer inherits the tests of `{base}`")


def _disowned(before: Unit, after: Unit) -> str:
    """A base class that a suite loses, if its tests run only through that suite."""
    file, whole = after.file, (0, len(after.file.source.text))
    for name in less(before.header(), after.header(), str):
        uses = list(file.source.find(name, within=whole)) if file.holds(f"class {name}") else []
        tests = discovery.units(file, (uses[0].start, uses[0].run[-1].end - 1)) if len(uses) == 1 else []
        if any(test.kind == "test" and not discovery.is_collected(test) for test in tests):
            return name
    return ""


def _causes(revision: TestDiff) -> Iterator[tuple[str, Span]]:
    """The helpers and constants that a revision gives a new meaning, each with its place."""
    before, after = revision.before, revision.after
    if before and after.kind == "helper" and after.name:
        yield after.name, after.span
    elif before and not after.name:
        then, now = ([node.run for node in unit.code if node is node.run[0]] for unit in (before, after))
        for run in less(now, then, query.spell):
            yield from ((name, (run[0].start, run[-1].end)) for name, _ in bound(run, after.file.source))


def _coming_or_going(before: list[Unit], after: list[Unit], added: list[Unit]) -> set[str]:
    """The words whose helpers are worth a search of other files: none, unless the old units lose something."""
    then, now = ([node.text for unit in units for node in unit.tokens() if node.is_word] for units in (before, after))
    gone = less(then, now, str)
    return {*gone, *less(now, then, str), *(node.text for unit in added for node in unit.tokens())} if gone else set()


class Comparison:
    """`removed` holds the tests that are gone, and `weakenings` everything else."""

    def __init__(self, files: list[tuple[File, File]], around: Neighbours) -> None:
        self._around = around
        old = [unit for before, _ in files for unit in discovery.units(before)]
        new = [unit for _, after in files for unit in discovery.units(after)]
        self.weakenings = list(_shadowed(old, new))
        same, changed = pairing.pair(old, new, {before.path: after.path for before, after in files})
        self.weakenings += _hidden(same + changed)
        abroad = _coming_or_going([before for before, _ in changed] + old, [after for _, after in changed], new)
        self.read = read = inventory.Reader(lambda file, call: around.home(file, call, abroad=call.text in abroad))
        self.revisions = [TestDiff(before, after, read(before), read(after)) for before, after in changed]
        self.revisions += [TestDiff(None, unit, inventory.NONE, read(unit)) for unit in new]
        self.added, self.removed = new, [unit for unit in old if unit.kind == "test"]
        self.arrivals = self._settle()
        for revision in self.revisions:
            self.weakenings += self._judge(revision)
        self.revisions += self._judge_users()
        self._drop_explained()

    def _drop_explained(self) -> None:
        """A test that sets up something else, itself or through shared code, is right to expect something else."""
        if any(weakening.place.rule == "expected-value" for weakening in self.weakenings):
            from .causes import new_inputs

            units = {revision.after for revision in new_inputs(self.revisions)}
            shared = any(unit.kind != "test" for unit in units)
            self.weakenings = [
                weakening
                for weakening in self.weakenings
                if weakening.place.rule != "expected-value" or not (shared or weakening.units[0][1] in units)
            ]

    def _settle(self) -> AddedAssertions:
        losing = [revision for revision in self.revisions if revision.lost_cases or revision.lost or revision.lost_rows]
        running = [revision for revision in self.revisions if _runs(revision.after)] if losing or self.removed else []
        keys = [claim.key for revision in running if revision.after.name for claim in revision.fresh_claims()]
        arrived = Bag(keys)
        for revision in losing:
            revision.settle(arrived)
        return AddedAssertions(running, set(keys))

    def _judge(self, revision: TestDiff) -> list[Weakening]:
        before, unit = revision.before, revision.after
        if before and before.kind == "test" and not discovery.is_collected(before):
            return []  # it never ran
        checks = list(losses.faulty(revision)) or _replaced(revision)
        if len(revision.lost) > len(revision.gained) and all(found.rule == "expected-value" for found in checks):
            from .dropped import fewer_checks

            checks += fewer_checks(revision, self.arrivals)
        found = [*skips.added(revision, self._around), *checks, *losses.fewer_rows(revision, self.arrivals)]
        fresh = " ".join(
            {
                node.text.lower()
                for node in less(revision.now.tokens, revision.then.tokens, lambda node: node.text)
                if node.text[0] != '"'
            }
        )
        found += _disguises(revision, f" {fresh} ") if all(place.rule != "skip" for place in found) else ()
        weakenings = [Weakening(unit.file, place, before, unit) for place in found]
        if (before or unit.kind != "test") and any(word in fresh for word in MOCKING):
            from .mocks import mocked

            weakenings += [
                Weakening(unit.file, place, test, unit if unit.kind == "test" else test)
                for test, place in mocked(revision, self.read, self._around)
            ]
        return weakenings

    def _judge_users(self) -> list[TestDiff]:
        """A constant or a helper changes what the tests that use it ask. The finding stands at the change."""
        reported = {
            after
            for weakening in self.weakenings
            for _, after in weakening.units
            if weakening.place.rule != "expected-value"
        }
        judged = {(revision.after.file, revision.after.path) for revision in self.revisions}
        found: dict[tuple[File, Span, str], Weakening] = {}
        users = []
        for cause in [revision for revision in self.revisions if revision.after not in reported]:
            file = cause.after.file
            for name, span in list(_causes(cause))[:CAUSES]:
                for unit in discovery.naming(file, name, (0, len(file.source.text))):
                    before = None if (file, unit.path) in judged else self._around.earlier(unit)
                    judged.add((file, unit.path))
                    if not before:
                        continue
                    users.append(revision := TestDiff(before, unit, self.read(before), self.read(unit)))
                    revision.settle(Bag(()))
                    places = list(losses.faulty(revision)) or _replaced(revision)
                    for place in (*skips.added(revision, self._around), *places):
                        if (file, span, place.rule) in found:
                            found[file, span, place.rule].units.append((before, unit))
                        else:
                            moved = Occurrence(place.rule, f"through `{name}`, {place.message}", span[0], span)
                            found[file, span, place.rule] = Weakening(file, moved, before, unit)
        self.weakenings += found.values()
        return users


def _runs(unit: Unit) -> bool:
    return discovery.is_collected(unit) if unit.kind == "test" else unit.is_run()


def _replaced(revision: TestDiff) -> list[Occurrence]:
    if not revision.lost_claims or not revision.gained_claims:
        return []
    from .replaced import changed_claims

    return list(changed_claims(revision))


def _disguises(revision: TestDiff, fresh: str) -> Iterator[Occurrence]:
    """`fresh` holds the words that the unit gains."""
    if revision.then.assertions and any(word in fresh for word in (" if ", " && ", " || ", " assume")):
        from .conditions import made_conditional

        yield from made_conditional(revision)
    if revision.then.assertions and " write" in fresh:
        from .result_mutation import overwritten

        yield from overwritten(revision)
    if revision.then.assertions and any(word in fresh for word in ("= ", " sort ")):
        from .result_mutation import altered_in_place

        yield from altered_in_place(revision)
    if (revision.after.kind == "helper" and revision.after.name) or any(word in fresh for word in RIGGING):
        from .rigging import rigged

        yield from rigged(revision)
