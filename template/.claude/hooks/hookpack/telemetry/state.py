"""The git-ignored state/ folder, and what every writer to it needs."""

from __future__ import annotations

import os
import time

from hookpack.system.config import STATE
from hookpack.system.files import append, make_folder, patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

__all__ = ["append"]

LOG = "harness_events.jsonl"
_MOMENTS: dict[Event, str] = {}


def path(root: str, *names: str) -> str:
    return os.path.join(root, STATE, *names)


def shared(workspace: Workspace) -> str:
    """The folder that all worktrees of the clone share, and that outlives each of them."""
    return os.path.join(workspace.checkout.common, "hookpack") if workspace.checkout else path(workspace.home)


def prepare(root: str) -> str:
    """Make state/ on first use."""
    return ignored_folder(path(root))  # it outlasts a checkout that has no pack


def ignored_folder(folder: str) -> str:
    ignore = os.path.join(make_folder(folder), ".gitignore")
    if not os.path.exists(ignore):
        append(ignore, b"*\n")
    return folder


def read(file: str) -> bytes:
    try:
        with patiently(lambda: open(file, "rb")) as stream:
            return stream.read()
    except FileNotFoundError:
        return b""


def moment(event: Event) -> str:
    """One time for an event's lines in the log and for its tracked events, by which the report knows them as one."""
    return _MOMENTS.setdefault(event, timestamp())


def timestamp() -> str:
    seconds, micros = divmod(time.time_ns() // 1000, 10**6)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{micros:06}+00:00"
