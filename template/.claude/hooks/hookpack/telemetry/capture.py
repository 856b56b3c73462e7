"""Turns a client's events into tracked ones, briefs the model, and flushes at each end of a session."""

from __future__ import annotations

import os

from hookpack.system import globs, load

from . import spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace

EXAMPLE = '{"found_bugs": true, "findings": 2}'


def capture(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    config = workspace.config
    if event.kind == "start" and any(rule["record"] for rule in config.telemetry_rules):
        outcome.context += _briefing(workspace)
    for track in config.tracks:
        if event.kind in track.events:
            patterns = [rule["match"] for rule in config.telemetry_rules if rule["on"] == track.id] or ["*"]
            for record in load(f"telemetry.tracks.{track.id}").observe(workspace, event):
                keys = ("name", "ref") if track.id in ("merge", "session") else ("name",)
                names = [record.get(key, "") for key in keys]
                if any(name == pattern or globs.name_matches(pattern, name) for pattern in patterns for name in names):
                    spool.append(spool.own(workspace), record)
    if event.kind in ("start", "end"):
        from .store import Store

        here = os.path.realpath(event.cwd)
        if workspace.root_of(here) not in ("", here):  # a sandbox may let it write only there
            spool.note_start(workspace, here)
        Store(workspace).flush()


def _briefing(workspace: Workspace) -> list[str]:
    from shlex import quote

    program = quote(os.path.join(workspace.root, ".claude", "hookpack").replace(os.sep, "/"))
    if os.name == "nt":  # which has no `python3` for its first line to find
        program = f"{quote(workspace.config.hook_python)} {program}"
    tracks = [track.id for track in workspace.config.tracks]
    lines = []
    for rule in workspace.config.telemetry_rules:
        if rule["record"] and rule["on"] in tracks:
            which = "" if rule["match"] == "*" else f" that matches {rule['match']}"
            lines.append(f"- After each {rule['on']}{which}, record {rule['record']}")
            lines.append(f"  {program} emit --type {rule['on']}-outcome --name NAME --attrs {quote(EXAMPLE)}")
    lead = (
        "This repository tracks some events. Runs are recorded for you; report their outcomes yourself. NAME is the "
        "skill's, agent's or branch's name. Keep `found_bugs` and `findings` (a count) where they apply, add keys "
        "for anything else, and add `--ref BRANCH` for work on another branch."
    )
    return ["\n".join([lead, *lines])] if lines else []
