"""Joins a removed file and an added one into a move, so that what moved with it is not new.

git's own rename detection cannot see untracked files.
"""

from __future__ import annotations

from .. import scope
from ..core.errors import LimitError
from ..model import Change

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


def pair_moves(changes: list[Change]) -> list[Change]:
    removed = [change for change in changes if change.removed and _movable(change)]
    added = [change for change in changes if change.added and _movable(change)]
    if not removed or not added:
        return changes
    sizes = []
    holders: dict[str, list[int]] = {}
    for index, change in enumerate(removed):
        lines = _lines(change)
        sizes.append(len(lines))
        for line in lines:
            holders.setdefault(line, []).append(index)
    candidates = []
    for position, change in enumerate(added):
        lines = _lines(change)
        shared: dict[int, int] = {}
        common = 0
        for line in lines:
            found = holders.get(line, [])
            common += len(found) > COMMON
            for index in found if len(found) <= COMMON else ():
                shared[index] = shared.get(index, 0) + 1
        for index, count in shared.items():
            score = (count + common) / max(len(lines), sizes[index])
            if score >= 0.5:
                candidates.append((score, removed[index].place.name == change.place.name, index, position))
    joined: dict[Change, Change | None] = {}
    for _, _, index, position in sorted(candidates, reverse=True):
        old, new = removed[index], added[position]
        if old not in joined and new not in joined:
            joined[old], joined[new] = None, Change(new.place, old.before, new.after, source=old.place)
    return [kept for change in changes if (kept := joined.get(change, change))]
