"""`report`: how turns ended, what needs a decision, and what the guards, skills and agents did."""

from __future__ import annotations

import argparse
import json
import os
from pathlib import Path
from typing import Any

from hookpack.cli.progress import Progress
from hookpack.system import config, gitdir
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry import run_stats, state
from hookpack.telemetry.decisions import Decisions, Repository
from hookpack.telemetry.guard_stats import GuardStats
from hookpack.telemetry.selection import Selection
from hookpack.telemetry.store import Store

from . import tables


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", nargs="*", metavar="DIR", help="the repositories (default: this one)")
    parser.add_argument("--since", default="", metavar="AGE", help="only what is newer than this, such as 30d")
    parser.add_argument("--branch", default="", metavar="GLOB", help="only what happened on these branches")
    parser.add_argument("--rule", default="", metavar="GLOB", help="only the findings of this rule or guard")
    parser.add_argument("--html", metavar="FILE", help="also write one self-contained page")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _root(folder: str) -> str:
    """The project that holds the folder."""
    path = Path(folder).resolve()
    if not path.is_dir():
        raise PackError(f"{folder} is not a folder.")
    checkout = gitdir.find(str(path))
    for parent in (path, *path.parents):
        if (parent / config.PACK).is_dir() or (checkout and str(parent) == checkout.top):
            return str(parent)
    raise PackError(f"{folder} is in no git repository, and has no pack.")


def _named(workspaces: list[Workspace]) -> dict[str, Workspace]:
    """Each clone once, since its worktrees share their records. Where names clash, by their paths."""
    clones: dict[str, Workspace] = {}
    for workspace in workspaces:
        clones.setdefault(state.shared(workspace), workspace)
    named = {os.path.basename(workspace.root): workspace for workspace in clones.values()}
    return named if len(named) == len(clones) else {workspace.root: workspace for workspace in clones.values()}


def gather(workspaces: list[Workspace], selection: Selection) -> dict[str, Any]:
    decisions, repositories = Decisions(selection), []
    log, recorded = GuardStats(decisions, selection), []
    ids: set[str] = set()  # two clones of one repository have the same synced events
    torn = damaged = 0
    for name, workspace in _named(workspaces).items():
        decisions.here = Repository(name)
        reading = Store(workspace).read()
        torn, damaged = torn + reading.torn_lines, damaged + reading.damaged_batches
        for event in reading.events:
            if event["id"] not in ids and selection.has_event(event):
                ids.add(event["id"])
                recorded.append({**event, "repository": name})
                decisions.add_event(event)
        with Progress("Reading the guard log") as progress:
            log.read(state.logs(workspace), progress.show)
        repositories.append(decisions.here.as_data())
    guards = [tally.as_data(guard) for guard, tally in log.guards.items()]
    return {
        "project": ", ".join(row["name"] for row in repositories),
        "filters": {"since": selection.age, "branch": selection.branch, "rule": selection.rule},
        "turns": decisions.turns.as_data(),
        "repositories": repositories,
        "decisions": decisions.as_data(),
        **run_stats.summarise(recorded),
        "guards": sorted(guards, key=lambda row: (-row["blocks"], row["guard"])),
        "skipped": {"torn_lines": torn + log.torn_lines, "damaged_batches": damaged},
    }


def _summary(data: dict[str, Any]) -> str:
    first = [tables.headline(data), *(table.as_text(table.total) for table in tables.repositories(data))]
    found = [*tables.trend(data), *tables.decisions(data), *tables.noise(data), *tables.activity(data)]
    return "\n\n".join([*first, *(table.as_text() for table in found), *tables.notes(data)])


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    named = [Workspace(_root(folder), workspace.config) for folder in args.folders]
    data = gather(named or [workspace], Selection(args.since, args.branch, args.rule))
    if args.html:
        from .page import page

        Path(args.html).write_text(page(data), encoding="utf-8", errors="replace")
    print(json.dumps(data, indent=2) if args.json else _summary(data))
    return 0
