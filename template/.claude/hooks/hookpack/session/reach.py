"""Whether a test can reach a change to the source, going by names. In doubt it can."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.system import git, text

from . import definitions, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change, TestRef
    from hookpack.system.config import Config

MOST_FILES = 40  # that use what changed. Code that is used more widely may be reached from anywhere.
ENTRY_POINTS = ("main", "init", "default", "")
IMPORTS = ("import", "from", "use", "package", "using", "module.exports", "export {", "export *", "__all__")


class Statement:
    """One that starts at a file's left margin, with all that it holds."""

    def __init__(self, code: list[str], lines: list[str]) -> None:
        self.text = "".join("".join(lines).split())
        self.uses = set(words.names("\n".join(code)))
        name, is_certain = definitions.defined(code[0].replace("exports.", "", 1))
        self.is_import = code[0].startswith(IMPORTS) or "require(" in code[0]
        # What defines no name runs by itself, and what is decorated or implements a type is called by others.
        self.name = name if is_certain and name.isidentifier() and not code[0].startswith(("func (", "impl")) else ""


def _statements(rel: str, source: str) -> list[Statement]:
    plain = languages.read(rel, source).less_comments(0, len(source))
    code, lines = languages.read(rel, plain).code.split("\n"), plain.split("\n")
    starts = [at for at, line in enumerate(code) if line[:1].isalpha() or line[:1] in ("_", "@", "$", "#")]
    starts = [at for at in starts if not at or not code[at - 1].startswith("@")]
    return [Statement(code[start:end], lines[start:end]) for start, end in zip(starts, [*starts[1:], len(code)])]


def _changed_names(change: Change) -> set[str]:
    old, new = (_statements(change.place.rel, side or "") for side in (change.before, change.after))
    kept = {statement.text for statement in old} & {statement.text for statement in new}
    changed = [statement for statement in old + new if statement.text not in kept]
    # An import that changes may give a name another meaning.
    imported = {name for statement in changed if statement.is_import and statement in old for name in statement.uses}
    return {statement.name for statement in changed if not statement.is_import} | imported


class Reach:
    """`changes` are to source, data and settings."""

    def __init__(self, changes: list[Change], root: str, config: Config) -> None:
        self._root, self._config = root, config
        self._names = {change: self._affected(change) for change in changes}

    def _affected(self, change: Change) -> set[str] | None:
        """The definitions that changed, and all that use them. None if anything may."""
        if not scope.language(change.place.rel) or change.source is not change.place:
            return None
        names, fresh = set(), _changed_names(change)
        while fresh:
            names |= fresh
            users = [rel for rel in git.files_holding(self._root, fresh) if self._is_source(rel)]
            if not fresh.isdisjoint(ENTRY_POINTS) or len(users) > MOST_FILES or len(names) > MOST_FILES:
                return None
            statements = (each for rel in users for each in _statements(rel, self._read(rel)) if not each.is_import)
            fresh = {statement.name for statement in statements if not statement.uses.isdisjoint(fresh)} - names
        return names

    def _is_source(self, rel: str) -> bool:
        """The tests' helpers count, since a test may reach the source through them."""
        is_read = scope.language(rel) and scope.is_guarded(rel, self._config)
        return bool(is_read) and not scope.is_collected(rel, self._config)

    def _read(self, rel: str) -> str:
        return text.read(os.path.join(self._root, rel)) or ""

    def files(self, test: TestRef) -> set[str]:
        """The changed files that may bear on the test."""
        if not test.names or not scope.language(test.path):
            return {change.place.rel for change in self._names}
        used = set(words.names(f"{test.before}\n{test.after}"))
        around = [each for each in _statements(test.path, self._read(test.path)) if not _is_other_test(each, test)]
        used.update(name for each in around if not each.is_import or "as" in each.uses for name in each.uses)
        return {change.place.rel for change, names in self._names.items() if names is None or names & used}


def _is_other_test(statement: Statement, test: TestRef) -> bool:
    """All else in a test's file may be its set-up."""
    is_named_so = statement.name.lower().startswith("test") or statement.text.startswith(("test(", "it("))
    return is_named_so and statement.name not in (test.names[0], "TestMain")
