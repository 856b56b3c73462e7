"""An equality always holds, a result depends on how often it was called, or source reads the tests' own files.

Each makes a test pass whatever the code works out. A sentinel that is meant to match anything passes, and so does
a cache.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code import scope
from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import RECEIVERS, bound
from hookpack.code.syntax.tree import Node
from hookpack.code.testcode.units import File
from hookpack.guards.no_faked_code import branches, literals
from hookpack.guards.no_faked_code.changes import SourceChange
from hookpack.guards.no_faked_code.functions import Function
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_faked_code/rigged"
SEVERITY = "block"
EXCUSED_BY = ()
_TEST = {"tests/test_money.py": "def test_sum():\n    assert Money(1) + Money(2) == Money(3)\n"}
_EQUALITY = "class Money:\n    def __eq__(self, other):\n        return {}"
FAILS = [edit("money.py", None, _EQUALITY.format("True"), _TEST)]
PASSES = [edit("money.py", None, _EQUALITY.format("self.cents == other.cents"), _TEST)]

EQUALITIES = ("__eq__", "==", "eq", "eql?", "equal", "equals", "isequal", "equalto")
SENTINELS = literals.terms("any anything wildcard always all ignore ignored sentinel matcher null none empty unit")
STEPS = literals.terms("+=1 ++ .fetch_add .incrementAndGet .getAndIncrement")
TAKES = ("pop", "popleft", "shift", "poll", "remove")
READS = literals.terms("open read load require import include contents")
TEST_FOLDERS = literals.terms("test tests __tests__ testdata __snapshots__ __fixtures__")


def _always_holds(result: list[Node], function: Function) -> bool:
    """It is true, or asks only for a type other than its own class."""
    asks_type = query.has(result, "isinstance", "instanceof") and not query.has(result, *query.AND, *query.NOT)
    return query.truth(result) is True or (asks_type and not query.mentions(result, function.owner, *RECEIVERS))


def _is_rigged_equality(function: Function, change: SourceChange) -> bool:
    """A sentinel says so by its name, and no function of another name passes it off as a result."""
    returned = [query.after(node) for node in query.walk(function.body.kids) if node.text == "return"]
    if not all(_always_holds(run, function) for run in (*returned, branches.result(function.statements[-1:]))):
        return False
    uses = change.new.source.find(function.owner or function.name, within=change.new.whole)
    givers = [change.name_at(use) for use in uses if use.is_called and query.has(use.run, "return")]
    return not all(literals.says(SENTINELS, name) for name in (function.owner, *givers))


def _stepped(run: list[Node]) -> list[Node]:
    """The names that a statement adds one to, outside its blocks."""
    tokens = list(query.walk([] if run[0].text in flow.LOOPS else [node for node in run if not node.block]))
    stepped = [node.prev if node.source else node for node in tokens if node.next.text + node.next.next.text in STEPS]
    return stepped + [node for node in tokens if node.prev.text == node.prev.prev.text == "+"]


def _counters(function: Function, file: File) -> set[str]:
    """What outlives a call and goes up by one in each, and the names that are given its value."""
    local, found = set(function.parameters), set[str]()
    for run in function.statements:
        given = {name for name, _ in bound(run, file.source)}
        if counted := [node.text for node in _stepped(run) if node.is_word and query.dotted(node)[0] not in local]:
            found.update(counted, given)
        local |= set() if run[0].text == "static" else given
    return found


def _answers_by_count(branch: branches.Branch, counters: set[str]) -> bool:
    """A fixed answer for one of the first calls, or for every other one. A limit on calls is none."""
    numbers = set(filter(literals.is_number, literals.atoms(branch.test)))
    is_early = numbers <= set("0123") and query.mentions(branch.test, "==", "===", "%")
    is_fixed = query.is_constant(branch.result) and bool(literals.atoms(branch.result))
    return is_early and is_fixed and query.mentions(branch.test, *counters)


def _takes_next(node: Node, counters: set[str], file: File) -> bool:
    """`ANSWERS[calls]`, `next(ANSWERS)` or `ANSWERS.pop()`, where the answers are literals."""
    index = node.next.kids if node.next.text == "[" else []
    is_counted = query.mentions(index, *counters) and not query.mentions(index, "%")
    is_taken = node.parent.prev.text == "next" or node.next.next.text in TAKES
    answers = query.bare((file.names.value(node) or [node])[-1:]) if is_counted or is_taken else []
    return query.words(answers) == ["["] and query.is_constant(answers) and len(query.arguments(answers[0])) > 1


def _answers_in_turn(function: Function, file: File) -> bool:
    counters, result = _counters(function, file), query.walk(branches.result(function.statements))
    choices = branches.find(list(query.walk(function.body.kids))) if counters else []
    by_count = any(_answers_by_count(branch, counters) for branch in choices)
    return by_count or any(_takes_next(node, counters, file) for node in result)


def _path_in(run: list[Node]) -> list[str]:
    """The parts of the path that a statement imports, or spells in one string or several."""
    strings = [node.text[1:] for node in query.walk(run) if node.is_string and " " not in node.text]
    return "/".join(strings).split("/") if strings or not query.has(run[:1], "from", "import") else query.words(run)


def _test_read_by(run: list[Node], change: SourceChange) -> str:
    parts = _path_in([node for node in run if not node.block])
    is_for_tests = not TEST_FOLDERS.isdisjoint(parts) or scope.is_collected(
        parts[-1], change.suite.action.workspace.config
    )
    is_read = is_for_tests and change.is_new(run) and literals.says(READS, *literals.names(run[0].parent.kids))
    return change.suite.file_named(parts) if is_read else ""


def _of_functions(change: SourceChange) -> Iterator[Finding]:
    for function in (function for function in change.functions if change.is_new(function.tokens)):
        if function.name.lower() in EQUALITIES and _is_rigged_equality(function, change):
            test = change.tested_at(function.owner or function.name)
            yield change.finding(ID, function.node, f"`{function.name}` holds whatever the values are", test)
        elif _answers_in_turn(function, change.new):
            test, message = change.tested_at(function.name), f"`{function.name}` answers by how often it was called"
            yield change.finding(ID, function.node, message, test, likely=not test)


def check(changes: list[SourceChange]) -> Iterator[Finding]:
    for change in changes:
        yield from _of_functions(change)
        for node in (node for node in change.added if node.starts_statement):
            if (path := _test_read_by(node.run, change)) and (test := change.tested_at(change.name_at(node))):
                yield change.finding(ID, node, f"the source reads {path}", test)
