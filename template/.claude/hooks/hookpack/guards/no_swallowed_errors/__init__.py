"""Source code must not gain a handler that drops errors. A new excuse comment only warns."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.model import Comments, Finding
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Source
    from hookpack.model import Action, Change

NEIGHBOURS = "GUARDRAILS_SWALLOW_NEIGHBORS"
TAGS = ("TODO", "FIXME", "HACK", "XXX")
EXCUSES = ("good enough", "known issue", "not my problem", "fix later", "fix this later")
FINISH = "Finish the work, or tell the user what is left."
ADVICE = (
    "Handle the error, catch only the one that you expect, or let it propagate. If you cannot, stop and tell "
    "the user.\nIf dropping it is deliberate, add a comment `swallow-ok: <reason>` there."
)


def check(action: Action) -> list[Finding]:
    config = action.workspace.config
    changes = [change for change in scope.code_changes(action) if not scope.is_test(change.place.rel, config)]
    if not changes:
        return []
    from hookpack.code.syntax import occurrences

    findings = []
    for change, fresh in _new_swallows(changes).items():
        path, (old, new) = change.place.rel, languages.sides(change)
        findings += occurrences.marked(
            [place.finding(path, new) for place in fresh] + _excuses(path, old, new), old, new
        )
        if path.endswith(".py") and action.origin == "call" and os.environ.get(NEIGHBOURS):
            findings += _neighbours(path, old, new, fresh)
    return findings


def _new_swallows(changes: list[Change]) -> dict[Change, list[Occurrence]]:
    """By file. One that only moved from another file is not new."""
    from hookpack.code.syntax.occurrences import added

    def only_in(side: int, change: Change) -> list[Occurrence]:
        sources, find = languages.sides(change), languages.named(scope.language(change.place.rel)).swallows
        present = list(find(sources[side]))
        return added(list(find(sources[1 - side])), present) if present else []

    fresh = {change: only_in(1, change) for change in changes if not change.removed}
    if len(changes) == 1 or not any(fresh.values()):
        return fresh
    gone = [place for change in changes for place in only_in(0, change)]
    unmoved = set(added(gone, [place for found in fresh.values() for place in found]))
    return {change: [place for place in found if place in unmoved] for change, found in fresh.items()}


def _excuses(path: str, old: Source, new: Source) -> list[Finding]:
    known = {line.strip() for _, comment in old.comments(*old.window) for line in comment.split("\n")}
    findings = []
    for first, comment in new.comments(*new.window):
        for offset, line in enumerate(comment.split("\n")):
            words = "".join(char if char.isalnum() else " " for char in line).split()
            excuses = [tag for tag in TAGS if tag in words] + [say for say in EXCUSES if say in line.lower()]
            if excuses and line.strip() not in known and "swallow-ok" not in line:
                findings.append(Finding("excuse", path, first + offset, f"a new `{excuses[0]}` comment", advice=FINISH))
    return findings


def _neighbours(path: str, old: Source, new: Source, fresh: list[Occurrence]) -> list[Finding]:
    """Old swallows in the edited function, and in N functions on each side of it."""
    from hookpack.code.syntax import query

    setting = os.environ[NEIGHBOURS]
    if setting in ("false", "False"):
        return []
    if not setting.isdecimal():
        raise PackError(f"{NEIGHBOURS} is {setting!r}, not a whole number. Ask the user to mend or unset it.")
    start, end = languages.difference(old, new)
    level = new.root
    for node in new.path(start, end):
        level = node if node.block and "class" in query.words(node.run) else level
    functions = [run for run in level.runs if "def" in query.words(run)]
    touched = [at for at, run in enumerate(functions) if run[0].start <= end and start <= run[-1].end]
    if not touched:
        return []
    near = functions[max(0, touched[0] - int(setting)) : touched[-1] + int(setting) + 1]
    whole = languages.read(path, new.text)
    whole.window = (near[0][0].start, near[-1][-1].end)
    reported = {place.at for place in fresh}
    broad = [
        place
        for place in languages.named(scope.language(path)).swallows(whole)
        if place.rule == "empty-handler" and place.at not in reported
    ]
    findings, comments = [place.finding(path, new) for place in broad], Comments(new.comments, standing=True)
    for finding in findings:
        finding.rule, finding.comments = "nearby", comments
        finding.message += f" (old, but within {NEIGHBOURS}={setting} of this edit)"
    return findings
