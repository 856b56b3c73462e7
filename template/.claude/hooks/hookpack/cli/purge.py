"""`purge`: age out events, or lines of the guard log."""

from __future__ import annotations

import json
import os

from hookpack.system import files
from hookpack.system.errors import PackError
from hookpack.telemetry import events, state
from hookpack.telemetry.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from hookpack.system.workspace import Workspace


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
    if not os.path.isfile(path):
        return 0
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


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    age = args.events or ("" if args.log else workspace.config.telemetry_retention)
    if not age and not args.log:
        raise PackError("telemetry_retention is empty, so all is kept. Give --events AGE or --log AGE.")
    cutoffs = {key: events.cutoff(value) for key, value in (("events", age), ("log_lines", args.log)) if value}
    removed = {}
    if age:
        store = Store(workspace)
        removed["events"] = sum(events.seconds(event["ts"]) < cutoffs["events"] for event in store.read().events)
        if removed["events"] and not args.dry_run:
            store.purge(cutoffs["events"])
    if args.log:
        removed["log_lines"] = _purge_log(
            state.path(workspace.root, state.LOG), cutoffs["log_lines"], dry_run=args.dry_run
        )
    counts = ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in removed.items())
    print(
        json.dumps({**removed, "dry_run": args.dry_run})
        if args.json
        else f"{'Would remove' if args.dry_run else 'Removed'}: {counts}."
    )
    return 0
