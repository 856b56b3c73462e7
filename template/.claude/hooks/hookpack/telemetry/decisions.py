"""What needs a person's decision, from the team's `guard` events and from this clone's guard logs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from typing import Any

from . import events
from .events import Record
from .selection import Selection
from .turns import Turns
from .weeks import Weeks

Row = dict[str, str]

KINDS = ("refused", "warned", "standing", "waived", "approved", "asked")
AT_STOPS = ("turn_audit", "no_false_success", "subagent_closing_report")  # nothing follows their warnings
CLAIMS = "no_false_success/"
UNPROVEN = f"{CLAIMS}stale"  # it may well be true
LISTS = ("waivers", "standing", "known_problems", "false_claims")
KEPT = 200  # of each list, the newest
EPOCH = datetime.fromtimestamp(0, timezone.utc)
LAST_SECOND = 2**37  # some clocks are wrong, and a date ends in the year 9999


def _logged(entry: Record) -> Iterator[tuple[str, str, str, str]]:
    """A line's kinds, rules, files and reasons. Where it names no rule, as older ones do, its guard stands in."""
    guard, payload, subject = entry["source"], entry["payload"], entry["subject"]
    if entry["verdict"] in ("block", "warn"):
        kind = "refused" if entry["verdict"] == "block" else "standing" if guard in AT_STOPS else "warned"
        for place in payload.get("places") or [{"rule": rule} for rule in payload.get("rules", [guard])]:
            yield kind, place["rule"], place.get("path", subject), ""
        return
    for key, kind in (("waivers", "waived"), ("approvals", "approved"), ("asked", "asked")):
        for item in payload.get(key, ()):
            yield kind, item.get("rule", guard), item.get("path", subject), item["reason"] if kind == "waived" else ""


class Repository:
    """Its share of a report."""

    def __init__(self, name: str) -> None:
        self.name, self.turns = name, Turns()
        self.kinds: Counter[str] = Counter()

    def as_data(self) -> Record:
        counts = {key: self.kinds[key] for key in ("refused", "waivers", "standing", "false_claims")}
        return {"name": self.name, **self.turns.as_data(), **counts}


class Decisions:
    """Set `here`, and give it that repository's events first: a line of the log that they repeat is left out."""

    def __init__(self, selection: Selection) -> None:
        self.here = Repository("")
        self.turns = Turns()
        self.rules: dict[str, Counter[str]] = {}
        self.totals: Counter[str] = Counter()
        self._selection, self._weeks = selection, Weeks(KINDS)
        self._lists: dict[str, dict[tuple[str, ...], Row]] = {name: {} for name in LISTS}
        self._tracked: set[tuple[str, str]] = set()

    def add_event(self, event: Record) -> None:
        kind, attrs, name = event["type"].removeprefix("guard-"), event.get("attrs", {}), event.get("name", "")
        moment = EPOCH + timedelta(seconds=min(events.seconds(event["ts"]), LAST_SECOND))
        when = moment.isoformat(timespec="microseconds")
        if kind == "turn-ended":
            self._add_turn(when, event.get("session", ""), name)
        elif kind in KINDS and kind != event["type"]:
            self._tracked.update({(event["ts"], name), (event["ts"], "")})
            row = {"rule": name, "file": attrs.get("file", ""), "reason": attrs.get("reason", "")}
            self._add(kind, when, event.get("session", ""), {**row, "branch": event.get("ref", "")})

    def add_line(self, entry: Record) -> bool:
        """Returns whether the line is among those selected."""
        payload, selection = entry["payload"], self._selection
        when, session, branch = entry["ts"], entry["session_id"], payload.get("branch", "")
        if not selection.has_branch(branch):
            return False
        if entry["event_type"] == "turn_end":
            self._add_turn(when, session, payload["ending"])
        for problem in () if selection.rule else payload.get("known_problems", ()):
            self._list("known_problems", when, session, {"problem": problem, "branch": branch})
        found = [finding for finding in _logged(entry) if selection.has_rule(finding[1])]
        for kind, rule, path, reason in found:
            if (when, rule if "/" in rule else "") not in self._tracked:  # a line that was cut names no rule
                self._add(kind, when, session, {"rule": rule, "file": path, "reason": reason, "branch": branch})
        return bool(found) or selection.has_rule(entry["source"])

    def _add_turn(self, when: str, session: str, ending: str) -> None:
        if (session, when) not in self.turns.seen:
            self.turns.add(when, session, ending)
            self.here.turns.add(when, session, ending)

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
        self._weeks.add(when, kind)
        self.here.kinds[kind] += 1

    def _list(self, name: str, when: str, session: str, row: Record, **latest: str) -> bool:
        """Whether it is new: what one session repeats on one day is one row."""
        rows, shown = self._lists[name], {key: str(value)[:300] for key, value in row.items()}
        key = (self.here.name, session, when[:10], *shown.values())
        fresh = key not in rows
        rows[key] = {"ts": when, **shown, **latest, "repository": self.here.name}
        self.totals[name] += fresh
        self.here.kinds[name] += fresh
        if len(rows) > 4 * KEPT:
            self._lists[name] = dict(sorted(rows.items(), key=lambda item: item[1]["ts"])[-KEPT:])
        return fresh

    def as_data(self) -> dict[str, Any]:
        ranked = sorted(self.rules.items(), key=lambda item: (-sum(item[1].values()), item[0]))
        return {
            "totals": {name: self.totals[name] for name in LISTS},
            **{
                name: sorted(rows.values(), key=lambda row: row["ts"], reverse=True)[:KEPT]
                for name, rows in self._lists.items()
            },
            "rules": [{"rule": rule, **{kind: counts[kind] for kind in KINDS}} for rule, counts in ranked],
            "weeks": self._weeks.as_data(),
        }
