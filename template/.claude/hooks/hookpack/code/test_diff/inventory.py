"""The assertions that a unit really makes: with those of its helpers, and less those that cannot fail."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.resolve import linked
from hookpack.code.syntax.tree import detached
from hookpack.code.testcode.assertions import short_name

from . import cases, faults, tables
from .discovery import language_of, units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File, Unit

# A new call with such a name may be a helper from another file, and may hold any number of assertions.
ASSERTING = ("assert", "check", "verify", "expect", "validate", "ensure", "should", "must", "compare", "snapshot")
NOT_HELPERS = ("expect", "assertThat", "check_output", "check_call")
PLAIN = ("no", "null", "nil", "that", "empty", "count", "timeout")  # how the frameworks' other matchers begin
DEFINERS = ("def", "func", "fn", "function", "void")
HELPER_ASSERTIONS = 50
HELPER_DEPTH = 4


class Inventory:
    def __init__(self) -> None:
        self.tokens: Tokens = []
        self.assertions: list[Assertion] = []  # those that can fail
        self.faulty: list[Assertion] = []
        self.cases: list[cases.Case] = []
        self.delegates: list[str] = []  # what may assert something, out of sight
        self.tables: list[tables.Table] = []

    @property
    def rows(self) -> list[str]:
        return [row for table in self.tables for row in table.rows]

    @property
    def normalized(self) -> list[NormalizedAssertion]:
        return [normalized for case in self.cases for normalized in case.normalized]

    @property
    def steps(self) -> list[Tokens]:
        """The statements that are neither assertions nor branches and loops."""
        asserting = {query.statement(assertion.node)[0] for assertion in self.assertions}
        starts = [node for node in self.tokens if node.starts_statement and node not in asserting]
        return [node.run for node in starts if not node.run[-1].block or node.text not in flow.CONTROL]

    def add(self, assertion: Assertion) -> None:
        if assertion.fault:
            self.faulty.append(assertion)
        elif not (self.assertions and _repeats(assertion, self.assertions[-1])):
            self.assertions.append(assertion)


class Reader:
    """Reads each unit, and each helper, once."""

    def __init__(self, home: Callable[[File, Node], File | None]) -> None:
        self._home = home  # the file that defines what a call names
        self._inventories: dict[Unit, Inventory] = {}
        self._helpers: dict[tuple[File, str], list[Assertion]] = {}
        self._depth = 0

    def __call__(self, unit: Unit) -> Inventory:
        if unit not in self._inventories:
            inventory = self._inventories[unit] = self._read(unit.tokens(), unit.file, unit.top)
            inventory.cases = list(cases.of_unit(unit, inventory.assertions))
            inventory.tables = list(tables.find(unit, inventory.tokens))
        return self._inventories[unit]

    def _read(self, tokens: Tokens, file: File, top: Node) -> Inventory:
        inventory = Inventory()
        inventory.tokens = tokens
        dead = flow.dead_spans(top, list(filter(faults.is_exit, tokens)), file.truth)
        for node in [node for node in tokens if node.is_word]:
            for assertion in self._made_at(node, file, inventory):
                own = "" if assertion.calls else faults.own(assertion)
                assertion.fault = faults.around(node, top, file, dead) or own
                inventory.add(assertion)
        return inventory

    def _made_at(self, word: Node, file: File, inventory: Inventory) -> list[Assertion]:
        language = language_of(file)
        if not language.is_call(word) or word.prev.text in DEFINERS:
            inventory.delegates += ["throw"] * (word.text == "throw")
            return list(language.assertions(word))
        home = self._home(file, word)
        if home and (borrowed := self._borrowed(word, home, inventory.tokens if home is file else [])):
            return borrowed
        own = list(language.assertions(word)) or list(language.assertions(_unaliased(word, file)))
        inventory.delegates += [word.text] * (not home and _may_assert(word, file, own))
        return own

    def _borrowed(self, call: Node, file: File, tokens: Tokens) -> list[Assertion]:
        """A helper's assertions, as if they stood at the call. `tokens` are the caller's, if it is in that file."""
        key, helper = (file, call.text), file.definition(call.text)
        if (tokens and tokens[0].start <= helper[0].start <= tokens[-1].start) or self._depth >= HELPER_DEPTH:
            return []
        body = helper[-1] if helper[-1].block else query.first(helper, "=>").next
        if key not in self._helpers and body.text:
            self._helpers[key] = []  # it may call itself
            self._depth += 1
            found = self._read(list(query.walk(helper)), file, helper[0].parent)
            self._depth -= 1
            self._helpers[key] = found.assertions[:HELPER_ASSERTIONS]
        return [assertion.at(call, body, file) for assertion in self._helpers.get(key, [])]


def _unaliased(call: Node, file: File) -> Node:
    """The call under the name that it, or its receiver, is another name for."""
    head = call.prev.prev if call.prev.text == "." else call
    names = language_of(file).alias(head, file) if head.is_word and head.prev.text != "." else []
    if names in ([], [head.text]):
        return call
    tokens = [
        detached(text, call.start, call.end) for text in " . ".join(names + [call.text] * (head is not call)).split()
    ]
    known = linked([tokens], call.parent)[0][-1]
    known.next, known.run, tokens[0].prev = call.next, call.run, head.prev
    return known


def _may_assert(call: Node, file: File, known: list[Assertion]) -> bool:
    if call.text in NOT_HELPERS or call.prev.prev.text == "expect":
        return False
    if known:
        return known[0].relation == "other" and _is_own_matcher(call, known[0].name)
    words = query.name_words(call.text)
    named = any(word.removesuffix("s") in ASSERTING or word.startswith("assert") for word in words)
    return named or call.text in ("throw", "panic") or language_of(file).can_fail_test(call)


def _is_own_matcher(call: Node, name: str) -> bool:
    """The project's own `assert_invoice(...)` or a snapshot, not a framework's matcher."""
    stands_alone = "." not in (call.prev.text, call.next.next.text)
    unheard_of = call.text.startswith("assert") and name == short_name(call.text) and not name.startswith(PLAIN)
    return call.text == "snapshot" or (stands_alone and unheard_of)


def _repeats(assertion: Assertion, earlier: Assertion) -> bool:
    """The same as the statement just before it makes, with no call that could change the answer."""
    if assertion.calls or earlier.signature != assertion.signature or "(" in "".join(assertion.spelt):
        return False
    last, this = query.statement(earlier.node), query.statement(assertion.node)
    return next(query.clauses(last, this[0].text), None) is this and query.spell(last) == query.spell(this)


def count_checks(file: File) -> int:
    """The assertions in a file's window that can fail. Those in a helper count once, however often it is called."""
    read = Reader(lambda *_: None)
    return sum(len(read(unit).assertions) for unit in units(file))
