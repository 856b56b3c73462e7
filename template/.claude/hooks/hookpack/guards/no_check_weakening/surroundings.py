"""What the project holds besides the change: other settings files, and the traces of files that are gone."""

from __future__ import annotations

import os
from functools import cached_property

from hookpack.code import scope
from hookpack.code.test_config import tools_of
from hookpack.model import Action, Change
from hookpack.system import git, globs, text
from hookpack.system.workspace import Place

MOST_FILES = 40
MOST_BYTES = 100_000
COMMITS = 10  # in which a removal counts as recent


class Surroundings:
    def __init__(self, action: Action, changes: list[Change]) -> None:
        self._action = action
        self._changes = changes
        self._root = changes[0].place.root

    def neighbours(self) -> list[Change]:
        """The settings files beside the changed ones, at the top and in CI, each as a change of nothing."""
        changed = {place.rel for change in self._changes for place in (change.source, change.place)}
        folders = {"", ".github/workflows", *(change.place.rel.rpartition("/")[0] for change in self._changes)}
        places = [
            place for folder in sorted(folders) for place in self._settings_in(folder) if place.rel not in changed
        ]
        return [Change(place, content, content) for place in places[:MOST_FILES] if (content := text.read(place.path))]

    def _settings_in(self, folder: str) -> list[Place]:
        _, _, names = next(os.walk(os.path.join(self._root, folder)), ("", [], []))
        rels = filter(tools_of, sorted(f"{folder}/{name}".lstrip("/") for name in names))
        places = [Place.under(self._root, rel) for rel in rels if scope.is_guarded(rel, self._action.workspace.config)]
        return [place for place in places if os.path.isfile(place.path) and os.path.getsize(place.path) < MOST_BYTES]

    def is_gone(self, folder: str, pattern: str) -> bool:
        """Whether a path or pattern in a folder's settings names files that were lately removed, and no others."""
        pattern = pattern.removeprefix("<rootDir>/").removesuffix("/...").partition("::")[0]
        readings = [pattern, f"{folder}/{pattern}"]
        if not any(globs.any_match(readings, rel) for rel in self._lately_removed):
            return False
        return not any(globs.any_match(readings, rel) for rel in self._still_there)

    def _git(self, *args: str) -> set[str]:
        return set(git.ask(self._root, *args, "-z").split("\0")) - {""}

    @cached_property
    def _lately_removed(self) -> set[str]:
        listed = ("--name-only", "--no-renames", "--relative")
        touched = self._git("diff", *listed, "HEAD") | self._git("log", f"-{COMMITS}", "--format=", *listed)
        removed = {rel for rel in touched if not os.path.lexists(os.path.join(self._root, rel))}
        return removed | {change.source.rel for change in self._action.changes if change.removed}

    @cached_property
    def _still_there(self) -> set[str]:
        return self._git("ls-files", "--cached", "--others", "--exclude-standard") - self._lately_removed
