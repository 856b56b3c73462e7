"""Events wait in a spool inside the checkout, which is all that a sandboxed agent may write.

A writer holds a shared lock. A flush renames the file and then waits for an exclusive one, so a claimed file
is complete and never changes.
"""

from __future__ import annotations

import fcntl
import os

from ..core import fastjson
from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.workspace import Workspace
    from .events import Record

OPEN = "open.jsonl"
NEARBY = ".hookpack-spool"  # in the folder where a sandboxed client started, when state/ is out of its reach


def append(folder: str, event: Record) -> None:
    path, line = os.path.join(folder, OPEN), fastjson.dumps(event).encode() + b"\n"
    os.makedirs(folder, exist_ok=True)
    while True:
        with open(path, "a+b", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            stat = os.fstat(file.fileno())
            try:
                if not os.path.samestat(stat, os.stat(path)):
                    continue
            except FileNotFoundError:  # claimed since it was opened
                continue
            torn = stat.st_size and os.pread(file.fileno(), 1, stat.st_size - 1) != b"\n"
            if file.write(b"\n" + line if torn else line) < len(line):
                raise OSError(f"the disk took only part of the event in {path}")
            return


def own(workspace: Workspace) -> str:
    return os.path.join(state.prepare(workspace.home), "spool")


def _registry(workspace: Workspace) -> str:
    return os.path.join(state.shared(workspace), "start-folders")


def start_folders(workspace: Workspace) -> list[str]:
    return [folder for folder in os.fsdecode(state.read(_registry(workspace))).split("\0") if folder]


def note_start(workspace: Workspace, folder: str) -> None:
    if folder not in start_folders(workspace):
        os.makedirs(state.shared(workspace), exist_ok=True)
        state.append(_registry(workspace), os.fsencode(folder + "\0"))


def nearby(folder: str) -> str:
    spool = os.path.join(folder, NEARBY)
    if not os.path.isdir(spool):
        os.makedirs(spool, exist_ok=True)
        state.append(os.path.join(spool, ".gitignore"), b"*\n")
    return spool


def folders(workspace: Workspace) -> list[str]:
    """Every spool of the clone that exists."""
    spools = [state.path(root, "spool") for root in (workspace.home, *workspace.roots())]
    spools += [os.path.join(folder, NEARBY) for folder in start_folders(workspace)]
    return [folder for folder in dict.fromkeys(map(os.path.realpath, spools)) if os.path.isdir(folder)]


def files(folder: str) -> list[str]:
    return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".jsonl")]


def claimed(folder: str) -> list[str]:
    return [path for path in files(folder) if os.path.basename(path) != OPEN]


def claim(folder: str) -> list[str]:
    """The files that are ready to flush, with those that an earlier flush left behind."""
    if os.path.exists(os.path.join(folder, OPEN)):
        os.rename(os.path.join(folder, OPEN), os.path.join(folder, f"claimed-{os.urandom(8).hex()}.jsonl"))
    paths = claimed(folder)
    for path in paths:
        with open(path, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
    return paths
