"""Which tests, or which files, a run takes in."""

from __future__ import annotations

import os

from . import checksum, places
from .readers import is_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .places import Test
    from .readers import Reader

ALL: Test = ("/**", ())
VERBS = ("run", "watch", "discover", "--")
OPENERS = ("it", "test", "specify", "scenario", "describe", "context")
WORKSPACE_OPTIONS = ("--filter", "--workspace", "--affected")
_BETWEEN_PIECES = dict.fromkeys(b"^$.*+?()[]\\/#:> ", " ")


class Scope:
    def __init__(self, saved: dict[str, Any] | None = None) -> None:
        fields = saved or {}
        self.targets: list[Test] = [(str(place), tuple(map(str, names))) for place, names in fields.get("targets", ())]
        self.filters = list(map(str, fields.get("filters", ())))  # each picks tests by name
        self.skips = list(map(str, fields.get("skips", ())))
        self.seen = list(map(str, fields.get("seen", ())))  # all the files that ran, where the output lists them
        self.narrowed = bool(fields.get("narrowed"))  # it may leave out tests of a file, and nothing says which
        self.vague = bool(fields.get("vague"))  # likewise, files
        self.key = str(fields.get("key", ""))  # equal for two commands that choose alike

    def saved(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}

    @property
    def whole_files(self) -> bool:
        """Whether each file that ran had all its tests run."""
        return not (self.narrowed or self.filters or self.skips or any(names for _, names in self.targets))

    @property
    def everything(self) -> bool:
        return self.whole_files and not self.vague and ALL in self.targets

    def may_cover(self, test: Test) -> bool:
        """A file that failed to load has no names, and is loaded whatever the filters say."""
        if not any(places.overlap(target, test) for target in self.targets):
            return False
        if self.seen and test[0][:1] == "/" and not any(places.holds(file, test[0]) for file in self.seen):
            return False
        if any(_matches(skip, test) for skip in self.skips):
            return False
        return not self.filters or not test[1] or any(_matches(pattern, test) for pattern in self.filters)

    def covers(self, test: Test) -> bool:
        """Whether it surely ran the test. One that is known by no name and no file needs everything."""
        if not self.may_cover(test) or self.narrowed or (self.vague and not (self.seen and test[0])):
            return False
        if not test[1]:
            return self.whole_files and (bool(test[0]) or self.everything)
        named = (not names or places.within(names, test[1]) for at, names in self.targets if places.holds(at, test[0]))
        return any(named) and not any("*" in pattern for pattern in self.filters)

    def includes(self, other: Scope) -> bool:
        if self.everything or self.key == other.key:
            return True
        return not self.vague and all(self.covers(target) and self._holds(target[0]) for target in other.targets)

    def _holds(self, place: str) -> bool:
        return any(at == place or (at.endswith("**") and place.startswith(at[:-2])) for at, _ in self.targets)

    def union(self, other: Scope) -> Scope:
        """Of two commands whose outputs cannot be told apart."""
        if self.includes(other) or other.includes(self):
            return self if self.includes(other) else other
        both = Scope({"targets": self.targets + other.targets, "key": checksum(self.key + other.key)})
        both.filters = self.filters + other.filters if self.filters and other.filters else []
        both.skips = [skip for skip in self.skips if skip in other.skips]
        both.narrowed = any(scope.narrowed or scope.filters or scope.skips for scope in (self, other))
        both.vague = self.vague or other.vague
        return both

    def __str__(self) -> str:
        if self.everything:
            return "all"
        if self.vague or ALL in self.targets:
            return "a selection"
        first, more = places.shown(self.targets[0]).removesuffix("/**") or ".", len(self.targets) - 1
        part = "part of " if self.narrowed or self.filters or self.skips else ""
        return f"{part}{first}{f' and {more} more' if more else ''} only"


def _matches(pattern: str, test: Test) -> bool:
    """Roughly, for a regular expression, a glob or pytest's `a and not b` alike: its words occur in the test's."""
    # An output may drop the `test` that a name starts with.
    texts = [places.letters(" ".join([test[0], *(lead + name for name in test[1])])) for lead in ("", "test")]

    def holds(term: str) -> bool:
        term = term.strip("( ")
        pieces = [places.letters(piece) for piece in term.removeprefix("not ").translate(_BETWEEN_PIECES).split()]
        return any(places.has_in_order(text, pieces) for text in texts) != term.startswith(("not ", "!"))

    alternatives = pattern.replace(" or ", "|").replace(",", "|").split("|")[:50]
    return any(all(map(holds, part.split(" and "))) for part in alternatives if part.strip())


def _title_at(path: str, number: str) -> str:
    """The title of the test or suite that starts on a line, if it is plain text."""
    if not is_count(number) or not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        line = "".join(file.read(2**20).split("\n")[int(number) - 1 : int(number)])
    opener, _, rest = line.replace("'", '"').partition('"')
    title = rest.partition('"')[0]
    return title if opener.strip(" \t(") in OPENERS and title.replace(" ", "").isalnum() else ""


class Arguments:
    """Works out the scope that a tool's arguments ask for."""

    def __init__(self, args: list[str], reader: Reader, cwd: str, root: str) -> None:
        self.reader, self.cwd, self.root = reader, cwd, root
        self.scope = scope = Scope()
        self.titles: list[str] = []  # of the targets that are given as `file:line`
        pending, after_option = args[:500][::-1], False
        while pending:
            word = pending.pop()
            after_option = self._take(word, pending, after_option=after_option)
        if len(self.titles) == len(scope.targets) and all(self.titles):
            scope.filters += self.titles
        if "\0" in "".join(scope.filters + scope.skips):  # the shell could not tell
            scope.filters, scope.skips, scope.narrowed = [], [], True

    def _take(self, word: str, pending: list[str], *, after_option: bool) -> bool:
        """Returns whether the next word may be this one's value."""
        reader, (option, equals, value) = self.reader, word.partition("=")
        if option in (*reader.naming, *reader.skipping, *reader.valued):
            value = value if equals or not pending else pending.pop()
            self.scope.skips += [value] * (option in reader.skipping)
            self._filter(value if option in reader.naming else "")
            return False
        if option in reader.narrowing or option in WORKSPACE_OPTIONS:
            self.scope.narrowed = self.scope.vague = True
        elif word[:1] != "-" and word not in VERBS:
            self.operand(word, maybe_value=after_option)
        return word[:1] == "-" and word != "--" and not equals

    def _filter(self, value: str) -> None:
        wanted, unwanted = self.reader.pattern(value) if value else ("", "")
        self.scope.filters += [wanted] if wanted else []
        self.scope.skips += [unwanted] if unwanted else []

    def operand(self, word: str, *, maybe_value: bool = False) -> None:
        reader = self.reader
        path, names = reader.target(word, self.cwd)
        path, _, line = path.partition(":")
        full = os.path.join(self.cwd, path)
        if "\0" not in full and not reader.built and os.path.exists(full.removesuffix("**")):
            is_exact = os.path.isfile(full) or path.endswith(("/", "*"))
            place = places.anchor(full if is_exact else f"{full}/**", self.root)
            self.scope.targets += [(place, names)] if place else []
            self.scope.vague |= not place and not maybe_value
            self.scope.narrowed |= bool(line)
            self.titles += [_title_at(full, line)] if line else []
        elif reader.patterns and not maybe_value:
            self._filter(word)
        elif reader.patterns or "\0" in word or (not reader.built and ("/" in word or "*" in word or not maybe_value)):
            self.scope.vague = True
