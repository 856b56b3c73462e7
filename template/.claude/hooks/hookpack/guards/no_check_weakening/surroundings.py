"""What the project holds besides the change: other settings files, and the traces of files that are gone."""

from __future__ import annotations

import os

from hookpack.code import scope
from hookpack.code.test_config import tools_of
from hookpack.model import Change
from hookpack.system import git, globs, text
from hookpack.system.workspace import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

MOST_FILES = 40
MOST_BYTES = 100_000
COMMITS = 10  # in which a removal counts as recent


class Surroundings:
    def __init__(self, action: Action, changes: list[Change]) -> None:
        self._action = action
        self._changes = changes
        self._root = changes[0].place.root
        self._removed: set[str] | None = None
        self._present: set[str] | None = None

    def neighbours(self) -> list[Change]:
        """The settings files beside the changed ones, at the top and in CI, each as a change of nothing."""
        changed = {place.rel for change in self._changes for place in (change.source, change.place)}
        folders = {(change.place.root, change.place.rel.rpartition("/")[0]) for change in self._changes}
        folders |= {(self._root, ""), (self._root, ".github/workflows")}
        places = [
            Place.under(root, f"{folder}/{name}".lstrip("/"))
            for root, folder in sorted(folders)
            for name in sorted(next(os.walk(os.path.join(root, folder)), ("", [], []))[2])
        ]
        wanted = [
            place
            for place in places
            if place.rel not in changed
            and tools_of(place.rel)
            and scope.is_guarded(place.rel, self._action.workspace.config)
            if os.path.isfile(place.path) and os.path.getsize(place.path) < MOST_BYTES
        ]
        return [Change(place, content, content) for place in wanted[:MOST_FILES] if (content := text.read(place.path))]

    def is_gone(self, folder: str, pattern: str) -> bool:
        """Whether a path or pattern in a folder's settings names files that were lately removed, and no others."""
        pattern = pattern.removeprefix("<rootDir>/").removesuffix("/...").partition("::")[0]
        readings = [pattern, f"{folder}/{pattern}"]
        if not any(globs.any_match(readings, rel) for rel in self._lately_removed()):
            return False
        return not any(globs.any_match(readings, rel) for rel in self._still_there())

    def _git(self, *args: str) -> set[str]:
        return set(git.ask(self._root, *args, "-z").split("\0")) - {""}

    def _lately_removed(self) -> set[str]:
        if self._removed is None:
            listed = ("--name-only", "--no-renames", "--relative")
            touched = self._git("diff", *listed, "HEAD") | self._git("log", f"-{COMMITS}", "--format=", *listed)
            self._removed = {rel for rel in touched if not os.path.lexists(os.path.join(self._root, rel))}
            self._removed.update(change.source.rel for change in self._action.changes if change.removed)
        return self._removed

    def _still_there(self) -> set[str]:
        if self._present is None:
            self._present = self._git("ls-files", "--cached", "--others", "--exclude-standard") - self._lately_removed()
        return self._present
