"""PowerShell: Pester."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import NIL, detached
from hookpack.code.testcode.assertions import Assertion, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from .base import Language
from .swallows import empty_handler, handlers, is_empty, swallow, type_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

QUIET = ("silentlycontinue", "ignore", "0")
PROBES = ("get-command", "get-module", "get-variable", "get-alias")


class Lexer(Masker):
    special = "\"'#`<"

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self.mark(at, min(at + 2, len(text)), " " if text.startswith("\n", at + 1) else "_")
        if char == "<":
            return self.mark(at, self.past("#>", at + 2), "#") if text.startswith("<#", at) else at + 1
        if char == "#":
            return at + 1 if at and text[at - 1].isalnum() else self.mark(at, self.line_end(at), "#")
        return self._string(at, char)

    def _string(self, at: int, quote: str) -> int:
        text = self.text
        if at and text[at - 1] == "@" and not text[at + 1 : at + 80].partition("\n")[0].strip():
            return self.mark(at, self.past(f"\n{quote}@", at + 1))
        if quote == "'":
            return self.mark(at, self.past("'", at + 1))
        start, at = at, at + 1
        while at < len(text) and text[at] != '"':
            if text.startswith("$(", at):
                start = at = self.hole(self.mark(start, at + 1), "()")
            else:
                at += 2 if text[at] == "`" else 1
        return self.mark(start, min(at + 1, len(text)))


class PowerShell(Language):
    lexer = Lexer
    ignores_case = True
    letters = "-"
    definers = ("function ", "Function ")
    collections = "[("

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return stem.lower().endswith(".tests")

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        kind = {"it": "test", "describe": "suite", "context": "suite", "function": "helper"}.get(tokens[0].text)
        if not kind or len(tokens) < 3:
            return NOTHING
        name = next((node.text[1:] for node in tokens if node.text[0] == '"'), tokens[1].text)
        return kind, name or "(unnamed)", query.body(tokens)

    def assertions(self, node: Node) -> Iterator[Assertion]:
        if node.text == "should" or node.text.startswith(("assert-", "should-")):
            rest = query.after(node, until=("-because", "|"))
            words = [part for part in rest if part.text.lstrip("-") != "not"]
            subject = query.before(node.prev, until=("should",))
            parts = [part for part in (subject, words[1:]) if part]
            yield from of_matcher(node, words[0].text if words else node.text, parts, negated=words != rest)

    def is_call(self, node: Node) -> bool:
        return node.prev.text in ("", "|") or super().is_call(node)

    def settles(self, test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
        from .constant_conditions import is_unset

        reads = query.words(test[:2]) == ["$env", ":"] and len(test) == 3
        return False if reads and is_unset([detached(test[2].text.upper())], is_unknown) else None

    def is_skip(self, node: Node, unit: Unit) -> bool:
        if node.text in ("-skip", "-pending") and node.run[0].text in ("it", "describe", "context"):
            return node.next.text != ":" or bool(unit.truth([node.next.next]))
        return node.text == "set-itresult" and always_runs(node, unit)

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in handlers(source):
            yield from empty_handler(source, node, type_names(node.run[1:-1]))
        for node in source.find("trap"):
            if node.prev is NIL and is_empty(node.next) and node.next.kids:  # without `continue` the error is shown
                yield swallow(source, "empty-handler", "an empty `trap` swallows every error", node, node.next)
        for name in ("-erroraction", "-ea", "$erroractionpreference", "erroraction"):
            yield from (_silenced(source, node) for node in source.find(name) if _is_silent(source, node))


def _is_silent(source: Source, setting: Node) -> bool:
    value = setting.next.next if setting.next.text in ":=" else setting.next
    value = value.next.next if value.text == "[" else value
    inspected = "$?" in "\n".join(source.code[setting.end : setting.end + 400].split("\n")[:2])
    return value.text.lstrip('"').lower() in QUIET and not inspected


def _silenced(source: Source, setting: Node) -> Occurrence:
    """Asking whether something exists has no other spelling, and a splat does not show its command."""
    tested = setting.parent.text == "(" and query.statement(setting)[0].text in flow.CONDITIONS
    probe = tested or setting.text == "erroraction" or query.has(setting.run, *PROBES)
    rule = "unread-result" if probe else "discarded"
    return swallow(source, rule, "errors are set to be ignored in silence", setting, setting.run[-1])


LANGUAGE = PowerShell()
