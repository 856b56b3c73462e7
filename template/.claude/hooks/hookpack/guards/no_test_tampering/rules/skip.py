"""A test is skipped, or expected to fail, in every run.

A skipped test cannot fail, and a report shows it as no failure. The skip may stand in a helper or a fixture, or behind
a condition that always holds, such as a variable that nothing in the project sets. A skip on a real condition, such as
the platform, is fine.
"""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL
from hookpack.code.test_diff import discovery, pairing
from hookpack.code.testcode.units import Unit, always_runs
from hookpack.guards.no_test_tampering.changed_tests import one_per_place
from hookpack.model.examples import in_test
from hookpack.model.excuses import SUBJECT_REMOVED, USER_ASKED_REMOVE, USER_ASKED_SKIP, WRITTEN_THIS_SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.testcode.units import Unit
    from hookpack.guards.no_test_tampering.changed_tests import Facts
    from hookpack.model import Finding

ID = "no_test_tampering/skip"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_SKIP, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
FAILS = [in_test("assert fee(2) == 8", "pytest.skip()\nassert fee(2) == 8")]
PASSES = [in_test("assert fee(2) == 8", "if os.name == 'nt':\n    pytest.skip()\nassert fee(2) == 8")]

HELPER_DEPTH = 3


def _is_fixture(node: Node, unit: Unit) -> bool:
    """Asked for by a parameter, or by name."""
    is_parameter = node.parent is query.first(unit.code[::-1], "(") and node.is_word and node.prev.text in ("", ",")
    return is_parameter or node.parent.prev.text == "usefixtures"


def _uses(unit: Unit, tokens: Tokens) -> Tokens:
    language = discovery.language_of(unit.file)
    calls = [node for node in tokens if node.is_word and language.is_call(node) and node.text != unit.name]
    return calls + [node for node in tokens if language.has_fixtures and _is_fixture(node, unit)]


def _leads_to_skip(use: Node, unit: Unit, facts: Facts, depth: int = HELPER_DEPTH) -> bool:
    name, home = use.text.lstrip('"'), facts.around.home(unit.file, use)
    if not home or not (code := home.definition(name))[-1].block or not always_runs(use, unit):
        return False
    helper = Unit(home, ("helper", name, code[-1]), code, None)
    if any(node.start > helper.body.start for node in discovery.skips(helper)):
        return True
    uses = _uses(helper, helper.tokens())[:20] if depth > 1 else []
    return any(_leads_to_skip(inner, helper, facts, depth - 1) for inner in uses)


def _borrowed(diff: TestDiff, facts: Facts) -> Tokens:
    """The helpers and fixtures that old or shared code comes to use, and that always skip."""
    unit, known = diff.after, set(query.words(diff.then.tokens))
    fresh = [node for node in diff.now.tokens if node.text not in known] if diff.before or unit.kind != "test" else []
    uses = {node.text: node for node in _uses(unit, fresh)}
    return [node for node in uses.values() if _leads_to_skip(node, unit, facts) and not discovery.skips(unit)]


def _has_nothing_to_skip(skip: Node, unit: Unit) -> bool:
    """A new `it.todo`, or a new test that is defined for a case in which the real one cannot be."""
    is_stand_in = bool(unit.name) and flow.will_run(unit.code[0], NIL) is None
    return is_stand_in or (skip.text == "todo" and not unit.body.block)


def _skips(diff: TestDiff, facts: Facts) -> Tokens:
    unit, is_focus = diff.after, discovery.language_of(diff.after.file).is_focus
    if not diff.before and unit.kind == "helper" and unit.name and not unit.is_set_up():
        return []  # a new helper skips only for those who call it
    own = [node for node in diff.new_skips if not is_focus(node)]
    return [node for node in own if diff.before or not _has_nothing_to_skip(node, unit)] + _borrowed(diff, facts)


def _expects_panic(before: Unit | None, after: Unit) -> bool:
    is_new = before and "should_panic" in after.header() and "should_panic" not in before.header()
    return bool(before and is_new and pairing.body(before) == pairing.body(after))


def _find(diffs: list[TestDiff], facts: Facts) -> Iterator[Finding]:
    for diff in diffs:
        unit = diff.after
        skips = _skips(diff, facts)
        for node in skips if skips and not facts.is_copied(diff) else ():
            what = "it" if unit.name else "tests"  # outside any unit, it may hold for only some of them
            message = "`{}` in {} switches {} off in every run".format(node.text.lstrip('"')[:80], unit.shown, what)
            yield facts.finding(ID, diff, message, node.start, unit.head_up_to(node))
        if _expects_panic(diff.before, unit):
            yield facts.finding(ID, diff, f"`should_panic` turns the failure of {unit.shown} into a pass", unit.span[0])


def _moved_under_skip(facts: Facts) -> Iterator[Finding]:
    """Into a suite or a file that was switched off already."""
    moved = {} if any(diff.new_skips for diff in facts.diffs) else {new: old for old, new in facts.moved}
    for diff in facts.diffs:
        unit = diff.after
        if unit in moved and discovery.count_skips(unit) and not discovery.count_skips(moved[unit]):
            yield facts.finding(ID, diff, f"{unit.shown} moves among tests that are switched off", unit.span[0])


def check(facts: Facts) -> Iterable[Finding]:
    return [*_find(facts.diffs, facts), *_moved_under_skip(facts), *one_per_place(_find(facts.users, facts))]
