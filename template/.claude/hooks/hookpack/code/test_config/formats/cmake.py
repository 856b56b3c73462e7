"""CMake. Each command is a key with its arguments as items; under a condition, the path starts with "if" and that."""

from __future__ import annotations

import re

from .document import Document

TOKEN = re.compile(r'#?\[(=*)\[.*?(?:\]\1\]|\Z)|#[^\n]*|"(?:\\.|[^"\\])*"?|[()]|[^\s()#"]+', re.DOTALL)


def _commands(document: Document) -> list[tuple[str, list[str], int]]:
    commands: list[tuple[str, list[str], int]] = []
    depth, line, at = 0, 1, 0
    for match in TOKEN.finditer(document.text):
        token, line, at = match[0], line + document.text.count("\n", at, match.start()), match.start()
        if token[0] == "#":
            document.comments.append((line, token))
        elif token in ("(", ")"):
            depth = max(0, depth + (1 if token == "(" else -1))
        elif not depth:
            commands.append((token.lower(), [], line))
        elif commands:
            commands[-1][1].append(token.strip('"'))
    return commands


def read(document: Document) -> None:
    conditions: list[str] = []
    for name, arguments, line in _commands(document):
        if name in ("elseif", "else", "endif"):
            del conditions[-1:]
        if name in ("if", "elseif", "else"):
            conditions.append(" ".join(arguments) or name)
        else:
            document.add(("if", *conditions, name) if conditions else (name,), "\n".join(arguments), line)
