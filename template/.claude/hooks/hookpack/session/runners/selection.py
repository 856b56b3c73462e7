"""Which tests a command asks its runner for."""

from __future__ import annotations

import os

from . import places
from .readers import is_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Launch
    from .places import Test
    from .readers import Reader

VERBS = ("run", "watch", "discover", "--")
OPENERS = ("it", "test", "specify", "scenario", "describe", "context")
WORKSPACE_OPTIONS = ("--filter", "--workspace", "--affected")
_BETWEEN_PIECES = dict.fromkeys(b"^$.*+?()[]\\/#:> ", " ")


def _alternatives(pattern: str) -> list[str]:
    return [part for part in pattern.replace(" or ", "|").replace(",", "|").split("|")[:50] if part.strip()]


def _matches(pattern: str, test: Test, lead: str = "") -> bool:
    """Roughly, for a regular expression, a glob or pytest's `a and not b` alike: its words occur in the test's."""
    text = places.letters(" ".join([test[0], *(lead + name for name in test[1])]))

    def occurs(term: str) -> bool:
        return places.has_in_order(text, [places.letters(piece) for piece in term.translate(_BETWEEN_PIECES).split()])

    def holds(term: str) -> bool:
        term = term.strip("( ")
        return not occurs(term.removeprefix("not ")) if term.startswith(("not ", "!")) else occurs(term)

    return any(all(map(holds, part.split(" and "))) for part in _alternatives(pattern))


def _title_at(path: str, number: str) -> str:
    """The title of the test or suite that starts on a line, if it is plain text."""
    if not is_count(number) or not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        line = "".join(file.read(2**20).split("\n")[int(number) - 1 : int(number)])
    opener, _, rest = line.replace("'", '"').partition('"')
    title = rest.partition('"')[0]
    return title if opener.strip(" \t(") in OPENERS and title.replace(" ", "").isalnum() else ""


class Selection:
    __slots__ = ("targets", "filters", "skips", "narrowed", "vague", "idle", "leads", "titles")

    def __init__(self, launch: Launch, reader: Reader | None, root: str) -> None:
        self.targets: list[Test] = []
        self.filters: list[str] = []
        self.skips: list[str] = []
        self.narrowed = False  # it may leave out tests of a file, and the filters do not say which
        self.vague = not launch.whole  # it may leave out files, and the targets do not say which
        self.idle = False
        self.leads = ("", "test") if reader and reader.same else ("",)  # its output may drop a name's first word
        self.titles: list[str] = []  # of the targets that are given as `file:line`
        if reader:
            self._parse(launch, reader, root)
        if not self.targets:
            self.targets = [(places.anchor(f"{root if reader and reader.built else launch.cwd}/**", root), ())]

    def _parse(self, launch: Launch, reader: Reader, root: str) -> None:
        pending, after_option = launch.args[:500][::-1], False
        while pending:
            word = pending.pop()
            option, equals, value = word.partition("=")
            if option in (*reader.naming, *reader.skipping, *reader.valued):
                self._option(option, value if equals or not pending else pending.pop(), reader)
                word = ""
            elif option in reader.narrowing or option in WORKSPACE_OPTIONS:
                self.narrowed = self.vague = True
            elif option in reader.idle:
                self.idle = True
            elif word[:1] != "-" and word not in VERBS:
                self._operand(word, launch.cwd, reader, root, maybe_value=after_option)
            after_option = word[:1] == "-" and word != "--" and not equals
        if len(self.titles) == len(self.targets) and all(self.titles):
            self.filters += self.titles
        if any("\0" in pattern for pattern in self.filters + self.skips):  # the shell could not tell
            self.filters, self.skips, self.narrowed = [], [], True
        if reader.here and not self.targets and launch.runner:
            self._operand(".", launch.cwd, reader, root, maybe_value=False)

    def _option(self, option: str, value: str, reader: Reader) -> None:
        if option in reader.naming:
            self._filter(value, reader)
        elif option in reader.skipping:
            self.skips.append(value)

    def _filter(self, value: str, reader: Reader) -> None:
        wanted, unwanted = reader.pattern(value)
        self.filters += [wanted] if wanted else []
        self.skips += [unwanted] if unwanted else []

    def _operand(self, word: str, cwd: str, reader: Reader, root: str, *, maybe_value: bool) -> None:
        path, *names = word.replace("[", "::[", 1).split("::") if "::" in word else [word]
        path, names[:] = reader.target(word, cwd)
        path, _, line = path.partition(":")
        full = os.path.join(cwd, path)
        if "\0" not in full and not reader.built and os.path.exists(full.removesuffix("**")):
            place = places.anchor(
                full if os.path.isfile(full) or (reader.here and path[-1:] in "/*") else f"{full}/**", root
            )
            self.targets += [(place, tuple(names))] if place else []
            if line:
                self.narrowed = True
                self.titles.append(_title_at(full, line))
        elif reader.patterns and not maybe_value:
            self._filter(word, reader)
        elif reader.patterns or ("/" in word and not reader.built) or "\0" in word:
            self.vague = True

    def may_reach(self, test: Test) -> bool:
        """A file that failed to load has no names, and is loaded whatever the filters say."""
        if not any(places.overlap(target, test) for target in self.targets):
            return False
        if any(_matches(skip, test) for skip in self.skips):
            return False
        return (
            not self.filters
            or not test[1]
            or any(_matches(pattern, test, lead) for pattern in self.filters for lead in self.leads)
        )

    @property
    def whole_files(self) -> bool:
        """Whether each file that ran had all its tests run."""
        return not (self.narrowed or self.filters or self.skips or any(names for _, names in self.targets))

    def named(self) -> list[Test]:
        """The tests that it asks for by their very names, which ran if any did."""
        if self.narrowed or self.skips or not self.filters:
            return [test for test in self.targets if test[1] and not self.narrowed and not self.skips]
        name = self.filters[0].strip("^$")
        exact = len(self.filters) == len(self.targets) == 1 and name.replace("_", "").replace(" ", "").isalnum()
        return [(self.targets[0][0], (name,))] if exact else []
