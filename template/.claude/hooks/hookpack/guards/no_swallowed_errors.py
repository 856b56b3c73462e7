"""Source code must not gain a handler that drops errors. A new excuse comment is a soft hit."""

from __future__ import annotations

import os

from .. import scope
from ..errors import PackError
from ..model import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..languages.hits import Hit
    from ..languages.tree import Source
    from ..model import Action, Change

MARKERS = ("swallow-ok",)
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
    found = [(change, _judge(change, action.origin)) for change in changes if not change.removed]
    if len(changes) > 1 and any(findings for _, findings in found):
        _forgive_moves(changes, found)
    return [finding for _, findings in found for finding in findings]


def _judge(change: Change, origin: str) -> list[Finding]:
    from .. import languages
    from ..languages import hits, swallows

    old, new = languages.sides(change)
    present = swallows.find(new)
    fresh = hits.added(swallows.find(old), present) if present else []
    findings = [hit.finding(change.place.rel, new) for hit in fresh] + _excuses(change.place.rel, old, new)
    hits.waived(findings, MARKERS, old, new)
    if new.language == "python" and origin == "call" and os.environ.get(NEIGHBOURS):
        findings += _neighbours(change.place.rel, old, new, fresh)
    return findings


def _forgive_moves(changes: list[Change], found: list[tuple[Change, list[Finding]]]) -> None:
    """A handler that only moved from one file to another is not new."""
    from .. import languages
    from ..languages import hits, swallows

    gone = []
    for change in changes:
        old, new = languages.sides(change)
        gone += [hit.message for hit in hits.added(swallows.find(new), swallows.find(old))]
    for _, findings in found:
        for finding in [finding for finding in findings if not finding.waiver]:
            if finding.message in gone:
                gone.remove(finding.message)
                findings.remove(finding)


def _excuses(path: str, old: Source, new: Source) -> list[Finding]:
    known = {line.strip() for _, comment in old.comments(*old.window) for line in comment.split("\n")}
    findings = []
    for first, comment in new.comments(*new.window):
        for offset, line in enumerate(comment.split("\n")):
            words = "".join(char if char.isalnum() else " " for char in line).split()
            excuses = [tag for tag in TAGS if tag in words] + [say for say in EXCUSES if say in line.lower()]
            if excuses and line.strip() not in known and MARKERS[0] not in line:
                findings.append(
                    Finding(path, first + offset, f"a new `{excuses[0]}` comment", soft=True, advice=FINISH)
                )
    return findings


def _neighbours(path: str, old: Source, new: Source, fresh: list[Hit]) -> list[Finding]:
    """Old swallows in the edited function, and in N functions on each side of it."""
    from .. import languages, markers
    from ..languages import runs, swallows

    setting = os.environ[NEIGHBOURS]
    if setting in ("false", "False"):
        return []
    if not setting.isdecimal():
        raise PackError(f"{NEIGHBOURS} is {setting!r}, not a whole number. Ask the user to mend or unset it.")
    start, end = languages.difference(old, new)
    level = new.root
    for node in new.path(start, end):
        level = node if node.block and "class" in runs.words(node.run) else level
    functions = [run for run in level.runs if "def" in runs.words(run)]
    touched = [at for at, run in enumerate(functions) if run[0].start <= end and start <= run[-1].end]
    if not touched:
        return []
    near = functions[max(0, touched[0] - int(setting)) : touched[-1] + int(setting) + 1]
    whole = languages.read(path, new.text)
    whole.window = (near[0][0].start, near[-1][-1].end)
    reported = {hit.at for hit in fresh}
    findings = [hit.finding(path, new) for hit in swallows.find(whole) if not hit.soft and hit.at not in reported]
    markers.waive(findings, MARKERS, new.comments())
    for finding in findings:
        finding.message += f" (old, but within {NEIGHBOURS}={setting} of this edit)"
    return [finding for finding in findings if not finding.waiver]
