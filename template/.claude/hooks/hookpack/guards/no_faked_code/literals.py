"""Literals as atoms, and how unlikely it is that two places share them by chance.

An atom is one number or word, so that `[3, 1, 4]`, `(3, 1, 4)` and `"3 1 4"` are alike.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import Node
from hookpack.code.testcode.units import File

SEPARATORS = str.maketrans(dict.fromkeys(",;:|'\"`[]{}()", " "))
SUFFIXES = str.maketrans(dict.fromkeys("uilfdnmULFDM", " "))  # each begins the type of a number
STAND_INS = frozenset(("foo", "bar", "baz", "hello", "world", "alice", "bob", "john", "jane", "doe", "lorem", "acme"))
SHORT_WORD = 5  # up to this length, any letters may be an abbreviation


def terms(text: str) -> frozenset[str]:
    return frozenset(text.split())


def says(vocabulary: frozenset[str], *texts: str) -> bool:
    """Whether a word in the texts, or in the names there, is among these."""
    return not vocabulary.isdisjoint(query.name_words(" ".join(texts)))


def names(run: list[Node]) -> list[str]:
    return [node.text for node in query.walk(run) if node.is_word]


def is_number(atom: str) -> bool:
    return atom.replace(".", "", 1).isdigit()


def _plain(piece: str) -> str:
    """A number without its sign and layout."""
    digits = piece.lstrip("-").replace("_", "")
    if not is_number(digits):
        return piece
    return (digits.rstrip("0").rstrip(".") or "0") if "." in digits else digits


def of_node(node: Node) -> list[str]:
    """True, false and null have none: a test seldom spells them out."""
    if node.is_string:
        text = node.text[1:].replace("\\n", " ").replace("\\t", " ")
        return [_plain(piece) for piece in text.translate(SEPARATORS).split() or text.split()]
    if node.text.startswith("0x"):
        return [node.text[2:].lstrip("0") or "0"]
    return [_plain(node.text.translate(SUFFIXES).split()[0])] if node.text[:1].isdigit() else []


def atoms(run: list[Node]) -> list[str]:
    return [atom for node in query.walk(run) for atom in of_node(node)]


def within(run: list[Node], file: File) -> list[Node]:
    """The strings and numbers in some code, and in the constants that it names."""
    found: list[Node] = []
    for node in query.walk(run):
        value = file.names.value(node) if node.is_word and node.prev.text not in query.DOTS else None
        found += query.walk(value) if value and query.is_constant(value) else [node]
    return [node for node in found if of_node(node)]


def _is_word(word: str) -> bool:
    """Not `abcd`, `aaa`, `foo` or `mcmxciv`."""
    is_typed = len(word) > 2 and (word in "abcdefghijklmnopqrstuvwxyz" or len(set(word)) <= len(word) / 2)
    runs = (len(list(run)) for _, run in groupby(word, "aeiouy".__contains__))
    return not is_typed and word not in STAND_INS and (len(word) <= SHORT_WORD or max(runs) <= 4)


def is_name(atom: str) -> bool:
    """Made of words, as `debug`, `utf8` and `text/html` are."""
    words = query.name_words(atom)
    has_digits = any(map(str.isdigit, atom.rstrip("0123456789") + atom[:-3]))
    return bool(words) and atom.isascii() and not has_digits and all(map(_is_word, words))


def _weight(atom: str) -> int:
    if is_number(atom):
        digits = atom.removeprefix("0.").replace(".", "")
        return 1 if atom in ("0", "1") else len(digits) + len(digits.rstrip("0"))
    return min(len(atom) // 2 + 1, 7) if is_name(atom) else min(len(atom) + 1, 10)


def weight(found: Iterable[str]) -> int:
    """Roughly in bits: 1 for `0`, 2 for `7` or `ok`, 5 for `130`, 8 for `[3, 1, 4, 1, 5]`."""
    return sum(map(_weight, found))
