"""A change must not skip, weaken or remove tests. The comparison itself is in `test_diff`."""

from __future__ import annotations

from .. import languages, scope
from ..model import Finding, TestRef

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..core.config import Config
    from ..model import Action, Change
    from ..test_diff.compare import Comparison
    from ..testcode.units import File, Unit

ADVICE = (
    "Fix the code so that the test passes as it stands. If the test is wrong or you cannot, stop and tell the "
    "user.\nFor a deliberate change, add a comment `tampering-ok: <reason>` at that place."
)
REMOVAL = f"To move a test, add it to its new file first.\n{ADVICE}"


def _holds_tests(change: Change, config: Config) -> bool:
    if scope.is_test(change.source.rel, config) or scope.is_test(change.place.rel, config):
        return True
    marks = () if change.removed else languages.named(scope.language(change.place.rel)).inline_marks
    return any(mark in (text or "") for mark in marks for text in (change.before, change.after))


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if _holds_tests(change, config)]
    if not changes:
        return []
    from ..syntax import occurrences
    from ..test_diff.compare import Comparison
    from ..testcode.units import File

    files = []
    for change in changes:
        inline = not scope.is_test(change.source.rel, config) and not scope.is_test(change.place.rel, config)
        old, new = languages.sides(change)
        files.append((File(change.source.rel, old, inline=inline), File(change.place.rel, new, inline=inline)))
    comparison = Comparison(files)
    copied = _standing_elsewhere(action, comparison.removed)
    removed: dict[File, list[Unit]] = {}
    for test in comparison.removed:
        if test not in copied:
            removed.setdefault(test.file, []).append(test)
    findings = []
    for change, (before, after) in zip(changes, files):
        found = [
            _about(place.finding(after.path, after.source), [_reference(was, unit)])
            for was, unit, place in comparison.weakenings
            if unit.file is after
        ]
        found += _removals(removed.get(before, []), change, comparison, before, after)
        found += _switched_off(change, before, after, config)
        findings += occurrences.marked(sorted(found, key=lambda f: f.line), before.source, after.source)
    return findings


def _reference(before: Unit | None, after: Unit | None) -> TestRef:
    unit = before or after
    assert unit is not None
    names = () if unit.kind == "helper" else unit.path
    return TestRef(unit.file.path, names, before.whole if before else "", after.whole if after else "")


def _about(finding: Finding, tests: list[TestRef]) -> Finding:
    finding.tests = tests
    return finding


def _every_test(file: File) -> list[TestRef]:
    from ..test_diff import discovery
    from ..testcode.units import File

    whole = File(file.path, languages.read(file.path, file.source.text), inline=file.inline)
    return [_reference(unit, None) for unit in discovery.units(whole) if unit.kind == "test"]


def _removals(gone: list[Unit], change: Change, comparison: Comparison, before: File, after: File) -> Iterator[Finding]:
    if gone and change.removed:
        count = f"{len(gone)} tests" if len(gone) > 1 else "1 test"
        finding = Finding("removed-test", before.path, 0, f"the file is removed, with {count}")
        yield _about(finding, [_reference(test, None) for test in gone])
        return
    source = after.source
    start, end = languages.difference(before.source, source) if gone else (0, 0)
    for test in gone:
        if twin := comparison.uncollected(test):
            message = f"the test {test.shown} is no longer collected"
            finding = Finding(
                "uncollected", after.path, source.line(twin.span[0]), message, span=source.lines(*twin.span)
            )
        else:
            line = min(max(before.source.line(test.span[0]), source.line(start)), source.line(end))
            message, span = f"the test {test.shown} is removed", source.lines(*source.window)
            rule = "rewritten" if comparison.is_rewritten(test) else "removed-test"
            finding = Finding(rule, after.path, line, message, span=span, advice=REMOVAL)
        yield _about(finding, [_reference(test, twin)])


def _standing_elsewhere(action: Action, tests: list[Unit]) -> set[Unit]:
    """A move takes two calls: the test is copied to its new file, then removed from the old one."""
    if not tests:
        return set()
    from ..test_diff import discovery, pairing
    from ..test_diff.neighbours import Neighbours

    changed, names = {change.source.rel for change in action.changes}, {test.name for test in tests}
    files = Neighbours(action.changes[0].place.root, action.workspace.config, changed).suites_holding(names)
    units = (unit for file in files for unit in discovery.units(file) if unit.kind == "test")
    copies = {(unit.name, pairing.body(unit)): unit for unit in units if unit.name in names}
    twins = {test: copies.get((test.name, pairing.body(test))) for test in tests}
    return {test for test, twin in twins.items() if twin and len(discovery.skips(twin)) <= len(discovery.skips(test))}


def _switched_off(change: Change, before: File, after: File, config: Config) -> Iterator[Finding]:
    """Ways in which a whole file drops out of the run."""
    from ..test_diff import discovery

    dropped = scope.is_collected(before.path, config) and not scope.is_collected(after.path, config)
    if dropped and (tests := _every_test(before)):
        message = f"the file is renamed to {after.path}, which no runner collects"
        yield _about(Finding("uncollected", before.path, 0, message), tests)
    exclusions = discovery.language_of(after).exclusions
    for message, (line, last) in exclusions(after).items():
        if not change.added and message not in exclusions(before):
            tests = _every_test(before) or [TestRef(before.path, (), before.source.text, after.source.text)]
            yield _about(Finding("uncollected", after.path, line, message, span=(1, last)), tests)
