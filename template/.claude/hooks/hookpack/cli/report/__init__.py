"""`report`: what skills and agents did, and what the guards did."""

from __future__ import annotations

import json
import os
import sys
from datetime import datetime, timezone
from pathlib import Path

from ...core import text
from ...telemetry import events, run_stats, state
from ...telemetry.guard_stats import GuardStats
from ...telemetry.store import Store
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

    from ...host.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--since", metavar="AGE", help="only what is newer than this, such as 30d")
    parser.add_argument("--html", metavar="FILE", help="also write one self-contained page")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _progress(done: float) -> None:
    print(f"\rReading the guard log: {done:4.0%}" if done < 1 else "\r\x1b[K", end="", file=sys.stderr, flush=True)


def _gather(workspace: Workspace, age: str | None) -> dict[str, Any]:
    start = events.cutoff(age) if age else 0
    since = datetime.fromtimestamp(start, timezone.utc).isoformat() if age else ""
    reading = Store(workspace).read()
    log = GuardStats(state.path(workspace.root, state.LOG), since, _progress if sys.stderr.isatty() else None)
    guards = [tally.as_data(guard) for guard, tally in log.guards.items()]
    return {
        "project": os.path.basename(workspace.root),
        **run_stats.summarise([event for event in reading.events if events.seconds(event["ts"]) >= start]),
        "guards": sorted(guards, key=lambda row: (-row["blocks"], row["guard"])),
        "blocks_by_day": dict(sorted(log.blocks_by_day.items())),
        "skipped": {"torn_lines": reading.torn_lines + log.torn_lines, "damaged_batches": reading.damaged_batches},
    }


def _summary(data: dict[str, Any]) -> str:
    blocks = []
    for title, header, rows in tables.tables(data).values():
        cells = [header, *([text.printable(str(cell)) for cell in row] for row in rows[:20])]
        widths = [max(map(len, column)) for column in zip(*cells)]
        numeric = [not isinstance(cell, str) or cell == "-" for cell in rows[0]]
        lines = [
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width) for cell, width, right in zip(row, widths, numeric)
            ).rstrip()
            for row in cells
        ]
        if len(rows) > 20:
            lines.append(f"... and {len(rows) - 20} more: see --json")
        blocks.append("\n".join([title, *lines]))
    return "\n\n".join([*blocks, *tables.notes(data)])


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    data = _gather(workspace, args.since)
    if args.html:
        from .page import page

        Path(args.html).write_text(page(data), encoding="utf-8", errors="replace")
    print(json.dumps(data, indent=2) if args.json else _summary(data))
    return 0
