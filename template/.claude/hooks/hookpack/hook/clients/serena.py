"""What Serena's editing tools make of a file's text. Each takes the tool's name, the text and the call's fields."""

from __future__ import annotations

import re

from . import loose
from .payload import string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .payload import Payload


def replace_text(_: str, source: str, fields: Payload) -> str:
    needle, new = string(fields, "needle"), string(fields, "repl")
    if fields["mode"] != "regex":
        return source.replace(needle, new)

    def expand(match: re.Match[str]) -> str:
        return re.sub(r"\$!(\d+)", lambda reference: match[int(reference[1])] or "", new)

    try:
        return re.sub(needle, expand, source, flags=re.MULTILINE | re.DOTALL)
    except (re.error, IndexError):
        return source  # the server fails too


def edit_lines(name: str, source: str, fields: Payload) -> str:
    """Lines count from 0, and a range includes its end."""
    first, past = (fields["line"],) * 2 if name == "insert_at_line" else (fields["start_line"], fields["end_line"] + 1)
    lines, content = source.split("\n"), string(fields, "content")
    return "\n".join(lines[:first] + (content.removesuffix("\n").split("\n") if content else []) + lines[past:])


def edit_symbol(name: str, source: str, fields: Payload) -> str:
    lines, body = source.split("\n"), string(fields, "body")
    span = _symbol(lines, string(fields, "name_path") or string(fields, "name_path_pattern"))
    if not span:
        return f"{source}\n{body}" if body else source  # a language server may find it, so the new text is judged
    first, past = span
    top = first
    while top and lines[top - 1].lstrip().startswith(("@", "#[")):
        top -= 1
    if name == "insert_before_symbol":
        first, past = top, top
    elif name == "insert_after_symbol":
        first = past
    elif body.strip():
        body = loose.indent_of(lines[first]) + body.strip()
        first = top if body.lstrip().startswith(("@", "#[")) else first
    else:
        first = top
    return "\n".join([*lines[:first], body, *lines[past:]])


def _symbol(lines: list[str], path: str) -> tuple[int, int] | None:
    """The lines of `Class/method`, by indentation: the outermost block that opens with each name in turn."""
    first, past = -1, len(lines)
    for name in path.strip("/").split("/"):
        word = re.compile(rf"^[^#/.=]*(?<!\w){re.escape(name.partition('[')[0])}(?!\w)")
        spans = [(at, _block_end(lines, at)) for at in range(first + 1, past) if word.match(lines[at])]
        if not spans:
            return None
        first, past = min(spans, key=lambda span: (span[1] - span[0] == 1, len(loose.indent_of(lines[span[0]]))))
    return first, past


def _block_end(lines: list[str], first: int) -> int:
    depth, past = len(loose.indent_of(lines[first])), first + 1
    for at in range(first + 1, len(lines)):
        line, level = lines[at].strip(), len(loose.indent_of(lines[at]))
        if level > depth or (level == depth and (line.startswith((")", "]", "}", "{")) or line == "end")):
            past = at + 1 if line else past
        elif line:
            break
    return past
