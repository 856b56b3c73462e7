"""The test code around a change. Nothing is read until a judgement turns on it."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.code.syntax import query
from hookpack.code.syntax.names import RECEIVERS
from hookpack.code.testcode.units import File
from hookpack.system import text
from hookpack.system.errors import LimitError

from . import discovery, pairing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.code.syntax.tree import Node
    from hookpack.code.testcode.units import Unit
    from hookpack.system.config import Config

SIBLINGS = 200


class Neighbours:
    """`files` are the changed ones, before and after. Each side of the change sees its own version of them."""

    def __init__(self, root: str, config: Config, files: list[tuple[File, File]]) -> None:
        self._root, self._config = root, config
        self._sides = [{file.path: file for file in side} for side in zip(*files)]
        self._before = {after: before for before, after in files}
        self._texts: dict[str, str] = {}
        self._files: dict[str, File] = {}
        self._paths: dict[File, list[str]] = {}
        self._homes: dict[tuple[File, str], File | None] = {}
        self._unknown: dict[str, bool] = {}
        for pair in files:
            for file in pair:
                file.is_unknown = self._is_unknown

    def _is_unknown(self, word: str) -> bool:
        """Whether the change is the first to name a module or a variable, and only in tests."""
        from hookpack.system import git

        if word not in self._unknown:
            is_new = not any(word in before.source.text for before in self._before.values())
            holders = git.files_holding(self._root, [word, word.replace("_", "-")]) if is_new else []
            self._unknown[word] = is_new and all(rel in self._sides[1] for rel in holders)
        return self._unknown[word]

    def _text(self, rel: str) -> str:
        if rel not in self._texts:
            wanted = (
                scope.language(rel) and scope.is_guarded(rel, self._config) and scope.may_hold_tests(rel, self._config)
            )
            try:
                self._texts[rel] = (wanted and text.read(f"{self._root}/{rel}")) or ""
            except (LimitError, OSError):
                self._texts[rel] = ""
        return self._texts[rel]

    def _read(self, rel: str) -> File:
        if rel not in self._files:
            inline = not scope.is_test(rel, self._config)
            self._files[rel] = File(rel, languages.read(rel, self._text(rel)), inline=inline)
        return self._files[rel]

    def suites_holding(self, words: Iterable[str]) -> Iterator[File]:
        """The files that a runner collects, that the change leaves alone, and that hold any of the words."""
        from hookpack.system import git

        for rel in git.files_holding(self._root, words):
            if not any(rel in side for side in self._sides) and self._text(rel):
                file = self._read(rel)
                if file.inline or scope.is_collected(rel, self._config):
                    yield file

    def copies(self, tests: list[Unit]) -> dict[Unit, Unit]:
        """Each test's copy in a file that the change leaves alone. A move takes two calls: a copy, then a removal."""
        names = {test.name for test in tests}
        others = [unit for file in self.suites_holding(names) for unit in discovery.tests(file, file.whole)]
        found = {(unit.name, pairing.body(unit)): unit for unit in others if unit.name in names}
        return {test: found[key] for test in tests if (key := (test.name, pairing.body(test))) in found}

    def earlier(self, unit: Unit) -> Unit | None:
        """A unit as it was before the change, if it was there."""
        before = self._before.get(unit.file)
        if not before:
            return unit
        (start, end), (_, was) = unit.file.source.window, before.source.window
        at = unit.span[0] if unit.span[0] < start else unit.span[0] + was - end
        inside = start <= unit.span[0] < end or at < 0
        return next(
            (old for old in discovery.units(before, None if inside else (at, at + 1)) if old.path == unit.path), None
        )

    def home(self, file: File, use: Node, *, abroad: bool = True) -> File | None:
        """The file of test code that defines what a call or a fixture names."""
        name, language = use.text.lstrip('"'), discovery.language_of(file)
        if file.definition(name) and language.may_be_local(use):
            return file
        receiver = use.prev.prev.text if use.prev.text in query.DOTS else ""
        if not abroad or (
            receiver
            and receiver not in RECEIVERS
            and receiver not in file.imports
            and not receiver[0].isupper()
            and use.prev.text != "::"
        ):
            return None
        if (file, name) not in self._homes:
            self._homes[file, name] = next(
                (other for other in self._holding(file, name) if other.definition(name)), None
            )
        return self._homes[file, name]

    def _holding(self, file: File, name: str) -> Iterator[File]:
        changed = self._sides[self._sides[0].get(file.path) is not file]
        if file not in self._paths:
            self._paths[file] = [rel for rel in dict.fromkeys(self._used_by(file)) if rel != file.path]
        for rel in self._paths[file]:
            other = changed.get(rel) or (self._read(rel) if name in self._text(rel) else None)
            if other and not other.inline:
                yield other

    def _used_by(self, file: File) -> Iterator[str]:
        """Where a file's helpers may be: in what it imports, in set-up files above it, and beside it."""
        language, folders = discovery.language_of(file), file.path.split("/")[:-1]
        above = ["/".join([*folders[:count], ""]) for count in range(len(folders), -1, -1)]
        imported = [path for origin, name in file.imports.values() for path in (origin, f"{origin}/{name}")]
        for module in dict.fromkeys(imported):
            for folder in above[:1] if module.startswith(".") else above:
                yield from (os.path.normpath(folder + module) + ending for ending in language.module_files)
        yield from (folder + name for folder in above for name in language.setup_files if language.has_fixtures)
        if not language.module_files and os.path.isdir(folder := f"{self._root}/{above[0]}"):
            names = {*os.listdir(folder), *(rel[len(above[0]) :] for rel in self._sides[1] if rel.startswith(above[0]))}
            named = [name for name in sorted(names) if language.shares_folder or file.holds(name.partition(".")[0])]
            yield from (above[0] + (name if "." in name else f"{name}/mod.rs") for name in named[:SIBLINGS])
