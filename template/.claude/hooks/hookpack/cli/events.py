"""`events`: list what was recorded."""

from __future__ import annotations

import argparse
import json
import os
import sys

from hookpack.system import globs, text
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry import events, otlp
from hookpack.telemetry.store import Store

FILTERS = ("type", "name", "ref")


def configure(parser: argparse.ArgumentParser) -> None:
    for key in FILTERS:
        parser.add_argument(f"--{key}", help=f"only those with this {key}, or one that matches this glob")
    parser.add_argument("--since", metavar="AGE", help="only those newer than this, such as 30d")
    parser.add_argument("--limit", type=int, metavar="N", help="only the newest N")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a JSON array")
    form.add_argument("--otlp", action="store_true", help="print OpenTelemetry logs: one OTLP/JSON request a line")


def _matches(event: events.Record, args: argparse.Namespace) -> bool:
    pairs = ((getattr(args, key), event.get(key, "")) for key in FILTERS)
    return all(not wanted or wanted == value or globs.name_matches(wanted, value) for wanted, value in pairs)


def _chosen(recorded: list[events.Record], args: argparse.Namespace) -> list[events.Record]:
    if (args.limit or 0) < 0:
        raise PackError("--limit cannot be negative.")
    start = events.cutoff(args.since) if args.since else 0
    found = [event for event in events.since(recorded, start) if _matches(event, args)]
    return found if args.limit is None else found[max(0, len(found) - args.limit) :]


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    reading = Store(workspace).read()
    found = _chosen(reading.events, args)
    if args.json:
        print(json.dumps(found, indent=2))
    else:
        for line in otlp.requests(found, os.path.basename(workspace.root)) if args.otlp else map(_line, found):
            print(line)
    if reading.complaint or not (found or args.json):
        print(reading.complaint or "No events.", file=sys.stderr)
    return 0


def _line(event: events.Record) -> str:
    attrs = json.dumps(event.get("attrs", {}), ensure_ascii=False)
    name, ref = event.get("name", "-"), event.get("ref", "-")
    return text.printable(f"{event['ts'][:19]}  {event['type']:<14}  {name}  {ref}  {attrs}")
