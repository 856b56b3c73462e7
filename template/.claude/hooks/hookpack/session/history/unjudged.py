"""Changes that the guards cannot read, named for the person."""

from __future__ import annotations

import os

from hookpack.system import git, text
from hookpack.system.errors import LimitError

from .copies import is_read
from .scan import Scan, changed_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Change
    from hookpack.system.config import Config
    from hookpack.system.gitdir import Checkout


def not_text(changes: list[Change], config: Config) -> Iterator[str]:
    for change in changes:
        try:
            sides = (change.before, change.after) if is_read(change.place.rel, config) else ()
        except LimitError:
            continue  # the engine names it
        if any(side.count("\0") > len(side) // 10 for side in sides if side):
            yield f"{change.place.rel} was not judged: it is not text in UTF-8, or in UTF-16 with a byte order mark."


def _submodules(top: str) -> Iterator[str]:
    """The folders of those that are checked out, at any depth."""
    for line in (text.read(os.path.join(top, ".gitmodules")) or "").split("\n"):
        key, _, value = line.partition("=")
        folder = os.path.realpath(os.path.join(top, value.strip().strip('"')))
        if key.strip() == "path" and folder.startswith(top + os.sep) and os.path.exists(os.path.join(folder, ".git")):
            yield folder
            yield from _submodules(folder)


def changed_submodules(root: str, checkout: Checkout, config: Config, since: int | None = None) -> Iterator[str]:
    """Those with uncommitted code. With `since`, in nanoseconds: those whose code was written or committed later."""
    folders = [folder for folder in _submodules(checkout.top) if folder.startswith(root + os.sep)]
    for folder, scan in [(folder, Scan(folder, hidden=False)) for folder in folders]:
        rel, names = os.path.relpath(folder, root).replace(os.sep, "/"), list(scan.state().dirty)
        if since is not None:
            options = (f"--since=@{since // 10**9}", "--format=", "--name-only", "-z")
            names += git.ask(folder, "log", *options).split("\0")
        paths = (os.path.join(folder, name) for name in names if is_read(f"{rel}/{name}", config))
        if max(map(changed_at, paths), default=0) > (since or 0):
            yield rel
