"""Escape markers: `name-ok: reason` in a real comment at the place of a finding."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Comments = Iterable[tuple[int, str]]  # the line on which each starts, and its text

_CLOSERS = ("*/", "#>", "-->")


class Marker:
    __slots__ = ("line", "name", "reason")

    def __init__(self, line: int, name: str, reason: str) -> None:
        self.line = line
        self.name = name  # without the colon
        self.reason = reason  # "" for a bare marker


def _reason(rest: str) -> str:
    for closer in _CLOSERS:
        rest = rest.partition(closer)[0]
    rest = rest.strip()
    real = any(char.isalnum() for char in rest) and rest != "<reason>"
    return rest if real else ""


def find(comments: Comments, names: Iterable[str]) -> list[Marker]:
    found = []
    for first, comment in comments:
        for name in names:
            if name not in comment:
                continue
            for offset, line in enumerate(comment.split("\n")):
                lead, colon, rest = line.partition(f"{name}:")
                if colon and not (lead[-1:].isalnum() or (lead[-2:-1].isalpha() and lead[-1] in "-_")):
                    found.append(Marker(first + offset, name, _reason(rest)))
    return found


def count_new(after: list[Marker], before: list[Marker]) -> dict[tuple[str, str], int]:
    """How many of each marker are new."""
    budget: dict[tuple[str, str], int] = {}
    for step, markers in ((1, after), (-1, before)):
        for marker in markers:
            key = (marker.name, marker.reason)
            budget[key] = budget.get(key, 0) + step
    return budget
