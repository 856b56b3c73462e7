"""`explain`: the verdict on a command or a payload. It runs nothing and logs nothing."""

from __future__ import annotations

import json
import os
import sys

from .. import dispatch, engine
from ..core import load, text
from ..core.errors import PackError
from ..engine import wording
from ..model import Effect
from ..shell import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

    from ..host.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        default="-",
        metavar="COMMAND",
        help="a shell command or a hook payload in JSON; `-` or nothing reads it from standard input",
    )
    parser.add_argument(
        "--client", default="claude", choices=("claude", "codex", "opencode"), help="whose payload it is"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def _payload(subject: str) -> dict[str, Any]:
    source = text.decode(sys.stdin.buffer.read()) if subject == "-" else subject
    if not source.strip():
        raise PackError("give a shell command or a payload, as the argument or on standard input.")
    if "".join(source.split(maxsplit=2)[:2]).startswith(('{"', "{}")):
        return dispatch.parse_payload(source.encode("utf-8", "replace"))
    return {"tool_name": "Bash", "tool_input": {"command": source}, "cwd": os.getcwd()}


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if args.client != "claude" and args.client not in workspace.config.extra_clients:
        raise PackError(f"{args.client} is not among extra_clients. Add it with `copier update`.")
    payload = _payload(args.subject)
    name = payload.get("hook_event_name") or ("PreToolUse" if "tool_name" in payload else "")
    rulings: list[engine.Ruling] = []
    effects: list[Effect] = []
    for event in load(f"clients.{args.client}").read(name, payload, workspace):
        if event.action:
            event.action.stop = None  # auditing a turn would use up its one sending back
            rulings += engine.judge(event.action, engine.guards_for(workspace.config, *event.kinds))
            effects += event.action.shell.effects if event.action.shell else []
    verdicts = [ruling.verdict for ruling in rulings]
    verdict = next((worst for worst in ("block", "warn") if worst in verdicts), "allow")
    touched = [{"effect": effect.kind, "path": effect.place.shown.replace(UNKNOWN, "?")} for effect in effects]
    if args.json:
        guards = [
            {
                "guard": ruling.guard.id,
                "verdict": ruling.verdict,
                "reasons": [wording.describe(finding) for finding in ruling.blocks + ruling.warnings],
                "waived": [wording.describe(finding) for finding in ruling.waived],
            }
            for ruling in rulings
        ]
        print(json.dumps({"verdict": verdict, "guards": guards, "effects": touched}, indent=2))
    else:
        lines = [verdict, *(f"  would {item['effect']} {item['path']}" for item in touched)]
        for ruling in rulings:
            lines += [*ruling.refusal().splitlines(), *ruling.warning().splitlines()]
            lines += [f"WAIVED: {wording.describe(found)} ({': '.join(found.waiver or ())})" for found in ruling.waived]
        print("\n".join(map(text.printable, lines)))
    return 1 if verdict == "block" else 0
