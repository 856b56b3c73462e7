"""A copy of an uncommitted file keeps its code, and a checksum in place of each word that could be a secret.

When the copy is read, a word is known again if the project still has it. One that has gone stays a placeholder,
which is enough to show that it changed.
"""

from __future__ import annotations

import os
import re
import zlib

from hookpack.code import languages, scope, test_config
from hookpack.system import secrets, text
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.system.config import Config

    from .states import Files

WORD = re.compile(r"""[^\s"'`\\/*#{}()<>\[\]$]{4,}""")  # it holds nothing that opens or closes a literal
TEST_MARKS = ("test", "assert", "expect", "should")  # a file with none is data, wherever it lies
PLACEHOLDER = re.compile(r"hidden[0-9a-f]{8}")
# A script's strings, comments and assigned values, and the arguments that are more than words.
SCRIPT_VALUE = re.compile(r"""("[^"\n]*"|'[^'\n]*'|#.*)|[=:] ?(\S+)|(?<=\S )(?!-[-\w]+=)(\S*?[\d:@]\S*)""")


def _literals(rel: str, source: str) -> list[tuple[int, int]]:
    language = languages.of(rel)
    if "scripts" in test_config.tools_of(rel):
        return [match.span(match.lastindex or 0) for match in SCRIPT_VALUE.finditer(source)]
    if not language:
        return [(0, len(source))]
    lexer = language.lexer(source, **language.dialect(rel))
    try:
        lexer.run()
    except LimitError:
        return [(0, len(source))]
    return [(start, end) for start, end, kind in lexer.spans if kind in '"# ']  # blank: the body of a heredoc


def _words(source: str, spans: list[tuple[int, int]]) -> Iterator[re.Match[str]]:
    return (word for span in spans for word in WORD.finditer(source, *span))


def _placeholder(word: str) -> str:
    return f"hidden{zlib.crc32(word.encode('utf-8', 'replace')):08x}"


def _guards_read_values(rel: str, source: str, config: Config) -> bool:
    """As in tests and settings. There a word is hidden only if it looks like a secret."""
    language = languages.of(rel)
    is_setting = bool(test_config.format_of(rel)) and "scripts" not in test_config.tools_of(rel)
    if is_setting or not language:
        return is_setting or scope.is_snapshot(rel)
    marks = TEST_MARKS if scope.is_collected(rel, config) else language.inline_marks
    return any(mark.lower() in source.lower() for mark in marks)


def redact(rel: str, source: str, config: Config) -> str:
    literals = [] if _guards_read_values(rel, source, config) else _literals(rel, source)
    pieces, done = [], 0
    for word in sorted(_words(source, literals + secrets.spans(source)), key=lambda word: word.start()):
        if word.start() >= done:
            pieces += [source[done : word.start()], _placeholder(word[0])]
            done = word.end()
    return "".join(pieces) + source[done:]


def restore(redacted: str, rel: str, committed: str, files: Files) -> str:
    """From the file itself, then from the others that have changed, since code may have moved to one of them."""
    known = files.known_words
    if PLACEHOLDER.search(redacted):
        known.update(_by_placeholder(rel, committed))
        for name in (*filter(languages.name_of, files.unread), rel):
            files.unread.discard(name)
            known.update(_by_placeholder(name, _on_disk(files.root, name)))
    return PLACEHOLDER.sub(lambda placeholder: known.get(placeholder[0], placeholder[0]), redacted)


def _by_placeholder(rel: str, source: str) -> dict[str, str]:
    words = {word[0] for word in _words(source, _literals(rel, source) + secrets.spans(source))}
    return {_placeholder(word): word for word in words}


def _on_disk(root: str, rel: str) -> str:
    try:
        return text.read(os.path.join(root, rel)) or ""
    except (LimitError, OSError):
        return ""  # its words stay hidden
