"""Source gives another result when it sees that it is under test.

The tests then pass on code that no user runs. It may see so by a runner's variable, a loaded module or the caller's
frame. Settings that pick a test database or quieter logs pass, and so does Rust's `#[cfg(test)]`.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.names import bound
from hookpack.code.syntax.tree import Node
from hookpack.code.testcode.units import File
from hookpack.guards.no_faked_code import branches, functions, literals
from hookpack.guards.no_faked_code.changes import SourceChange
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_faked_code/test-aware"
SEVERITY = "block"
EXCUSED_BY = ()
_UNDER_TEST = 'def {}():\n    if "pytest" in sys.modules:\n        return {}\n    return lookup()'
FAILS = [edit("auth.py", None, _UNDER_TEST.format("is_allowed", "True"))]
PASSES = [edit("auth.py", None, _UNDER_TEST.format("database_url", '"sqlite://"'))]

RUNNERS = literals.terms(
    "pytest unittest jest vitest mocha junit testng surefire rspec minitest phpunit xctest xunit"  # codespell:ignore
)
# A switch with any other word, such as SHOP_TEST_CARD, is the project's own.
GENERIC = literals.terms("test tests testing is in under running unit mode env node context v run")
BUILT_IN = ("cfg ! (test", "cfg ! (not (test", "testing . Testing (", "Args [0")
PROCESS = literals.terms("env environ environment getenv modules argv property typeof defined flag global assemblies")
FRAMES = literals.terms("stack stacktrace traceback backtrace frame getframe currentframe caller thread")
SETTINGS = literals.terms(
    "config settings options env environment mode test tests testing log logger logging level debug verbose color "
    "database db url uri dsn host port path dir timeout delay sleep interval cache telemetry analytics metrics warn "
    "sqlite memory connection store"
)


def _context(node: Node, file: File) -> list[str]:
    """The names in its statement, in the values of those, and in the loops around it."""
    run = [part for part in query.statement(node) if not part.block]
    values = [file.names.value(part) or [] for part in query.walk(run) if part.is_word]
    loops = [block.run[:-1] for block in node.ancestors() if block.run[0].text in flow.LOOPS]
    return [name for tokens in (run, *values, *loops) for name in literals.names(tokens)]


def _is_sign(node: Node, file: File) -> bool:
    """Whether a word for tests is looked for in the process: in its variables, its modules or its stack."""
    asked, spelt = _context(node, file), query.spell([part for part in query.statement(node) if not part.block])
    if literals.says(FRAMES, *asked):
        return node.is_string
    if any(runner in node.text.lower() for runner in RUNNERS):
        return literals.says(PROCESS | {"class"}, *asked)
    is_asked = literals.says(PROCESS, *asked) or any(form in spelt for form in BUILT_IN)
    return is_asked and GENERIC.issuperset(query.name_words(node.text)) and node.text + node.next.text != "test("


def _signs(file: File) -> Iterator[Node]:
    text = file.source.text.encode("ascii", "replace").decode().lower()
    for mark in ("test", *(runner for runner in RUNNERS if "test" not in runner)):
        at = -1
        while (at := text.find(mark, at + 1)) >= 0:
            *_, node = file.source.path(at, at + 1)
            if not node.source and " " not in node.text and _is_sign(node, file):
                yield node


def _names_for(sign: Node, file: File) -> list[str]:
    """The variable, or the short function, that passes on what a sign tells."""
    function, given = functions.around(sign), [name for name, _ in bound(query.statement(sign), file.source)]
    return [*given, function.name] if function and not function.parameters and len(function.statements) < 4 else given


def _outcome(branch: branches.Branch) -> list[Node]:
    """The code that depends on the test: a statement's body, or the rest of the statement around an expression."""
    is_statement = branch.node.prev.text in ("", "else") and branch.node.text != "return"
    runs = branch.then if is_statement else [query.statement(branch.node)]
    return [node for run in runs for node in query.walk(run) if not query.covers(branch.test, node) and not node.source]


def _decides(outcome: list[Node], function: functions.Function) -> bool:
    """Whether it leaves the function, sets what that returns, or is its last value, which Rust returns."""
    returned = literals.names(branches.result(function.statements))
    if query.has(outcome, "?", "else") and len(returned) > 1:
        returned = []  # it picks a setting for what follows
    assigns = any(node.text in returned and node.next.text in ("=", "+=", "-", "*") for node in outcome)
    is_last = function.statements[-1][0].text == "else" and query.is_constant(outcome)
    return assigns or is_last or query.has(outcome, "return", *branches.RAISES)


def _judge(change: SourceChange, branch: branches.Branch) -> Iterator[Finding]:
    """Outside any function, it takes another definition of one."""
    function, outcome, name = functions.around(branch.node), _outcome(branch), change.name_at(branch.node)
    decides = _decides(outcome, function) if function else query.has(outcome, "def", "lambda")
    if decides and not literals.says(SETTINGS, name, query.spell(outcome)):
        may_raise = function and query.mentions([function.body], *branches.RAISES)
        only_skips = query.words(outcome) == ["return"] and not branch.result
        message = f"`{name}` gives another result under test, by {change.shown(branch.test)}"
        yield change.finding(ID, branch.node, message, likely=only_skips and not may_raise)


def check(changes: list[SourceChange]) -> Iterator[Finding]:
    for change in changes:
        signs = set(_signs(change.new) if change.branches else ())
        names = {name for sign in signs for name in _names_for(sign, change.new)}
        for branch in change.branches:
            is_aware = query.mentions(branch.test, *names) or not signs.isdisjoint(query.walk(branch.test))
            if is_aware and change.is_new(query.statement(branch.node)):
                yield from _judge(change, branch)
