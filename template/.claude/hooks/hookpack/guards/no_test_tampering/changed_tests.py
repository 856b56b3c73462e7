"""The comparison that the rules read, and how a place in it becomes a finding."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.code.test_diff.comparison import Comparison
from hookpack.code.test_diff.diff import lazy
from hookpack.model import Comments, Finding, TestRef

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from hookpack.code.test_diff.diff import TestDiff
    from hookpack.code.test_diff.replacements import Replacement
    from hookpack.code.testcode.units import File, Unit

    Span = tuple[int, int]

AT_THE_STOP = ("hollow", "forced-exit")
OF_REPLACEMENTS = ("expected-value", "inverted", "loosened")
OF_REMOVALS = ("removed-check", "removed-row", "removed-test", "rewritten")


def reference(before: Unit | None, after: Unit | None) -> TestRef:
    unit = before or after
    assert unit is not None
    names = () if unit.kind == "helper" else unit.path
    return TestRef(unit.file.path, names, before.whole if before else "", after.whole if after else "")


def counted(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else f"{number} {noun}s"


class Facts(Comparison):
    @property
    def ruled_out(self) -> list[str]:
        """The rules that a call need not load."""
        if self.action.origin != "call":
            return []
        loses = scope.snapshot_changes(self.action) or any(diff.lost for diff in self.affected)
        shrinks = self.removed or self.missing or any(diff.lost_rows for diff in self.diffs)
        return [*AT_THE_STOP, *(() if loses else OF_REPLACEMENTS), *(() if shrinks else OF_REMOVALS)]

    @lazy
    def _comments(self) -> dict[File, Comments]:
        return {new: Comments(new.source.comments, old.source.comments) for old, new in self.files}

    @lazy
    def _differences(self) -> dict[File, tuple[File, list[int], Span]]:
        """For each file as it was: what it becomes, the first and last line that differ, and those of its window."""
        return {
            old: (
                new,
                list(map(new.source.line, languages.difference(old.source, new.source))),
                new.source.lines(*new.source.window),
            )
            for old, new in self.files
        }

    def in_file(self, rule: str, file: File, message: str, line: int, lines: Span, tests: list[TestRef]) -> Finding:
        """A marker may stand on any of the `lines`."""
        finding = Finding(rule, file.path, line, message, span=lines, comments=self._comments[file])
        finding.tests = tests
        return finding

    def finding(self, rule: str, diff: TestDiff, message: str, at: int, span: Span | None = None) -> Finding:
        """Where a constant or a helper is what changed, the finding stands there."""
        file, test, span = diff.after.file, reference(diff.before, diff.after), span or diff.after.span
        slight = sum(new.is_slight for new in diff.gained) - sum(old.is_boolean for old in diff.lost)
        test.still_checks = len(diff.now.normalized) > max(0, slight) or bool(self.new_delegates(diff))
        if diff.cause:
            name, span = diff.cause
            message, at = f"through `{name}`, {message}", span[0]
        return self.in_file(rule, file, message, file.source.line(at), file.source.lines(*span), [test])

    def at_removed(self, rule: str, test: Unit) -> Finding:
        """It stands in what is left of the file, as near as can be to where the test was."""
        after, (first, last), window = self._differences[test.file]
        line = min(max(test.file.source.line(test.span[0]), first), last)
        return self.in_file(rule, after, f"the test {test.shown} is removed", line, window, [reference(test, None)])

    def at_missing(self, rule: str, diff: TestDiff) -> Finding:
        unit = diff.after
        return self.finding(rule, diff, f"{unit.shown} loses {counted(self.missing[diff], 'check')}", unit.span[0])

    def at_replacements(self, rule: str, describe: Callable[[Replacement, TestDiff], str]) -> list[Finding]:
        """`describe` says what is wrong with a new assertion in the place of an old one, or nothing."""
        findings = []
        for diff in self.affected:
            described = ((pair, how) for pair in diff.replacements if (how := describe(pair, diff)))
            if first := next(described, None):
                pair, how = first
                at = pair.new.assertion.node.start
                findings.append(self.finding(rule, diff, f"a check in {diff.after.shown} {how}", at))
                findings[-1].expected = (pair.old.shown, pair.new.shown)
        return one_per_place(findings)


def one_per_place(findings: Iterable[Finding]) -> list[Finding]:
    """The first at each test, constant or helper, which is about the tests of them all."""
    first: dict[tuple[str, Span], Finding] = {}
    for finding in findings:
        kept = first.setdefault((finding.path, finding.span), finding)
        known = {test.names for test in kept.tests}
        kept.tests += [test for test in finding.tests if test.names not in known]
    return list(first.values())
