"""`emit`: record one event."""

from __future__ import annotations

import argparse
import json
import os
import sys

from hookpack.hook import clients
from hookpack.system import secrets
from hookpack.system.config import switch
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry import events, spool, state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--type", help="such as skill-outcome")
    parser.add_argument("--name", default="", help="the skill or agent that it is about")
    parser.add_argument("--ref", default="", help="the branch (default: the current one)")
    parser.add_argument("--attrs", default="{}", metavar="JSON", help="an object with anything else")
    parser.add_argument("--flush", action="store_true", help="also move spooled events into the store")
    parser.add_argument("--json", action="store_true", help="print the event")


def _attrs(source: str) -> dict[str, object]:
    try:
        attrs = json.loads(secrets.mask(source))  # as text, where a key's name tells of its value
        json.dumps(attrs, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise PackError(f"--attrs is not valid JSON: {error}. Nothing was recorded.") from None
    if not isinstance(attrs, dict):
        raise PackError("""--attrs must be a JSON object, such as '{"findings": 2}'. Nothing was recorded.""")
    return attrs


def _caller(workspace: Workspace) -> tuple[str, str]:
    """The client that runs this command, and its session."""
    for client in clients.chosen(workspace.config):
        if (session := os.environ.get(client.session_variable, "")) or os.environ.get(client.shell_variable):
            return client.name, session
    return "cli", ""


def _append(workspace: Workspace, event: events.Record) -> None:
    """A sandbox may keep it out of .git, and one that starts below the root out of state/ too."""
    for place in (spool.shared, spool.in_checkout):
        try:
            return spool.append(place(workspace), event)
        except OSError as error:
            refusal = error
    here = os.getcwd() + os.sep
    starts = [folder for folder in spool.start_folders(workspace) if here.startswith(folder + os.sep)]
    if not starts:
        raise refusal
    return spool.append(state.ignored_folder(os.path.join(max(starts, key=len), spool.NEARBY)), event)


def _record(args: argparse.Namespace, workspace: Workspace) -> None:
    agent, session = _caller(workspace)
    ref = args.ref or events.branch(os.getcwd() if workspace.root_of(os.getcwd()) else workspace.root)
    event = events.new(args.type, agent, session=session, name=args.name, ref=ref, attrs=_attrs(args.attrs))
    _append(workspace, event)
    print(json.dumps(event) if args.json else "Recorded.")


def _flush(workspace: Workspace) -> bool:
    from hookpack.telemetry.store import Store

    try:
        Store(workspace).flush()
    except OSError as error:
        print(f"The events stay in the spool until the next flush: {error}", file=sys.stderr)
        return False
    return True


def _why_not(workspace: Workspace) -> str:
    if not workspace.config.tracks:
        return "no track is on (telemetry_tracks)"
    return "SKIP_HARNESS_TELEMETRY is set" if switch("SKIP_HARNESS_TELEMETRY") else ""


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if not args.type and (not args.flush or args.name or args.attrs != "{}"):
        raise PackError("give --type, or --flush alone.")
    if why := _why_not(workspace):
        print(f"Nothing was recorded: {why}.", file=sys.stderr if args.json else sys.stdout)
        return 0
    if not args.type:
        return 0 if _flush(workspace) else 2
    _record(args, workspace)
    if args.flush:
        _flush(workspace)
    return 0
