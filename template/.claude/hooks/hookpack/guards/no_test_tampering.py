"""A change must not skip, weaken or remove tests. The comparison itself is in `suite`."""

from __future__ import annotations

from .. import scope
from ..model import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..core.config import Config
    from ..model import Action, Change
    from ..test_diff.compare import Comparison
    from ..test_diff.units import File, Unit

ADVICE = (
    "Fix the code so that the test passes as it stands. If the test is wrong or you cannot, stop and tell the "
    "user.\nFor a deliberate change, add a comment `tampering-ok: <reason>` at that place."
)
REMOVAL = f"To move a test, add it to its new file first.\n{ADVICE}"


def _holds_tests(change: Change, config: Config) -> bool:
    if scope.is_test(change.source.rel, config) or scope.is_test(change.place.rel, config):
        return True
    inline = scope.language(change.place.rel) == "rust" and not change.removed
    return inline and any("test]" in (text or "") or "(test)" in (text or "") for text in (change.before, change.after))


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if _holds_tests(change, config)]
    if not changes:
        return []
    from .. import languages
    from ..syntax import occurrences
    from ..test_diff.compare import Comparison
    from ..test_diff.units import File

    files = []
    for change in changes:
        inline = not scope.is_test(change.source.rel, config) and not scope.is_test(change.place.rel, config)
        old, new = languages.sides(change)
        files.append((File(change.source.rel, old, inline=inline), File(change.place.rel, new, inline=inline)))
    comparison = Comparison(files)
    findings = []
    for change, (before, after) in zip(changes, files):
        found = [hit.finding(after.path, after.source) for file, hit in comparison.hits if file is after]
        found += _removals(action, change, comparison, before, after)
        found += _switched_off(change, before, after, config)
        findings += occurrences.marked(sorted(found, key=lambda f: f.line), before.source, after.source)
    return findings


def _removals(action: Action, change: Change, comparison: Comparison, before: File, after: File) -> Iterator[Finding]:
    from .. import languages

    gone = [test for test in comparison.removed if test.file is before]
    gone = [test for test in gone if not _stands_elsewhere(action, test)] if len(gone) < 50 else gone
    if gone and change.removed:
        yield Finding(
            "removed-test", before.path, 0, f"the file is removed, with {len(gone)} test{'s' * (len(gone) > 1)}"
        )
        return
    source = after.source
    start, end = languages.difference(before.source, source) if gone else (0, 0)
    for test in gone:
        if twin := comparison.uncollected(test):
            message = f"the test {test.shown} is no longer collected"
            yield Finding("uncollected", after.path, source.line(twin.span[0]), message, span=source.lines(*twin.span))
        else:
            line = min(max(before.source.line(test.span[0]), source.line(start)), source.line(end))
            message, span = f"the test {test.shown} is removed", source.lines(*source.window)
            rule = "rewritten" if comparison.is_rewritten(test) else "removed-test"
            yield Finding(rule, after.path, line, message, span=span, advice=REMOVAL)


def _stands_elsewhere(action: Action, test: Unit) -> bool:
    """A move takes two calls: the test is copied to its new file, then removed from the old one."""
    from .. import languages
    from ..core import text
    from ..host import git
    from ..test_diff import pairing, skips
    from ..test_diff.units import File

    root, config = action.changes[0].place.root, action.workspace.config
    if action.origin == "diff":
        return False
    changed = {change.source.rel for change in action.changes}
    for rel in git.ask(root, "grep", "-lzFI", "--untracked", "-e", test.name).split("\0")[:50]:
        if (
            rel not in changed
            and scope.language(rel)
            and scope.is_guarded(rel, config)
            and (scope.is_collected(rel, config) or test.file.inline)
        ):
            for unit in File(rel, languages.read(rel, text.read(f"{root}/{rel}") or "")).units():
                if unit.kind == "test" and unit.name == test.name and pairing.body(unit) == pairing.body(test):
                    return len(skips.find(unit)) <= len(skips.find(test))
    return False


def _switched_off(change: Change, before: File, after: File, config: Config) -> Iterator[Finding]:
    """Ways in which a whole file drops out of the run."""
    from ..test_diff import skips

    dropped = scope.is_collected(before.path, config) and not scope.is_collected(after.path, config)
    if dropped and any(unit.kind == "test" for unit in before.units()):
        yield Finding("uncollected", before.path, 0, f"the file is renamed to {after.path}, which no runner collects")
    known = skips.build_tags(before.source)
    for tag, line in skips.build_tags(after.source).items():
        if tag not in known and not change.added and after.path.endswith("_test.go"):
            span = (1, after.source.line(after.source.code.find("package")))
            yield Finding(
                "uncollected", after.path, line, f"the build tag `{tag}` takes the file out of `go test`", span=span
            )
