"""Where evidence is kept: .git/hookpack/evidence, apart from telemetry. What is damaged counts as none."""

from __future__ import annotations

import os
import time

from hookpack.system import fastjson, files, gitdir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.system.workspace import Workspace

RUNS = "runs.json"
DAY = 86400
KEPT_DAYS = 14


def top(workspace: Workspace) -> str:
    """Shared by all worktrees of the clone. Without git it lies with the rest of the pack's state."""
    base = os.path.join(workspace.checkout.common, "hookpack") if workspace.checkout else ""
    return os.path.join(base or os.path.join(workspace.root, ".claude", "hooks", "state"), "evidence")


def folder(workspace: Workspace, session: str, root: str = "") -> str:
    """A session's folder or, given the project's `root` in one worktree, its folder for that worktree."""
    own = os.path.join(top(workspace), f"session-{files.name_for(session)}")
    if not root:
        return own
    checkout = gitdir.find(root)
    return os.path.join(own, f"tree-{checkout.name if checkout else ''}")


def load(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            value = fastjson.loads(file.read().decode())
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _stored(path: str, value: dict[str, Any]) -> bytes:
    from hookpack.system import secrets

    files.make_folder(os.path.dirname(path))
    return fastjson.dumps(secrets.mask_all(value)).encode()


def save(path: str, value: dict[str, Any]) -> None:
    """Whole or not at all, with secrets masked. Raises OSError."""
    files.replace(path, _stored(path, value))


def append(path: str, value: dict[str, Any]) -> None:
    """As one more line, with secrets masked. Raises OSError."""
    files.append(path, _stored(path, value) + b"\n")


def drop_old_sessions(workspace: Workspace) -> None:
    """Once a day, remove the evidence, baselines and copies that nothing has used lately."""
    state, now = os.path.dirname(top(workspace)), time.time()
    stamp = os.path.join(state, "tidied")
    if not os.path.isdir(state) or (os.path.exists(stamp) and os.path.getmtime(stamp) > now - DAY):
        return
    from pathlib import Path
    from shutil import rmtree

    save(stamp, {})
    for path in (found for kind in ("evidence/*", "turns/*", "turns/copies/*") for found in Path(state).glob(kind)):
        if max(inner.lstat().st_mtime for inner in (path, *path.rglob("*"))) < now - KEPT_DAYS * DAY:
            (rmtree if path.is_dir() else os.remove)(path)
