"""Patterns that a file shows, and which of them a change adds."""

from __future__ import annotations

from .. import markers
from ..model import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .tree import Source


class Hit:
    """One place. `context` tells it from others with the same message, most exact first."""

    __slots__ = ("message", "at", "start", "end", "context", "soft")

    def __init__(
        self, message: str, at: int, span: tuple[int, int], context: tuple[str, ...] = (), *, soft: bool = False
    ) -> None:
        self.message = message
        self.at = at
        self.start, self.end = span  # where a marker may stand
        self.context = context
        self.soft = soft

    def finding(self, path: str, source: Source) -> Finding:
        span = source.lines(self.start, self.end)
        return Finding(path, source.line(self.at), self.message, soft=self.soft, span=span)


def added(before: list[Hit], after: list[Hit]) -> list[Hit]:
    """Each old hit accounts for one new one with its message, the most alike first."""
    for level in (0, 1, 2):
        old: dict[tuple[str, ...], list[Hit]] = {}
        for hit in before:
            old.setdefault((hit.message, *hit.context[level : level + 1]), []).append(hit)
        fresh = []
        for hit in after:
            twins = old.get((hit.message, *hit.context[level : level + 1]))
            if twins:
                twins.pop()
            else:
                fresh.append(hit)
        before, after = [hit for twins in old.values() for hit in twins], fresh
    return after


def waived(findings: list[Finding], names: Iterable[str], old: Source, new: Source) -> list[Finding]:
    if findings and any(name in new.text for name in names):
        markers.waive(findings, names, new.comments(), old.comments())
    return findings
