"""Patterns that a file shows, and which of them a change adds."""

from __future__ import annotations

from hookpack.model import Comments, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tree import Source


class Occurrence:
    """One place. `context` tells it from others with the same message, most exact first."""

    __slots__ = ("rule", "message", "at", "start", "end", "context")

    def __init__(self, rule: str, message: str, at: int, span: tuple[int, int], context: tuple[str, ...] = ()) -> None:
        self.rule = rule
        self.message = message
        self.at = at
        self.start, self.end = span  # where a marker may stand
        self.context = context

    def finding(self, path: str, source: Source) -> Finding:
        span = source.lines(self.start, self.end)
        return Finding(self.rule, path, source.line(self.at), self.message, span=span)


def _likeness(place: Occurrence, level: int) -> tuple[str, ...]:
    """Past its contexts, only the message counts, and last the same kind of thing in the widest context."""
    if level <= len(place.context):
        return place.message, *place.context[level : level + 1]
    return (place.rule, place.context[-1]) if place.context else (place.message,)


def added(before: list[Occurrence], after: list[Occurrence]) -> list[Occurrence]:
    """Each old one accounts for one new one, the most alike first."""
    for level in range(2 + max((len(place.context) for place in after), default=0)):
        old: dict[tuple[str, ...], list[Occurrence]] = {}
        for place in before:
            old.setdefault(_likeness(place, level), []).append(place)
        fresh = []
        for place in after:
            if twins := old.get(_likeness(place, level)):
                twins.pop()
            else:
                fresh.append(place)
        before, after = [place for twins in old.values() for place in twins], fresh
    return after


def marked(findings: list[Finding], old: Source, new: Source) -> list[Finding]:
    """The same findings, told that a marker may stand in this file's comments."""
    comments = Comments(new.comments, old.comments)
    for finding in findings:
        finding.comments = comments
    return findings
