"""`events`: list what was recorded."""

from __future__ import annotations

import json
import sys

from ..core import globs, text
from ..core.errors import PackError
from ..telemetry import events
from ..telemetry.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from ..host.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    for key in ("type", "name", "ref"):
        parser.add_argument(f"--{key}", help=f"only those with this {key}, or one that matches this glob")
    parser.add_argument("--since", metavar="AGE", help="only those newer than this, such as 30d")
    parser.add_argument("--limit", type=int, metavar="N", help="only the newest N")
    parser.add_argument("--json", action="store_true", help="print a JSON array")


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if (args.limit or 0) < 0:
        raise PackError("--limit cannot be negative.")
    start = events.cutoff(args.since) if args.since else 0
    reading = Store(workspace).read()
    found = [event for event in reading.events if events.seconds(event["ts"]) >= start]
    for key in ("type", "name", "ref"):
        if wanted := getattr(args, key):
            found = [
                event for event in found if event.get(key) == wanted or globs.name_matches(wanted, event.get(key, ""))
            ]
    found = found if args.limit is None else found[max(0, len(found) - args.limit) :]
    if args.json:
        print(json.dumps(found, indent=2))
    for event in [] if args.json else found:
        attrs = json.dumps(event.get("attrs", {}), ensure_ascii=False)
        print(
            text.printable(
                f"{event['ts'][:19]}  {event['type']:<14}  {event.get('name', '-')}  {event.get('ref', '-')}  {attrs}"
            )
        )
    if reading.complaint or not (found or args.json):
        print(reading.complaint or "No events.", file=sys.stderr)
    return 0
