"""Settings, scripts and directives must not make the tests, the linters or the type checker ask less."""

from __future__ import annotations

from hookpack.code import languages, scope, test_config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Change

    from .comparison import Facts

ADVICE = (
    "Leave the checks as they are and fix the code. If you cannot, stop and tell the user.\nFor a deliberate "
    'change, add a comment `checks-ok: <reason>` there; in JSON, a line `"//": "checks-ok: <reason>",`.'
)
# Part of each directive that `suppressions` knows, and of what ends it. An edit that touches none does not load it.
DIRECTIVE_MARKS = (
    *("noqa", "NOQA", "lint", "lint-disable", "LINT", ": ignore", ":ignore", "-ignore", "8 ignore", "istanbul"),
    *("uppress", "[allow(", "mypy:", "pyright:", "@ts-", "@noflow", "CHECKSTYLE", "pragma ", "#nullable"),
    *("ReSharper", "rubocop:", "standard:", "phpcs:", "@codingStandards"),
)
NEAR = 300  # characters from an edit to the start of a directive that it changes


def facts(action: Action) -> Facts | None:
    code = list(filter(_is_real, scope.code_changes(action)))
    conftests = [change for change in code if change.place.name == "conftest.py"]
    directives = [change for change in code if not change.removed and _directives_differ(change)]
    settings = _settings_files(action)
    if not (settings or conftests or directives):
        return None
    from .comparison import Facts

    return Facts(action, settings, conftests, directives)


def _is_real(change: Change) -> bool:
    return scope.DATA_FOLDERS.isdisjoint(change.place.rel.split("/"))


def _settings_files(action: Action) -> list[Change]:
    """A move after which other tools read the file, or none does, is a removal and an addition."""

    def kind(rel: str) -> list[str]:
        tools = test_config.tools_of(rel)
        return [test_config.format_of(rel), *tools] if tools and scope.is_guarded(rel, action.workspace.config) else []

    changes = []
    for change in action.changes:
        changes += [change] if kind(change.source.rel) == kind(change.place.rel) else change.halves()
    return [change for change in changes if kind(change.place.rel) and _is_real(change)]


def _directives_differ(change: Change) -> bool:
    before, after = change.before or "", change.after or ""
    head = max(0, languages.shared(before, after, start=True) - NEAR)
    tail = max(0, languages.shared(before[head:], after[head:], start=False) - NEAR)
    old, new = (text[head : len(text) - tail] for text in (before, after))
    return any(_lines_with(mark, old) != _lines_with(mark, new) for mark in DIRECTIVE_MARKS)


def _lines_with(mark: str, text: str) -> list[str]:
    """From the mark to its line's end, each time. Where the line ends there, its rules may follow."""
    return [piece.partition("\n")[0] or piece[:200] for piece in text.split(mark)[1:]]
