"""What `perl -p` makes of a text, for a program of substitutions alone."""

from __future__ import annotations

import re

from hookpack.shell.tree import UNKNOWN

from . import MOST_STEPS, UnsureError, require

COMMAND = re.compile(r"\s*s([/|#!,~%:])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1([gims]*)\s*(?:;\s*|\Z)", re.S)
# Variables, and what Python would take without complaint and read otherwise.
FOREIGN = re.compile(r"\$[^|)]|@[\w{$:]|\[:|\[\[|\{,|--|&&|~~|\|\||\\[ZvuUN]")
PIECE = re.compile(r"\$\{\d\}|\$\d(?![\d\[{])|\$&|\\.|[$@]|[^\\$@]+", re.S)
CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
MOST_TEXT = 2**22


def _pattern(text: str, flags: str) -> re.Pattern[str]:
    require(text and not re.search(r"\\Q(?:(?!\\E).)*[$@\\](?!E)", text, re.S))
    text = re.sub(r"\\Q(.*?)(?:\\E|\Z)", lambda match: re.escape(match[1]), text, flags=re.S)
    require(not FOREIGN.search(re.sub(r"\\\W", "_", text)))
    return re.compile(f"(?a{flags.replace('g', '')}){text}")


def _filling(replacement: str, match: re.Match[str]) -> str:
    pieces = []
    for piece in PIECE.findall(replacement):
        require(piece not in ("$", "@", "$0", "${0}", "\\0"))
        if piece[0] == "$" or (piece[0] == "\\" and piece[1].isdigit()):
            pieces.append(match[int(piece.strip("${}\\").replace("&", "0"))] or "")
        elif piece[0] == "\\":
            require(piece[1] in CONTROLS or not piece[1].isalnum())
            pieces.append(CONTROLS.get(piece[1], piece[1]))
        else:
            pieces.append(piece)
    return "".join(pieces)


def _substituted(records: list[str], sign: str, pattern: str, replacement: str, flags: str) -> list[str]:
    require(sign != "|" or "\\|" not in pattern)
    compiled, size = _pattern(pattern, flags), 0

    def fill(match: re.Match[str]) -> str:
        nonlocal size
        text = _filling(replacement, match)
        size += len(text)
        require(size < MOST_TEXT and not ("m" in flags and match.start() == len(match.string)))  # no line starts there
        return text

    return [compiled.sub(fill, record, count=0 if "g" in flags else 1) for record in records]


def edit(program: str, text: str, *, whole: bool = False) -> str:
    """The output, or UNKNOWN. `whole`: the text is one record, as with -0."""
    try:
        require(UNKNOWN not in program + text and 0 < len(program) < 2**16)
        program, text = (side.encode().decode("latin-1") for side in (program, text))  # Perl works on bytes
        records, at = re.findall(r"(?s).+" if whole else r".*\n|.+", text), 0
        require(len(records) * (program.count(";") + 1) < MOST_STEPS)
        while at < len(program):
            command = COMMAND.match(program, at)
            if command is None:
                return UNKNOWN
            records, at = _substituted(records, *command.groups()), command.end()
        return "".join(records).encode("latin-1").decode()
    except (UnsureError, re.error, IndexError, UnicodeError, RecursionError, OverflowError):
        return UNKNOWN
