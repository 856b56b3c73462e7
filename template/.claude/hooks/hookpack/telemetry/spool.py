"""Events wait in a spool inside the checkout, which is all that a sandboxed agent may write.

Writers take turns with a flush, which renames the file. So a claimed file is complete, and never changes.
"""

from __future__ import annotations

import os

from hookpack.system import fastjson
from hookpack.system import files as disk

from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import FileIO

    from hookpack.system.workspace import Workspace

    from .events import Record

OPEN = "open.jsonl"
NEARBY = ".hookpack-spool"  # in the folder where a sandboxed client started, when state/ is out of its reach


def _turn(folder: str) -> FileIO:
    file = open(os.path.join(folder, "lock"), "ab", buffering=0)  # noqa: SIM115
    disk.lock(file.fileno())
    return file


def append(folder: str, event: Record) -> None:
    os.makedirs(folder, exist_ok=True)
    with _turn(folder):
        disk.append(os.path.join(folder, OPEN), fastjson.dumps(event).encode() + b"\n")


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
    path, target = os.path.join(folder, OPEN), os.path.join(folder, f"claimed-{os.urandom(8).hex()}.jsonl")
    if os.path.exists(path):
        with _turn(folder):
            disk.patiently(lambda: os.rename(path, target))
    return claimed(folder)
