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

MOST_USERS = 10  # of what changed. Code that is used more widely may be reached from anywhere.
ENTRY_POINTS = ("main", "init", "default", "")
IMPORTS = ("import", "from", "use", "package", "using", "module.exports", "export {", "export *", "__all__")


class Statement:
    """One that starts at a file's left margin, with all that it holds."""

    def __init__(self, code: list[str], lines: list[str]) -> None:
        self.text = "".join("".join(lines).split())
        self.uses = set(words.names("\n".join(code)))
        name, is_certain = definitions.defined(code[0].replace("exports.", "", 1))
        self.is_class = "class" in code[0].split()
        self.is_import = code[0].startswith(IMPORTS) or "require(" in code[0]
        # What defines no name runs by itself, and what is decorated or implements a type is called by others.
        self.name = name if is_certain and name.isidentifier() and not code[0].startswith(("func (", "impl")) else ""

    def may_set_up(self, test: TestRef) -> bool:
        """All in a test's file may, but the other tests, and imports that rename nothing."""
        is_test = self.name.lower().startswith("test") or self.text.startswith(("test(", "it("))
        return "as" in self.uses if self.is_import else not is_test or self.name in (test.names[0], "TestMain")


def _statements(rel: str, source: str | None) -> list[Statement]:
    plain = languages.read(rel, source or "").less_comments(0, len(source or ""))
    code, lines = languages.read(rel, plain).code.split("\n"), plain.split("\n")
    starts = [at for at, line in enumerate(code) if line[:1].isalpha() or line[:1] in ("_", "@", "$", "#")]
    starts = [at for at in starts if not code[at - 1].startswith("@")]
    return [Statement(code[start:end], lines[start:end]) for start, end in zip(starts, [*starts[1:], len(code)])]


def _changed_names(change: Change) -> set[str]:
    old, new = (
        {each.text: each for each in _statements(change.place.rel, side)} for side in (change.before, change.after)
    )
    lost, added = ([first[key] for key in first.keys() - second.keys()] for first, second in ((old, new), (new, old)))
    # An import that changes may give a name another meaning.
    return {each.name for each in lost + added if not each.is_import}.union(*(e.uses for e in lost if e.is_import))


class Reach:
    """`changes` are to source, data and settings."""

    def __init__(self, changes: list[Change], root: str, config: Config) -> None:
        self._root, self._config = root, config
        self._names = {change.place.rel: self._affected(change) for change in changes}

    def _affected(self, change: Change) -> set[str] | None:
        """The definitions that changed, and all that use them. None if anything may."""
        if not scope.language(change.place.rel) or change.source is not change.place:
            return None
        names: set[str] = set()
        fresh = _changed_names(change)
        while fresh:
            names |= fresh
            if not fresh.isdisjoint(ENTRY_POINTS) or len(names) > MOST_USERS:
                return None
            fresh = self._users(fresh) - names
        return names

    def _users(self, names: set[str]) -> set[str]:
        """The tests' helpers count, since a test may reach the source through them."""
        holding = filter(scope.language, git.files_holding(self._root, names))
        files = [
            rel for rel in holding if scope.is_guarded(rel, self._config) and not scope.is_collected(rel, self._config)
        ]
        if len(files) > MOST_USERS:
            return {""}
        users = [each for rel in files for each in self._read(rel) if not each.is_import and each.uses & names]
        # A test may be handed an object of a class that it never names.
        return {"" if each.is_class and each.name not in names else each.name for each in users}

    def _read(self, rel: str) -> list[Statement]:
        return _statements(rel, text.read(os.path.join(self._root, rel)))

    def files(self, test: TestRef) -> set[str]:
        """The changed files that may bear on the test."""
        if not test.names or not scope.language(test.path):
            return set(self._names)
        around = (each.uses for each in self._read(test.path) if each.may_set_up(test))
        used = set(words.names(f"{test.before}\n{test.after}")).union(*around)
        return {rel for rel, names in self._names.items() if names is None or names & used}
