"""What tracked events say of each skill and agent."""

from __future__ import annotations

from collections import Counter
from statistics import median

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .events import Record

KINDS = {"skill-ran": "skill", "agent-ran": "agent"}
COUNTS = ("findings", "bugs", "bug_count", "bugs_found", "found_bugs")
TRUNKS = ("main", "master")


def _outcome(attrs: Record) -> tuple[bool, int] | None:
    """Whether bugs were found, and how many; None if the event does not say."""
    said = [attrs[key] for key in COUNTS if key in attrs]
    numbers = [
        len(value) if isinstance(value, list) else int(value)
        for value in said
        if isinstance(value, list) or (str(value).isdecimal() and len(str(value)) < 9)
    ]
    flags = [
        str(value).lower() in ("true", "yes") for value in said if str(value).lower() in ("true", "yes", "false", "no")
    ]
    if not numbers and not flags:
        return None
    found = flags[0] if flags else numbers[0] > 0
    return found, (numbers[0] if numbers else 1) if found else 0


def _merged_branch(event: Record) -> str:
    attrs = event.get("attrs", {})
    branch = str(attrs.get("source") or event.get("ref", "")).removeprefix("refs/heads/").removeprefix("origin/")
    return "" if branch in TRUNKS else branch  # merging the trunk only catches up with it


def _tally(events: list[Record]) -> dict[tuple[str, str], dict[str, Any]]:
    rows: dict[tuple[str, str], dict[str, Any]] = {}

    def row(kind: str, name: str) -> dict[str, Any]:
        empty = {"name": name, "runs": 0, "runs_reported": 0, "runs_with_bugs": 0, "bugs": 0, "merges": []}
        return rows.setdefault((kind, name), empty)

    ran = {(KINDS[event["type"]], event.get("name", "")) for event in events if event["type"] in KINDS}
    rounds: dict[str, Counter[tuple[str, str]]] = {}
    for event in events:
        name, stated = event.get("name", ""), event["type"].partition("-")[0]
        if event["type"] in KINDS:
            row(stated, name)["runs"] += 1
            rounds.setdefault(event.get("ref", ""), Counter())[stated, name] += 1
        elif event["type"] == "merged" and (branch := _merged_branch(event)):
            for key, count in rounds.pop(branch, Counter()).items():
                rows[key]["merges"].append({"branch": branch, "iterations": count})
        kind = next((kind for kind in (stated, "skill", "agent") if (kind, name) in ran), stated)
        if kind in KINDS.values() and (outcome := _outcome(event.get("attrs", {}))):
            for field, step in zip(("runs_reported", "runs_with_bugs", "bugs"), (1, *outcome)):
                row(kind, name)[field] += step
    return rows


def summarise(events: list[Record]) -> dict[str, Any]:
    rows = _tally(events)
    for entry in rows.values():
        iterations = [merge["iterations"] for merge in entry["merges"]]
        middle = median(iterations) if iterations else 0
        entry["iterations_before_merge"] = middle if middle % 1 else int(middle) or None
    ranked = sorted(rows.items(), key=lambda item: (-item[1]["runs"], item[0]))
    return {
        "skills": [entry for (kind, _), entry in ranked if kind == "skill"],
        "agents": [entry for (kind, _), entry in ranked if kind == "agent"],
        "events": dict(Counter(event["type"] for event in events).most_common()),
        "runs_by_day": dict(sorted(Counter(event["ts"][:10] for event in events if event["type"] in KINDS).items())),
    }
