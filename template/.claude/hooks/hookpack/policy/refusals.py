"""A rule that has refused in several sessions may be one that the team does not want. They are told once."""

from __future__ import annotations

import os

from hookpack.session import store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

SESSIONS = 3


def _path(workspace: Workspace) -> str:
    return os.path.join(store.top(workspace), "refusals.json")


def count(workspace: Workspace, event: Event) -> None:
    counts = store.load(_path(workspace))
    for rule in {finding.rule for finding in event.findings if finding.level == "block"}:
        sessions = counts.setdefault(rule, [])
        if isinstance(sessions, list) and event.session not in sessions and len(sessions) < SESSIONS:
            sessions.append(event.session)
            store.save(_path(workspace), counts)


def relaxations(workspace: Workspace) -> list[str]:
    counts = store.load(_path(workspace))
    due = [rule for rule, sessions in counts.items() if isinstance(sessions, list) and len(sessions) >= SESSIONS]
    if due:
        store.save(_path(workspace), {**counts, **dict.fromkeys(due, "told")})
    return [f"{rule} has refused in {SESSIONS} sessions. To relax it, {_remedy(rule)}." for rule in due]


def _remedy(rule: str) -> str:
    is_teams = rule.startswith("team_rules/")
    return "give it `level: warn` in team_rules" if is_teams else f"add `{rule}: warn` to rule_levels"
