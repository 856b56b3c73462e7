"""Turns a client's events into tracked ones, briefs the model, and flushes at each end of a session."""

from __future__ import annotations

import os

from hookpack.system import globs, load

from . import spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace

    from .events import Record

EXAMPLE = '{"found_bugs": true, "findings": 2}'


def capture(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    if event.kind == "start":
        outcome.context += _briefing(workspace)
    for record in _tracked(workspace, event):
        spool.append(spool.shared(workspace), record)
    if event.kind in ("start", "end"):
        here = os.path.realpath(event.cwd)
        if workspace.root_of(here) not in ("", here):  # a sandbox may let it write only there
            spool.note_start(workspace, here)
    if event.kind in ("start", "end") or (event.kind == "stop" and spool.is_exposed(workspace)):
        from .store import Store

        Store(workspace).flush()


def _tracked(workspace: Workspace, event: Event) -> Iterator[Record]:
    for track in (track.id for track in workspace.config.tracks if event.kind in track.events):
        patterns = [rule["match"] for rule in workspace.config.telemetry_rules if rule["on"] == track] or ["*"]
        records = load(f"telemetry.tracks.{track}").observe(workspace, event)
        yield from (record for record in records if _matches(record, track, patterns))


def _matches(record: Record, track: str, patterns: list[str]) -> bool:
    names = [record.get(key, "") for key in (("name", "ref") if track in ("merge", "session") else ("name",))]
    return any(name == pattern or globs.name_matches(pattern, name) for pattern in patterns for name in names)


def _briefing(workspace: Workspace) -> list[str]:
    tracks = [track.id for track in workspace.config.tracks]
    rules = [rule for rule in workspace.config.telemetry_rules if rule["record"] and rule["on"] in tracks]
    if not rules:
        return []
    from shlex import quote

    program = quote(os.path.join(workspace.root, ".claude", "hookpack").replace(os.sep, "/"))
    if os.name == "nt":  # which has no `python3` for its first line to find
        program = f"{quote(workspace.config.hook_python)} {program}"
    lines = []
    for rule in rules:
        which = "" if rule["match"] == "*" else f" that matches {rule['match']}"
        lines.append(f"- After each {rule['on']}{which}, record {rule['record']}")
        lines.append(f"  {program} emit --type {rule['on']}-outcome --name NAME --attrs {quote(EXAMPLE)}")
    lead = (
        "This repository tracks some events. Runs are recorded for you; report their outcomes yourself. NAME is the "
        "skill's, agent's or branch's name. Keep `found_bugs` and `findings` (a count) where they apply, add keys "
        "for anything else, and add `--ref BRANCH` for work on another branch."
    )
    return ["\n".join([lead, *lines])]
