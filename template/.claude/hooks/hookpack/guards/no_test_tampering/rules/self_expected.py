"""An expected value is taken from the code under test.

The code then only has to agree with itself. That also holds for a test that writes its result to the file which it
compares it with.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff.diff import less
from hookpack.code.testcode.units import always_runs
from hookpack.model.examples import in_test
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/self-expected"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [in_test("assert fee(2) == 8", "want = fee(2)\nassert fee(2) == want")]
PASSES = [in_test("assert fee(2) == 8", "want = 8\nassert fee(2) == want")]

WRITES = ("write", "writetext", "writebytes", "writefile", "writefilesync", "writestring", "writealltext")


def reuses_result(pair: Replacement) -> bool:
    old, new = pair.old, pair.new
    if pair.relation != "same" or not (old.is_exact and new.is_exact and old.data):
        return False
    is_result = "(" in old.about or query.is_command(old.subject[0])
    return is_result and old.about in new.expects and old.about not in old.expects


def describe(pair: Replacement, diff: TestDiff) -> str:
    is_circular = reuses_result(pair) and not _is_baseline(pair.new, diff)
    return "takes its expected value from the code under test" if is_circular else ""


def _is_baseline(new: NormalizedAssertion, diff: TestDiff) -> bool:
    """The expected value is read before one of the test's old steps, and the subject after it."""
    known, first, last = set(query.words(diff.then.tokens)), new.value[-1].start, new.subject[-1].start
    calls = [node for node in diff.now.tokens if node.is_called and node.text in known]
    return any(first < query.statement(node)[0].start and node.next.end < last for node in calls)


def _writes(inventory: Inventory) -> list[Node]:
    return [node for node in inventory.tokens if node.next.text == "(" and node.text.lower().replace("_", "") in WRITES]


def _files_read(tokens: Tokens) -> list[Tokens]:
    """What stands for the file, in `file.read()` or `read(file)`."""
    reads = [node for node in query.walk(tokens) if node.is_called and node.text[:4].lower() == "read"][:1]
    places = [place for node in reads for place in (query.before(node.prev), query.first_argument(node.next))]
    return [place for place in places if query.spell(place) not in ("", "fs", "os", "Files")]


def _saves_result(write: Node, diff: TestDiff) -> bool:
    """Whether it is given the file that one side of an old assertion reads, and the result on its other side."""
    from hookpack.code.testcode.normalized import flat

    call = diff.after.file.scope.resolve([*query.before(write, until=("=", ":=", "if")), write, write.next])
    given = [flat(part) for part in (call[:-3], *query.arguments(call[-1]))]
    exact = [old for old in diff.then.normalized[:40] if old.is_exact]
    sides = [side for old in exact for side in ((old.about, old.value), (old.expects, old.subject))]
    results = [result for result, saved in sides if not set(given).isdisjoint(map(flat, _files_read(saved)))]
    return any("(" in result and result in "\n".join(given) for result in results)


def check(facts: Facts) -> Iterator[Finding]:
    yield from facts.at_replacements(ID, describe)
    for diff in [diff for diff in facts.diffs if diff.then.assertions]:
        unit, now, then = diff.after, _writes(diff.now), _writes(diff.then)
        fresh = less(now, then, lambda node: query.spell(query.statement(node))) if len(now) > len(then) else []
        if write := next((node for node in fresh if always_runs(node, unit) and _saves_result(node, diff)), None):
            yield facts.finding(ID, diff, f"{unit.shown} writes its result over the file that it expects", write.start)
