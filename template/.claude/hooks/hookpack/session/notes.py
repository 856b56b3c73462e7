"""What was let through, and why. The audit reads a turn's notes to agree with its calls, and the receipt tells them."""

from __future__ import annotations

import os
import time

from hookpack.system import fastjson, files, secrets

from . import store
from .runners import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.model import Action, Event, Finding, TestRef
    from hookpack.system.workspace import Workspace

TURN, EARLIER = "turn.jsonl", "turns.jsonl"
AT_STOP = "stop"  # in place of a call's id
MOST_BYTES = 2**20


class Note:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.rule, self.path, self.message = (str(saved[name]) for name in ("rule", "path", "message"))
        self.line = int(saved["line"])
        self.how = str(saved["how"])  # "asked", "approved", "waived", "passed", "deferred" or "doubted"
        self.why = str(saved["why"])  # in words
        self.excuse = str(saved.get("excuse", ""))
        self.was_red = bool(saved.get("was_red"))
        self.expected = [str(value) for value in saved.get("expected") or ()]  # the old and the new, if numbers
        self.call = str(saved["call"])
        self.covers = list(saved["covers"])  # the files that a shell command touched
        self.tests = [tuple(names) for names in saved["tests"]]
        self.at = float(saved.get("at", 0))

    def is_about(self, finding: Finding) -> bool:
        """A shell command's note stands for all that it did to the files that it covers."""
        is_same = (self.rule, self.path, self.message) == tuple(map(secrets.mask, finding.key))
        return is_same or any(f"{finding.path}/".startswith(f"{name}/") for name in self.covers)

    def names(self, test: TestRef) -> bool:
        return self.path == test.path and tuple(map(secrets.mask, test.names)) in self.tests


def _grounds(finding: Finding) -> tuple[str, str]:
    if finding.level == "ask":
        return "asked", "put to you"
    if finding.verdict == "approved":
        return "approved", "you approved it"
    if finding.level == "waived" and finding.waiver:
        return "waived", f"waived by the agent: {secrets.mask(finding.waiver[1])[:200]}"
    return (finding.verdict, finding.evidence) if finding.level == "passed" else ("", "")


def of_finding(finding: Finding, event: Event) -> Note | None:
    """None for one that was not let through. A warning is for the agent, but at the stop."""
    is_stop = event.kind == "stop"
    how, why = ("doubted", "") if finding.is_doubt and is_stop else _grounds(finding)
    covers = list(filter(None, finding.covers)) if event.kind == "shell" and not finding.line else []
    context = {"covers": covers, "tests": [test.names for test in finding.tests], "at": time.time()}
    saved = {**vars(finding), **context, "how": how, "why": why, "call": AT_STOP if is_stop else event.call_id}
    return Note(saved) if how else None


def is_new(workspace: Workspace, session: str, reminder: str) -> bool:
    """The agent gets each once in a session."""
    path = os.path.join(store.folder(workspace, session), "reminded.json")
    told = store.load(path)
    store.save(path, {**told, checksum(reminder): True})
    return checksum(reminder) not in told


def load(workspace: Workspace, session: str, name: str = TURN) -> list[Note]:
    try:
        with open(os.path.join(store.folder(workspace, session), name), "rb") as file:
            lines = file.read(MOST_BYTES).split(b"\n")
    except OSError:
        return []
    notes = []
    for line in filter(None, lines):
        try:
            notes.append(Note(fastjson.loads(line.decode())))
        except (ValueError, LookupError, TypeError):
            continue  # a damaged note lets nothing through
    return notes


def of_turn(action: Action) -> list[Note]:
    """Less the calls that were put to the person, who said no."""
    event = action.event
    if not event or action.origin == "diff":
        return []
    client, found = action.clients.get(event.client), load(action.workspace, action.session)
    return [note for note in found if note.how != "asked" or not client.was_declined(note.call, event.transcript)]


def add(workspace: Workspace, session: str, note: Note, name: str = TURN) -> None:
    """An expectation that has a letter in it is code, and may be a secret."""
    expected = [] if any(map(str.isalpha, "".join(note.expected))) else note.expected
    store.append(os.path.join(store.folder(workspace, session), name), {**vars(note), "expected": expected})


def end_turn(workspace: Workspace, session: str, told: list[Note]) -> None:
    """What the person was told is kept for the session's receipt."""
    folder = store.folder(workspace, session)
    for note in told:
        add(workspace, session, note, EARLIER)
    if os.path.exists(os.path.join(folder, TURN)):
        files.remove(os.path.join(folder, TURN))
