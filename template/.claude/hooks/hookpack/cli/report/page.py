"""The report as one page. It has no script and loads nothing; every value goes through `_text`."""

from __future__ import annotations

import html
from collections import Counter
from datetime import date, timedelta

from ...core import text
from ...telemetry.guard_stats import SEQUELS
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .tables import Table

DAYS = 60
BARS = 12
ROWS = 200
STYLE = """
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5b6675; --line: #dfe3e9; --card: #fff; --page: #f4f6f9 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6eaf0; --soft: #9aa5b4; --line: #313a47; --card: #1b212b; --page: #12161d }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 1060px;
  margin: 0 auto; padding: 24px 16px }
h1 { font-size: 26px; margin: 0; overflow-wrap: anywhere } h2 { font-size: 16px; margin: 0 0 10px }
p, small, th { color: var(--soft) } p { margin: 4px 0 16px }
section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 14px 18px;
  margin-bottom: 14px; overflow-x: auto }
.grid { display: grid; gap: 0 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)) }
.tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) } .tiles b { display: block; font-size: 28px }
table { border-collapse: collapse; width: 100% } th { font-size: 13px; font-weight: 500 }
th, td { padding: 5px 8px; border-bottom: 1px solid var(--line); text-align: left }
td { overflow-wrap: anywhere; min-width: 3em } td:first-child { min-width: 14em }
.n { text-align: right; font-variant-numeric: tabular-nums }
.bars { display: grid; grid-template-columns: minmax(0, 14em) 1fr auto; gap: 6px 10px; align-items: center;
  font-size: 13px }
.bars span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.bars div { display: flex; height: 16px }
.key { margin: 10px 0 0; font-size: 13px } .key i { display: inline-block; width: 10px; height: 10px }
.days { display: flex; align-items: flex-end; gap: 2px; height: 110px; border-bottom: 1px solid var(--soft) }
.days i { flex: 1; max-width: 48px } .axis { display: flex; justify-content: space-between }
.c0 { background: #2b7bba } .c1 { background: #e6a23c } .c2 { background: #c8483f } .c3 { background: #a5aebb }
"""


def _text(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else html.escape(text.printable(str(value)))


def _section(title: str, body: str) -> str:
    return f"<section><h2>{_text(title)}</h2>{body}</section>"


def _table(table: Table) -> str:
    title, header, rows = table
    tagged: list[tuple[str, Sequence[object]]] = [("th", header), *(("td", row) for row in rows[:ROWS])]
    classes = ['class="n"' if not isinstance(cell, str) or cell == "-" else "" for cell in rows[0]]
    lines = [
        "<tr>" + "".join(f"<{tag} {kind}>{_text(cell)}</{tag}>" for kind, cell in zip(classes, row)) + "</tr>"
        for tag, row in tagged
    ]
    more = f"<small>The first {ROWS}.</small>" if len(rows) > ROWS else ""
    return _section(title, f"<table>{''.join(lines)}</table>{more}")


def _bars(title: str, rows: list[tuple[str, list[int]]], series: dict[str, int]) -> str:
    """Stacked bars. `series` gives the name and colour of each part."""
    rows = [row for row in rows if sum(row[1])][:BARS]
    if not rows:
        return ""
    most = max(sum(values) for _, values in rows)
    cells = []
    for label, values in rows:
        parts = "".join(
            f'<i class="c{colour}" style="width:{value / most:.2%}" title="{name}: {value}"></i>'
            for (name, colour), value in zip(series.items(), values)
        )
        cells.append(f"<span>{_text(label)}</span><div>{parts}</div><b>{_text(sum(values))}</b>")
    key = " &nbsp; ".join(f'<i class="c{colour}"></i> {name}' for name, colour in series.items())
    return _section(title, f'<div class="bars">{"".join(cells)}</div><p class="key">{key}</p>')


def _days(title: str, counts: dict[str, int]) -> str:
    try:
        first, last = date.fromisoformat(min(counts)), date.fromisoformat(max(counts))
    except ValueError:  # there are none
        return ""
    days = [str(last - timedelta(back)) for back in range(min(DAYS, (last - first).days + 1))][::-1]
    most = max(counts.get(day, 0) for day in days)
    columns = "".join(
        f'<i class="c0" style="height:{counts.get(day, 0) / most:.0%}" title="{day}: {counts.get(day, 0)}"></i>'
        for day in days
    )
    axis = f"<span>{days[0]}</span><span>at most {most:,} a day</span><span>{days[-1]}</span>"
    return _section(title, f'<div class="days">{columns}</div><small class="axis">{axis}</small>')


def _charts(data: dict[str, Any]) -> list[str]:
    runs = data["skills"] + data["agents"]
    outcomes = [
        (
            row["name"],
            [
                row["runs_with_bugs"],
                row["runs_reported"] - row["runs_with_bugs"],
                max(0, row["runs"] - row["runs_reported"]),
            ],
        )
        for row in runs
    ]
    rounds: dict[str, int] = {}
    for merge in (merge for row in runs for merge in row["merges"]):
        rounds[merge["branch"]] = max(rounds.get(merge["branch"], 0), merge["iterations"])
    spread = [
        (f"{count} rounds" if count > 1 else "1 round", [branches])
        for count, branches in sorted(Counter(rounds.values()).items())
    ]
    sequels = [(row["guard"], list(row["after_block"].values())) for row in data["guards"]]
    return [
        _bars("Which runs found bugs?", outcomes, {"found bugs": 2, "found none": 0, "not reported": 3}),
        _bars("How many rounds before a branch merged?", spread, {"branches, by their most-run skill or agent": 0}),
        _bars(
            "What did the agent do after a block?",
            sequels,
            {name.replace("_", " "): at for at, name in enumerate(SEQUELS)},
        ),
        _days("Blocks by day", data["blocks_by_day"]) or _days("Runs by day", data["runs_by_day"]),
    ]


def page(data: dict[str, Any]) -> str:
    runs, guards = data["skills"] + data["agents"], data["guards"]
    totals = {
        "skill and agent runs": sum(row["runs"] for row in runs),
        "runs that found bugs": sum(row["runs_with_bugs"] for row in runs),
        "merges": data["events"].get("merged", 0),
        "blocks": sum(row["blocks"] for row in guards),
        "waivers": sum(row["waivers"] for row in guards),
    }
    tiles = "".join(f"<section><b>{_text(count)}</b>{name}</section>" for name, count in totals.items())
    title = f"What agents did in {_text(data['project'])}"
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
            f'<meta name="viewport" content="width=device-width"><title>{title}</title><style>{STYLE}</style>',
            f"<h1>{title}</h1><p>Made by hookpack on {date.today()}. Runs and merges include those synced from "
            "the team; guard figures are this checkout's. Bug counts are the agents' own reports.</p>",
            f'<div class="grid tiles">{tiles}</div><div class="grid">{"".join(_charts(data))}</div>',
            *map(_table, tables.tables(data).values()),
            *(f"<p>{_text(note)}</p>" for note in tables.notes(data)),
            "</html>",
        ]
    )
