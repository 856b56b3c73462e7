"""Which unit after a change is which from before, through renames and moves."""

from __future__ import annotations

from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterator

    from hookpack.code.testcode.units import Unit

    Pairs = list[tuple[Unit, Unit]]

ALIKE = 0.5
NEARBY = 40  # how many candidates a renamed test is compared with


def _by(key: Callable[[Unit], Hashable], old: list[Unit], new: list[Unit]) -> Pairs:
    """Pair those with equal keys, in order, and take them out of both lists."""
    waiting: dict[Hashable, list[Unit]] = {}
    for unit in reversed(old) if new else ():
        waiting.setdefault((unit.kind, key(unit)), []).append(unit)
    pairs = [(twins.pop(), unit) for unit in (new if old else ()) if (twins := waiting.get((unit.kind, key(unit))))]
    _take(pairs, old, new)
    return pairs


def _take(pairs: Pairs, old: list[Unit], new: list[Unit]) -> None:
    taken = {unit for pair in pairs for unit in pair}
    for units in (old, new):
        units[:] = [unit for unit in units if unit not in taken]


def body(unit: Unit) -> str:
    return query.spell(unit.body.kids) if unit.kind != "suite" else unit.name


def _title(unit: Unit) -> Hashable:
    """The same for `testFooBar`, `fooBar` and "foo bar"."""
    words = query.name_words(unit.name)
    digits = [char for char in unit.name if char.isdigit()]
    return (*words[words[:1] == ["test"] :], *digits) if words else unit.name or unit


def _scores(old: list[Unit], new: list[Unit]) -> Iterator[tuple[float, int, int]]:
    """The share of words that two units have in common, negated, with their indices. Any two suites are alike."""
    words = {unit: unit.vocabulary() for unit in old + new}
    for at, before in enumerate(old):
        centre = at * len(new) // len(old)
        for index in range(max(0, centre - NEARBY), min(len(new), centre + NEARBY)):
            a, b = words[before], words[new[index]]
            score = 2 * len(a & b) / (len(a) + len(b)) if a and b else float(before.kind == "suite")
            if score >= ALIKE and before.kind == new[index].kind:
                yield -score, at, index


def _similar(old: list[Unit], new: list[Unit]) -> Pairs:
    pairs: Pairs = []
    used: set[Unit] = set()
    for _, at, index in sorted(_scores(old, new)) if old and new else ():
        if old[at] not in used and new[index] not in used:
            used.update((old[at], new[index]))
            pairs.append((old[at], new[index]))
    _take(pairs, old, new)
    return pairs


def pair(old: list[Unit], new: list[Unit], renamed: dict[str, str]) -> tuple[Pairs, Pairs]:
    """The untouched pairs and the others. What was removed stays in `old`, and what was added in `new`."""

    def place(unit: Unit) -> Hashable:
        return renamed.get(unit.file.path, unit.file.path), unit.path

    same = _by(lambda unit: (place(unit), unit.text), old, new)
    changed = _by(lambda unit: (unit.name, unit.text), old, new)
    for key in (place, lambda unit: body(unit) or unit, lambda unit: unit.name or unit, _title):
        changed += _by(key, old, new)
    return same, changed + _similar(old, new)
