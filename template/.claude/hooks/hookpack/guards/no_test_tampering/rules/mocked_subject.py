"""The code under test is replaced by a mock or a stub.

The test then checks the mock, and passes whatever the real code does. A mock of what that code uses is fine, and so is
a spy.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.code.test_diff import discovery, mocks
from hookpack.code.test_diff.diff import less
from hookpack.guards.no_test_tampering.changed_tests import reference
from hookpack.model.examples import in_test
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.testcode.units import File, Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/mocked-subject"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [in_test("assert shop.fee(2) == 8", "shop.fee = lambda n: 8\nassert shop.fee(2) == 8")]
PASSES = [in_test("assert shop.fee(2) == 8", "shop.today = lambda: 1\nassert shop.fee(2) == 8")]


def _calls(subject: Tokens) -> Iterator[tuple[str, str]]:
    """The calls whose result a subject is, each with what it is called on. Those that make its input are not."""
    from hookpack.code.test_diff.replacements import LOSSY

    for node in subject:
        if node.is_called or query.is_command(node):
            receiver = node.prev.prev if node.prev.text in query.DOTS else NIL
            yield (receiver.prev if receiver.text == "(" else receiver).text, node.text
            if node.text in LOSSY or node.text in ("str", "list"):
                yield from _calls(query.first_argument(node.next))


def _replaced(mock: mocks.Mock, inventory: Inventory, file: File) -> str:
    """The function under test that it stands in for. What has its calls counted was a mock all along."""
    results = [old for old in inventory.normalized[:100] if not old.counts_calls]
    calls = (call for old in results for call in _calls(old.subject))
    return next((name for receiver, name in calls if mock.replaces(receiver, name, file)), "")


def _reach(mock: mocks.Mock, file: File, facts: Facts) -> list[tuple[File, tuple[int, int]]]:
    """Where set-up code holds: in its suite or its file, or for a set-up file in the folders below."""
    folder, _, name = file.path.rpartition("/")
    if name in discovery.language_of(file).setup_files:
        others = facts.around.suites_holding([mock.name or mock.owner])
        return [(other, other.whole) for other in others if other.path.startswith(folder) or not mock.name]
    suites = [unit.body for unit in discovery.units(file, (mock.node.start,) * 2) if unit.kind == "suite"]
    return [(file, query.span(suites[-1:]) if suites else file.whole)]


def _old_tests(mock: mocks.Mock, diff: TestDiff, facts: Facts) -> Iterator[Unit | None]:
    unit = diff.after
    if unit.kind == "test":
        yield diff.before
    elif unit.kind == "suite" or unit.is_set_up() or unit.name in ("", *unit.file.imports):
        for file, span in _reach(mock, unit.file, facts):
            users = (user for name in mock.names(file) for user in discovery.naming(file, name, span))
            yield from (facts.around.earlier(user) for user in users if user.kind == "test")


def _find(diff: TestDiff, facts: Facts) -> Iterator[Finding]:
    unit, now = diff.after, list(mocks.find(diff.after, diff.now.tokens))
    then = mocks.find(diff.before, diff.then.tokens) if diff.before and now else ()
    for mock in less(now, then, lambda mock: (mock.owner, mock.name)):
        for test in filter(None, _old_tests(mock, diff, facts)):
            name = _replaced(mock, facts.read(test), unit.file if test.file.path == unit.file.path else test.file)
            if name and not facts.around.imports_tests(unit.file, name):  # a helper may give way to another
                message = f"`{name}` is replaced by a stand-in, and it is what {test.shown} checks"
                span = unit.span if unit.name else query.span(query.statement(mock.node))
                finding = facts.finding(ID, diff, message, mock.node.start, span)
                finding.tests = [reference(test, unit if unit.kind == "test" else test)]
                yield finding
                return


def check(facts: Facts) -> Iterable[Finding]:
    shared_or_old = [diff for diff in facts.diffs if diff.before or diff.after.kind != "test"]
    return [finding for diff in shared_or_old for finding in _find(diff, facts)]
