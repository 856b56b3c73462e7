"""Where telemetry is kept: the git-ignored state/ folder, and one in .git that outlives `git clean`."""

from __future__ import annotations

import os
import time

from hookpack.system import files
from hookpack.system.config import STATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

LOG = "harness_events.jsonl"
HEAD_BYTES = 64  # of a log. They hold the time of its first line, and so tell it from any other
_MOMENTS: dict[Event, str] = {}


def path(root: str, *names: str) -> str:
    return os.path.join(root, STATE, *names)


def shared(workspace: Workspace) -> str:
    """The folder that all worktrees of the clone share, and that outlives each of them."""
    return os.path.join(workspace.checkout.common, "hookpack") if workspace.checkout else path(workspace.home)


def prepare(root: str) -> str:
    """Make state/ on first use."""
    return ignored_folder(path(root))  # it outlasts a checkout that has no pack


def prepare_shared(workspace: Workspace) -> str:
    return files.make_folder(shared(workspace)) if workspace.checkout else prepare(workspace.home)


def ignored_folder(folder: str) -> str:
    ignore = os.path.join(files.make_folder(folder), ".gitignore")
    if not os.path.exists(ignore):
        files.append(ignore, b"*\n")
    return folder


def read(file: str) -> bytes:
    try:
        with files.patiently(lambda: open(file, "rb")) as stream:
            return stream.read()
    except FileNotFoundError:
        return b""


def copy_of(workspace: Workspace, log: str) -> str:
    """Where a worktree's guard log is kept for the clone."""
    with files.patiently(lambda: open(log, "rb")) as file:
        number = int.from_bytes(file.read(HEAD_BYTES), "big") % (2**61 - 1)
    return os.path.join(shared(workspace), "logs", f"{number:x}.jsonl")


def update_copy(workspace: Workspace, log: str) -> None:
    """Hooks that do this at once write the same bytes at the same place."""
    if not workspace.checkout:
        return
    path = copy_of(workspace, log)
    prepare_shared(workspace)
    files.make_folder(os.path.dirname(path))
    with open(log, "rb") as source, open(path, "r+b", opener=files.private) as copy:
        source.seek(copy.seek(0, os.SEEK_END))
        while chunk := source.read(2**16):
            copy.write(chunk)


def logs(workspace: Workspace) -> list[str]:
    """The guard log of each worktree, and the copies of those that are gone."""
    roots = (workspace.home, *workspace.roots())
    present = {copy_of(workspace, log): log for root in roots if os.path.isfile(log := path(root, LOG))}
    folder = os.path.join(shared(workspace), "logs")
    copies = [os.path.join(folder, name) for name in os.listdir(folder)] if os.path.isdir(folder) else []
    found = {**{copy: copy for copy in copies if copy.endswith(".jsonl")}, **present}
    return sorted(found.values(), key=os.path.getmtime)


def moment(event: Event) -> str:
    """One time for an event's lines in the log and for its tracked events, by which the report knows them as one."""
    return _MOMENTS.setdefault(event, timestamp())


def timestamp() -> str:
    seconds, micros = divmod(time.time_ns() // 1000, 10**6)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{micros:06}+00:00"
