"""Skips that a change adds: in a test itself, or in a helper or fixture that it comes to use."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.units import Unit, always_runs

from . import discovery, pairing
from .revision import less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node

    from .neighbours import Neighbours
    from .revision import TestDiff

HELPER_DEPTH = 3


def _at(node: Node, unit: Unit) -> Occurrence:
    """Its marker may stand from the head of the unit to the skip's own statement, or the body's first."""
    run = query.statement(node)
    start, end = run[0].start, run[-1].end
    if unit.name:
        in_header = run[0] is unit.code[0]
        opening = unit.body.runs[0][0].start if unit.body.runs else unit.body.end
        start, end = unit.span[0], max(node.end, opening) if in_header else end
    focus = discovery.language_of(unit.file).is_focus(node)
    effect = "switches the other tests off" if focus else "switches it off in every run"
    word = node.text.lstrip('"')[:80]
    return Occurrence("focus" if focus else "skip", f"`{word}` in {unit.shown} {effect}", node.start, (start, end))


def _uses(unit: Unit, tokens: list[Node]) -> list[Node]:
    """The calls, and the fixtures that are asked for by a parameter or by name."""
    language = discovery.language_of(unit.file)
    given = (
        unit.body.prev
        if unit.body.prev.text == "("
        else next((node for node in unit.code[::-1] if node.text == "("), None)
    )
    return [
        node
        for node in tokens
        if (node.is_word and language.is_call(node) and node.text != unit.name)
        or (
            language.has_fixtures
            and (
                node.parent.prev.text == "usefixtures"
                or (node.is_word and node.parent is given and node.prev.text in ("", ","))
            )
        )
    ]


def _leads_to_skip(use: Node, unit: Unit, around: Neighbours, depth: int = HELPER_DEPTH) -> bool:
    home = around.home(unit.file, use) if depth else None
    run = home.definition(use.text.lstrip('"')) if home else []
    if not home or not run[-1].block or not always_runs(use, unit):
        return False
    helper = Unit(home, ("helper", use.text.lstrip('"'), run[-1]), run, None)
    if any(node.start > helper.body.start for node in discovery.skips(helper)):
        return True
    return any(_leads_to_skip(inner, helper, around, depth - 1) for inner in _uses(helper, helper.tokens())[:20])


def _has_nothing_to_skip(skip: Node, unit: Unit) -> bool:
    """A new `it.todo`, or a new test that is defined for a case in which the real one cannot be."""
    return (skip.text == "todo" and not unit.body.block) or (
        bool(unit.name) and flow.will_run(unit.code[0], NIL) is None
    )


def _own(before: Unit | None, after: Unit, found: list[Node]) -> list[Node]:
    if not before:
        return [] if _has_nothing_to_skip(found[0], after) else found
    known, is_focus = discovery.skips(before), discovery.language_of(after.file).is_focus
    return [node for node in less(found, known, lambda node: node.text) if len(found) > len(known) or is_focus(node)]


def _borrowed(revision: TestDiff, around: Neighbours) -> list[Node]:
    used, unit = {node.text for node in revision.then.tokens}, revision.after
    fresh = {node.text: node for node in _uses(unit, revision.now.tokens) if node.text not in used}
    return [node for node in fresh.values() if _leads_to_skip(node, unit, around)]


def added(revision: TestDiff, around: Neighbours) -> Iterator[Occurrence]:
    before, after = revision.before, revision.after
    if not before and after.kind == "helper" and after.name and not after.is_set_up():
        return  # a new helper skips only for those who call it
    if found := discovery.skips(after):
        yield from (_at(node, after) for node in _own(before, after, found))
    elif before or after.kind != "test":
        yield from (_at(node, after) for node in _borrowed(revision, around))
    expects_failure = before and "should_panic" in after.header() and "should_panic" not in before.header()
    if before and expects_failure and pairing.body(before) == pairing.body(after):
        message = f"`should_panic` turns the failure of {after.shown} into a pass"
        yield Occurrence("skip", message, after.span[0], after.span)
