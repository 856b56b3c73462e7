"""Settings must not select fewer tests, lower a coverage floor, or let a failing test step pass."""

from __future__ import annotations

from .. import scope, test_config
from ..model import Comments, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Action, Change
    from ..test_config.formats import Document, Entry

ADVICE = (
    "Leave the checks as they are and fix the code. If you cannot, stop and tell the user.\nFor a deliberate "
    'change, add a comment `checks-ok: <reason>` there; in JSON, a line `"//": "checks-ok: <reason>",`.'
)


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    changes = [
        change
        for change in action.changes
        if test_config.format_of(change.place.rel)
        and scope.is_guarded(change.place.rel, config)
        and scope.DATA_FOLDERS.isdisjoint(change.place.rel.split("/"))
    ]
    hooks = [change for change in changes if change.place.name == "conftest.py"]
    others = [change for change in changes if change not in hooks]
    return [finding for change in hooks for finding in _conftest(change)] + (_settings(others) if others else [])


def _conftest(change: Change) -> list[Finding]:
    from .. import languages
    from ..syntax import occurrences
    from ..test_config import pytest_hooks

    old, new = languages.sides(change)
    fresh = occurrences.added(pytest_hooks.find(old), pytest_hooks.find(new))
    once = {hit.message: hit for hit in reversed(fresh)}.values()
    return occurrences.marked([hit.finding(change.place.rel, new) for hit in once], old, new)


def _settings(changes: list[Change]) -> list[Finding]:
    from ..test_config import commands, formats, selection

    before, after = selection.Side(), selection.Side()
    files = []
    for change in changes:
        rel = change.place.rel
        form = test_config.format_of(rel)
        old, new = formats.read(form, change.before or ""), formats.read(form, change.after or "")
        before.add(rel, old)
        after.add(rel, new)
        files.append((change, old, new, commands.find(old, form), commands.find(new, form)))
    arrived = [run for *_, then, now in files for run in commands.added(then, now)]
    departed = [run for *_, then, now in files for run in commands.added(now, then)]
    findings: list[Finding] = []
    for change, old, new, then, now in files:
        weakened = [
            *selection.weakenings(change.place.rel, before, after),
            *commands.weakenings(then, now, arrived, departed),
        ]
        comments = Comments(new.comments.copy, old.comments.copy)
        for rule, entry, message in {hit[2]: hit for hit in weakened}.values():
            findings.append(_finding(rule, change, new, entry, message))
            findings[-1].comments = comments
    return findings


def _finding(rule: str, change: Change, new: Document, entry: Entry, message: str) -> Finding:
    """What is gone has no place of its own, so its marker may stand anywhere in the file."""
    rel, lines = change.place.rel, (change.after or "").count("\n") + 1
    if entry not in new.entries:
        return Finding(rule, rel, 0 if change.removed else min(entry.line, lines), message, span=(1, lines))
    # Its own table, job or object: what makes a step unable to fail may be several lines from the command.
    kin = [other for other in new.entries if other.path[:1] == entry.path[:1]] if len(entry.path) > 1 else [entry]
    return Finding(rule, rel, entry.line, message, span=(kin[0].line - 2, kin[-1].last + 1))
