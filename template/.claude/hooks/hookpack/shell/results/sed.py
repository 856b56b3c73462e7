"""What a sed script makes of a text. It knows s, d, p, a, i, c and blocks, and gives up where it may be wrong."""

from __future__ import annotations

import re

from hookpack.shell.tree import UNKNOWN

from . import MOST_STEPS, UnsureError, require

CLASSES = {
    "space": r"\s",
    "blank": r" \t",
    "digit": "0-9",
    "xdigit": "0-9A-Fa-f",
    "alpha": "A-Za-z",
    "alnum": "A-Za-z0-9",
    "upper": "A-Z",
    "lower": "a-z",
}
GNU_ATOMS = {"w": r"\w", "W": r"\W", "s": r"\s", "S": r"\S"}
GNU_ANCHORS = {"b": r"\b", "<": r"\b(?=\w)", ">": r"\b(?<=\w)"}
CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
TOKEN = re.compile(r"\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?.", re.DOTALL)
MOST_REPEATS = 8  # in one pattern: each multiplies the worst case


def _unescaped(char: str) -> str:
    require(char in CONTROLS or (char and not char.isalnum()))
    return CONTROLS.get(char, char)


def _bracket(token: str) -> str:
    negated = token.startswith("[^")
    members = []
    for member in re.findall(r"\[:\w+:\]|\\[nt]|.", token[2 if negated else 1 : -1], re.DOTALL):
        if member.startswith("[:"):
            require(member[2:-2] in CLASSES)
            members.append(CLASSES[member[2:-2]])
        else:
            require(member != "\\")
            members.append(member if member == "-" or len(member) == 2 else re.escape(member))
    require(members and not re.search(r"--|.\[[.=]|^\[:", token))
    return ("[^" if negated else "[") + "".join(members) + "]"


class Translation:
    """A POSIX pattern in Python's terms.

    POSIX takes the longest match and Python the first. They agree while no group repeats and no choice is ambiguous.
    """

    def __init__(self, pattern: str, *, extended: bool, gnu: bool) -> None:
        self._gnu, self._extended = gnu, extended
        self._pending = [self._operator(token) for token in TOKEN.findall(pattern)][::-1]
        self._repeats = 0
        self.text = self._choice()
        require(pattern and not self._pending and self._repeats <= MOST_REPEATS)

    def _operator(self, token: str) -> str:
        """In the extended syntax: the basic one escapes these signs the other way round."""
        if self._extended or token.removeprefix("\\") not in tuple("(){}+?|"):
            return token
        require(self._gnu or token not in ("\\+", "\\?", "\\|"))
        return token[1] if len(token) == 2 else f"\\{token}"

    def _next_is(self, *tokens: str) -> bool:
        return (self._pending[-1] if self._pending else "") in tokens

    def _choice(self) -> str:
        choices = [self._sequence()]
        while self._next_is("|"):
            self._pending.pop()
            choices.append(self._sequence())
        if len(choices) > 1:
            require(not self._repeats and all(re.fullmatch(r"(\w|\\\W)+", choice) for choice in choices))
            ordered = sorted(choice.lower() for choice in choices)
            require(not any(later.startswith(earlier) for earlier, later in zip(ordered, ordered[1:])))
        return "|".join(choices)

    def _sequence(self) -> str:
        text = ""
        while not self._next_is("", "|", ")"):
            token = self._pending.pop()
            if token == "(":
                text += f"({self._choice()})"
                require(self._pending and self._pending.pop() == ")")
            elif token == "^" and (self._extended or not text):
                text += "^"
            elif token == "$" and (self._extended or self._next_is("", "|", ")")):
                text += r"\Z"
            elif token[0] == "\\" and token[1:] in GNU_ANCHORS:
                require(self._gnu)
                text += GNU_ANCHORS[token[1]]
            else:
                text += self._atom(token) + self._repeat()
        return text

    def _atom(self, token: str) -> str:
        require(token not in ("*", "+", "?", "{", "[", "\\", "\\`", "\\'"))
        if token[0] == "[":
            return _bracket(token)
        if token[1:] in GNU_ATOMS:
            require(self._gnu)
            return GNU_ATOMS[token[1]]
        return "." if token == "." else re.escape(_unescaped(token[1]) if token[1:] else token)

    def _repeat(self) -> str:
        if not self._next_is("*", "+", "?", "{"):
            return ""
        self._repeats += 1
        text = self._pending.pop()
        while text[0] == "{" and text[-1] != "}" and self._pending:
            text += self._pending.pop()
        require(re.fullmatch(r"[*+?]|\{\d{1,3}(,\d{0,3})?\}", text))
        return text


