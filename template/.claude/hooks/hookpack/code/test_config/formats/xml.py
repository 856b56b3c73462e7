"""XML. Each element is a list item, and its attributes are keys within it."""

from __future__ import annotations

import pyexpat

from .document import Document, Entry


def read(document: Document) -> None:
    parser = pyexpat.ParserCreate()
    opened: list[Entry] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        path = (*(opened[-1].path if opened else ()), tag, f"#{len(document.entries)}")
        opened.append(document.add(path, "", parser.CurrentLineNumber))
        for name, value in attributes.items():
            document.add((*path, name), value, parser.CurrentLineNumber)

    def end(_: str) -> None:
        entry = opened.pop()
        entry.value, entry.last = entry.value.strip(), parser.CurrentLineNumber

    def text(data: str) -> None:
        if data.strip() or opened[-1].value:
            opened[-1].value += data

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    parser.CommentHandler = lambda data: document.comments.append((parser.CurrentLineNumber, data))
    parser.DefaultHandler = lambda _: None  # with this set, entities are not expanded
    try:
        parser.Parse(document.text.encode(errors="replace").decode(), True)
    except pyexpat.ExpatError:
        document.broken = bool(document.text.strip())
