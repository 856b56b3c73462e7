"""The report's tables, which the terminal and the page both show."""

from __future__ import annotations

from ...telemetry.guard_stats import SEQUELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Table = tuple[str, list[str], list[list[object]]]  # title, header, rows


def _runs(title: str, entries: list[dict[str, Any]]) -> Table:
    header = ["Name", "Runs", "Reported", "Found bugs", "Bugs", "Merged branches", "Rounds before merge (median)"]
    keys = ("name", "runs", "runs_reported", "runs_with_bugs", "bugs")
    return (
        title,
        header,
        [[*(row[key] for key in keys), len(row["merges"]), row["iterations_before_merge"] or "-"] for row in entries],
    )


def tables(data: dict[str, Any]) -> dict[str, Table]:
    """Those that have rows."""
    guards = data["guards"]
    counts = ("fires", "blocks", "warnings", "waivers")
    found: dict[str, Table] = {
        "skills": _runs("Skills", data["skills"]),
        "agents": _runs("Agents", data["agents"]),
        "guards": (
            "Guards, and what followed their blocks",
            ["Guard", *(key.replace("_", " ").capitalize() for key in counts + SEQUELS)],
            [[row["guard"], *(row[key] for key in counts), *row["after_block"].values()] for row in guards],
        ),
        "waivers": (
            "Waivers",
            ["Marker", "Times", "Reason"],
            [[entry["marker"], entry["count"], entry["reason"]] for row in guards for entry in row["waiver_reasons"]],
        ),
        "events": ("Events", ["Type", "Count"], [list(item) for item in data["events"].items()]),
    }
    return {key: table for key, table in found.items() if table[2]}


def notes(data: dict[str, Any]) -> list[str]:
    skipped = ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in data["skipped"].items())
    needed = {
        "No guard has fired yet.": not data["guards"],
        "No events are recorded. Choose telemetry_tracks with `copier update` to record some.": not data["events"],
        f"Skipped: {skipped}.": any(data["skipped"].values()),
    }
    return [note for note, applies in needed.items() if applies]
