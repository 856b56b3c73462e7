"""A change that concludes a merge has two texts before it, and may keep either, hunk by hunk.

So it is judged against each side, less what the other side would show there. What is left, neither side had.
"""

from __future__ import annotations

from hookpack.model import Change

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Action, Finding, Text

    Check = Callable[[Action], list[Finding]]
    Parents = dict[Change, tuple[Text, Text]]

MARKERS = ("<<<<<<< ", "||||||| ", ">>>>>>> ")
SIGNS = (*MARKERS, "=======")


def _without_markers(source: str) -> str:
    """Their lines are left empty, so that the others keep their numbers."""
    return "\n".join("" if line == "=======" or line.startswith(MARKERS) else line for line in source.split("\n"))


def _has_markers(source: str | None) -> bool:
    return source is not None and any(map(source.__contains__, SIGNS)) and _without_markers(source) != source


def _in_index(change: Change) -> tuple[Text, Text] | None:
    """Before a call. Markers alone prove nothing, since anyone can write them: git must have the file as unmerged."""
    if not change.source.root or not (change.removed or _has_markers(change.before)):
        return None
    from hookpack.system import git

    from .states import Files

    root, rel = change.source.root, change.source.rel
    rows = [
        row.split() for row in git.ask(root, "--literal-pathspecs", "ls-files", "-uz", "--", rel).split("\0") if row
    ]
    blobs, files = {row[2]: row[1] for row in rows}, Files(root)
    return (files.reader(rel, blobs.get("2", "")), files.reader(rel, blobs.get("3", ""))) if blobs else None


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.path, finding.message


def _less(findings: list[Finding], explained: list[Finding]) -> list[Finding]:
    from collections import Counter

    budget, left = Counter(map(_key, explained)), []
    for finding in findings:
        budget[_key(finding)] -= 1
        left += [finding] if budget[_key(finding)] < 0 else []
    return left


def _from_side(action: Action, parents: Parents, side: int, *, to_result: bool) -> Action:
    """The action with each merged file going from one side to the result, or else to the other side."""
    from copy import copy

    from .states import unchanged

    trial = copy(action)
    trial.changes = [change for change in action.changes if change not in parents]
    for change, texts in parents.items():
        result = None if change.after is None else _without_markers(change.after)
        old, new = texts[side], result if to_result else texts[1 - side]
        step = Change(change.place, old, new, change.place if side else change.source)
        if not (step.added and step.removed) and not unchanged(step):
            trial.changes.append(step)
    return trial


def settle(action: Action, findings: list[Finding], check: Check) -> list[Finding]:
    """A guard's `findings`, with those in merged files replaced by what `check` fairly holds against them."""
    blamed = {finding.path for finding in findings}
    parents: Parents = {}
    for change in action.changes:
        if not blamed.isdisjoint((change.place.rel, change.source.rel)):
            texts = _in_index(change) if action.origin == "call" else change.parents
            parents.update({change: texts} if texts else {})
    return _settled(action, findings, parents, check) if parents else findings


def _settled(action: Action, findings: list[Finding], parents: Parents, check: Check) -> list[Finding]:
    merged = {place.rel for change in parents for place in (change.place, change.source)}
    # While both sides of a hunk still stand, the file is unlike either. Then only what this change adds counts.
    unfinished = {change.place.rel for change in parents if _has_markers(change.after)}
    added = set(map(_key, findings))
    fair = _neither_side_had(action, parents, merged, check)
    fair = [finding for finding in fair if finding.path not in unfinished or _key(finding) in added]
    return [finding for finding in findings if finding.path not in merged] + fair


def _neither_side_had(action: Action, parents: Parents, merged: set[str], check: Check) -> list[Finding]:
    fair: list[Finding] = []
    for side in (0, 1):
        found, explained = (check(_from_side(action, parents, side, to_result=result)) for result in (True, False))
        fair += _less([finding for finding in _less(found, explained) if finding.path in merged], fair)
    return fair
