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
HOLDERS = 20  # files that are read for a class


def _text_of(path: str) -> str:
    try:
        return text.read(path) or ""
    except (LimitError, OSError):
        return ""


def _above(file: File) -> list[str]:
    """Its folder and those that hold it, nearest first."""
    folders = file.path.split("/")[:-1]
    return ["/".join([*folders[:count], ""]) for count in range(len(folders), -1, -1)]


def _module_files(file: File, module: str) -> list[str]:
    roots = _above(file)[:1] if module.startswith(".") else [*_above(file), "src/"]
    return [
        os.path.normpath(root + module).replace(os.sep, "/") + end
        for root in roots
        for end in discovery.language_of(file).module_files
    ]


def _is_method_of_value(call: Node, file: File) -> bool:
    """Not of the test itself, a module or a class."""
    receiver = call.prev.prev.text if call.prev.text in (".", "?.") else ""
    return receiver not in ("", *RECEIVERS) and not receiver[0].isupper() and receiver not in file.imports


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
        self._holders: dict[str, list[str]] = {}
        self._unknown: dict[str, bool] = {}
        for pair in files:
            for file in pair:
                file.is_unknown, file.elsewhere = self._is_unknown, self._elsewhere

    def _is_unknown(self, word: str) -> bool:
        """Whether the change is the first to name a module or a variable, and only in tests."""
        from hookpack.system import git

        if word not in self._unknown:
            is_new = not any(word in before.source.text for before in self._before.values())
            holders = git.files_holding(self._root, [word, word.replace("_", "-")]) if is_new else []
            self._unknown[word] = is_new and all(rel in self._sides[1] for rel in holders)
        return self._unknown[word]

    def _elsewhere(self, file: File, word: str) -> list[str]:
        from hookpack.system import git

        if word not in self._holders:
            paths = [
                rel
                for rel in git.files_holding(self._root, [word])
                if scope.language(rel) and rel not in self._sides[1]
            ]
            self._holders[word] = [_text_of(f"{self._root}/{rel}") for rel in paths[:HOLDERS]]
        return self._holders[word] + [other.source.code for other in self._sides[file in self._before].values()]

    def _text(self, rel: str) -> str:
        if rel not in self._texts:
            wanted = (
                scope.language(rel) and scope.is_guarded(rel, self._config) and scope.may_hold_tests(rel, self._config)
            )
            self._texts[rel] = _text_of(f"{self._root}/{rel}") if wanted else ""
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
        name = use.text.lstrip('"')
        if file.definition(name) and discovery.language_of(file).may_be_local(use):
            return file
        if not abroad or _is_method_of_value(use, file):
            return None
        if (file, name) not in self._homes:
            self._homes[file, name] = next(
                (other for other in self._holding(file, name) if other.definition(name)), None
            )
        return self._homes[file, name]

    def imports_tests(self, file: File, name: str) -> bool | None:
        """Whether a name is imported from test code or from the source. None if the project has no such file."""
        module = file.imports.get(name, ("", ""))[0]
        paths = _module_files(file, module) if module else []
        found = [rel for rel in paths if rel in self._sides[1] or os.path.isfile(f"{self._root}/{rel}")]
        return scope.is_test(found[0], self._config) if found else None

    def calls_source(self, file: File, call: Node) -> bool:
        """A method is the source's if that has its name, or if no file has and it is given nothing to look at."""
        from hookpack.system import git

        if not _is_method_of_value(call, file):
            return self.imports_tests(file, query.dotted(call)[0]) is False
        holders = [
            rel for rel in git.files_holding(self._root, [call.text]) if rel != file.path and scope.language(rel)
        ]
        return not all(scope.is_test(rel, self._config) for rel in holders) if holders else not call.next.kids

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
        language = discovery.language_of(file)
        for module in dict.fromkeys(
            path for origin, name in file.imports.values() for path in (origin, f"{origin}/{name}")
        ):
            yield from _module_files(file, module)
        yield from (folder + name for folder in _above(file) for name in language.setup_files if language.has_fixtures)
        yield from () if language.module_files else self._beside(file)

    def _beside(self, file: File) -> list[str]:
        folder, shared = _above(file)[0], discovery.language_of(file).shares_folder
        names = os.listdir(f"{self._root}/{folder}") if os.path.isdir(f"{self._root}/{folder}") else []
        names += [rel[len(folder) :] for rel in self._sides[1] if rel.startswith(folder)]
        named = [name for name in sorted(set(names)) if shared or file.holds(name.partition(".")[0])]
        return [folder + (name if "." in name else f"{name}/mod.rs") for name in named[:SIBLINGS]]
