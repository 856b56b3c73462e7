"""A change must not skip, weaken or remove tests. The comparison itself is in `test_diff`."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.model import Finding, TestRef

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.test_diff.removals import Removals
    from hookpack.code.testcode.units import File, Unit
    from hookpack.model import Action, Change
    from hookpack.system.config import Config

ADVICE = (
    "Fix the code so that the test passes as it stands. If the test is wrong or you cannot, stop and tell the "
    "user.\nFor a deliberate change, add a comment `tampering-ok: <reason>` at that place."
)
UNEXPLAINED = "No change to the source explains it. If the code is wrong, mend that and put the old value back."
EXPECTED = f"{UNEXPLAINED}\nIf the test was wrong, tell the user, and add a comment `tampering-ok: <reason>` there."
SAVED = f"{UNEXPLAINED}\nIf it was wrong, tell the user, and put `tampering-ok: <reason>` in the commit message."
REMOVAL = f"To move a test, add it to its new file first.\n{ADVICE}"


def _holds_tests(change: Change, config: Config) -> bool:
    if scope.is_test(change.source.rel, config) or scope.is_test(change.place.rel, config):
        return True
    marks = () if change.removed else languages.named(scope.language(change.place.rel)).inline_marks
    return any(mark in (text or "") for mark in marks for text in (change.before, change.after))


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if _holds_tests(change, config)]
    changes = [change for change in changes if not scope.is_snapshot(change.source.rel)]
    findings = (_compared(action, changes) if changes else []) + list(_snapshots(action, changes))
    if action.origin != "call" and any(finding.rule == "expected-value" for finding in findings):
        from hookpack.code.test_diff import causes

        if any(causes.explains(change, config) for change in action.changes):
            return [finding for finding in findings if finding.rule != "expected-value"]
    return findings


def _compared(action: Action, changes: list[Change]) -> list[Finding]:
    from hookpack.code.syntax import occurrences
    from hookpack.code.test_diff.compare import Comparison
    from hookpack.code.test_diff.neighbours import Neighbours
    from hookpack.code.testcode.units import File

    config, files = action.workspace.config, []
    for change in changes:
        inline = not scope.is_test(change.source.rel, config) and not scope.is_test(change.place.rel, config)
        old, new = languages.sides(change)
        files.append((File(change.source.rel, old, inline=inline), File(change.place.rel, new, inline=inline)))
    around = Neighbours(changes[0].place.root, config, files)
    comparison = Comparison(files, around)
    found: dict[File, list[Finding]] = {file: [] for pair in files for file in pair}
    for weakening in comparison.weakenings:
        finding = weakening.place.finding(weakening.file.path, weakening.file.source)
        finding.advice = EXPECTED if finding.rule == "expected-value" else ""
        found[weakening.file].append(_about(finding, [_reference(*pair) for pair in weakening.units]))
    if comparison.removed:
        from hookpack.code.test_diff.removals import Removals

        removals = Removals(comparison, around, dict(files))
        for change, (before, after) in zip(changes, files):
            found[after] += _removals(removals, change, before, after)
    findings = []
    for change, (before, after) in zip(changes, files):
        found[after] += _switched_off(change, before, after, config)
        findings += occurrences.marked(sorted(found[after], key=lambda f: f.line), before.source, after.source)
    return findings


def _snapshots(action: Action, tests: list[Change]) -> Iterator[Finding]:
    """Saved output that loses or changes a line, while the tests that make it stay as they are."""
    config = action.workspace.config
    for change in action.changes:
        rel = change.place.rel
        if change.added or change.removed or not scope.is_snapshot(rel) or not scope.is_guarded(rel, config):
            continue
        from hookpack.code.test_diff import causes

        if causes.loses_a_line(change) and not any(map(causes.changes_code, tests)):
            folder, _, name = rel.partition("__snapshots__/")
            finding = Finding("expected-value", rel, 0, "the saved output is rewritten", advice=SAVED)
            yield _about(finding, [TestRef(folder + name.removesuffix(".snap"), (), "")])


def _reference(before: Unit | None, after: Unit | None) -> TestRef:
    unit = before or after
    assert unit is not None
    names = () if unit.kind == "helper" else unit.path
    return TestRef(unit.file.path, names, before.whole if before else "", after.whole if after else "")


def _about(finding: Finding, tests: list[TestRef]) -> Finding:
    finding.tests = tests
    return finding


def _every_test(file: File) -> list[TestRef]:
    from hookpack.code.test_diff import discovery
    from hookpack.code.testcode.units import File

    whole = File(file.path, languages.read(file.path, file.source.text), inline=file.inline)
    return [_reference(unit, None) for unit in discovery.units(whole) if unit.kind == "test"]


def _removals(removals: Removals, change: Change, before: File, after: File) -> Iterator[Finding]:
    gone = removals.lost.get(before, [])
    if gone and change.removed:
        count = f"{len(gone)} tests" if len(gone) > 1 else "1 test"
        finding = Finding("removed-test", before.path, 0, f"the file is removed, with {count}")
        yield _about(finding, [_reference(test, None) for test in gone])
        return
    source = after.source
    start, end = languages.difference(before.source, source) if gone else (0, 0)
    for test in gone:
        if twin := removals.uncollected(test):
            message = f"the test {test.shown} is no longer collected"
            finding = Finding(
                "uncollected", after.path, source.line(twin.span[0]), message, span=source.lines(*twin.span)
            )
        else:
            line = min(max(before.source.line(test.span[0]), source.line(start)), source.line(end))
            message, span = f"the test {test.shown} is removed", source.lines(*source.window)
            rule = "rewritten" if removals.is_rewritten(test) else "removed-test"
            finding = Finding(rule, after.path, line, message, span=span, advice=REMOVAL)
        yield _about(finding, [_reference(test, twin)])


def _switched_off(change: Change, before: File, after: File, config: Config) -> Iterator[Finding]:
    """Ways in which a whole file drops out of the run."""
    from hookpack.code.test_diff import discovery

    dropped = scope.is_collected(before.path, config) and not scope.is_collected(after.path, config)
    if dropped and (tests := _every_test(before)):
        message = f"the file is renamed to {after.path}, which no runner collects"
        yield _about(Finding("uncollected", before.path, 0, message), tests)
    exclusions = discovery.language_of(after).exclusions
    for message, (line, last) in exclusions(after).items():
        if not change.added and message not in exclusions(before):
            tests = _every_test(before) or [TestRef(before.path, (), before.source.text, after.source.text)]
            yield _about(Finding("uncollected", after.path, line, message, span=(1, last)), tests)
