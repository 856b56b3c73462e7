"""`sync`: exchange events with the team."""

from __future__ import annotations

import argparse
import json

from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry.store import Store
from hookpack.telemetry.sync import Sync


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("remote", nargs="?", default="origin", help="a git remote or URL (default: origin)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if not workspace.checkout:
        raise PackError(f"{workspace.root} is not in a git repository.")
    sync = Sync(workspace.root, Store(workspace), args.remote)
    sync.run()
    counts = {"sent": sync.sent, "received": sync.received, "damaged": sync.damaged}
    print(
        json.dumps(counts) if args.json else f"Batches: {', '.join(f'{key} {count}' for key, count in counts.items())}."
    )
    return 0
