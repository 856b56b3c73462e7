"""The checks that a unit really makes: with its helpers' checks, and less those that cannot fail."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import short_name

from . import cannot_fail, cases, strength, tables
from .discovery import language_of, units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.languages.base import Language
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File, Unit

PASSES_ON = ("raise", "throw", "fail", "append", "push", "add", "set", "put", "completeExceptionally")
# A new call with such a name may be a helper from another file, and may hold any number of checks.
CHECK_LIKE = ("assert", "check", "verify", "expect", "validate", "ensure", "should", "must", "compare", "snapshot")
NOT_HELPERS = ("expect", "assertThat", "check_output", "check_call")
PLAIN = ("no", "null", "nil", "that", "empty", "count", "timeout")  # how the frameworks' other matchers begin
DEFINERS = ("def", "func", "fn", "function", "void")
HELPER_CHECKS = 50
HELPER_DEPTH = 4


class Inventory:
    def __init__(self) -> None:
        self.tokens: Tokens = []
        self.assertions: list[Assertion] = []  # those that can fail
        self.faulty: list[Assertion] = []
        self.cases: list[cases.Case] = []
        self.delegates: list[str] = []  # what may check something, out of sight
        self.tables: list[tables.Table] = []
        self.rows: list[str] = []

    @property
    def normalized(self) -> list[NormalizedAssertion]:
        return [normalized for case in self.cases for normalized in case.normalized]


NONE = Inventory()


class Reader:
    """Reads each unit, and each helper, once."""

    def __init__(self, home: Callable[[File, Node], File | None]) -> None:
        self._home = home  # the file that defines what a call names
        self._inventories: dict[Unit, Inventory] = {}
        self._helpers: dict[tuple[File, str], list[Assertion]] = {}
        self._depth = 0

    def __call__(self, unit: Unit) -> Inventory:
        if unit not in self._inventories:
            inventory = self._inventories[unit] = Inventory()
            inventory.tokens = unit.tokens()
            self._find_checks(inventory, unit.file, unit.top)
            inventory.cases = list(cases.of_unit(unit, inventory.assertions))
            inventory.tables = list(tables.find(unit, inventory.tokens))
            inventory.rows = [row for table in inventory.tables for row in table.rows]
        return self._inventories[unit]

    def _find_checks(self, inventory: Inventory, file: File, top: Node) -> None:
        language = language_of(file)
        dead = flow.dead_spans(top, [node for node in inventory.tokens if _is_exit(node)], file.truth)
        for node in inventory.tokens:
            if not node.is_word:
                continue
            called = language.is_call(node) and node.prev.text not in DEFINERS
            home = self._home(file, node) if called else None
            borrowed = self._borrowed(node, home, inventory.tokens if home is file else []) if home else []
            own = [] if borrowed else list(language.assertions(node))
            if node.text in ("throw", "panic") or (called and not home and _may_check(node, file, own)):
                inventory.delegates.append(node.text)
            for check in borrowed or own:
                check.fault = _fault_around(node, top, file, dead) or (_own_fault(check) if own else "")
                if not _repeats(check, inventory.assertions):
                    (inventory.faulty if check.fault else inventory.assertions).append(check)

    def _borrowed(self, call: Node, file: File, tokens: Tokens) -> list[Assertion]:
        """The checks of a helper, as if they stood at the call. `tokens` are the caller's, if it is in that file."""
        key, run = (file, call.text), file.definition(call.text)
        if (tokens and tokens[0].start <= run[0].start <= tokens[-1].start) or self._depth >= HELPER_DEPTH:
            return []
        if key not in self._helpers and (run[-1].block or "=>" in query.words(run)):
            self._helpers[key], helper = [], Inventory()
            helper.tokens = list(query.walk(run))
            self._depth += 1
            self._find_checks(helper, file, run[0].parent)
            self._depth -= 1
            self._helpers[key] = helper.assertions[:HELPER_CHECKS]
        body = run[-1] if run[-1].block else next((node.next for node in run if node.text == "=>"), NIL)
        return [check.at(call, body, file) for check in self._helpers.get(key, [])]


def _fault_around(node: Node, top: Node, file: File, dead: list[tuple[int, int]]) -> str:
    if any(start <= node.start < end for start, end in dead) or cannot_fail.is_unreachable(node, top, file):
        return "can never run"
    language, around = language_of(file), flow.enclosing(node.parent, top)
    caught = any(language.silences(bracket) or (bracket.block and _catches(bracket, language)) for bracket in around)
    return "has its failure caught" if caught else ""


def _own_fault(check: Assertion) -> str:
    if strength.is_vacuous(check):
        return "is always true"
    return cannot_fail.FLOATING if cannot_fail.is_floating(check) else ""


def _may_check(call: Node, file: File, known: list[Assertion]) -> bool:
    if call.text in NOT_HELPERS:
        return False
    if known:  # the project's own `assert_invoice(...)` or a snapshot, not a framework's matcher
        name, plain = known[0].name, call.prev.text != "." and call.next.next.text != "."
        unheard_of = call.text.startswith("assert") and name == short_name(call.text) and not name.startswith(PLAIN)
        return known[0].relation == "other" and (call.text == "snapshot" or (plain and unheard_of))
    named = any(
        word.removesuffix("s") in CHECK_LIKE or word.startswith("assert") for word in query.name_words(call.text)
    )
    return call.prev.prev.text != "expect" and (named or language_of(file).can_fail_test(call))


def _repeats(check: Assertion, earlier: list[Assertion]) -> bool:
    """The same check as the statement just before it makes, with no call that could change the answer."""
    if not earlier or check.calls or earlier[-1].signature != check.signature or "(" in "".join(check.spelt):
        return False
    last, this = query.statement(earlier[-1].node), query.statement(check.node)
    return next(query.clauses(last, this[0].text), None) is this and query.spell(last) == query.spell(this)


def _catches(block: Node, language: Language) -> bool:
    """Whether a check that fails within the block would be silenced."""
    run, wanted = block.run, language.assertion_errors
    if run[0].text == "with":
        names = query.words(list(query.walk(run[:-1])))
        return not {"suppress", "raises", "assertRaises"}.isdisjoint(names) and any(name in wanted for name in names)
    for clause in query.clauses(run, "except", "catch") if run[0].text == "try" else ():
        names = [node.text for node in query.walk(clause[1:-1]) if node.is_word]
        if not wanted or not names or any(name in wanted for name in names):
            return not any(_passes_on(node, language) for node in query.walk(clause[-1].kids))
    return False


def _passes_on(node: Node, language: Language) -> bool:
    """Whether a handler's token may still make the test fail: it rethrows, checks, or keeps the error."""
    if node.text in ("done", "reject"):
        return bool(node.next.kids)
    if node.is_word and (checks := list(language.assertions(node))):
        return not all(map(strength.is_vacuous, checks))
    if node.text == "=":
        return node.parent.block and node.prev.text not in ("_", "$null")
    return node.text in PASSES_ON


def _is_exit(node: Node) -> bool:
    if node.text in ("sys", "os", "process") and node.prev is NIL:
        return query.spell(node.run[2:]).lower().lstrip("_") in ("exit ()", "exit (0)")
    return node.text in ("return", "continue") and (node.prev is NIL or node.prev.text == "(")


def count_checks(file: File) -> int:
    """The checks in a file's window that can fail. Those in a helper count once, however often it is called."""
    read = Reader(lambda *_: None)
    return sum(len(read(unit).assertions) for unit in units(file))
