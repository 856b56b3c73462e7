"""`purge`: age out events, or lines of the guard log."""

from __future__ import annotations

import argparse
import json
import os

from hookpack.system import files
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry import events, state
from hookpack.telemetry.store import Store


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--events", metavar="AGE", help="events older than this (default: telemetry_retention)")
    parser.add_argument("--log", metavar="AGE", help="guard log lines older than this, such as 30d")
    parser.add_argument("--dry-run", action="store_true", help="only count")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _is_old(line: bytes, before: float) -> bool:
    try:
        return events.seconds(json.loads(line)["ts"]) < before
    except (ValueError, LookupError, TypeError, AttributeError):
        return False  # its age is unknown


def _purge_log(path: str, before: float, *, dry_run: bool) -> int:
    count, draft = 0, os.devnull if dry_run else f"{path}.{os.getpid()}"
    with open(path, "rb") as old, open(draft, "wb", opener=files.private) as new:
        for line in old:
            if _is_old(line, before):
                count += 1
            else:
                new.write(line)
        end = old.tell()
    if not dry_run:
        former = f"{draft}.former"
        os.link(path, former)  # Windows would not replace a file that is held open
        files.patiently(lambda: os.replace(draft, path))
        with open(former, "rb") as old:
            old.seek(end)
            files.append(path, old.read())  # what hooks appended meanwhile
        files.remove(former)
    return count


def _purge_logs(workspace: Workspace, before: float, *, dry_run: bool) -> int:
    count = 0
    for path in state.logs(workspace):
        copy = state.copy_of(workspace, path)
        count += _purge_log(path, before, dry_run=dry_run)
        if not dry_run and os.path.basename(path) == state.LOG and os.path.isfile(copy):
            files.remove(copy)
            state.update_copy(workspace, path)
    return count


def _purge_events(workspace: Workspace, before: float, *, dry_run: bool) -> int:
    store = Store(workspace)
    count = sum(events.seconds(event["ts"]) < before for event in store.read().events)
    if count and not dry_run:
        store.purge(before)
    return count


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    age = args.events or ("" if args.log else workspace.config.telemetry_retention)
    kinds = (("events", _purge_events, age), ("log_lines", _purge_logs, args.log))
    steps = [(name, purge, events.cutoff(given)) for name, purge, given in kinds if given]  # a bad age removes nothing
    if not steps:
        raise PackError("telemetry_retention is empty, so all is kept. Give --events AGE or --log AGE.")
    removed = {name: purge(workspace, before, dry_run=args.dry_run) for name, purge, before in steps}
    counts = ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in removed.items())
    said = f"{'Would remove' if args.dry_run else 'Removed'}: {counts}."
    print(json.dumps({**removed, "dry_run": args.dry_run}) if args.json else said)
    return 0
