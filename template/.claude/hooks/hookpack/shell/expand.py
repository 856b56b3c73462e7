"""Turns words into arguments: braces, variables, substitutions, splitting and globs."""

from __future__ import annotations

from hookpack.system import globs, limits

from . import programs
from .state import Shell
from .tree import UNKNOWN, Part, Word, plain

ALTERNATIVES = 1000  # past this, the rest of a brace expansion is unknown
_LITERAL = str.maketrans({"*": "[*]", "?": "[?]", "[": "[[]"})


def _choices(inside: Word, commas: list[int]) -> list[Word]:
    if commas:
        return [inside[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(inside)])]
    first, dots, last = plain(inside).partition("..")
    if first.isdecimal() and last.isdecimal() and len(first + last) < 20 and first[0] != "0":
        return [[Part("text", str(number))] for number in range(int(first), int(last) + 1)[: ALTERNATIVES + 1]]
    return [[Part("opaque")]] if dots else []


def _first_brace(word: Word) -> list[Word]:
    opened: list[tuple[int, list[int]]] = []
    for at, sign in enumerate(plain([part]) for part in word):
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


def _atoms(part: Part) -> Word:
    """With each brace and comma as a part of its own."""
    spaced = plain([part]).replace("{", " { ").replace("}", " } ").replace(",", " , ")
    return [Part("text", piece) for piece in spaced.split(" ") if piece] if 0 < len(spaced) < 4096 else [part]


def braces(word: Word) -> list[Word]:
    if len(word) > 200 or not any("{" in plain([part]) for part in word):
        return [word]
    done: list[Word] = []
    pending = [[atom for part in word for atom in _atoms(part)]]
    while pending and len(done) + len(pending) // 10 < ALTERNATIVES:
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
    if name in tuple("123456789"):
        name, index = "@", str(int(name) - 1)
    elif name in ("@", "*"):
        name, index = "@", "@"
    known = shell.variables.get(name, [shell.cwd or UNKNOWN] if name == "PWD" else None)
    if known is None or index in ("@", "*"):
        return known
    return [*known[int(f"0{index}") :], ""][:1] if len(index) < 9 and f"0{index}".isdecimal() else None


def _changed(value: str, operator: str, given: str) -> str:
    if operator[:1] == "/":
        old, _, new = given.partition("/")
        is_literal = old and set(old).isdisjoint("*?[#%\0")
        return value.replace(old, new, -1 if operator == "//" else 1) if is_literal else UNKNOWN
    if operator.endswith("+"):
        return given if value or operator == "+" else ""
    return _trim(value, operator, given) if operator[:1] in ("#", "%") else value


def _variable(shell: Shell, part: Part) -> list[str]:
    known, operator = _lookup(shell, part.text), part.operator
    given = joined(shell, part.items[0]) if operator else ""
    if operator.lstrip(":") in ("-", "="):
        return known if known and (any(known) or operator[0] != ":") else [given]
    return [UNKNOWN] if known is None else [_changed(value, operator, given) for value in known]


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


def _fields(shell: Shell, word: Word, *, deep: bool) -> list[list[tuple[str, bool]]]:
    """Each field's pieces of text, and whether they are quoted."""
    fields: list[list[tuple[str, bool]]] = [[]]
    for part in _home(word):
        values = _values(shell, part, deep=deep)
        if not part.quoted and part.kind != "text":
            # The dots keep a blank at either end, which parts the value from the text beside it.
            values = " ".join(f".{' '.join(values)}.".split())[1:-1].split(" ")
        for index, value in enumerate(values):
            fields += [[]] if index else []
            fields[-1] += [(value, part.quoted)] if value or part.quoted else []
    return list(filter(None, fields))


def _globbed(shell: Shell, field: list[tuple[str, bool]]) -> list[str]:
    if not any(not quoted and ("*" in text or "?" in text or "[" in text) for text, quoted in field):
        return []
    return shell.disk.glob("".join([text.translate(_LITERAL) if quoted else text for text, quoted in field]), shell.cwd)


def arguments(shell: Shell, words: list[Word], *, deep: bool = True) -> list[str]:
    """Unless `deep`, globs and the output of substitutions are not worked out: they read the disk."""
    found = []
    for word in words:
        for variant in braces(word):
            for field in _fields(shell, variant, deep=deep):
                found += (_globbed(shell, field) if deep else []) or ["".join([text for text, _ in field])]
    return found
