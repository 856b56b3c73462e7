"""What needs a person's decision, from the team's `guard` events and from this checkout's guard log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from typing import Any

from . import events
from .events import Record

Row = dict[str, str]

KINDS = ("refused", "warned", "standing", "waived", "approved", "asked")
AT_STOPS = ("turn_audit", "no_false_success", "subagent_closing_report")  # nothing follows their warnings
CLAIMS = "no_false_success/"
UNPROVEN = f"{CLAIMS}stale"  # it may well be true
LISTS = ("waivers", "standing", "known_problems", "false_claims")
KEPT = 200  # of each list, the newest
WEEKS = 156
EPOCH = datetime.fromtimestamp(0, timezone.utc)
LAST_SECOND = 2**37  # some clocks are wrong, and a date ends in the year 9999


@lru_cache(maxsize=1024)
def _week(day: str) -> str:
    parsed = date.fromisoformat(day)
    return str(parsed - timedelta(parsed.weekday()))


def _logged(entry: Record) -> Iterator[tuple[str, str, str, str]]:
    """A line's kinds, rules, files and reasons. Where it names no rule, as older ones do, its guard stands in."""
    guard, payload, subject = entry["source"], entry["payload"], entry["subject"]
    if entry["verdict"] != "allow":
        kind = "refused" if entry["verdict"] == "block" else "standing" if guard in AT_STOPS else "warned"
        for place in payload.get("places") or [{"rule": rule} for rule in payload.get("rules", [guard])]:
            yield kind, place["rule"], place.get("path", subject), ""
        return
    for key, kind in (("waivers", "waived"), ("approvals", "approved"), ("asked", "asked")):
        for item in payload.get(key, ()):
            yield kind, item.get("rule", guard), item.get("path", subject), item["reason"] if kind == "waived" else ""


class Decisions:
    """Give it the events first: a line of the log that they repeat is then left out."""

    def __init__(self) -> None:
        self.rules: dict[str, Counter[str]] = {}
        self.weeks: dict[str, Counter[str]] = {}
        self.totals: Counter[str] = Counter()
        self._lists: dict[str, dict[tuple[str, ...], Row]] = {name: {} for name in LISTS}
        self._tracked: set[tuple[str, str]] = set()

    def add_event(self, event: Record) -> None:
        kind, attrs = event["type"].removeprefix("guard-"), event.get("attrs", {})
        if kind in KINDS and kind != event["type"]:
            self._tracked.update({(event["ts"], event.get("name", "")), (event["ts"], "")})
            when = (EPOCH + timedelta(seconds=min(events.seconds(event["ts"]), LAST_SECOND))).isoformat()
            row = {"rule": event.get("name", ""), "file": attrs.get("file", ""), "reason": attrs.get("reason", "")}
            self._add(kind, when, event.get("session", ""), {**row, "branch": event.get("ref", "")})

    def add_line(self, entry: Record) -> None:
        when, session, branch = entry["ts"], entry["session_id"], entry["payload"].get("branch", "")
        if entry["event_type"] == "complaint":
            for problem in entry["payload"].get("known_problems", ()):
                self._list("known_problems", when, session, {"problem": problem, "branch": branch})
            return
        for kind, rule, path, reason in _logged(entry):
            if (when, rule if "/" in rule else "") not in self._tracked:  # a line that was cut names no rule
                self._add(kind, when, session, {"rule": rule, "file": path, "reason": reason, "branch": branch})

    def _add(self, kind: str, when: str, session: str, row: Record) -> None:
        rule = str(row["rule"])
        if kind == "waived" and not self._list("waivers", when, session, row):
            return  # the same call again, after something else in it was refused
        if not rule.startswith(CLAIMS):
            if kind == "standing":
                self._list("standing", when, session, {key: row[key] for key in ("rule", "file", "branch")})
        elif rule != UNPROVEN:
            outcome = "left standing" if kind == "standing" else "sent back"
            self._list("false_claims", when, session, {"rule": rule, "branch": row["branch"]}, outcome=outcome)
        self.rules.setdefault(rule, Counter())[kind] += 1
        self.weeks.setdefault(_week(when[:10]), Counter())[kind] += 1

    def _list(self, name: str, when: str, session: str, row: Record, **latest: str) -> bool:
        """Whether it is new: what one session repeats on one day is one row."""
        rows, shown = self._lists[name], {key: str(value)[:300] for key, value in row.items()}
        key = (session, when[:10], *shown.values())
        fresh = key not in rows
        rows[key] = {"ts": when, **shown, **latest}
        self.totals[name] += fresh
        if len(rows) > 4 * KEPT:
            self._lists[name] = dict(sorted(rows.items(), key=lambda item: item[1]["ts"])[-KEPT:])
        return fresh

    def _by_week(self) -> list[Record]:
        """Quiet weeks too, but none that is yet to come."""
        past = [week for week in self.weeks if week <= str(date.today() + timedelta(1))]
        if not past:
            return []
        first, last = date.fromisoformat(min(past)), date.fromisoformat(max(past))
        weeks = [str(last - timedelta(weeks=back)) for back in range(min((last - first).days // 7 + 1, WEEKS))]
        return [{"week": week, **_counts(self.weeks.get(week, Counter()))} for week in reversed(weeks)]

    def as_data(self) -> dict[str, Any]:
        ranked = sorted(self.rules.items(), key=lambda item: (-sum(item[1].values()), item[0]))
        return {
            "totals": {name: self.totals[name] for name in LISTS},
            **{
                name: sorted(rows.values(), key=lambda row: row["ts"], reverse=True)[:KEPT]
                for name, rows in self._lists.items()
            },
            "rules": [{"rule": rule, **_counts(counts)} for rule, counts in ranked],
            "weeks": self._by_week(),
        }


def _counts(counts: Counter[str]) -> dict[str, int]:
    return {kind: counts[kind] for kind in KINDS}
