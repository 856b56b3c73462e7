"""`share`: a copy of the guard log that is safe to hand to others.

Nothing is copied. Each value is a number, a date, or picked from a fixed list, so no text can slip through.
"""

from __future__ import annotations

import argparse
import json
import os
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from hookpack.code import scope
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace
from hookpack.telemetry import guard_stats, state

EVENT_TYPES = ("hook_fire", "agent_spawn", "complaint", "turn_end", "dispatch_import_failure")
MODELS = ("haiku", "sonnet", "opus", "fable")
COUNTED = ("soft_hits", "changed_outside", "known_problems", "friction")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="where to write it (default: shared_log.jsonl in state/)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _pick(value: object, choices: Sequence[str]) -> str | None:
    return None if value is None else next((choice for choice in choices if choice == value), "other")


def _blurred(entry: dict[str, Any], workspace: Workspace, numbers: dict[str, dict[str, int]]) -> dict[str, Any]:
    def number(key: str) -> int | None:
        return numbers[key].setdefault(entry[key], len(numbers[key]) + 1) if entry[key] else None

    guards, payload = workspace.config.guards, entry["payload"]
    markers = [marker for guard in guards for marker in guard.markers]
    return {
        "day": date.fromisoformat(entry["ts"][:10]).isoformat(),
        "event_type": _pick(entry["event_type"], EVENT_TYPES),
        "source": _pick(entry["source"], [guard.id for guard in guards]),
        "verdict": _pick(entry["verdict"], ("block", "allow", "warn")),
        "session": number("session_id"),
        "file": number("subject"),
        "language": scope.language(entry["subject"]) or None,
        "model": _pick(payload.get("model"), MODELS),
        "ending": _pick(payload.get("ending"), ("green", "not-green", "not-run", "unknown")),
        "markers": [_pick(waiver["marker"], markers) for waiver in payload.get("waivers", ())],
        "counts": {key: len(payload[key]) for key in COUNTED if key in payload},
    }


def _target(given: str | None, logs: list[str], workspace: Workspace) -> str:
    if not logs:
        raise PackError("there is no guard log yet.")
    if given and os.path.exists(given) and any(os.path.samefile(given, log) for log in logs):
        raise PackError("that is the guard log itself. Name another file.")
    return given or os.path.join(state.prepare(workspace.home), "shared_log.jsonl")


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    logs = state.logs(workspace)
    target = _target(args.file, logs, workspace)
    numbers: dict[str, dict[str, int]] = {"session_id": {}, "subject": {}}
    sources: Counter[str] = Counter()
    sample: dict[str, Any] = {}
    torn = 0
    with open(target, "w", encoding="ascii") as file:
        for line in (line for chunk in guard_stats.lines(logs) for line in chunk):
            try:
                entry = _blurred(json.loads(line), workspace, numbers)
            except (ValueError, LookupError, TypeError, AttributeError):
                torn += 1
                continue
            print(json.dumps(entry, separators=(",", ":")), file=file)
            sources[entry["source"]] += 1
            sample = sample if sample.get("verdict") == "block" else entry
    if args.json:
        print(json.dumps({"file": target, "lines": dict(sources), "torn_lines": torn, "sample": sample}, indent=2))
    else:
        print(f"Wrote {sum(sources.values())} lines to {target}, and skipped {torn}. Nothing was sent.")
        print("Sessions and files are numbered; there is no code, path, message or reason. A line looks like this:")
        print(json.dumps(sample, indent=2))
    return 0
