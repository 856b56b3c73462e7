"""`report`: what needs a decision, then what the guards, skills and agents did."""

from __future__ import annotations

import argparse
import json
import os
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from hookpack.cli.progress import Progress
from hookpack.system.workspace import Workspace
from hookpack.telemetry import events, run_stats, state
from hookpack.telemetry.decisions import Decisions
from hookpack.telemetry.guard_stats import GuardStats
from hookpack.telemetry.store import Store

from . import tables


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--since", metavar="AGE", help="only what is newer than this, such as 30d")
    parser.add_argument("--html", metavar="FILE", help="also write one self-contained page")
    parser.add_argument("--json", action="store_true", help="print JSON")


def gather(workspace: Workspace, age: str | None) -> dict[str, Any]:
    start = events.cutoff(age) if age else 0
    since = datetime.fromtimestamp(start, timezone.utc).isoformat() if age else ""
    reading = Store(workspace).read()
    recent = events.since(reading.events, start)
    decisions = Decisions()
    for event in recent:
        decisions.add_event(event)
    log = GuardStats(decisions, since)
    with Progress("Reading the guard log") as progress:
        log.read(state.logs(workspace), progress.show)
    guards = [tally.as_data(guard) for guard, tally in log.guards.items()]
    return {
        "project": os.path.basename(workspace.root),
        "decisions": decisions.as_data(),
        **run_stats.summarise(recent),
        "guards": sorted(guards, key=lambda row: (-row["blocks"], row["guard"])),
        "blocks_by_day": dict(sorted(log.blocks_by_day.items())),
        "skipped": {"torn_lines": reading.torn_lines + log.torn_lines, "damaged_batches": reading.damaged_batches},
    }


def _summary(data: dict[str, Any]) -> str:
    found = [*tables.decisions(data), *tables.noise(data), *tables.activity(data)]
    return "\n\n".join([*(table.as_text() for table in found), *tables.notes(data)])


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    data = gather(workspace, args.since)
    if args.html:
        from .page import page

        Path(args.html).write_text(page(data), encoding="utf-8", errors="replace")
    print(json.dumps(data, indent=2) if args.json else _summary(data))
    return 0
