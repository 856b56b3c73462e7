"""A file with no keys, such as a script or a list of patterns: one entry, `lines`, that holds all but its comments."""

from __future__ import annotations

from .document import Document


def read(document: Document) -> None:
    kept, last = dict(document.lines()), document.text.count("\n") + 1
    document.add(("lines",), "\n".join([kept.get(number, "") for number in range(1, last + 1)]), 1).last = last
