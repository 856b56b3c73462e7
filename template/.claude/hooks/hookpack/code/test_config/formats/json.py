"""JSON, with comments where a tool allows them. Elsewhere the value of a "//" key stands in for one."""

from __future__ import annotations

from .document import Document, Entry
from .scanner import Scanner


class _Json(Scanner):
    COMMENTS = ("//", "/*")

    def scalar(self, stops: str) -> str:
        return super().scalar(stops + "/")


def read(document: Document) -> None:
    scanner = _Json(document)
    if scanner.peek() not in ("{", "["):  # an rc file with no suffix may also be YAML
        from . import yaml

        yaml.read(document)
        return
    scanner.fill(Entry(document, (), "", 1))
    scanner.peek()
    document.comments += [(entry.line, entry.value) for entry in document.entries if entry.key.startswith("//")]
