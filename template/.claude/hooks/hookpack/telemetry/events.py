"""A tracked event, and the rule by which twins collapse."""

from __future__ import annotations

import os

from hookpack.system import fastjson, gitdir
from hookpack.system.errors import PackError

from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from hookpack.model import Event

Record = dict[str, "Any"]
TWIN_SECONDS = 10
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}


def new(
    kind: str, agent: str, *, session: str = "", name: str = "", ref: str = "", attrs: Record | None = None
) -> Record:
    known = {"session": session, "name": name, "ref": ref, "attrs": attrs}
    return {
        "id": os.urandom(12).hex(),
        "ts": state.timestamp(),
        "agent": agent,
        "type": kind,
        **{key: value for key, value in known.items() if value},
    }


def branch(folder: str) -> str:
    """The branch that is checked out there, or ""."""
    checkout = gitdir.find(os.path.realpath(folder))
    head = checkout.read("HEAD") if checkout else ""
    if head.endswith("/.invalid"):  # the refs are in a reftable
        from hookpack.system import git

        return git.ask(folder, "branch", "--show-current")
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: refs/heads/") else ""


def branch_of(event: Event) -> str:
    """Of the worktree that a call would change, which need not be the one that the agent started in."""
    roots = [change.place.root for change in event.action.changes] if event.action else []
    return branch(next(filter(None, roots), event.cwd))


def seconds(stamp: str) -> float:
    from datetime import datetime

    return datetime.fromisoformat(stamp.replace("Z", "+00:00")).timestamp()


def is_valid(event: object) -> bool:
    if not isinstance(event, dict) or not isinstance(event.get("attrs", {}), dict):
        return False
    required = [event.get(key) for key in ("id", "ts", "agent", "type")]
    if not all(
        isinstance(value, str) for value in required + [event.get(key, "") for key in ("session", "name", "ref")]
    ):
        return False
    try:
        return seconds(event["ts"]) >= 0
    except (ValueError, OverflowError):
        return False


def parse(line: bytes) -> Record | None:
    try:
        event = fastjson.loads(line.decode())
    except (ValueError, RecursionError):
        return None
    return event if is_valid(event) else None


def collapse(events: Iterable[Record]) -> list[Record]:
    """Oldest first, each id once, and without the twins of one that was kept."""
    import json

    kept = []
    last: dict[str, float] = {}
    for at, _, event in sorted({event["id"]: (seconds(event["ts"]), event["id"], event) for event in events}.values()):
        key = json.dumps({**event, "id": "", "ts": ""}, sort_keys=True)
        if key not in last or at - last[key] > TWIN_SECONDS:
            last[key] = at
            kept.append(event)
    return kept


def since(events: list[Record], moment: float) -> list[Record]:
    return [event for event in events if seconds(event["ts"]) >= moment]


def cutoff(duration: str) -> float:
    """The moment that lies a duration such as 30d in the past."""
    import time

    count, unit = duration[:-1], duration[-1:]
    if unit not in UNITS or not (count.isascii() and count.isdigit() and len(count) < 12):
        raise PackError(f"{duration!r} is not a duration. Write a whole number and s, m, h, d or w, such as 30d.")
    return max(0.0, time.time() - int(count) * UNITS[unit])
