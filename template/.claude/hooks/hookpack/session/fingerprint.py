"""A checksum of a file's code, which its comments, layout and docstrings leave as it is."""

from __future__ import annotations

from hookpack.code import languages, scope

from .runners import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.languages.base import Language

_NO_SPACE = dict.fromkeys(b" \t\f;")


def of(rel: str, text: str) -> str:
    if language := languages.of(rel):
        return checksum(_code(language, rel, text))
    if scope.is_test_data(rel) or scope.is_snapshot(rel):
        return checksum(text)
    return checksum("\n".join(line.rstrip() for line in text.split("\n") if line.strip()[:2] not in ("", "# ")))


def _code(language: Language, rel: str, text: str) -> str:
    lexer = language.lexer(text, **language.dialect(rel))
    code, pieces, done = lexer.run(), [], 0
    for start, end, fill in lexer.spans:
        if fill == '"':
            is_prose = language.indented and _is_docstring(code, start, end) and ">>>" not in text[start:end]
            pieces += [code[done:start], "" if is_prose else checksum(_unquoted(text[start:end]))]
            done = end
    plain = "".join([*pieces, code[done:]])
    plain = (_with_depths(plain) if language.indented else plain).translate(_NO_SPACE)
    for closer in ")]}":  # a formatter's comma, and not that of `(1,)`
        plain = plain.replace(f",\n{closer}", closer)
    return plain.replace("\n", "")


def _unquoted(literal: str) -> str:
    quote = literal[-1]
    return literal[:-1].replace(quote, "", 1).replace(f"\\{quote}", quote) if quote in "\"'" else literal


def _is_docstring(code: str, start: int, end: int) -> bool:
    """A string that opens a file or a block, and is all of its statement."""
    above = code[max(0, start - 2000) : start].rstrip()
    header = above.rpartition("\n")[2].lstrip()
    opens = not above or (above.endswith(":") and header.startswith(("def ", "async ", "class ", ")")))
    return opens and not code[end : end + 200].partition("\n")[0].strip()


def _with_depths(code: str) -> str:
    """Each statement after the number of blocks that it stands in."""
    margins, open_brackets, lines = [0], 0, []
    for line in code.split("\n"):
        if line.strip() and open_brackets <= 0:
            margin = len(line) - len(line.lstrip())
            margins = [*(outer for outer in margins if outer < margin), margin]
            lines.append(f"@{len(margins)}")
        open_brackets += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        lines.append(line)
    return "\n".join(lines)
