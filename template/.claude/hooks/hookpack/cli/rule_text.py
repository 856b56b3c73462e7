"""A rule in words, from its file: for `explain`, and for the manual's reference."""

from __future__ import annotations

import difflib
import json

from hookpack.model import excuses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model.examples import Example
    from hookpack.model.rules import Rule

EXCUSES = {
    excuses.USER_ASKED_REMOVE: "you asked to remove the test",
    excuses.USER_ASKED_SKIP: "you asked to skip the test",
    excuses.USER_ASKED_LOOSEN: "you asked to loosen the test",
    excuses.USER_ASKED_UPDATE: "you asked to update the test",
    excuses.USER_ASKED_NO_VERIFY: "you asked to skip git's hooks",
    excuses.WRITTEN_THIS_SESSION: "the session wrote the test",
    excuses.UNPUSHED_OWN_FILE: "the session wrote the file and has not pushed it",
    excuses.SUBJECT_REMOVED: "the code under test is gone",
    excuses.SOURCE_CHANGED: "a change to the source explains it",
    excuses.REWRITTEN_WITH_SOURCE: "the test follows a change to its code and still checks something",
    excuses.REMOVED_WITH_SOURCE: "the test never failed and its code changed",
    excuses.WAS_PASSING: "the test was passing and its file ends with no fewer assertions",
    excuses.NEVER_RED: "the test was not failing",
    excuses.NOT_THE_TASK: "the test was not failing before the session changed the code",
    excuses.JUDGED_AFTERWARDS: "the files that the command leaves pass the other rules",
    excuses.COMMENT_EXPLAINS: "a new comment gives the reason",
}


def ways_to_allow(rule: Rule, markers: list[str]) -> str:
    """`markers` are its guard's. Empty where only an approval or the rule's level will do."""
    reasons = [EXCUSES[code] for code in rule.excused_by]
    waivers = " or ".join(f"`{marker}: <reason>`" for marker in rule.markers or markers)
    passes = f"It passes if {'; or '.join(reasons)}. " if reasons else ""
    return (passes + (f"Waive it with {waivers}." if waivers else "")).strip()


def _file(path: str, before: str | None, after: str | None) -> Iterator[str]:
    yield f"# {path}"
    for line in difflib.ndiff((before or "").splitlines(), (after or "").splitlines()):
        if not line.startswith("?"):
            yield line.rstrip()


def shown(example: Example) -> list[str]:
    """As the lines of a diff."""
    lines = [f"# with {name}: {json.dumps(value)}" for name, value in {**example.answers, **example.env}.items()]
    steps = list(filter(None, (example.first, example)))
    texts: dict[str, str | None] = {**example.files}
    for path, text in texts.items():
        lines += () if any(path in step.edits for step in steps) else _file(path, text, text)
    for step in steps:
        lines += [line for path, text in step.edits.items() for line in _file(path, texts.get(path), text)]
        lines += _said(step)
        texts.update(step.edits)
    return lines


def _said(step: Example) -> list[str]:
    parts = {
        "$ ": step.command,
        "  ": step.output,
        "call: ": step.tool and f"{step.tool[0]} {json.dumps(step.tool[1])}",
        "subagent: ": step.report,
        "agent: ": step.message,
        "copier update: ": step.update and json.dumps(step.update),
    }
    return [f"{label}{line}" for label, text in parts.items() if text for line in text.splitlines()]
