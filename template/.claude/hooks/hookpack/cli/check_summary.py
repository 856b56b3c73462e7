"""`check --markdown`: what a change did to the tests, on one screen, for its reviewer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from hookpack.code import languages, scope, test_config
from hookpack.code.syntax import query
from hookpack.code.testcode.units import Unit
from hookpack.model import Action, Change
from hookpack.session.history.diff import Diff
from hookpack.system.errors import LimitError
from hookpack.system.workspace import Workspace

from . import markdown, pack_changes
from .changed_tests import ChangedTests, has_fixed_title
from .check_formats import Result, counted
from .markdown import code, prose

LINE_CHARACTERS = 100  # of the names in one item
SKIPS = ("skip", "skipif", "skipf", "skipunless", "skiptest", "importorskip", "xfail", "runif", "assumetrue")


def _place(path: str, line: int) -> str:
    return code(f"{path}:{line}" if line > 1 else path)


def _some(names: list[str]) -> str:
    """As many as fit a line."""
    shown = 1
    while names[shown:] and len(", ".join(names[: shown + 1])) <= LINE_CHARACTERS:
        shown += 1
    return ", ".join(map(code, names[:shown])) + (f" and {len(names) - shown} more" if names[shown:] else "")


def _by_file(tests: Iterable[Unit], fate: str) -> list[str]:
    files: dict[str, list[str]] = {}
    for test in tests:
        files.setdefault(test.file.path, []).append(test.name if has_fixed_title(test) else "(a computed title)")
    return [f"{code(path)}: {len(names)} {fate}: {_some(list(dict.fromkeys(names)))}" for path, names in files.items()]


def _findings(result: Result) -> Iterator[str]:
    for row in sorted(result.findings, key=lambda row: row.level != "error"):
        label = "**Finding**" if row.level == "error" else "Note" if "no_faked_code/" in row.rule else "Warning"
        yield f"{label} {_place(row.path, row.line)}: {prose(row.message)} ({code(row.rule)})"
    for row in result.markers:
        yield f"Waiver {_place(row.path, row.line)}: {code(f'{row.rule}: {row.message}')}"


def _expectations(tests: ChangedTests) -> Iterator[str]:
    """The rows of a table share their assertion."""
    for (test, path, line, old, new), rows in Counter(tests.expectations).items():
        times = f", in {rows} cases" if rows > 1 else ""
        yield f"{_place(path, line)} in {code(test.name)}: {code(old)} is now {code(new)}{times}"


def _losses(result: Result, tests: ChangedTests) -> Iterator[str]:
    """Those that passed, each with the reason."""
    for finding in result.judged:
        if finding.tests and finding.level in ("waived", "passed"):
            why = f"waived: {code(finding.waiver[1])}" if finding.waiver else prose(finding.evidence)
            yield f"{_place(finding.path, finding.line)}: {prose(finding.message)}; {why}"
    found = {(test.path, test.names) for finding in result.judged for test in finding.tests}
    yield from _removals(tests, found)
    yield from _loosenings(tests, found)


def _skips(unit: Unit) -> set[str]:
    return {query.show([node, node.next]) for node in unit.tokens() if node.text.lower() in SKIPS and node.is_called}


def _removals(tests: ChangedTests, found: set[tuple[str, tuple[str, ...]]]) -> Iterator[str]:
    """Of the tests for which no rule has `found` anything."""
    removed = [test for test in tests.removed if (test.file.path, test.path) not in found]
    yield from _by_file(filter(tests.removed.get, removed), "removed, which breaks no rule")
    harmless = (test for test in removed if not tests.removed[test])
    yield from _by_file(harmless, "removed that never ran, or whose like stands elsewhere")


def _loosenings(tests: ChangedTests, found: set[tuple[str, tuple[str, ...]]]) -> Iterator[str]:
    for diff in tests.edited:
        if diff.before and (diff.before.file.path, diff.before.path) not in found:
            test = f"{code(diff.after.file.path)}: {code(diff.before.name)}"
            if skips := _skips(diff.after) - _skips(diff.before):
                yield f"{test} has a new or changed conditional skip, which breaks no rule: {_some(sorted(skips))}"
            if diff.lost and (fewer := len(diff.then.cases) - len(diff.now.cases)) > 0:
                yield f"{test} has {counted(fewer, 'assertion')} fewer, which breaks no rule"


def _other_test_files(action: Action, listed: list[Unit]) -> list[str]:
    """Helpers, data, snapshots, and tests in a form that is not read."""
    paths = {change.place.rel for change in action.changes} - {test.file.path for test in listed}
    config = action.workspace.config
    others = [rel for rel in paths if scope.is_test(rel, config) or scope.is_test_data(rel) or scope.is_snapshot(rel)]
    return [f"Other changes to test files: {_some(sorted(others))}"] if others else []


def _untested(action: Action) -> Iterator[str]:
    """Changed source of which no changed test file names the file, or a function at the change."""
    tests = scope.test_changes(action)
    words = {word for test in tests for word in re.findall(r"\w+", f"{test.place.rel.replace('_', ' ')} {test.after}")}
    for change in scope.code_changes(action):
        if change not in tests and not change.removed and not test_config.format_of(change.place.rel):
            (old, new), stem = languages.sides(change), change.place.rel.rpartition("/")[2].partition(".")[0]
            names = {name for name, at in new.grammar.definitions(new) if new.window[0] <= at < new.window[1]}
            if old.less_comments(*old.window) != new.less_comments(*new.window) and not words & {*names, stem}:
                yield code(change.place.rel)


def _setting(change: Change) -> str:
    if change.before is None or change.after is None:
        return f"{code(change.place.rel)} is {'added' if change.added else 'removed'}"
    old, new = (dict.fromkeys(map(str.strip, ["", *side.split("\n")])) for side in (change.before, change.after))
    lines = [f"- {line}" for line in old if line not in new] + [f"+ {line}" for line in new if line not in old]
    return f"{code(change.place.rel)}: {_some(lines) if lines else 'lines are moved or repeated'}"


def _readable(changes: list[Change]) -> Iterator[Change]:
    """A guard has named the others in a note."""
    for change in changes:
        with suppress(LimitError):
            if scope.language(change.place.rel) or test_config.format_of(change.place.rel):
                _ = change.before, change.after
            yield change


def as_markdown(result: Result, diff: Diff, workspace: Workspace) -> str:
    guarded = [change for change in diff.changes if scope.is_guarded(change.place.rel, workspace.config)]
    action = Action(workspace, "diff", changes=list(_readable(guarded)))
    tests = ChangedTests(action.changes, workspace)
    added, edited = tests.added, [each.after for each in tests.edited if not each.cause]
    settings = [change for change in action.changes if test_config.format_of(change.place.rel)]
    sections: dict[str, Iterable[str]] = {
        "Findings and waivers": _findings(result),
        "Expectations that changed": _expectations(tests),
        "Tests removed, skipped or loosened": _losses(result, tests),
        "Tests added or edited": [
            *_by_file(added, "added"),
            *_by_file(edited, "edited"),
            *_other_test_files(action, [*added, *edited, *tests.removed]),
        ],
        "Changed source that no changed test names": _untested(action),
        "Settings, CI and the pack": [*map(prose, pack_changes.describe(diff)), *map(_setting, settings)],
        "Not judged": map(prose, result.notes),
    }
    counts = f"{len(added)} added, {len(edited)} edited, {len(tests.removed)} removed, {tests.moved} moved or renamed"
    lead = prose(tests.notes[0]) if tests.notes else f"Tests: {counts}."
    filled = [(f"**{title}**", items) for title, found in sections.items() if (items := list(found))]
    return markdown.page(f"hookpack: {result.summary}", [(lead, []), *filled])
