"""PowerShell's values, and what its operators and members make of them.

Every value is a list of texts. False and $null are the empty list.
"""

from __future__ import annotations

import os

from hookpack.shell.tree import UNKNOWN
from hookpack.system import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

    from .words import Node

Value = list[str]
MOST_TEXT = 2**22
COMPARISONS = ("eq", "like", "match", "in", "contains")


class Item(str):
    """A file or a folder, which reads as its full path."""

    __slots__ = ("is_folder",)
    is_folder: bool


class Block(str):
    __slots__ = ("body",)
    body: Node


class Table(str):
    __slots__ = ("entries",)
    entries: dict[str, Value]


class Number(str):
    """It reads as text, but does not add as text does."""

    __slots__ = ()


def item(path: str, *, is_folder: bool) -> Item:
    made = Item(os.path.normpath(path))
    made.is_folder = is_folder
    return made


def boolean(holds: bool | None) -> Value:
    return [UNKNOWN] if holds is None else ["True"] if holds else []


def truth(value: Value) -> bool | None:
    return None if any(UNKNOWN in text for text in value) else len(value) > 1 or value not in ([], [""], ["0"])


def joined(value: Value, glue: str = " ") -> str:
    return glue.join(value) if sum(map(len, value)) + len(glue) * len(value) < MOST_TEXT else UNKNOWN


def _property(text: str, name: str) -> Value:
    if isinstance(text, Table):
        return text.entries.get(name, [])
    if not isinstance(text, Item):
        return [UNKNOWN]
    folder, base = os.path.split(text)
    if name in ("directory", "parent"):
        return [item(folder, is_folder=True)]
    if name == "psiscontainer":
        return boolean(text.is_folder)
    stem, extension = os.path.splitext(base)
    known = {"name": base, "basename": stem, "extension": extension, "directoryname": folder}
    return [str(text) if name in ("fullname", "path", "pspath") else known.get(name, UNKNOWN)]


def member(value: Value, name: str) -> Value:
    return [found for text in value for found in _property(text, name.lower())]


def method(value: Value, name: str, given: list[str]) -> Value:
    """Of a string."""
    if truth(value + given) is None or not all(given[:1]):
        return [UNKNOWN]
    if name == "replace" and len(given) == 2 and len(joined(value)) * len(given[1]) < MOST_TEXT * 16:
        return [text.replace(given[0], given[1]) for text in value]
    if name in ("contains", "startswith", "endswith") and len(given) == len(value) == 1:
        return boolean(given[0] in value[0] if name == "contains" else getattr(value[0], name)(given[0]))
    change = {"trim": "strip", "trimend": "rstrip", "tolower": "lower", "tostring": "__str__"}.get(name)
    return [getattr(text, change)() for text in value] if change and not given else [UNKNOWN]


def _pattern(pattern: str, *, cased: bool) -> re.Pattern[str]:
    """.NET's patterns read as Python's do, but for what Python refuses or warns of."""
    import re
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            return re.compile(pattern, 0 if cased else re.IGNORECASE)
        except (re.error, Warning, RecursionError, OverflowError) as error:
            raise ValueError(pattern) from error


def _replaced(value: Value, pattern: str, replacement: str = "", *, cased: bool) -> Value:
    import re

    compiled, pieces = _pattern(pattern, cased=cased), re.split(r"\$(\d+|\{\d+\}|[$&`'+_{])", replacement)
    groups = [piece if piece == "$" else int(piece.strip("{}").replace("&", "0")) for piece in pieces[1::2]]
    if any(group != "$" and int(group) > compiled.groups for group in groups):
        raise ValueError(replacement)

    def fill(match: re.Match[str]) -> str:
        filled = ["$" if group == "$" else match[group] or "" for group in groups]
        return "".join([text + more for text, more in zip(pieces[::2], [*filled, ""])])

    return [compiled.sub(fill, text) for text in value]


def _compares(name: str, text: str, right: Value, *, cased: bool) -> bool:
    fold = str if cased else str.lower
    if name == "match":  # a pattern for a path may expect either system's separator
        pattern = _pattern(joined(right), cased=cased)
        return any(pattern.search(spelt) for spelt in _spellings(text))
    if name == "like":
        return any(globs.name_matches(fold(joined(right)), fold(spelt)) for spelt in _spellings(text))
    return fold(text) in map(fold, right or [""])


def _spellings(text: str) -> list[str]:
    return [text.replace("\\", "/"), text.replace("/", "\\")] if os.path.isabs(text) else [text]


def _comparison(operator: str, left: Value, right: Value) -> Value:
    name = operator if operator in COMPARISONS else operator.removeprefix("c").removeprefix("i")
    cased = operator == f"c{name}"
    if name == "replace" and len(right) in (1, 2) and len(joined(left)) * len(right[-1]) < MOST_TEXT * 16:
        return _replaced(left, *right, cased=cased)
    negated, name = name.startswith(("not", "ne")), name.replace("ne", "eq").removeprefix("not")
    if name not in COMPARISONS:
        return [UNKNOWN]
    if name == "contains":
        left, right = right, left
    kept = [text for text in left or [""] if _compares(name, text, right, cased=cased) != negated]
    return kept if len(left) > 1 else boolean(bool(kept))  # of a list, it picks the members


def operate(operator: str, left: Value, right: Value) -> Value:
    if operator in ("-and", "-or"):
        sides, decisive = (truth(left), truth(right)), operator == "-or"
        return boolean(decisive if decisive in sides else None if None in sides else not decisive)
    if operator == "+" and not any(isinstance(text, Number) for text in left[:1]):
        return [joined([left[0], joined(right)], "")] if len(left) == 1 else (left + right)[: 2**17]
    if operator == "-join":
        return [joined(left, joined(right))]
    try:
        return _comparison(operator[1:], left, right) if operator[1:] and truth(left + right) is not None else [UNKNOWN]
    except ValueError:
        return [UNKNOWN]
