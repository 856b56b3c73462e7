"""The test code around a change. Nothing is read until a judgement turns on it."""

from __future__ import annotations

from .. import languages, scope
from ..core import text
from ..core.errors import LimitError
from ..testcode.units import File

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..core.config import Config


class Neighbours:
    def __init__(self, root: str, config: Config, changed: set[str]) -> None:
        self._root, self._config, self._changed = root, config, changed
        self._files: dict[str, File | None] = {}

    def read(self, rel: str) -> File | None:
        """A file of test code that the change leaves alone."""
        if rel not in self._files:
            wanted = rel not in self._changed and scope.language(rel) and scope.is_guarded(rel, self._config)
            try:
                found = text.read(f"{self._root}/{rel}") if wanted and scope.may_hold_tests(rel, self._config) else None
                inline = not scope.is_test(rel, self._config)
                self._files[rel] = File(rel, languages.read(rel, found), inline=inline) if found else None
            except LimitError:
                self._files[rel] = None
        return self._files[rel]

    def suites_holding(self, words: Iterable[str]) -> Iterator[File]:
        """The files that a runner collects, and that hold any of the words."""
        from ..host import git

        for rel in git.files_holding(self._root, words):
            if (file := self.read(rel)) and (file.inline or scope.is_collected(rel, self._config)):
                yield file
