"""The report's tables, which the terminal and the page both show. One with no rows is left out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hookpack.cli.table import Table
from hookpack.system import text
from hookpack.telemetry.decisions import KINDS
from hookpack.telemetry.guard_stats import SEQUELS
from hookpack.telemetry.turns import ENDINGS

ENDING_NAMES = dict(zip(ENDINGS, ("green on the final code", "not green", "not run", "unknown")))
TREND = 4  # weeks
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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def green_share(rows: list[dict[str, Any]]) -> str:
    turns = sum(row[ending] for row in rows for ending in ENDINGS)
    return f"{sum(row['green'] for row in rows) / turns:.0%}" if turns else "-"


def extent(turns: dict[str, Any]) -> str:
    """How many turns there were, and the trend where there are enough weeks for one."""
    if not turns["turns"]:
        return "No turn that changed code is recorded."
    said = f"{counted(turns['turns'], 'turn')} changed code, in {counted(turns['sessions'], 'session')}."
    late, early = green_share(turns["weeks"][-TREND:]), green_share(turns["weeks"][-2 * TREND : -TREND])
    trend = f" {late} ended green in the latest {TREND} weeks, and {early} in the {TREND} before."
    return said if early == "-" else said + trend


def headline(data: dict[str, Any]) -> str:
    turns = data["turns"]
    endings = ", ".join(f"{turns[ending]:,} {name}" for ending, name in ENDING_NAMES.items())
    return f"How turns ended: {endings}.\n{extent(turns)}" if turns["turns"] else extent(turns)


def repositories(data: dict[str, Any]) -> list[Table]:
    first, last = ("sessions", "turns", *ENDINGS), ("refused", "waivers", "standing", "false_claims")
    rows = [
        [row["name"], *map(row.get, first), green_share([row]), *map(row.get, last)] for row in data["repositories"]
    ]
    return [Table("Repositories", ["Repository", *_header((*first, "green_share", *last))], rows)] if rows[1:] else []


def trend(data: dict[str, Any]) -> list[Table]:
    rows = [[*week.values(), green_share([week])] for week in reversed(data["turns"]["weeks"])]
    return _filled(Table("Turns by week", ["Week of", *_header((*ENDINGS, "green_share"))], rows))


def decisions(data: dict[str, Any]) -> list[Table]:
    found, tables = data["decisions"], []
    for name, (title, keys) in DECISIONS.items():
        shown = ("repository", *keys) if data["repositories"][1:] else keys
        rows = [[row["ts"][:10], *(row[key] for key in shown)] for row in found[name]]
        tables.append(Table(title, ["Date", *_header(shown)], rows, found["totals"][name]))
    return _filled(*tables)


def noise(data: dict[str, Any]) -> list[Table]:
    rules, weeks = ([list(row.values()) for row in data["decisions"][key]] for key in ("rules", "weeks"))
    return _filled(
        Table("Noisiest rules", ["Rule", *_header(KINDS)], rules),
        Table("Findings by week", ["Week of", *_header(KINDS)], weeks[::-1]),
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
        Table("Guards in the logs here, and what followed their blocks", ["Guard", *_header(counts + SEQUELS)], guards),
        Table("Events", ["Type", "Count"], list(data["events"].items())),
    )


def notes(data: dict[str, Any]) -> list[str]:
    skipped = ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in data["skipped"].items())
    filters = ", ".join(f"{key} {value}" for key, value in data["filters"].items() if value)
    needed = {
        "No guard has fired here yet.": not data["guards"] and not filters,
        "No events are recorded. Choose telemetry_tracks with `copier update` to record some.": (
            not data["events"] and not filters
        ),
        text.printable(f"Filters: {filters}. A rule narrows only the findings."): bool(filters),
        f"Skipped: {skipped}.": any(data["skipped"].values()),
    }
    return [note for note, applies in needed.items() if applies]
