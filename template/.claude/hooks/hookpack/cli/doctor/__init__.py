"""`doctor`: proves the install, and looks for the silent ways to be unguarded."""

from __future__ import annotations

import json

from hookpack.hook import clients
from hookpack.hook.clients.diagnosis import Check
from hookpack.system import config, text
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from . import files, neighbours, python, self_test

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from collections.abc import Iterator


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--upstream", action="store_true", help="only compare the pack with its source, through git")


def examine(root: str) -> Iterator[Check]:
    yield files.hashes(root)
    try:
        workspace = Workspace(root, config.load(root))
    except PackError as error:
        yield Check("configuration", "fail", str(error))
        return
    interpreter = python.check(workspace)
    yield interpreter
    first, *others = clients.chosen(workspace.config)
    settings = list(first.diagnose(workspace))
    yield from settings
    yield from files.checks(workspace)
    yield from neighbours.tools(root)
    yield from neighbours.line_ends(workspace)
    yield from neighbours.start_folders(workspace)
    if interpreter.status != "fail" and settings[0].status != "fail":
        yield from self_test.checks(workspace)
    tracks = [track.id for track in workspace.config.tracks]
    for number, rule in enumerate(workspace.config.telemetry_rules, start=1):
        if rule["on"] not in tracks:
            detail = f"rule {number} (match: {rule['match']}) does nothing, because the {rule['on']} track is off"
            yield Check("telemetry", "warn", detail, "Add it to telemetry_tracks with `copier update`.")
    for client in others:
        yield from client.diagnose(workspace)
        for rel in files.ignored(root, [client.wiring]):
            yield Check(client.name, "fail", f"git ignores {rel}, so clones are unguarded", f"Run `git add -f {rel}`.")


def run_in(args: argparse.Namespace, root: str) -> int:
    if args.upstream:
        from . import upstream

        return upstream.run(root, as_json=args.json)
    files.sweep(root)
    return tell(list(examine(root)), args)


def tell(checks: list[Check], args: argparse.Namespace) -> int:
    failures = sum(check.status == "fail" for check in checks)
    if args.json:
        print(json.dumps({"ok": not failures, "checks": [check._asdict() for check in checks]}, indent=2))
    else:
        for check in checks:
            label = check.status if check.status == "ok" else check.status.upper()
            print(text.printable(f"{label:<5}{check.name}: {check.detail}"))
            if check.fix:
                print(text.printable(f"     {check.fix}"))
        print(f"\n{failures} of {len(checks)} checks failed." if failures else "\nThe hooks work.")
    return 1 if failures else 0
