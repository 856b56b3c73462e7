"""Turns words into arguments: braces, variables, substitutions, splitting and globs."""

from __future__ import annotations

import os

from hookpack.system import globs, limits

from . import programs
from .state import Shell
from .tree import UNKNOWN, Part, Word

INHERITED = ("HOME", "TMPDIR", "CLAUDE_PROJECT_DIR")
ALTERNATIVES = 1000  # past this, the rest of a brace expansion is unknown
_LITERAL = str.maketrans({"*": "[*]", "?": "[?]", "[": "[[]"})


def _choices(inside: Word, commas: list[int]) -> list[Word]:
    if commas:
        return [inside[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(inside)])]
    first, dots, last = "".join(part.text if part.kind == "text" else "?" for part in inside).partition("..")
    if dots and first.isdecimal() and last.isdecimal() and len(first + last) < 20:
        step = 1 if int(first) <= int(last) else -1
        width = max(len(end) if end[0] == "0" and len(end) > 1 else 0 for end in (first, last))
        numbers = range(int(first), int(last) + step, step)[: ALTERNATIVES + 1]
        return [[Part("text", str(number).zfill(max(len(first), len(last)) if width else 0))] for number in numbers]
    if dots and len(first) == len(last) == 1 and first.isalpha() and last.isalpha():
        return [[Part("text", chr(code))] for code in range(ord(first), ord(last) + 1)[: ALTERNATIVES + 1]]
    return []


def _first_brace(word: Word) -> list[Word]:
    opened: list[tuple[int, list[int]]] = []
    for at, part in enumerate(word):
        sign = part.text if part.kind == "text" and not part.quoted else ""
        if sign == "{":
            opened.append((at, []))
            limits.require_nesting(len(opened))
        elif sign == "," and opened:
            opened[-1][1].append(at - opened[-1][0] - 1)
        elif sign == "}" and opened:
            start, commas = opened.pop()
            if choices := _choices(word[start + 1 : at], commas):
                return [word[:start] + choice + word[at + 1 :] for choice in choices[: ALTERNATIVES + 1]]
    return []


def braces(word: Word) -> list[Word]:
    if len(word) > 200 or not any(part.kind == "text" and not part.quoted and "{" in part.text for part in word):
        return [word]
    atoms = []
    for part in word:
        if part.kind == "text" and not part.quoted and len(part.text) < 4096:
            spaced = part.text.replace("{", " { ").replace("}", " } ").replace(",", " , ")
            atoms += [Part("text", piece) for piece in spaced.split(" ") if piece]
        else:
            atoms.append(part)
    done: list[Word] = []
    pending = [atoms]
    while pending and len(done) < ALTERNATIVES and len(pending) < 10 * ALTERNATIVES:
        current = pending.pop()
        expanded = _first_brace(current)
        pending += reversed(expanded)
        done += [] if expanded else [current]
    return [*done, [Part("opaque")]] if pending else done


def _trim(value: str, operator: str, pattern: str) -> str:
    if UNKNOWN in pattern or len(value) > 4096:
        return UNKNOWN
    sizes = range(len(value) + 1) if len(operator) == 1 else range(len(value), -1, -1)
    for size in sizes:
        cut = size if operator[0] == "#" else len(value) - size
        piece, rest = (value[:cut], value[cut:]) if operator[0] == "#" else (value[cut:], value[:cut])
        if globs.name_matches(pattern, piece):
            return rest
    return value


def _lookup(shell: Shell, subscripted: str) -> list[str] | None:
    name, _, index = subscripted.partition("[")
    known = shell.variables.get("@" if name in "*123456789" else name)
    if known is None and name in INHERITED and name in os.environ:
        known = [os.environ[name]]
    if name in ("PWD", "CLAUDE_PROJECT_DIR"):
        known = known or [(shell.cwd or UNKNOWN) if name == "PWD" else shell.disk.workspace.root]
    if known is None or name in "@*" or index in ("@", "*"):
        return known
    if name in "123456789":
        index = str(int(name) - 1)
    if index and not (index.isdecimal() and len(index) < 9):
        return None
    return known[int(index or 0) :][:1] or [""]


def _variable(shell: Shell, part: Part) -> list[str]:
    known = _lookup(shell, part.text)
    operator = part.operator
    given = joined(shell, part.items[0]) if operator else ""
    if operator.lstrip(":") in ("-", "="):
        return known if known and (any(known) or operator[0] != ":") else [given]
    if known is None:
        return [UNKNOWN]
    if operator.endswith("+"):
        return [given if any(known) or operator == "+" else ""]
    if operator[:1] == "/":
        old, _, new = given.partition("/")
        plain = old and not any(char in old for char in "*?[#%\0")
        return [value.replace(old, new, -1 if operator == "//" else 1) if plain else UNKNOWN for value in known]
    return [_trim(value, operator, given) for value in known] if operator[:1] in ("#", "%") else known


def _values(shell: Shell, part: Part, *, deep: bool) -> list[str]:
    if part.kind == "text":
        return [part.text]
    if part.kind == "variable":
        return _variable(shell, part)
    if part.body:
        commands = shell.call.run.commands
        count, output = len(commands), shell.capture(part.body)
        if deep and any(command.argv[0] in programs.ROUGH for command in commands[count:]):
            shell.call.misled = True
        return [output().rstrip("\n") if deep and not part.text else UNKNOWN]
    return [UNKNOWN]


def _home(word: Word) -> Word:
    if word and word[0].kind == "text" and not word[0].quoted and (word[0].text + "/").startswith("~/"):
        return [Part("variable", "HOME", quoted=True), Part("text", word[0].text[1:]), *word[1:]]
    return word


def joined(shell: Shell, word: Word) -> str:
    """As in an assignment: no splitting and no globs."""
    text = "".join([" ".join(_values(shell, part, deep=True)) for part in _home(word)])
    return text if len(text) <= limits.COMMAND_BYTES else UNKNOWN


def _fields(shell: Shell, word: Word, *, deep: bool) -> list[tuple[str, str]]:
    """Each field's text, and the same as a glob pattern."""
    fields: list[list[tuple[str, bool]]] = [[]]
    for part in _home(word):
        for index, value in enumerate(_values(shell, part, deep=deep)):
            if index:
                fields.append([])
            if part.quoted or part.kind == "text":
                fields[-1].append((value, part.quoted))
                continue
            # The dots keep a blank at either end, which parts the value from the text beside it.
            first, *rest = f".{value}.".split()
            pieces = [first[1:], *rest]
            pieces[-1] = pieces[-1][:-1]
            fields[-1] += [(pieces[0], False)] if pieces[0] else []
            fields += [[(piece, False)] if piece else [] for piece in pieces[1:]]
    return [("".join([text for text, _ in field]), _pattern(field) if deep else "") for field in fields if field]


def _pattern(field: list[tuple[str, bool]]) -> str:
    wild = any(not quoted and ("*" in text or "?" in text or "[" in text) for text, quoted in field)
    return "".join([text.translate(_LITERAL) if quoted else text for text, quoted in field]) if wild else ""


def arguments(shell: Shell, words: list[Word], *, deep: bool = True) -> list[str]:
    """Unless `deep`, globs and the output of substitutions are not worked out: they read the disk."""
    found = []
    for word in words:
        for variant in braces(word):
            for text, pattern in _fields(shell, variant, deep=deep):
                found += (shell.disk.glob(pattern, shell.cwd) if pattern else []) or [text]
    return found
