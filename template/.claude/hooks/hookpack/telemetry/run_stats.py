"""What tracked events say of each skill and agent."""

from __future__ import annotations

from collections import Counter
from statistics import median
from typing import Any

from .events import Record

Rows = dict[tuple[str, str], dict[str, Any]]  # by kind and name

KINDS = {"skill-ran": "skill", "agent-ran": "agent"}
COUNTS = ("findings", "bugs", "bug_count", "bugs_found", "found_bugs")
FLAGS = {"true": True, "yes": True, "false": False, "no": False}
TRUNKS = ("main", "master")


def _count(value: object) -> int | None:
    if isinstance(value, list):
        return len(value)
    return int(str(value)) if str(value).isdecimal() and len(str(value)) < 9 else None


def _outcome(attrs: Record) -> tuple[bool, int] | None:
    """Whether bugs were found, and how many; None if the event does not say."""
    said = list(map(attrs.get, COUNTS))
    number = next((count for count in map(_count, said) if count is not None), None)
    found = next((FLAGS[word] for value in said if (word := str(value).lower()) in FLAGS), None)
    if number is None:
        return None if found is None else (found, int(found))
    return (False, 0) if found is False else (found or number > 0, number)


def _merged_branch(event: Record) -> str:
    attrs = event.get("attrs", {})
    branch = str(attrs.get("source") or event.get("ref", "")).removeprefix("refs/heads/").removeprefix("origin/")
    return "" if branch in TRUNKS else branch  # merging the trunk only catches up with it


def _row(rows: Rows, kind: str, name: str) -> dict[str, Any]:
    empty = {"name": name, "runs": 0, "runs_reported": 0, "runs_with_bugs": 0, "bugs": 0, "merges": []}
    return rows.setdefault((kind, name), empty)


def _runs(events: list[Record]) -> Rows:
    rows: Rows = {}
    rounds: dict[tuple[str, str], Counter[tuple[str, str]]] = {}  # by repository and branch
    for event in events:
        if event["type"] in KINDS:
            key = (KINDS[event["type"]], event.get("name", ""))
            _row(rows, *key)["runs"] += 1
            rounds.setdefault((event["repository"], event.get("ref", "")), Counter())[key] += 1
        elif event["type"] == "merged" and (branch := _merged_branch(event)):
            for key, count in rounds.pop((event["repository"], branch), Counter()).items():
                rows[key]["merges"].append({"branch": branch, "iterations": count})
    return rows


def _add_outcomes(rows: Rows, events: list[Record]) -> None:
    """An outcome goes to whatever ran under its name, since agents mix up the two kinds."""
    ran = set(rows)
    for event in events:
        name, stated = event.get("name", ""), event["type"].partition("-")[0]
        kind = next((kind for kind in (stated, "skill", "agent") if (kind, name) in ran), stated)
        if kind in KINDS.values() and (outcome := _outcome(event.get("attrs", {}))):
            for field, step in zip(("runs_reported", "runs_with_bugs", "bugs"), (1, *outcome)):
                _row(rows, kind, name)[field] += step


def _with_median(row: dict[str, Any]) -> dict[str, Any]:
    middle = median([merge["iterations"] for merge in row["merges"]] or [0])
    return {**row, "iterations_before_merge": middle if middle % 1 else int(middle) or None}


def summarise(events: list[Record]) -> dict[str, Any]:
    rows = _runs(events)
    _add_outcomes(rows, events)
    ranked = sorted(rows.items(), key=lambda item: (-item[1]["runs"], item[0]))
    return {
        "skills": [_with_median(row) for (kind, _), row in ranked if kind == "skill"],
        "agents": [_with_median(row) for (kind, _), row in ranked if kind == "agent"],
        "events": dict(Counter(event["type"] for event in events).most_common()),
    }
