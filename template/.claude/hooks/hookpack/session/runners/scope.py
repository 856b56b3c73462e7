"""Which tests, or which files, a run takes in."""

from __future__ import annotations

import os

from . import places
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
        self.targets = _tests(fields.get("targets", ()))
        self.filters = list(map(str, fields.get("filters", ())))  # each picks tests by name
        self.skips = list(map(str, fields.get("skips", ())))
        self.seen = _tests(fields.get("seen", ()))  # all the files or tests that ran, where the output lists them
        self.program = str(fields.get("program", ""))  # the compiled program that holds its tests
        self.narrowed = bool(fields.get("narrowed"))  # it may leave out tests of a file, and nothing says which
        self.vague = bool(fields.get("vague"))  # likewise, files
        self.key = str(fields.get("key", ""))  # equal for two commands that choose alike
        self.unfiltered = str(fields.get("unfiltered", ""))  # the `key` that it would have with no filters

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
        if not all(any(places.overlap(each, test) for each in known) for known in (self.targets, self.seen) if known):
            return False
        return not _picks(self.skips, test) and (not self.filters or not test[1] or _picks(self.filters, test))

    def is_apart_from(self, other: Scope) -> bool:
        """Whether the two are different compiled programs, which share no test whatever its name."""
        return bool(self.program and other.program) and self.program != other.program

    def covers(self, test: Test) -> bool:
        """Whether it surely ran the test. One that is known by no name and no file needs everything."""
        place, names = test
        if not names:
            return self.everything or (bool(place) and self.whole_files and self._surely_reaches(test))
        named = (places.within(own, names) for at, own in self.targets if places.holds(at, place))
        return not self.narrowed and "*" not in "".join(self.filters) and self._surely_reaches(test) and any(named)

    def _surely_reaches(self, test: Test) -> bool:
        return self.may_cover(test) and (bool(self.seen) or not self.vague)

    def includes(self, other: Scope) -> bool:
        if self.everything or self.key in (other.key, other.unfiltered):
            return True
        return not self.vague and all(self.covers(target) and self._holds(target[0]) for target in other.targets)

    def _holds(self, place: str) -> bool:
        return any(at == place or (at.endswith("**") and place.startswith(at[:-2])) for at, _ in self.targets)

    def note_seen(self, ran: list[Test]) -> None:
        """Names without files may be respelled, and so are kept only where nothing better is known."""
        if self.vague or all(file for file, _ in ran):
            self.seen = list(dict.fromkeys((file, () if file else names) for file, names in ran))

    def __str__(self) -> str:
        if self.everything:
            return "all"
        if self.vague or ALL in self.targets:
            return "a selection"
        first, more = places.shown(self.targets[0]).removesuffix("**") or ".", len(self.targets) - 1
        part = "part of " if self.narrowed or self.filters or self.skips else ""
        return f"{part}{first}{f' and {more} more' if more else ''} only"


def _tests(saved: list[Any]) -> list[Test]:
    return [(str(place), tuple(map(str, names))) for place, names in saved]


def _picks(patterns: list[str], test: Test) -> bool:
    """Roughly, for a regular expression, a glob or pytest's `a and not b` alike: its words occur in the test's."""
    if not patterns:
        return False
    # An output may drop the `test` that a name starts with.
    texts = [places.letters(" ".join([test[0], *(lead + name for name in test[1])])) for lead in ("", "test")]

    def holds(term: str) -> bool:
        term = term.strip("( ")
        pieces = [places.letters(piece) for piece in term.removeprefix("not ").translate(_BETWEEN_PIECES).split()]
        return any(places.has_in_order(text, pieces) for text in texts) != term.startswith(("not ", "!"))

    alternatives = "|".join(patterns).replace(" or ", "|").replace(",", "|").split("|")[:200]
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

    def __init__(self, args: list[str], reader: Reader, cwd: str, root: str, here: str) -> None:
        self.reader, self.cwd, self.root = reader, cwd, root
        self.scope = scope = Scope()
        self.titles: list[str] = []  # of the targets that are given as `file:line`
        pending, after_option = args[:500][::-1], False
        while pending:
            word = pending.pop()
            after_option = self._take(word, pending, after_option=after_option)
        if here and not scope.targets and not scope.vague:
            self._operand(here, maybe_value=False)
        if len(self.titles) == len(scope.targets) and all(self.titles):
            scope.filters += self.titles
        if "\0" in "".join(scope.filters + scope.skips):  # the shell could not tell
            scope.filters, scope.skips, scope.narrowed = [], [], True

    def _take(self, word: str, pending: list[str], *, after_option: bool) -> bool:
        """Returns whether the next word may be this one's value."""
        reader, (option, equals, value) = self.reader, self.reader.split(word)
        if option in reader.with_value:
            value = value if equals or not pending else pending.pop()
            self.scope.skips += [value] * (option in reader.skipping)
            self._filter(value if option in reader.naming else "")
            return False
        if option in (*reader.narrowing, *WORKSPACE_OPTIONS):
            self.scope.narrowed = self.scope.vague = True
        elif word[:1] != "-" and word not in VERBS:
            self._operand(word, maybe_value=after_option)
        return word[:1] == "-" and word not in ("--", *reader.flags) and not equals

    def _filter(self, value: str) -> None:
        wanted, unwanted = self.reader.pattern(value) if value else ("", "")
        self.scope.filters += [wanted] if wanted else []
        self.scope.skips += [unwanted] if unwanted else []

    def _operand(self, word: str, *, maybe_value: bool) -> None:
        reader = self.reader
        path, names = reader.target(word, self.cwd)
        path, _, line = path.partition(":")
        if not reader.built and "\0" not in path and os.path.exists(os.path.join(self.cwd, path).removesuffix("**")):
            self._target(os.path.join(self.cwd, path), names, line, maybe_value=maybe_value)
        elif reader.patterns and not maybe_value:
            self._filter(word)
        else:
            may_be_path = not maybe_value or "/" in word or "*" in word
            self.scope.vague |= reader.patterns or "\0" in word or (may_be_path and not reader.built)

    def _target(self, path: str, names: tuple[str, ...], line: str, *, maybe_value: bool) -> None:
        place = places.anchor(path if os.path.isfile(path) or path.endswith(("/", "*")) else f"{path}/**", self.root)
        self.scope.targets += [(place, names)] if place else []
        self.scope.vague |= not (place or maybe_value)
        self.scope.narrowed |= bool(line)
        self.titles += [_title_at(path, line)] if line else []
