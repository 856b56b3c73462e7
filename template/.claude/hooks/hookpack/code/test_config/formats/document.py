"""What every format is read into."""

from __future__ import annotations

from hookpack.system import limits

Path = tuple[str, ...]


class Entry:
    """A key's path and its value. A list's items, like a script's lines, are separated by newlines.

    In a path, a name such as "#12" keeps the keys of one list item together.
    """

    __slots__ = ("document", "path", "value", "line", "last")

    def __init__(self, document: Document, path: Path, value: str, line: int) -> None:
        self.document = document
        self.path = path
        self.value = value
        self.line = self.last = line

    def recast(self, path: Path, value: str) -> Entry:
        """Another reading of the same lines."""
        entry = Entry(self.document, path, value, self.line)
        entry.last = self.last
        return entry

    def line_of(self, number: int) -> int:
        """Where a line of the value stands in the file."""
        breaks = self.value.count("\n")
        return max(self.line, min(self.last, self.last - breaks + number - 1)) if breaks else self.line

    def inherited(self, *keys: str) -> set[str]:
        """The values that these keys have in the tables around it."""
        return {self.document.value(*self.path[:depth], key) for depth in range(len(self.path)) for key in keys}

    @property
    def names(self) -> Path:
        return tuple([name for name in self.path if name[:1] != "#"])

    @property
    def key(self) -> str:
        return next((name for name in reversed(self.path) if name[:1] != "#"), "")

    @property
    def items(self) -> list[str]:
        return [item for line in self.value.split("\n") if (item := line.strip())]


class Document:
    def __init__(self, text: str, language: str = "") -> None:
        self.text = text
        self.language = language
        self.entries: list[Entry] = []
        self.comments: list[tuple[int, str]] = []
        self.broken = False  # its tool would refuse it, and only part of it was read
        self._below: dict[Path, list[Entry]] = {}

    def add(self, path: Path, value: str, line: int) -> Entry:
        limits.require_nesting(len(path))
        self.entries.append(Entry(self, path, value, line))
        return self.entries[-1]

    def below(self, *path: str) -> list[Entry]:
        """The entries at a path and within it."""
        if not self._below:
            for entry in self.entries:
                for depth in range(len(entry.path) + 1):
                    self._below.setdefault(entry.path[:depth], []).append(entry)
        return self._below.get(path, [])

    def items(self, *path: str) -> list[str]:
        return [item for entry in self.below(*path) for item in entry.items]

    def value(self, *path: str) -> str:
        return " ".join(self.items(*path))

    def table(self, *path: str) -> dict[str, str]:
        return {entry.key: entry.value for entry in self.below(*path) if len(entry.path) == len(path) + 1}

    def children(self, *path: str) -> list[str]:
        return list({entry.path[len(path)]: 0 for entry in self.below(*path) if entry.path != path})

    def lines(self, signs: str = "#") -> list[tuple[int, str]]:
        """The lines that hold something, without their comments."""
        kept = []
        for number, line in enumerate(self.text.split("\n"), start=1):
            cut = comment_start(line, signs)
            if line[cut:]:
                self.comments.append((number, line[cut:]))
            if line[:cut].strip():
                kept.append((number, line[:cut].rstrip()))
        return kept


def comment_start(line: str, signs: str = "#") -> int:
    quote, lead = "", len(line) - len(line.lstrip())
    if line.startswith(tuple(signs), lead):
        return lead
    for at, char in enumerate(line if "#" in line else ""):
        if char in "\"'" and quote in ("", char):
            quote = "" if quote else char
        elif not quote and char == "#" and line[at - 1].isspace():
            return at
    return len(line)
