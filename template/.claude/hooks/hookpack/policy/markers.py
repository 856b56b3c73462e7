"""Escape markers: `name-ok: reason` in a real comment at the place of a finding."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.model import Finding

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


def waive(findings: list[Finding], soft: set[Finding], after: list[Marker], before: list[Marker]) -> None:
    """Let each new marker clear one finding whose span holds it: the nearest, and a hard one first."""
    from bisect import bisect_left, bisect_right

    budget, lines = count_new(after, before), sorted({marker.line for marker in after})
    holders: dict[int, list[Finding]] = {line: [] for line in lines}
    for finding in findings:
        for line in lines[bisect_left(lines, finding.span[0]) : bisect_right(lines, finding.span[1])]:
            holders[line].append(finding)
    for marker in after:
        key = (marker.name, marker.reason)
        here = [finding for finding in holders[marker.line] if not finding.waiver]
        if not here or budget[key] <= 0:
            continue
        nearest = min(here, key=lambda f: (f in soft, abs(f.line - marker.line), f.line < marker.line))
        if marker.reason:
            nearest.waiver, nearest.bare = key, ""
            budget[key] -= 1
        else:
            nearest.bare = marker.name
