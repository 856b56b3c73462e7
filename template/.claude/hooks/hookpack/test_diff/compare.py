"""How the tests after a change ask less than those before it."""

from __future__ import annotations

from ..syntax import query
from ..syntax.occurrences import Occurrence
from . import discovery, inventory, losses, pairing
from .revision import Arrivals, Bag, Revision, gained_steps, less, shape, values, vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node
    from ..testcode.units import File, Unit

    Weakening = tuple["Unit | None", Unit, Occurrence]  # the unit before and after, and what is wrong

CALLED = ("setup", "testmain", "__init__")  # by the runner


def _whole(rule: str, unit: Unit, message: str) -> Occurrence:
    return Occurrence(rule, message, unit.span[0], unit.span)


def _skip(node: Node, unit: Unit) -> Occurrence:
    """Its marker may stand from the head of the unit to the skip's own statement, or the body's first."""
    run = query.statement(node)
    start, end = run[0].start, run[-1].end
    if unit.name:
        in_header = run[0] is unit.code[0]
        opening = unit.body.runs[0][0].start if unit.body.runs else unit.body.end
        start, end = unit.span[0], max(node.end, opening) if in_header else end
    focus = discovery.language_of(unit.file).is_focus(node)
    effect = "switches the other tests off" if focus else "switches it off in every run"
    word = node.text.lstrip('"')[:80]
    return Occurrence("focus" if focus else "skip", f"`{word}` in {unit.shown} {effect}", node.start, (start, end))


def _new_skips(before: Unit | None, after: Unit) -> Iterator[Occurrence]:
    found = discovery.skips(after)
    if found and not before:
        # A new helper skips only for those who call it, and a new `it.todo` has nothing to skip.
        optional = (
            after.kind == "helper" and "autouse" not in after.header() and not after.name.lower().startswith(CALLED)
        )
        found = [] if optional or (found[0].text == "todo" and not after.body.block) else found
    known = discovery.skips(before) if before and found else []
    for node in less(found, known, lambda node: node.text):
        if len(found) > len(known) or discovery.language_of(after.file).is_focus(node):
            yield _skip(node, after)
    expects_failure = before and "should_panic" in after.header() and "should_panic" not in before.header()
    if before and expects_failure and pairing.body(before) == pairing.body(after):
        yield _whole("skip", after, f"`should_panic` turns the failure of {after.shown} into a pass")


def _shadowed(old: list[Unit], new: list[Unit]) -> Iterator[Unit]:
    """New tests whose definition replaces another."""
    twice: dict[Node, Bag] = {}
    for unit in less(new, old, lambda unit: unit.path):
        if unit.kind == "test":
            block = unit.code[0].parent
            if block not in twice:
                twice[block] = Bag(discovery.language_of(unit.file).redefined(block))
            if twice[block].take(unit.name):
                yield unit


def _hidden(pairs: pairing.Pairs) -> Iterator[Weakening]:
    for before, after in pairs:
        if before.kind == "test" and not discovery.is_collected(after) and discovery.is_collected(before):
            yield before, after, _whole("uncollected", after, f"the test {after.shown} is no longer collected")


def _by_name_and_body(units: list[Unit]) -> dict[str, Unit]:
    return {
        key: unit for unit in units if unit.kind == "helper" and unit.name for key in (unit.name, pairing.body(unit))
    }


class Comparison:
    """`removed` holds the tests that are gone, and `weakenings` everything else, each with its unit."""

    def __init__(self, files: list[tuple[File, File]]) -> None:
        self._read = read = inventory.Reader()
        old = [unit for before, _ in files for unit in discovery.units(before)]
        new = [unit for _, after in files for unit in discovery.units(after)]
        self.weakenings: list[Weakening] = [
            (
                next((was for was in old if was.path == unit.path), None),
                unit,
                _whole("uncollected", unit, f"{unit.shown} is defined twice, so one never runs"),
            )
            for unit in _shadowed(old, new)
        ]
        same, changed = pairing.pair(old, new, {before.path: after.path for before, after in files})
        self.weakenings += _hidden(same + changed)
        revisions = [Revision(before, after, read(before), read(after)) for before, after in changed]
        revisions += [Revision(None, unit, inventory.NONE, read(unit)) for unit in new]
        self._arrivals = Arrivals(revisions)
        for revision in revisions:
            self.weakenings += [(revision.before, revision.after, found) for found in self._judge(revision)]
        steps = gained_steps(revisions) if old else set()
        self.removed = [unit for unit in old if unit.kind == "test" and not self._lives_on(unit, steps)]
        self._helpers = _by_name_and_body(new) if self.removed else {}

    def uncollected(self, test: Unit) -> Unit | None:
        """The plain function that a removed test has become."""
        return self._helpers.get(test.name) or self._helpers.get(pairing.body(test))

    def is_rewritten(self, test: Unit) -> bool:
        """Whether new tests may well have replaced a removed one."""
        return self._arrivals.outweigh(vocabulary(query.walk(test.body.kids)), len(self._read(test).checks))

    def _judge(self, revision: Revision) -> list[Occurrence]:
        checks = list(losses.faulty(revision)) or list(losses.loosened(revision))
        checks = checks or list(losses.fewer_checks(revision, self._arrivals))
        return [*_new_skips(revision.before, revision.after), *checks, *losses.fewer_rows(revision, self._arrivals)]

    def _lives_on(self, test: Unit, gained: set[str]) -> bool:
        """Whether a removed test was merged into others, or became rows of a table."""
        checks, arrivals = self._read(test).checks, self._arrivals
        if checks and all(shape(check) in arrivals.checks for check in checks):
            return True
        steps = [query.spell(run) for run in test.body.runs]
        if steps and all(step in gained for step in steps) and any("(" in step for step in steps):
            return True
        data = {value for check in checks for value in values(check)} or query.literals(test.body.kids)
        return bool(data) and len(data & arrivals.tabled) >= 0.75 * len(data)
