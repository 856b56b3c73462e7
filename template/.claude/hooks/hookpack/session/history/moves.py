"""Joins a removed file and an added one into a move, so that what moved with it is not new.

git's own rename detection cannot see untracked files.
"""

from __future__ import annotations

from hookpack.code import scope
from hookpack.model import Change
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

COMMON = 20  # a line that this many removed files share says nothing about which one moved


def _lines(change: Change) -> set[str]:
    try:
        source = change.before if change.removed else change.after
    except LimitError:
        return set()  # a guard that cares about the file will say so
    return {line.strip() for line in (source or "").split("\n")} - {""}


def _movable(change: Change) -> bool:
    rel = change.place.rel
    return bool(scope.language(rel)) or rel.endswith((".yml", ".yaml"))


def _alike(removed: list[Change], added: list[Change]) -> Iterator[tuple[float, bool, int, int]]:
    """For each pair that shares half its lines: that share, whether the name is kept, and the two indexes."""
    from collections import Counter

    sizes = []
    holders: dict[str, list[int]] = {}
    for index, change in enumerate(removed):
        lines = _lines(change)
        sizes.append(len(lines))
        for line in lines:
            holders.setdefault(line, []).append(index)
    for position, change in enumerate(added):
        found = [holders.get(line, []) for line in _lines(change)]
        common = sum(len(indexes) > COMMON for indexes in found)
        for index, count in Counter(index for indexes in found if len(indexes) <= COMMON for index in indexes).items():
            score = (count + common) / max(len(found), sizes[index])
            if score >= 0.5:
                yield score, removed[index].place.name == change.place.name, index, position


def pair_moves(changes: list[Change]) -> list[Change]:
    removed = [change for change in changes if change.removed and _movable(change)]
    added = [change for change in changes if change.added and _movable(change)]
    joined = _joined(removed, added)
    return [kept for change in changes if (kept := joined.get(change, change))]


def _joined(removed: list[Change], added: list[Change]) -> dict[Change, Change | None]:
    """What takes the place of each half of a move. The most alike are paired first."""
    joined: dict[Change, Change | None] = {}
    for _, _, index, position in sorted(_alike(removed, added), reverse=True) if removed and added else ():
        old, new = removed[index], added[position]
        if old not in joined and new not in joined:
            joined[old], joined[new] = None, Change(new.place, old.before, new.after, source=old.place)
    return joined
