"""How the tests after a change ask less than those before it."""

from __future__ import annotations

from ..languages import flow, runs
from ..languages.hits import Hit
from . import facts, pairing, skips, strength, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Iterator
    from typing import TypeVar

    from ..languages.tree import Node
    from .assertions import Check
    from .units import File, Unit

    Item = TypeVar("Item")

ABOUT_EQUALITY = (
    "eq",
    "hash",
    "same",
    "reflex",
    "ident",
    "determin",
    "cache",
    "stable",
    "compar",
    "singleton",
)


def _less(items: Iterable[Item], others: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """`items` without one for each of `others` that has its key."""
    counts: dict[Hashable, int] = {}
    for other in others:
        counts[key(other)] = counts.get(key(other), 0) + 1
    left = []
    for item in items:
        counts[key(item)] = counts.get(key(item), 0) - 1
        left += [item] * (counts[key(item)] < 0)
    return left


def _exact(check: Check) -> Hashable:
    return check.signature, check.name if check.relation == "weak" else "", strength.tolerance(check)


def _shape(check: Check) -> Hashable:
    """Equal when only local names differ."""
    tokens = [node for operand in check.operands for node in runs.walk(operand)]
    kept = [
        node.text
        for node in tokens
        if runs.is_literal(node) or node.next.text == "(" or node.prev.text == "."
    ]
    return (check.signature[0], *sorted(kept)) if kept else check.signature


def _values(check: Check) -> set[str]:
    return {value for operand in check.operands for value in runs.literals(operand)}


def _at(node: Node, message: str, unit: Unit) -> Hit:
    """A marker may stand anywhere from the head of the unit to the end of the statement."""
    run = runs.statement(node)
    end = (
        min(run[-1].end, max(unit.body.start + 1, node.end))
        if run[0] is unit.code[0] and unit.name
        else run[-1].end
    )
    hit = Hit(message, node.start, (min(unit.span[0], run[0].start) if unit.name else run[0].start, end))
    if hit.end < hit.start + 1 or (unit.kind != "suite" and unit.name and run[0] is unit.code[0]):
        hit.end = max(hit.end, unit.body.runs[0][0].start if unit.body.runs else unit.body.end)
    return hit


def _whole(unit: Unit, message: str) -> Hit:
    return Hit(message, unit.span[0], unit.span)


class Comparison:
    """`removed` holds the tests that are gone, and `hits` everything else, by the file that it is in."""

    def __init__(self, files: list[tuple[File, File]]) -> None:
        self._read = facts.Reader()
        old = [unit for before, _ in files for unit in before.units()]
        new = [unit for _, after in files for unit in after.units()]
        self.hits: list[tuple[File, Hit]] = list(self._shadowed(old, new))
        same, changed = pairing.pair(old, new, {before.path: after.path for before, after in files})
        changed += [pair for pair in same if not pair[0].name]  # loose statements have no one text
        self._added = new
        now = [
            check
            for unit in [after for _, after in changed] + new
            if unit.kind == "test" or not unit.name
            for check in self._read(unit).checks
        ]
        then = [
            check
            for before, _ in changed
            if before.kind == "test" or not before.name
            for check in self._read(before).checks
        ]
        self._arrived = _less(now, then, _shape)
        self._arrived += [
            check
            for unit in new
            if unit.kind == "helper" and self._is_used(unit)
            for check in self._read(unit).checks
        ]
        self._rows = _less(
            self._all_rows([after for _, after in changed] + new),
            self._all_rows([before for before, _ in changed]),
            str,
        )
        self._folded = (
            {node.text for unit in [after for _, after in changed] + new for node in self._read(unit).tokens}
            if self._rows
            else set()
        )
        for before, after in same + changed:
            if before.kind == "test" and before.is_collected() and not after.is_collected():
                self.hits.append(
                    (after.file, _whole(after, f"the test {after.shown} is no longer collected"))
                )
        for earlier, unit in [*changed, *((None, unit) for unit in new)]:
            self.hits += [(unit.file, hit) for hit in self._judge(earlier, unit)]
        self.removed = [unit for unit in old if unit.kind == "test" and not self._lives_on(unit)]

    def uncollected(self, test: Unit) -> Unit | None:
        """The plain function that a removed test has become."""
        twins = (unit for unit in self._added if unit.kind == "helper" and unit.name)
        return next(
            (unit for unit in twins if unit.name == test.name or pairing.body(unit) == pairing.body(test)),
            None,
        )

    def _is_used(self, helper: Unit) -> bool:
        return bool(helper.name) and helper.file.source.code.count(helper.name) > 1

    def _shadowed(self, old: list[Unit], new: list[Unit]) -> Iterator[tuple[File, Hit]]:
        """In Python a second def of a name replaces the first."""
        for unit in _less(new, old, lambda unit: unit.path) if old else ():
            if (
                unit.file.source.language == "python"
                and unit.kind == "test"
                and unit.file.source.code.count(f"def {unit.name}(") > 1
            ):
                names = [
                    run
                    for run in unit.code[0].parent.runs
                    if any(node.text == unit.name and node.prev.text == "def" for node in run)
                ]
                if len(names) > 1:
                    yield unit.file, _whole(unit, f"{unit.shown} is defined twice, so one of them never runs")

    def _tables(self, unit: Unit) -> list[tables.Table]:
        return list(
            tables.find(
                unit,
                self._read(unit).tokens
                or (unit.code if unit.kind != "suite" else list(runs.walk(unit.code[:-1] or unit.code))),
            )
        )

    def _all_rows(self, units: list[Unit]) -> list[str]:
        return [row for unit in units for table in self._tables(unit) for row in table.rows]

    def _judge(self, before: Unit | None, after: Unit) -> Iterator[Hit]:
        yield from self._skips(before, after)
        now = self._read(after)
        then = self._read(before) if before else None
        fresh = _less(now.faulty, then.faulty if then else [], lambda check: check.fault)
        fresh = _less(now.faulty, then.faulty if then else [], lambda check: (check.fault, check.signature))[
            : len(fresh)
        ]
        lost = _less(then.checks, now.checks, _exact) if then else []
        gained = _less(now.checks, then.checks if then else [], _exact)
        for check in [check for check in gained if strength.is_reflexive(check)]:
            replaces = any(
                set(check.spelt) & set(old.spelt) and not strength.is_reflexive(old) for old in lost
            )
            if replaces or not (
                "(" in check.spelt[0]
                or len(now.checks) > 1
                or any(word in after.name.lower() for word in ABOUT_EQUALITY)
            ):
                check.fault = "compares a value with itself"
                gained.remove(check)
                fresh.append(check)
        if not lost and (after.kind != "test" or (now.checks and not then)):
            fresh = [check for check in fresh if check.fault == "is always true" and after.kind == "test"]
        for fault in dict.fromkeys(check.fault for check in fresh):
            first = next(check for check in fresh if check.fault == fault)
            yield Hit(f"a check in {after.shown} {fault}", first.node.start, after.span)
        if before and not fresh:
            yield from self._weakened(before, after, lost, gained)
            yield from self._lost_rows(before, after)

    def _skips(self, before: Unit | None, after: Unit) -> Iterator[Hit]:
        found = skips.find(after)
        if not found or (
            not before
            and after.kind == "helper"
            and "autouse" not in after.header()
            and not after.name.lower().startswith("setup")
        ):
            pass
        elif not (not before and after.body.text == "(" and found[0].text == "todo"):
            known = skips.find(before) if before else []
            focused = [node for node in found if node.text in ("only", "fit", "fdescribe")]
            fresh = _less(found, known, lambda node: node.text)
            for node in fresh if len(found) > len(known) else [node for node in fresh if node in focused]:
                effect = "switches the other tests off" if node in focused else "switches it off in every run"
                yield _at(node, f"`{node.text}` in {after.shown} {effect}", after)
        if (
            before
            and "should_panic" in after.header()
            and "should_panic" not in before.header()
            and pairing.body(before) == pairing.body(after)
        ):
            yield _whole(after, f"`should_panic` turns the failure of {after.shown} into a pass")

    def _weakened(self, before: Unit, after: Unit, lost: list[Check], gained: list[Check]) -> Iterator[Hit]:
        now, then = self._read(after), self._read(before)
        for old in lost[:200]:
            if any(
                new.relation == old.relation
                and not strength.loosening(old, new)
                and set(strength.subjects(old)) & set(new.spelt)
                for new in gained[:200]
            ):
                continue
            for new in gained[:200]:
                if (how := strength.loosening(old, new)) and (len(gained) <= len(lost) or "tolerance" in how):
                    yield Hit(f"a check in {after.shown} {how}", new.node.start, after.span)
                    return
        if len(lost) <= len(gained) or _less(now.delegates, then.delegates, str):
            return
        lost, gained = _less(lost, gained, _shape), _less(gained, lost, _shape)
        lost = _less(lost, self._arrived, _shape)
        missing = self._uncovered(lost, gained, now, then)
        if len(missing) > max(0, len(gained) - (len(missing) < len(lost))):
            count = len(missing) - max(0, len(gained) - (len(missing) < len(lost)))
            yield _whole(after, f"{after.shown} loses {'a check' if count == 1 else f'{count} checks'}")

    def _uncovered(
        self, lost: list[Check], gained: list[Check], now: facts.Facts, then: facts.Facts
    ) -> list[Check]:
        """The lost checks that were not merged into another, folded into a loop, or made needless."""
        dropped = {node.text for node in _less(then.tokens, now.tokens, lambda node: node.text)}
        looped = bool(self._rows) or len([n for n in now.tokens if n.text in flow.LOOPS]) > len(
            [n for n in then.tokens if n.text in flow.LOOPS]
        )
        if looped:
            dropped -= self._folded | {node.text for node in now.tokens}
        wholes = tuple(
            f"{subject} {step}"
            for check in gained
            if check.relation == "equal"
            for subject in strength.subjects(check)
            for step in ".["
        )
        examined = [spelt for check in now.checks for spelt in check.spelt]
        errors = [
            len([n for n in side.tokens if n.text == "err" and n.next.text in ("=", ":=")])
            for side in (then, now)
        ]
        spare = errors[0] - errors[1]
        missing = []
        for check in lost:
            subjects = strength.subjects(check)
            evidence = _values(check) or {
                node.text for run in check.operands for node in runs.walk(run) if node.is_word
            }
            merged = (gained or looped) and (
                any(s.startswith(wholes) for s in subjects) or (evidence and not evidence & dropped)
            )
            implied = check.relation == "exists" and any(
                f"{s} ." in spelt or s == spelt for s in subjects for spelt in examined
            )
            if subjects == ["err"] and spare > 0:  # the call that could fail went with it
                spare -= 1
            elif not merged and not implied:
                missing.append(check)
        return missing

    def _lost_rows(self, before: Unit, after: Unit) -> Iterator[Hit]:
        then, now = self._tables(before), self._tables(after)
        old, new = ([row for table in side for row in table.rows] for side in (then, now))
        gone = _less(_less(old, new, str), self._rows, str)
        gone = [row for row in gone if row not in new]
        count = len(gone) - len(_less(new, old, str))
        if count > 0 and len(now) >= len(then):
            table = next((table for table, was in zip(now, then) if len(table.rows) < len(was.rows)), now[0])
            message = f"the table in {after.shown} loses {'a row' if count == 1 else f'{count} rows'}"
            yield Hit(message, table.node.start, after.span)

    def _lives_on(self, test: Unit) -> bool:
        """Whether a removed test was merged into others, or became rows of a table."""
        checks = self._read(test).checks
        if checks and not _less(checks, self._arrived, _shape):
            return True
        values = {value for check in checks for value in _values(check)} or runs.literals(test.body.kids)
        return bool(self._rows) and bool(values) and len(values & self._folded) >= 0.75 * len(values)
