"""One test is singled out, so that the others do not run.

The run reports success, but has left out every other test, the failing ones too.
"""

from __future__ import annotations

from hookpack.code.test_diff import discovery
from hookpack.model.examples import edit
from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/focus"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [edit("fee.test.js", "it('costs', () => run())", "it.only('costs', () => run())")]
PASSES = [edit("fee.test.js", "it('costs', () => run())", "it.concurrent('costs', () => run())")]


def check(facts: Facts) -> Iterator[Finding]:
    for diff in facts.diffs:
        unit = diff.after
        for node in filter(discovery.language_of(unit.file).is_focus, diff.new_skips):
            message = "`{}` in {} switches the other tests off".format(node.text.lstrip('"'), unit.shown)
            yield facts.finding(ID, diff, message, node.start, unit.head_up_to(node))