class Step:
    """One command, with its addresses: each a line's number, "$", a pattern or, as the second, "+N"."""

    def __init__(self, addresses: list[int | str | re.Pattern[str]], name: str, *, negated: bool) -> None:
        self.addresses, self.name, self.negated = addresses, name, negated
        self.text = ""  # of a, i and c
        self.body: list[Step] = []  # of a block
        self.substitution: Substitution | None = None
        self.until: int | str | re.Pattern[str] | None = None  # set within a range
        self._seen = 0

    def selects(self, number: int, line: str, total: int) -> bool:
        def at(address: int | str | re.Pattern[str]) -> bool:
            if isinstance(address, re.Pattern):
                return bool(address.search(line))
            return number == (total if address == "$" else address)

        if len(self.addresses) < 2:
            return all(map(at, self.addresses)) != self.negated
        start, end = self.addresses
        awaited = start if self.until is None else self.until
        require(awaited not in range(self._seen + 1, number))  # an earlier command took it
        self._seen = number
        if self.until is not None:
            self.until = None if at(self.until) else self.until
        elif at(start):
            end = total if end == "$" else number + int(end) if isinstance(end, str) else end
            self.until = None if isinstance(end, int) and end <= number else end
        else:
            return self.negated
        return not self.negated


class Substitution:
    def __init__(self, pattern: re.Pattern[str], replacement: str, flags: str) -> None:
        require(re.fullmatch(r"[gIi]*|[1-9]", flags))
        self._pattern = pattern
        self._only = 0 if "g" in flags else int(flags) if flags.isdigit() else 1
        self._pieces: list[str | int] = []
        for token in re.findall(r"\\.|&|[^\\&]+", replacement, re.DOTALL):
            if token == "&" or (token[0] == "\\" and token[1] in "123456789"):
                self._pieces.append(0 if token == "&" else int(token[1]))
                require(int(self._pieces[-1]) <= pattern.groups)
            else:
                self._pieces.append(_unescaped(token[1]) if token[0] == "\\" else token)

    def apply(self, line: str) -> str:
        count, end = 0, -1

        def replace(match: re.Match[str]) -> str:
            nonlocal count, end
            if match.end() == end:  # sed takes no empty match straight after another match
                return ""
            count, end = count + 1, match.end()
            if self._only not in (0, count):
                return match[0]
            return "".join([piece if isinstance(piece, str) else match[piece] or "" for piece in self._pieces])

        line = self._pattern.sub(replace, line)
        require(len(line) < 2**16)
        return line


