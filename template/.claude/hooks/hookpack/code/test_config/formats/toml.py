"""TOML. Each table of an array is a list item."""

from __future__ import annotations

from .document import Document, Path
from .scanner import Scanner


class _Toml(Scanner):
    def scalar(self, stops: str) -> str:
        fence = self.text[self.at : self.at + 3]
        return self.quoted(fence).removeprefix("\n") if fence in ('"""', "'''") else super().scalar(stops + "#")

    def key(self) -> Path:
        names, sign = [], "."
        while sign == "." and self.peek():
            names.append(self.scalar(".=]"))
            sign = self.peek()
            self.at += 1
        return tuple(names)


def read(document: Document) -> None:
    scanner = _Toml(document)
    table: Path = ()
    while char := scanner.peek():
        line = scanner.line
        if scanner.text.startswith("[[", scanner.at):
            scanner.at += 2
            table = (*scanner.key(), f"#{line}")
        elif char == "[":
            scanner.at += 1
            table = scanner.key()
            document.add(table or ("",), "", line)
        else:
            scanner.fill(document.add(table + scanner.key(), "", line))
        scanner.until("#")
