"""Settings, scripts and directives must not make the tests, the linters or the type checker ask less."""

from __future__ import annotations

from hookpack.code import scope, test_config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Source
    from hookpack.model import Action, Change, Finding

ADVICE = (
    "Leave the checks as they are and fix the code. If you cannot, stop and tell the user.\nFor a deliberate "
    'change, add a comment `checks-ok: <reason>` there; in JSON, a line `"//": "checks-ok: <reason>",`.'
)
SUPPRESSION_ADVICE = (
    "Fix what the tool reports. If it is wrong, silence the one rule on the one line, by its name.\n"
    "For a deliberate change, add a comment `checks-ok: <reason>` there."
)


def check(action: Action) -> list[Finding]:
    findings = [finding for change in scope.code_changes(action) if _is_real(change) for finding in _code(change)]
    config = action.workspace.config
    changes = [
        half
        for change in action.changes
        for half in (change.halves() if _changes_kind(change, action) else [change])
        if test_config.tools_of(half.place.rel) and scope.is_guarded(half.place.rel, config) and _is_real(half)
    ]
    if changes:
        from . import compare

        findings += compare.findings(action, changes)
    return findings


def _is_real(change: Change) -> bool:
    return scope.DATA_FOLDERS.isdisjoint(change.place.rel.split("/"))


def _changes_kind(change: Change, action: Action) -> bool:
    """A move after which other tools read the file, or none does."""
    config = action.workspace.config
    rels = {change.source.rel, change.place.rel}
    return len(rels) > 1 and (
        len({(test_config.format_of(rel), *test_config.tools_of(rel), scope.is_guarded(rel, config)) for rel in rels})
        > 1
    )


def _code(change: Change) -> list[Finding]:
    findings = []
    if change.place.name == "conftest.py":
        from . import pytest_hooks

        findings += _added(change, pytest_hooks.find)
    language = scope.language(change.place.rel)
    if not change.removed and test_config.directives_differ(language, change.before or "", change.after or ""):
        from . import suppressions

        if suppressions.is_generated((change.after if change.added else change.before) or ""):
            return findings
        for finding in _added(change, lambda source: suppressions.find(language, source)):
            finding.advice = SUPPRESSION_ADVICE if finding.rule.endswith("suppression") else ""
            findings.append(finding)
    return findings


def _added(change: Change, find: Callable[[Source], list[Occurrence]]) -> list[Finding]:
    from hookpack.code import languages
    from hookpack.code.syntax import occurrences

    old, new = languages.sides(change)
    fresh = occurrences.added(find(old), find(new))
    once = {hit.message: hit for hit in reversed(fresh)}.values()
    return occurrences.marked([hit.finding(change.place.rel, new) for hit in once], old, new)
