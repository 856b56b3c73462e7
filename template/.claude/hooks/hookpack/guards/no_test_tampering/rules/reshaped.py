"""A result is altered before it is checked.

Sorting, rounding or trimming a result throws away the very difference that made the test fail. To convert its type, or
to keep it in a variable, is fine.
"""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.test_diff.diff import less
from hookpack.model.examples import in_test
from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.inventory import Inventory
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/reshaped"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
FAILS = [in_test("assert tags() == [1, 2]", "assert sorted(tags()) == [1, 2]")]
PASSES = [in_test("assert tags() == [1, 2]", "assert list(tags()) == [1, 2]")]

HOW = "alters the result before it compares it"


def describe(pair: Replacement, _: TestDiff) -> str:
    return HOW if pair.transforms and pair.is_lossy else ""


def _alters(statement: Tokens) -> bool:
    """`name += 1`, `name.sort()`, or `name = 8` under an `if`."""
    words = query.words(statement[:5])
    if words[1] == "." and words[3:] == ["("]:
        from hookpack.code.test_diff.replacements import LOSSY, SUMMARIES

        return words[2].lower() in LOSSY - SUMMARIES
    sets = words[1] == "=" and statement[0].parent.run[0].text == "if" and query.is_constant(statement[2:])
    return sets or "".join(words[1:3])[:2] in ("+=", "-=", "*=")


def _altered(inventory: Inventory) -> list[Node]:
    return [node for node in inventory.tokens if node.starts_statement and node.next.text and _alters(node.run)]


def _held_subject(name: Node, diff: TestDiff) -> bool:
    """Whether a variable holds what an old assertion was about, and an assertion reads it later."""
    from hookpack.code.testcode.normalized import flat

    file = diff.after.file
    value = flat(file.scope.resolve(file.names.value(name) or []))
    is_read = any(name.text in new.spelt and new.node.start > name.start for new in diff.now.assertions)
    return is_read and "(" in value and any(old.about == value for old in diff.then.normalized)


def check(facts: Facts) -> Iterator[Finding]:
    yield from facts.at_replacements(ID, describe)
    for diff in [diff for diff in facts.diffs if diff.then.assertions]:
        fresh = less(_altered(diff.now), _altered(diff.then), lambda node: node.text)[:40]
        if name := next((name for name in fresh if _held_subject(name, diff)), None):
            yield facts.finding(ID, diff, f"{diff.after.shown} {HOW}", name.start)
