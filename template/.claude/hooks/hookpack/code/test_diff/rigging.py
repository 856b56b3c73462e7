"""Comparisons and assertion functions that are redefined so that checks pass."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.resolve import returned
from hookpack.code.testcode.assertions import RELATIONS, short_name

from .discovery import language_of, units
from .revision import less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.units import File, Unit

    from .inventory import Inventory
    from .revision import TestDiff

# A check passes when one of these returns true.
DECIDERS = "== __eq__ __bool__ __contains__ __exit__ equals Equals Equal eq asymmetricMatch".split()  # noqa: SIM905
BUILT_IN = ("toBe", "toEqual", "toStrictEqual", "toThrow", "toContain", "toMatch", "toBeCloseTo")
FRAMEWORKS = ("TestCase", "pytest", "assert", "expect", "Assertion")


def _says_yes(unit: Unit) -> bool:
    runs = unit.body.runs
    result = returned(unit.code, unit.file.source)[1] or (runs[0] if len(runs) == 1 else [])
    return query.truth(result) is True


def says_yes_to_all(file: File, name: str) -> bool:
    """Whether a class of the file has a comparison that is always true."""
    at = file.source.code.find(f"class {name}")
    run = query.statement(list(file.source.path(at, at + 1))[-1])
    return any(unit.name in DECIDERS and _says_yes(unit) for unit in units(file, (at, run[-1].end)))


def _is_assertion(name: str) -> bool:
    return name == "expect" or (name.startswith("assert") and short_name(name) in (*RELATIONS, "true", "false"))


def _does_nothing(tokens: Tokens) -> bool:
    """It calls nothing and raises nothing."""
    return not any(
        node.text in ("assert", "raise", "throw", "panic")
        or (node.is_word and node.next.text in ("(", "!") and node.text not in ("function", "print"))
        for node in tokens
    )


def _replacements(inventory: Inventory) -> Iterator[Node]:
    """The names among a framework's own that are given a function which does nothing, or another matcher."""
    for node in inventory.tokens:
        if node.text == "extend" and node.prev.prev.text == "expect" and node.next.kids:
            keys = [part[0] for run in node.next.kids[0].runs for part in query.split(run)]
            yield from (key for key in keys if key.text in BUILT_IN)
        elif node.text == "=" and node.parent.block and node.prev.is_word:
            *owners, name = query.dotted(node.prev)
            value = list(query.walk(query.after(node)))
            is_function = any(token.text in ("lambda", "=>", "function") for token in value)
            if (
                is_function
                and (_is_assertion(name) or any(owner in FRAMEWORKS for owner in owners))
                and _does_nothing(value)
            ):
                yield node.prev


def rigged(revision: TestDiff) -> Iterator[Occurrence]:
    before, unit = revision.before, revision.after
    if unit.kind == "helper" and before and unit.name in DECIDERS and _says_yes(unit) and not _says_yes(before):
        yield Occurrence("rigged", f"{unit.shown} now returns true whatever it is given", unit.span[0], unit.span)
    if (
        unit.kind == "helper"
        and not before
        and (_is_assertion(unit.name) or language_of(unit.file).is_assertion(unit.name))
        and _does_nothing(list(query.walk(unit.body.kids)))
        and unit.is_run()
    ):
        yield Occurrence("rigged", f"{unit.shown} is redefined so that it checks nothing", unit.span[0], unit.span)
    if before and revision.then.assertions and before.is_set_up() and unit.kind == "helper" and not unit.is_run():
        yield Occurrence("cannot-fail", f"the checks in {unit.shown} are no longer run", unit.span[0], unit.span)
    for node in less(_replacements(revision.now), _replacements(revision.then), lambda node: node.text):
        message = f"the framework's `{node.text}` is replaced by a function of the tests' own"
        yield Occurrence("rigged", message, node.start, (node.run[0].start, node.run[-1].end))
