"""The checks that a unit really makes: with its helpers' checks, and less those that cannot fail."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.tree import NIL
from . import assertions, cannot_fail, strength, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Node, Run
    from .assertions import Check
    from .units import File, Unit

CATCHES_ASSERTION = ("AssertionError", "Exception", "BaseException")
JAVA_CATCHES = ("AssertionError", "Throwable", "Error", "AssertionFailedError")
PASSES_ON = ("raise", "throw", "fail", "append", "push", "add", "set", "put", "completeExceptionally")
# A new call with such a name may be a helper from another file, and may hold any number of checks.
CHECK_LIKE = ("assert", "check", "verify", "expect", "validate", "ensure", "should", "must", "compare", "snapshot")
NOT_HELPERS = ("expect", "assertThat", "check_output", "check_call", "checkout")
PLAIN_ASSERTS = ("", "true", "false", "null", "that")
DEFINERS = ("def", "func", "fn", "function", "void")
HELPER_CHECKS = 50
HELPER_DEPTH = 4


class Inventory:
    def __init__(self) -> None:
        self.tokens: Run = []
        self.checks: list[Check] = []  # those that can fail
        self.faulty: list[Check] = []
        self.delegates: list[str] = []  # what may check something, out of sight
        self.tables: list[tables.Table] = []
        self.rows: list[str] = []


NONE = Inventory()


class Reader:
    """Reads each unit, and each helper, once."""

    def __init__(self) -> None:
        self._facts: dict[Unit, Inventory] = {}
        self._helpers: dict[tuple[File, str], list[Check]] = {}
        self._depth = 0

    def __call__(self, unit: Unit) -> Inventory:
        if unit not in self._facts:
            facts = self._facts[unit] = Inventory()
            facts.tokens = unit.tokens()
            self._find_checks(facts, unit.file, unit.top)
            facts.tables = list(tables.find(unit, facts.tokens))
            facts.rows = [row for table in facts.tables for row in table.rows]
        return self._facts[unit]

    def _find_checks(self, facts: Inventory, file: File, top: Node) -> None:
        language = file.source.language
        dead = flow.dead_spans(top, [node for node in facts.tokens if _is_exit(node)])
        for node in facts.tokens:
            if not node.is_word:
                continue
            called = node.next.text in ("(", "!") or (language == "powershell" and node.prev.text in ("", "|"))
            called = called and node.prev.text not in DEFINERS
            borrowed = self._borrowed(node, file, facts.tokens) if called else []
            own = [] if borrowed else list(assertions.READERS[language](node))
            if node.text in ("throw", "panic") or (called and _may_check(node, file, known=bool(own))):
                facts.delegates.append(node.text)
            for check in borrowed or own:
                if any(start <= node.start < end for start, end in dead) or cannot_fail.is_unreachable(node, top, file):
                    check.fault = "can never run"
                elif any(_catches(block, language) for block in flow.enclosing(node.parent, top) if block.block):
                    check.fault = "has its failure caught"
                elif own and (strength.is_vacuous(check) or cannot_fail.is_foregone(check)):
                    check.fault = "is always true"
                elif own and cannot_fail.is_floating(check):
                    check.fault = cannot_fail.FLOATING
                if not _repeats(check, facts.checks):
                    (facts.faulty if check.fault else facts.checks).append(check)

    def _borrowed(self, call: Node, file: File, tokens: Run) -> list[Check]:
        """The checks of a helper in the same file, as if they stood at the call."""
        key, run = (file, call.text), file.definition(call.text)
        if file.source.language == "java" and call.prev.text == "." and call.prev.prev.text != "this":
            return []  # another class's method of that name
        if not run or tokens[0].start <= run[0].start <= tokens[-1].start or self._depth >= HELPER_DEPTH:
            return []
        if key not in self._helpers and (run[-1].block or "=>" in query.words(run)):
            self._helpers[key], helper = [], Inventory()
            helper.tokens = list(query.walk(run))
            self._depth += 1
            self._find_checks(helper, file, run[0].parent)
            self._depth -= 1
            self._helpers[key] = helper.checks[:HELPER_CHECKS]
        return [check.at(call) for check in self._helpers.get(key, [])]


def _may_check(call: Node, file: File, *, known: bool) -> bool:
    name = call.text.lower()
    if call.text in NOT_HELPERS or file.definition(call.text):
        return False
    if known:  # the project's own `assert_invoice(...)`, not a framework's
        matcher = name.replace("_", "").removeprefix("assert")
        own = name.startswith("assert") and call.prev.text != "." and call.next.next.text != "."
        return own and matcher not in assertions.RELATIONS and matcher not in PLAIN_ASSERTS
    handed_tester = file.source.language == "go" and query.words(call.next.kids[:2]) == ["t", ","]
    return call.prev.prev.text != "expect" and (handed_tester or any(word in name for word in CHECK_LIKE))


def _repeats(check: Check, earlier: list[Check]) -> bool:
    """The same check as the statement just before it makes, with no call that could change the answer."""
    if not earlier or earlier[-1].signature != check.signature or "(" in "".join(check.spelt):
        return False
    last, this = query.statement(earlier[-1].node), query.statement(check.node)
    return next(query.clauses(last, this[0].text), None) is this and query.spell(last) == query.spell(this)


def _catches(block: Node, language: str) -> bool:
    """Whether a check that fails within the block would be silenced."""
    run = block.run
    if run[0].text == "with":
        names = query.words(list(query.walk(run[:-1])))
        return "suppress" in names and any(name in CATCHES_ASSERTION for name in names)
    for clause in query.clauses(run, "except", "catch") if run[0].text == "try" else ():
        names = [node.text for node in query.walk(clause[1:-1]) if node.is_word]
        wanted = JAVA_CATCHES if language == "java" else CATCHES_ASSERTION
        if language in ("javascript", "powershell") or not names or any(name in wanted for name in names):
            return not any(_passes_on(node, language) for node in query.walk(clause[-1].kids))
    return False


def _passes_on(node: Node, language: str) -> bool:
    """Whether a handler's token may still make the test fail: it rethrows, checks, or keeps the error."""
    if node.text in ("done", "reject"):
        return bool(node.next.kids)
    if node.text == "=":
        return node.parent.block and node.prev.text not in ("_", "$null")
    return node.text in PASSES_ON or (node.is_word and any(assertions.READERS[language](node)))


def _is_exit(node: Node) -> bool:
    if node.text in ("sys", "os", "process") and node.prev is NIL:
        return query.spell(node.run[2:]).lower().lstrip("_") in ("exit ()", "exit (0)")
    return node.text in ("return", "continue") and (node.prev is NIL or node.prev.text == "(")
