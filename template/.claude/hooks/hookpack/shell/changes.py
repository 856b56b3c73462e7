"""A command's writes as changes, where their text can be worked out, so that they are judged as edits are."""

from __future__ import annotations

import os

from hookpack.code import edits, scope
from hookpack.model import Change, Effect, ShellRun
from hookpack.system.config import Config

MOST = 100  # files judged for one command; the rest are left to the stop
UNREAD = "test-mutate-ok:"  # the command answers for its rewrites of tests as a whole


def is_integrator() -> bool:
    """That role may rewrite tests from the shell."""
    return os.environ.get("GUARDRAILS_INTEGRATOR_ROLE") == "1"


def last_writes(effects: list[Effect]) -> dict[str, Effect]:
    """By path, the write that gives a file the text that it ends with."""
    last = {}
    for effect in effects:
        path = effect.place.path
        if effect.kind == "write":
            last[path] = effect
        elif effect.kind == "remove" and os.path.isdir(path):
            last = {other: write for other, write in last.items() if not other.startswith(path + os.sep)}
        elif effect.kind == "remove" or (effect.kind == "move" and not os.path.lexists(path)):
            last.pop(path, None)
    return last


def _is_as_it_was(write: Effect) -> bool:
    path, data = write.place.path, (write.text or "").encode("utf-8", "replace")
    if not os.path.isfile(path) or os.path.getsize(path) != len(data) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return file.read() == data


def passes_over(effect: Effect, command: str) -> bool:
    """A search and replace over many files finds nothing in this one, and was not aimed at it."""
    is_unnamed = effect.kind == "write" and os.path.basename(effect.place.path) not in command
    return is_unnamed and effect.text is not None and _is_as_it_was(effect)


def _adds_nothing(write: Effect, written: set[str]) -> bool:
    """It leaves the file as it was, or is a new copy of old text, which is no more the agent's than before."""
    if os.path.isfile(write.place.path):
        return _is_as_it_was(write)
    return not write.text or (write.source is not None and write.source.path not in written)


def _with_new_text(effects: list[Effect]) -> list[Effect]:
    written = {effect.place.path for effect in effects if effect.kind == "write" and not effect.source}
    known = [write for write in last_writes(effects).values() if write.place.rel and write.text is not None]
    return [write for write in known if not _adds_nothing(write, written)]


def of(run: ShellRun, config: Config) -> list[Change]:
    """A write that is not passed on loses its text, so that no guard takes it for judged."""
    unread = is_integrator() or any(UNREAD in comment for _, comment in run.comments)
    changes: list[Change] = []
    for write in _with_new_text(run.effects):
        if len(changes) == MOST or (unread and write.existed and scope.is_test(write.place.rel, config)):
            write.text = None
        else:
            changes.append(edits.write(write.place, write.text))
    return changes
