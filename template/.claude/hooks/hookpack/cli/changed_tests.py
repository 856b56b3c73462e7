"""What a change did to each test, for `verify` and for the summary of `check`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hookpack.code import languages
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import Node
from hookpack.code.test_diff.comparison import Comparison, compare
from hookpack.code.test_diff.diff import TestDiff
from hookpack.code.testcode.units import Unit
from hookpack.model import Action, Change
from hookpack.system.errors import LimitError
from hookpack.system.workspace import Workspace

CONTEXT = 20  # characters that are kept on either side of a difference


class Expectation(NamedTuple):
    test: Unit  # as it stood before
    path: str
    line: int
    old: str
    new: str


def _around_difference(old: str, new: str) -> list[str]:
    if max(len(old), len(new)) < 4 * CONTEXT:
        return [old, new]
    head = max(0, languages.shared(old, new, start=True) - CONTEXT)
    tail = max(0, languages.shared(old[head:], new[head:], start=False) - CONTEXT)
    return ["..." * bool(head) + text[head : len(text) - tail] + "..." * bool(tail) for text in (old, new)]


def _is_other_route(old: list[Node], new: list[Node]) -> bool:
    """The same values go through other calls. Such a side is the result, whichever it was taken for."""
    has_call = any(node.is_called for node in query.walk(old + new))
    return has_call and query.spell(old) != query.spell(new) and query.literals(old) == query.literals(new)


def _expectations(before: Unit, diff: TestDiff) -> Iterator[Expectation]:
    """An assertion that is turned round takes the place of its opposite, and each new one that of one old one."""
    file, left = diff.after.file, {(new.about, new.expects): new for new in diff.gained}
    for pair in diff.replacements:
        old = pair.old
        new = left.pop((old.about, old.expects), None) or left.pop((pair.new.about, pair.new.expects), None)
        if new and old.key[1:] != new.key[1:] and not _is_other_route(old.value, new.value):
            subject = "" if pair.relation == "same" else "{}: "
            shown = _around_difference(*(subject.format(query.show(each.subject)) + each.shown for each in (old, new)))
            yield Expectation(before, file.path, file.source.line(new.assertion.node.start), *shown)


def has_fixed_title(test: Unit) -> bool:
    """Not so for `it(row.name, ...)`."""
    return test.body.parent is test.top or query.mentions(test.code, f'"{test.name}')


class ChangedTests:
    def __init__(self, changes: list[Change], workspace: Workspace) -> None:
        self.added: list[Unit] = []
        self.edited: list[TestDiff] = []  # also of suites, which may hold tables
        self.removed: dict[Unit, bool] = {}  # with whether it is a loss
        self.moved = 0  # or renamed
        self.expectations: list[Expectation] = []
        self.notes: list[str] = []
        try:
            self._take(compare(Action(workspace, "diff", changes=changes)))
        except LimitError as error:
            self.notes.append(f"No single test was compared: {error}")

    def _take(self, comparison: Comparison) -> None:
        self.added = [unit for unit in comparison.added if unit.kind == "test"]
        self.removed = {unit: unit in comparison.lost_tests for unit in comparison.removed if unit.kind == "test"}
        self.moved = len(comparison.moved)
        for diff in comparison.affected:
            if before := diff.before:
                self.expectations += _expectations(before, diff)
                if before.kind != "helper" and (diff.gained or diff.lost or _steps(before) != _steps(diff.after)):
                    self.edited.append(diff)


def _steps(unit: Unit) -> list[str]:
    """Its code, whatever its name, docstring and layout."""
    code = [node for node in unit.tokens() if not (node.is_string and node.run == [node] and node.parent.block)]
    return [node.text for node in code if node.text.lstrip('"') not in (unit.name, ",")]
