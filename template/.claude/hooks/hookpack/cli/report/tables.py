"""The report's tables, which the terminal and the page both show. One with no rows is left out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hookpack.cli.table import Table
from hookpack.telemetry.decisions import KINDS
from hookpack.telemetry.guard_stats import SEQUELS

# The title and the columns of each list.
DECISIONS = {
    "waivers": ("Waivers", ("file", "branch", "rule", "reason")),
    "standing": ("Findings left standing", ("file", "branch", "rule")),
    "known_problems": ("Subagents' known problems", ("branch", "problem")),
    "false_claims": ("False claims of success", ("branch", "rule", "outcome")),
}


def _header(keys: Iterable[str]) -> list[str]:
    return [key.replace("_", " ").capitalize() for key in keys]


def _filled(*tables: Table) -> list[Table]:
    return [table for table in tables if table.rows]


def decisions(data: dict[str, Any]) -> list[Table]:
    found, tables = data["decisions"], []
    for name, (title, keys) in DECISIONS.items():
        rows = [[row["ts"][:10], *(row[key] for key in keys)] for row in found[name]]
        tables.append(Table(title, ["Date", *_header(keys)], rows, found["totals"][name]))
    return _filled(*tables)


def noise(data: dict[str, Any]) -> list[Table]:
    rules, weeks = ([list(row.values()) for row in data["decisions"][key]] for key in ("rules", "weeks"))
    return _filled(
        Table("Noisiest rules", ["Rule", *_header(KINDS)], rules),
        Table("By week", ["Week of", *_header(KINDS)], weeks[::-1]),
    )


def _runs(title: str, entries: list[dict[str, Any]]) -> Table:
    header = ["Name", "Runs", "Reported", "Found bugs", "Bugs", "Merged branches", "Rounds before merge (median)"]
    keys = ("name", "runs", "runs_reported", "runs_with_bugs", "bugs")
    rows = [[*(row[key] for key in keys), len(row["merges"]), row["iterations_before_merge"] or "-"] for row in entries]
    return Table(title, header, rows)


def activity(data: dict[str, Any]) -> list[Table]:
    counts = ("fires", "blocks", "warnings", "waivers")
    guards = [[row["guard"], *(row[key] for key in counts), *row["after_block"].values()] for row in data["guards"]]
    return _filled(
        _runs("Skills", data["skills"]),
        _runs("Agents", data["agents"]),
        Table("Guards in this checkout, and what followed their blocks", ["Guard", *_header(counts + SEQUELS)], guards),
        Table("Events", ["Type", "Count"], list(data["events"].items())),
    )


def notes(data: dict[str, Any]) -> list[str]:
    skipped = ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in data["skipped"].items())
    needed = {
        "No guard has fired in this checkout yet.": not data["guards"],
        "No events are recorded. Choose telemetry_tracks with `copier update` to record some.": not data["events"],
        f"Skipped: {skipped}.": any(data["skipped"].values()),
    }
    return [note for note, applies in needed.items() if applies]
