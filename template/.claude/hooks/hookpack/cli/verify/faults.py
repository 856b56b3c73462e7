"""The small faults that can be planted in the changed lines of a source file."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import takewhile, zip_longest

from hookpack.code import languages
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL, Node, Source

from .versions import test_modules

Edit = tuple[int, int, str]  # a span, and what replaces it

PAIRS = "== !=  === !==  < <=  > >=  && ||  and or  + -  * /  += -=  ++ --  << >>  & |  min max  break continue"
PAIRS += "  True False  true false  $true $false  -eq -ne  -lt -le  -gt -ge  -and -or"
OPPOSITES = {"//": "*", "%": "*", "**": "*", "*=": "/=", "is": "is not", "in": "not in", "not": "", "!": ""}
OPPOSITES.update(pair for a, b in map(str.split, PAIRS.split("  ")) for pair in ((a, b), (b, a)))
OPERATOR = re.compile(r"(?<![\w.$])[-$]?[A-Za-z]+(?!\w)|(?<![-+*/%<>=!&|])[-+*/%<>=!&|]+")
AMBIGUOUS = ("<", ">", "<<", ">>", "&", "|", "*", "**", "/")  # without spaces: generics, pointers or tags
# Statements that only declare, so that no fault in them could run.
DECLARATIONS = ("import", "from", "package", "use", "using", "type", "interface", "declare", "#", "__all__")
NULLS = {"python": "None", "javascript": "undefined", "ruby": "nil", "php": "null"}
EXITS = ("return", "raise", "throw", "break", "continue")
DECLARES = ("const", "let", "var", "val")  # what follows them would not compile without them


class Fault:
    def __init__(self, path: str, source: Source, edit: Edit) -> None:
        self.path, self._text, self._edit = path, source.text, edit
        self.line = source.line(edit[0])

    @property
    def planted(self) -> str:
        start, end, new = self._edit
        return self._text[:start] + new + self._text[end:]

    def described(self) -> dict[str, object]:
        old, new = (source.split("\n")[self.line - 1].strip() for source in (self._text, self.planted))
        return {"path": self.path, "line": self.line, "old": old, "new": new}


def _conditions(node: Node, source: Source) -> Iterator[Edit]:
    """A condition is negated, or never holds."""
    if node.text not in ("if", "elif", "while") or node.prev.text not in ("", "else"):
        return
    indented, header = source.grammar.indented, query.split(query.after(node, ("{",)), (";",))
    if not header:
        return
    bracketed = not indented and node.next.text == "(" and (node.next.next.is_word or len(header[0]) == 1)
    start, end = (node.next.start + 1, node.next.end - 1) if bracketed else query.span(header[-1])
    for form in ("not ({})", "False and ({})") if indented else ("!({})", "false && ({})"):
        yield start, end, form.format(source.text[start:end])


def _joins_types(node: Node) -> bool:
    """As in `a: int | None`, which never runs."""
    outers = (outer for outer in (node, *node.ancestors()) if outer.parent.block or outer.parent.text == "(")
    leads = (query.before(outer, (",", "=")) for outer in takewhile(lambda outer: not outer.block, outers))
    return node.text in ("|", "&") and any(query.has(lead, ":", "->") and not query.has(lead, "?") for lead in leads)


def _operators(node: Node, source: Source) -> Iterator[Edit]:
    found, code = OPERATOR.match(source.code, node.start), source.code
    if not found or found[0] not in OPPOSITES:
        return
    spaced = code[node.start - 1].isspace() and code[found.end() : found.end() + 1].isspace()
    loops = found[0] == "in" and query.has(query.before(node, ("if",)), "for")
    attached = found[0] == "!" and node.prev.end == node.start  # a macro, or TypeScript's "not null"
    if (spaced or found[0] not in AMBIGUOUS) and not (loops or attached or _joins_types(node)):
        yield node.start, found.end(), OPPOSITES[found[0]]
    if found[0] in ("<=", ">="):  # tests may try the bound, and nothing beyond it
        yield node.start, found.end(), "=="


def _constants(node: Node, source: Source) -> Iterator[Edit]:
    written = source.text[node.start : node.end]
    if number := re.match(r"\d+(?:_\d+)*(?![\dxXbBoO_])", written):
        yield node.start, node.start + number.end(), str(int(number[0]) + 1)
    is_docstring = node.run == [node] and node.parent.block
    if node.is_string and not is_docstring and (quote := re.match(r"\w*(\"\"\"|'''|[\"'`])", written)):
        yield node.start + quote.end(), node.start + quote.end(), "XX"


def _statements(node: Node, source: Source) -> Iterator[Edit]:
    """A call, an assignment or an exit is dropped."""
    run = node.run
    if node is not run[0] or not node.parent.block or node.text in DECLARES or run[-1].block:
        return
    if node.text in EXITS or query.has(run, "=", "+=") or (run[-1].text == "(" and not query.has(run, ":")):
        yield node.start, run[-1].end, "pass" if source.grammar.indented else ""


def _arguments(node: Node, source: Source, null: str) -> Iterator[Edit]:
    """An argument becomes null. Where types are checked, that would seldom compile."""
    is_call = node.text == "(" and node.prev.is_word and node.prev.end == node.start
    if null and is_call and node.next.text not in ("{", "=>", "->", ":"):  # those follow parameters
        for argument in query.arguments(node):
            value = argument[2:] if argument[0].next.text == "=" and argument[2:] else argument
            if not query.is_literal(value[0]) and value[0].text not in ("*", "..."):
                yield (*query.span(value), null)


def _is_declaration(run: list[Node]) -> bool:
    first = run[run[0].text in ("export", "pub") and len(run) > 1]
    return (first.text in DECLARATIONS and first.next.text not in ("=", ".", "(")) or query.has(run, "TYPE_CHECKING")


def _can_run(node: Node) -> bool:
    statements = (outer.run for outer in (node, *node.ancestors()) if outer.parent is not NIL and outer.parent.block)
    return not any(map(_is_declaration, statements))


def changed_lines(before: str, after: str) -> set[int]:
    blocks = SequenceMatcher(None, before.split("\n"), after.split("\n")).get_opcodes()
    return {line + 1 for kind, _, _, first, last in blocks if kind != "equal" for line in range(first, last)}


def of_file(path: str, before: str, after: str) -> list[list[Fault]]:
    """For each changed function, its faults: one of every line, before a second of any."""
    source, lines = languages.read(path, after), changed_lines(before, after)
    for start, end in test_modules(path, after):
        lines -= set(range(source.line(start), source.line(end) + 1))
    arguments = partial(_arguments, null=NULLS.get(languages.name_of(path), ""))
    kinds = (_statements, _conditions, _operators, _constants, arguments)
    starts = sorted(at for _, at in source.grammar.definitions(source))
    functions: dict[int, dict[int, list[Fault]]] = {}
    for node in query.walk(source.root.kids):
        if (line := source.line(node.start)) in lines and _can_run(node):
            found = functions.setdefault(bisect(starts, node.start), {}).setdefault(line, [])
            found += (Fault(path, source, edit) for kind in kinds for edit in kind(node, source))
    return [in_turn(by_line.values()) for by_line in functions.values()]


def in_turn(groups: Iterable[list[Fault]]) -> list[Fault]:
    return [fault for turn in zip_longest(*groups) for fault in turn if fault]
