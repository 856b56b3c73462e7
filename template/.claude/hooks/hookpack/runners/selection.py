"""Which tests a command asks its runner for."""

from __future__ import annotations

import os

from . import places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Launch
    from .places import Test
    from .readers import Reader

VERBS = ("run", "watch", "discover", "--")
WORKSPACE_OPTIONS = ("--filter", "--workspace", "--affected")
_BETWEEN_PIECES = dict.fromkeys(b"^$.*+?()[]\\/#:> ", " ")


def _alternatives(pattern: str) -> list[str]:
    return [part for part in pattern.replace(" or ", "|").replace(",", "|").split("|")[:50] if part.strip()]


def _matches(pattern: str, test: Test) -> bool:
    """Roughly, for a regular expression, a glob or pytest's `a and not b` alike: its words occur in the test's."""
    text = places.letters(" ".join([test[0], *test[1]]))

    def occurs(term: str) -> bool:
        return places.has_in_order(text, [places.letters(piece) for piece in term.translate(_BETWEEN_PIECES).split()])

    def holds(term: str) -> bool:
        term = term.strip("( ")
        return not occurs(term.removeprefix("not ")) if term.startswith(("not ", "!")) else occurs(term)

    return any(all(map(holds, part.split(" and "))) for part in _alternatives(pattern))


class Selection:
    __slots__ = ("targets", "filters", "skips", "narrowed", "vague", "idle")

    def __init__(self, launch: Launch, reader: Reader | None, root: str) -> None:
        self.targets: list[Test] = []
        self.filters: list[str] = []
        self.skips: list[str] = []
        self.narrowed = False  # it may leave out tests of a file, and the filters do not say which
        self.vague = not launch.whole  # it may leave out files, and the targets do not say which
        self.idle = False
        if reader:
            self._parse(launch, reader, root)
        if not self.targets:
            self.targets = [(places.anchor(f"{launch.cwd}/**", root), ())]

    def _parse(self, launch: Launch, reader: Reader, root: str) -> None:
        pending, after_option = launch.args[:500][::-1], False
        while pending:
            word = pending.pop()
            option, equals, value = word.partition("=")
            if option in reader.naming or option in reader.skipping:
                value = value if equals or not pending else pending.pop()
                (self.filters if option in reader.naming else self.skips).append(value)
                word = ""
            elif option in reader.narrowing or option in WORKSPACE_OPTIONS:
                self.narrowed = self.vague = True
            elif option in reader.idle:
                self.idle = True
            elif word[:1] != "-" and word not in VERBS:
                self._operand(word, launch.cwd, reader, root, maybe_value=after_option)
            after_option = word[:1] == "-" and word != "--" and not equals
        if any("\0" in pattern for pattern in self.filters + self.skips):  # the shell could not tell
            self.filters, self.skips, self.narrowed = [], [], True
        if reader.target and not self.targets and launch.runner:
            self._operand(".", launch.cwd, reader, root, maybe_value=False)

    def _operand(self, word: str, cwd: str, reader: Reader, root: str, *, maybe_value: bool) -> None:
        path, *names = word.replace("[", "::[", 1).split("::") if "::" in word else [word]
        if reader.target:
            path, names[:] = reader.target(word, cwd)
        path, line, _ = path.partition(":")
        full = os.path.join(cwd, path)
        if "\0" not in full and os.path.exists(full.removesuffix("**")):
            place = places.anchor(
                full if os.path.isfile(full) or (reader.target and path[-1:] in "/*") else f"{full}/**", root
            )
            self.targets += [(place, tuple(names))] if place else []
            self.narrowed |= bool(line)
        elif reader.patterns and not maybe_value:
            self.filters.append(word)
        elif reader.patterns or "/" in word or "\0" in word:
            self.vague = True

    def may_reach(self, test: Test) -> bool:
        """A file that failed to load has no names, and is loaded whatever the filters say."""
        if not any(places.overlap(target, test) for target in self.targets):
            return False
        if any(_matches(skip, test) for skip in self.skips):
            return False
        return not self.filters or not test[1] or any(_matches(pattern, test) for pattern in self.filters)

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
