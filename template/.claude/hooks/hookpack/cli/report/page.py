"""The report as one page. It has no script and loads nothing."""

from __future__ import annotations

from collections import Counter
from datetime import date
from typing import Any

from hookpack.telemetry.decisions import KINDS
from hookpack.telemetry.guard_stats import SEQUELS
from hookpack.telemetry.turns import ENDINGS

from . import parts, tables
from .parts import escaped
from .style import STYLE

WEEKS = 53
NAMED = 3  # repositories, in the title
ENDING_COLOURS = dict(zip(tables.ENDING_NAMES.values(), (5, 2, 1, 3)))
KIND_COLOURS = dict(zip(KINDS, (0, 3, 2, 1, 5, 4)))


def _grid(*charts: str) -> str:
    return f'<div class="grid">{"".join(charts)}</div>'


def _turns(data: dict[str, Any]) -> list[str]:
    turns = data["turns"]
    weeks = [(row["week"], [row[ending] for ending in ENDINGS]) for row in turns["weeks"][-WEEKS:]]
    counts = {name: turns[ending] for ending, name in tables.ENDING_NAMES.items()}
    return [
        f"<h2>How turns ended</h2><p>{escaped(tables.extent(turns))}</p>",
        parts.tiles(counts, ENDING_COLOURS) if turns["turns"] else "",
        parts.columns("Turns by week", weeks, ENDING_COLOURS),
        *(parts.table(table, parts.ROWS) for table in tables.repositories(data)),
    ]


def _decisions(data: dict[str, Any]) -> list[str]:
    found = data["decisions"]
    totals = {tables.DECISIONS[name][0].lower(): count for name, count in found["totals"].items()}
    rules = [(row["rule"], [row[kind] for kind in KINDS]) for row in found["rules"]]
    weeks = [(row["week"], [row[kind] for kind in KINDS]) for row in found["weeks"][-WEEKS:]]
    return [
        "<h2>Needs a decision</h2>",
        parts.tiles(totals) if any(totals.values()) else "<section>Nothing does.</section>",
        *map(parts.table, tables.decisions(data)),
        _grid(
            parts.bars("Noisiest rules", rules, KIND_COLOURS), parts.columns("Findings by week", weeks, KIND_COLOURS)
        ),
    ]


def _outcomes(row: dict[str, Any]) -> list[int]:
    reported = row["runs_reported"]
    return [row["runs_with_bugs"], reported - row["runs_with_bugs"], max(0, row["runs"] - reported)]


def _rounds(runs: list[dict[str, Any]]) -> parts.Rows:
    rounds: dict[str, int] = {}
    for merge in (merge for row in runs for merge in row["merges"]):
        rounds[merge["branch"]] = max(rounds.get(merge["branch"], 0), merge["iterations"])
    spread = sorted(Counter(min(count, parts.BARS) for count in rounds.values()).items())
    names = {1: "1 round", parts.BARS: f"{parts.BARS} or more"}
    return [(names.get(count, f"{count} rounds"), [branches]) for count, branches in spread]


def _activity(data: dict[str, Any]) -> list[str]:
    runs, guards = data["skills"] + data["agents"], data["guards"]
    totals = {
        "skill and agent runs": sum(row["runs"] for row in runs),
        "runs that found bugs": sum(row["runs_with_bugs"] for row in runs),
        "merges": data["events"].get("merged", 0),
        "blocks in the logs here": sum(row["blocks"] for row in guards),
    }
    charts = _grid(
        parts.bars(
            "Which runs found bugs?",
            [(row["name"], _outcomes(row)) for row in runs],
            {"found bugs": 2, "found none": 0, "not reported": 3},
        ),
        parts.bars(
            "How many rounds before a branch merged?", _rounds(runs), {"branches, by their most-run skill or agent": 0}
        ),
        parts.bars(
            "What did the agent do after a block?",
            [(row["guard"], list(row["after_block"].values())) for row in guards],
            {name.replace("_", " "): at for at, name in enumerate(SEQUELS)},
        ),
    )
    details = [parts.table(table) for table in (*tables.activity(data), *tables.trend(data), *tables.noise(data))]
    return ["<h2>Activity</h2>", parts.tiles(totals), charts, *details] if details else []


def page(data: dict[str, Any]) -> str:
    count = len(data["repositories"])
    title = f"What agents did in {escaped(data['project']) if count <= NAMED else f'{count} repositories'}"
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
            f'<meta name="viewport" content="width=device-width"><title>{title}</title><style>{STYLE}</style>',
            f"<h1>{title}</h1><p>Made by hookpack on {date.today()}, from the guard logs here and the events "
            "that the team has synced. Reasons, problems and bug counts are the agents' own words.</p>",
            *(f"<p>{escaped(note)}</p>" for note in tables.notes(data)),
            *_turns(data),
            *_decisions(data),
            *_activity(data),
            "</html>",
        ]
    )
