"""YAML. Tags are passed over, and an alias gets the keys or the value of its anchor."""

from __future__ import annotations

from .document import Document, Entry, Path, comment_start
from .scanner import Scanner

MOST_COPIES = 20_000  # aliases of aliases multiply


class _Yaml(Scanner):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.anchors: dict[str, int] = {}  # where each one's entry is in the document
        self.merged: dict[Entry, Path] = {}  # the copies that `<<` made, each with the key that it gives its table

    def read(self) -> None:
        owners = [(-1, Entry(self.document, (), "", 1))]  # the open keys and list items, each with its column
        while self.peek():
            start = self.at
            self._read_next(owners)
            self.at = max(self.at, start + 1)
        own = {entry.path for entry in self.document.entries if entry not in self.merged}
        self.document.entries = [
            entry for entry in self.document.entries if self.merged.get(entry) not in own and entry.path[-1] != "<<"
        ]

    def _read_next(self, owners: list[tuple[int, Entry]]) -> None:
        char, column = self.text[self.at], self.at - self.text.rfind("\n", 0, self.at) - 1
        is_item = char == "-" and self.text[self.at + 1].isspace()
        if char in "&!" or (not column and self.text.startswith(("---", "...", "%"), self.at)):
            self.anchors[self.until("" if char == "%" else " ")] = len(self.document.entries) - 1
        elif char == "*":
            self._copy(self.until(" "), owners[-1][1])
        elif name := f"#{self.at}" if is_item else self._block_key():
            self.at += 1
            while _is_closed(*owners[-1], column, is_item):
                owners.pop()
            owners.append((column, self.document.add((*owners[-1][1].path, name), "", self.line)))
        else:
            self._block_value(*owners[-1])

    def scalar(self, stops: str) -> str:
        if self.text.startswith("!", self.at):
            self.until(" " + stops)
            self.peek()
        return super().scalar(stops)

    def _copy(self, name: str, alias: Entry) -> None:
        entries, index = self.document.entries, self.anchors.get(f"&{name[1:]}", -1)
        if index < 0:
            return
        source, target = entries[index].path, alias.path[:-1] if alias.key == "<<" else alias.path
        alias.value = entries[index].value
        for at in range(index + 1, len(entries)):
            if entries[at].path[: len(source)] != source or len(entries) > MOST_COPIES:
                break
            copy = self.document.add(target + entries[at].path[len(source) :], entries[at].value, alias.line)
            if alias.key == "<<":
                self.merged[copy] = copy.path[: len(target) + 1]

    def name(self, stops: str) -> str:
        """A key's text. A colon ends a bare one only before a blank."""
        text, start = self.text, self.at
        if text[start : start + 1] in ("'", '"'):
            return self.scalar(stops)
        self.until(stops)
        while text.startswith(":", self.at) and not text[self.at + 1].isspace():
            self.at += 1
            self.until(stops)
        return text[start : self.at].strip()

    def _block_key(self) -> str:
        """The key that starts here, if one does."""
        start, line = self.at, self.line
        name = "" if self.text[start] in "[{" else self.name(":")
        if name and not self.until(":") and self.text.startswith(":", self.at):
            return name
        self.at, self.line = start, line
        return ""

    def _block_value(self, column: int, entry: Entry) -> None:
        style = self.peek()
        if style in "[{":
            self.fill(entry)
            for name in entry.items if entry.key == "<<" else ():
                self._copy(name, entry)
        elif style in "'\"":
            entry.value = self.quoted(style)
        else:
            first = self.until("")
            if self.text[self.at] == "#":
                self.document.comments.append((self.line, self.take(self.text.find("\n", self.at))))
            lines = self._indented(column, keep_comments=style in "|>")
            entry.value = "\n".join(lines) if style == "|" else _folded(lines if style == ">" else [first, *lines])
        entry.last = self.line

    def _indented(self, column: int, *, keep_comments: bool) -> list[str]:
        """The lines that go on a value. In a script, the shell's comments may hold a marker too."""
        lines: list[str] = []
        margin, at, blanks = len(self.text), self.at, 0
        while (end := self.text.find("\n", at + 1)) >= 0:
            line, at = self.text[at + 1 : end], end
            indent = len(line) - len(line.lstrip())
            if not line.strip():
                blanks += 1
                continue
            if indent <= column:
                break
            self.take(end)
            margin, cut = min(margin, indent), comment_start(line)
            if line[cut:]:
                self.document.comments.append((self.line, line[cut:]))
            if kept := line[margin:] if keep_comments else line[:cut].strip():
                lines += [""] * blanks + [kept]
            blanks = 0
        return lines


def _folded(lines: list[str]) -> str:
    """A line's end is a space, unless a blank or an indented line is beside it."""
    pieces, last = [], ""
    for before, line in zip(["", *lines], lines):
        keeps = line[:1].isspace() or last[:1].isspace()
        pieces += ["\n" if not line or (last and keeps) else " " if before else "", line]
        last = line or last
    return "".join(pieces)


def _is_closed(column: int, owner: Entry, next_column: int, is_item: bool) -> bool:
    """A list may stand in its key's own column."""
    return column > next_column or (column == next_column and (not is_item or owner.path[-1][0] == "#"))


def read(document: Document) -> None:
    _Yaml(document).read()