class Script:
    def __init__(self, text: str, *, extended: bool, gnu: bool) -> None:
        self._text, self._at = text, 0
        self._extended, self._gnu = extended, gnu
        self.size = 0
        self.steps = self._block()
        require(self._at == len(text))

    def _take(self, pattern: str) -> str:
        match = re.compile(pattern, re.DOTALL).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else ""

    def _delimited(self, sign: str) -> str:
        text = self._take(rf"(?:\\.|[^\\\n{re.escape(sign)}])*")
        require(self._take(re.escape(sign)) and not (sign in "|+?.*(){}[]^$&<>" and f"\\{sign}" in text))
        return text

    def _pattern(self, text: str, flags: str) -> re.Pattern[str]:
        translated = Translation(text, extended=self._extended, gnu=self._gnu).text
        return re.compile(translated, re.DOTALL | (re.IGNORECASE if "i" in flags.lower() else 0))

    def _address(self) -> list[int | str | re.Pattern[str]]:
        if self._take("/"):
            return [self._pattern(self._delimited("/"), self._take("I"))]
        word = self._take(r"[1-9]\d{0,8}|\$")
        return [word if word == "$" else int(word)] if word else []

    def _block(self) -> list[Step]:
        steps: list[Step] = []
        while True:
            self._take(r"[\s;]*")
            if self._text[self._at : self._at + 1] in ("", "}"):
                return steps
            steps.append(self._step())

    def _step(self) -> Step:
        self.size += 1
        require(self.size < 200)
        addresses = self._address()
        if addresses and self._take(" *, *"):
            addresses += [ahead] if (ahead := self._take(r"\+\d{1,9}")) else self._address()
            require(len(addresses) == 2)
        negated = "!" in self._take(" *!? *")
        step = Step(addresses, self._take("[sdpaic{]"), negated=negated)
        if step.name in ("a", "i", "c"):
            self._take(r"[ \t]*(?:\\\n?)?")
            step.text = re.sub(r"\\(.)", lambda m: _unescaped(m[1]), self._take(r"(?:\\.|[^\\\n])*"), flags=re.DOTALL)
            require(step.text and not (step.name == "c" and negated))
        elif step.name == "{":
            step.body = self._block()
            require(self._take("}"))
        elif step.name == "s":
            sign = self._take(r"[^\w\s\\]")
            require(sign)
            pattern, replacement, flags = self._delimited(sign), self._delimited(sign), self._take(r"\w*")
            step.substitution = Substitution(self._pattern(pattern, flags), replacement, flags)
        require(step.name and re.match(r"[ \t]*([;\n}]|$)", self._text[self._at :]))
        return step


class Cycle:
    """What the script does with one line."""

    def __init__(self, line: str, number: int, total: int) -> None:
        self.line, self._number, self._total = line, number, total
        self.before: list[str] = []  # whole lines, printed at once
        self.after: list[str] = []
        self.ends_in_line = False  # the last that is printed is the line itself

    def output(self, steps: list[Step], *, quiet: bool) -> list[str]:
        shown = [self.line] if self._run(steps) and not quiet else []
        self.ends_in_line = bool(shown or self.ends_in_line) and not self.after
        return self.before + shown + self.after

    def _run(self, steps: list[Step]) -> bool:
        """Whether the line is kept."""
        for step in steps:
            if not step.selects(self._number, self.line, self._total):
                continue
            if step.substitution:
                self.line = step.substitution.apply(self.line)
            elif step.name == "a":
                self.after.append(step.text)
            elif step.name in ("i", "p") or (step.name, step.until) == ("c", None):
                self.before.append(step.text or self.line)
                self.ends_in_line = step.name == "p"
            if step.name in ("d", "c") or not self._run(step.body):
                return False
        return True


def _edited(program: Script, text: str, *, quiet: bool) -> str:
    lines, size = text.removesuffix("\n").split("\n") if text else [], 0
    require(program.size * len(lines) < MOST_STEPS)
    output, cycle = [], Cycle("", 0, 0)
    for number, line in enumerate(lines, start=1):
        cycle = Cycle(line, number, len(lines))
        output.append("".join([f"{row}\n" for row in cycle.output(program.steps, quiet=quiet)]))
        require((size := size + len(output[-1])) < 2**22)
    return "".join(output)[: -1 if cycle.ends_in_line and not text.endswith("\n") else None]


def edit(script: str, text: str, *, extended: bool = False, quiet: bool = False, gnu: bool = True) -> str:
    """The output, or UNKNOWN."""
    try:
        require(UNKNOWN not in script + text and len(script) < 2**16)
        require(text.isascii() or not re.search(r"\[:[alu]", script))
        return _edited(Script(script, extended=extended, gnu=gnu), text, quiet=quiet)
    except (UnsureError, re.error, RecursionError):
        return UNKNOWN


def finds(pattern: str, text: str, *, extended: bool) -> bool | None:
    """Whether grep, whose patterns are sed's, finds a line. None if that is not sure."""
    try:
        require(UNKNOWN not in pattern + text and "\n" not in pattern and "\\t" not in pattern and len(pattern) < 4096)
        compiled = re.compile(Translation(pattern, extended=extended, gnu=True).text)
    except (UnsureError, re.error, RecursionError):
        return None
    return bool(text) and any(map(compiled.search, text.removesuffix("\n").split("\n")))
