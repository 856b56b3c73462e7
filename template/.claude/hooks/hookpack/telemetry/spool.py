"""Events wait in a spool: in .git, or inside the checkout where that is all that a sandboxed agent may write.

Writers take turns with a flush, which renames the file. So a claimed file is complete, and never changes.
"""

from __future__ import annotations

import os

from hookpack.system import fastjson, secrets
from hookpack.system import files as disk

from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.workspace import Workspace

    from .events import Record

OPEN, LOCK = "open.jsonl", "lock"
NEARBY = ".hookpack-spool"  # in the folder where a sandboxed client started, when state/ is out of its reach


def append(folder: str, event: Record) -> None:
    with disk.locked(os.path.join(disk.make_folder(folder), LOCK)):
        disk.append(os.path.join(folder, OPEN), fastjson.dumps(secrets.mask_all(event)).encode() + b"\n")


def shared(workspace: Workspace) -> str:
    return os.path.join(state.prepare_shared(workspace), "spool")


def in_checkout(workspace: Workspace) -> str:
    return os.path.join(state.prepare(workspace.home), "spool")


def _registry(workspace: Workspace) -> str:
    return os.path.join(state.shared(workspace), "start-folders")


def start_folders(workspace: Workspace) -> list[str]:
    return [folder for folder in os.fsdecode(state.read(_registry(workspace))).split("\0") if folder]


def note_start(workspace: Workspace, folder: str) -> None:
    if folder not in start_folders(workspace):
        state.prepare_shared(workspace)
        disk.append(_registry(workspace), os.fsencode(folder + "\0"))


def folders(workspace: Workspace) -> list[str]:
    """Every spool of the clone that exists."""
    spools = [state.path(root, "spool") for root in (workspace.home, *workspace.roots())]
    spools.append(os.path.join(state.shared(workspace), "spool"))
    spools += [os.path.join(folder, NEARBY) for folder in start_folders(workspace)]
    return [folder for folder in dict.fromkeys(map(os.path.realpath, spools)) if os.path.isdir(folder)]


def is_exposed(workspace: Workspace) -> bool:
    """Whether events wait where `git clean` would remove them."""
    return any(files(folder) for folder in folders(workspace) if not folder.startswith(state.shared(workspace)))


def files(folder: str) -> list[str]:
    return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".jsonl")]


def claimed(folder: str) -> list[str]:
    return [path for path in files(folder) if os.path.basename(path) != OPEN]


def claim(folder: str) -> list[str]:
    """The files that are ready to flush, with those that an earlier flush left behind."""
    path, target = os.path.join(folder, OPEN), os.path.join(folder, f"claimed-{os.urandom(8).hex()}.jsonl")
    if os.path.exists(path):
        with disk.locked(os.path.join(folder, LOCK)):
            disk.patiently(lambda: os.rename(path, target))
    return claimed(folder)
