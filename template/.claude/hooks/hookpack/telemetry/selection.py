"""Which records a report is about."""

from __future__ import annotations

from datetime import datetime, timezone

from hookpack.system import globs

from . import events
from .events import Record


def _matches(pattern: str, *names: object) -> bool:
    return not pattern or any(name == pattern or globs.name_matches(pattern, str(name)) for name in names)


class Selection:
    """`branch` and `rule` are names or globs. A guard's name stands for all its rules."""

    def __init__(self, age: str = "", branch: str = "", rule: str = "") -> None:
        self.age, self.branch, self.rule = age, branch, rule
        self.start = events.cutoff(age) if age else 0
        self.since = datetime.fromtimestamp(self.start, timezone.utc).isoformat() if age else ""

    def has_branch(self, branch: object) -> bool:
        return _matches(self.branch, branch)

    def has_rule(self, rule: str) -> bool:
        return _matches(self.rule, rule, rule.partition("/")[0])

    def has_event(self, event: Record) -> bool:
        """A merge belongs to both its branches."""
        merged = [event.get("attrs", {}).get("source")] if event["type"] == "merged" else []
        of_rule = not event["type"].startswith("guard-") or self.has_rule(event.get("name", ""))
        recent = events.seconds(event["ts"]) >= self.start
        return recent and of_rule and _matches(self.branch, event.get("ref", ""), *merged)
