"""When a GitHub workflow, job or step runs."""

from __future__ import annotations

import re

from hookpack.code import languages
from hookpack.code.syntax import query
from hookpack.code.test_config.formats.document import Document, Path

# What each gives while nothing has gone wrong.
STATUS = {"always()": "true", "success()": "true", "failure()": "false", "cancelled()": "false"}
COMPARISON = re.compile(r"(github\.event_name|matrix\.[\w-]+) *== *'([^']*)'")
FOR_OTHERS = ("workflow_call", "workflow_run", "merge_group")
PULL_REQUESTS = ("pull_request", "pull_request_target")


def _events(document: Document) -> list[str]:
    listed = [item for entry in document.below("on") if entry.names == ("on",) for item in entry.items]
    return listed + [name for name in document.children("on") if name[:1] != "#"]


def _possible(document: Document, job: Path, name: str) -> list[str]:
    """All the values that a name can have; none where the file does not say."""
    if name == "github.event_name":
        return [] if "workflow_call" in _events(document) else _events(document)
    entries = document.below(*job, "strategy", "matrix")
    values = [item.lower() for entry in entries if entry.key == name.partition(".")[2] for item in entry.items]
    return [] if any("${{" in entry.value for entry in entries) else values


def holds(document: Document, job: Path, key: Path, *, absent: bool = True) -> bool | None:
    """Whether the expression at a key is true: always, never, or (None) sometimes."""
    text = document.value(*key).removeprefix("${{").removesuffix("}}").strip()
    if not text:
        return absent

    def compared(match: re.Match[str]) -> str:
        values = _possible(document, job, match[1])
        return "false" if values and match[2].lower() not in values else "unknown"

    text = COMPARISON.sub(compared, text)
    for call, value in STATUS.items():
        text = text.replace(call, value)
    return query.truth(languages.parse("javascript", text, jsx=False).root.kids)


def is_skipped(document: Document, job: Path) -> bool:
    """Whether it never runs, or waits for a job that never does."""
    waited_for = [job]
    for other in waited_for:
        if holds(document, other, (*other, "if")) is False:
            return True
        if not any(call in document.value(*other, "if") for call in STATUS if call != "success()"):
            needs = [("jobs", name) for name in document.items(*other, "needs")]
            waited_for += [need for need in needs if need not in waited_for]
    return False


def _can_fire(document: Document, event: str) -> bool:
    """Whether a change to the code can set it off."""
    given = {key: document.items("on", event, key) for key in document.children("on", event)}
    if "**" in given.get("paths-ignore", []) + given.get("branches-ignore", []):
        return False
    if any(all(item[0] == "!" for item in given[key]) for key in ("paths", "branches") if key in given):
        return False
    if "tags" in given and not {"branches", "branches-ignore"} & set(given):
        return False
    return "types" not in given or not {"opened", "synchronize", "labeled", "ready_for_review"}.isdisjoint(
        given["types"]
    )


def of_workflow(document: Document) -> tuple[str, str]:
    """Why it never checks a change, or else what it takes."""
    events = _events(document)
    live = [event for event in events if event in ("push", *PULL_REQUESTS, *FOR_OTHERS) and _can_fire(document, event)]
    if not events or set(live) - {"push"} or (live and not document.below("on", "push", "branches")):
        return "", ""
    if live and set(PULL_REQUESTS).isdisjoint(events):
        return "", "a push to certain branches"
    return "no change sets its workflow off", ""
