"""Counts by week."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from functools import lru_cache

from .events import Record

SHOWN = 156


@lru_cache(maxsize=1024)
def _monday(day: str) -> str:
    parsed = date.fromisoformat(day)
    return str(parsed - timedelta(parsed.weekday()))


class Weeks:
    def __init__(self, kinds: tuple[str, ...]) -> None:
        self._kinds = kinds
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, when: str, kind: str) -> None:
        self._counts[_monday(when[:10]), kind] += 1

    def totals(self) -> dict[str, int]:
        return {kind: sum(count for key, count in self._counts.items() if key[1] == kind) for kind in self._kinds}

    def as_data(self) -> list[Record]:
        """Oldest first. Quiet weeks too, but none that is yet to come."""
        past = [week for week, _ in self._counts if week <= str(date.today() + timedelta(1))]
        if not past:
            return []
        first, last = date.fromisoformat(min(past)), date.fromisoformat(max(past))
        weeks = [str(last - timedelta(weeks=back)) for back in range(min((last - first).days // 7 + 1, SHOWN))]
        return [{"week": week, **{kind: self._counts[week, kind] for kind in self._kinds}} for week in reversed(weeks)]
