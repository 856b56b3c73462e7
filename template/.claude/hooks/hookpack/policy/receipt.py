"""What was let through in a turn, and why. The audit reads it to agree with the calls, and the person gets it."""

from __future__ import annotations

import os

from hookpack.hook import clients
from hookpack.session import store
from hookpack.system import fastjson, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.model import Action, Event, Finding, TestRef
    from hookpack.system.workspace import Workspace

    Entry = dict[str, Any]

HEADING = "hookpack, this turn:"
SHOWN = 12
MOST_BYTES = 2**20
SESSIONS = 3  # a rule that has refused in this many may be one that the team does not want
FIELDS = {
    **dict.fromkeys(("rule", "path", "message", "how", "why", "call"), str),
    **dict.fromkeys(("covers", "tests"), list),
    "line": int,
}


def _path(workspace: Workspace, session: str) -> str:
    return os.path.join(store.folder(workspace, session), "turn.jsonl")


def _entries(workspace: Workspace, event: Event) -> list[Entry]:
    """Less the calls that were put to the person, who said no."""
    try:
        with open(_path(workspace, event.session), "rb") as file:
            lines = file.read(MOST_BYTES).split(b"\n")
    except OSError:
        return []
    entries = []
    for line in filter(None, lines):
        try:
            entry = fastjson.loads(line.decode())
        except ValueError:
            continue
        if isinstance(entry, dict) and all(isinstance(entry.get(key), kind) for key, kind in FIELDS.items()):
            entries.append(entry)
    declined = clients.get(event.client).was_declined
    return [entry for entry in entries if entry["how"] != "asked" or not declined(entry["call"], event.transcript)]


def _told(workspace: Workspace, event: Event) -> list[Entry]:
    """What was left to the stop is told only if the stop lets it through."""
    return [entry for entry in _entries(workspace, event) if entry["how"] != "deferred"]


def _is_about(entry: Entry, finding: Finding) -> bool:
    """A shell command's entry stands for all that it did to the files it `covers`."""
    same = (entry["rule"], entry["path"], entry["message"]) == (finding.rule, finding.path, finding.message)
    return same or any(f"{finding.path}/".startswith(f"{name}/") for name in entry["covers"])


def how_settled(action: Action, finding: Finding) -> str:
    """How a call earlier in the turn was let through with this finding; "" if none was."""
    entries = _entries(action.workspace, action.event) if action.event else []
    ways = [entry["how"] for entry in entries if _is_about(entry, finding)]
    return next((way for way in ("approved", "asked", "waived", "passed") if way in ways), "")


def why_deferred(action: Action, test: TestRef) -> list[str]:
    """The grounds on which calls in this turn left a test's loss to the stop."""
    entries = _entries(action.workspace, action.event) if action.event else []
    return [entry["why"] for entry in entries if entry["path"] == test.path and list(test.names) in entry["tests"]]


def _how(finding: Finding) -> tuple[str, str]:
    if finding.level == "ask":
        return "asked", "put to you"
    if finding.verdict == "approved":
        return "approved", "you approved it"
    if finding.level == "waived" and finding.waiver:
        return "waived", f"waived by the agent: {finding.waiver[1]}"
    return (finding.verdict, finding.evidence) if finding.level == "passed" else ("", "")


def shown_already(workspace: Workspace, event: Event) -> set[Finding]:
    """Of what the audit lets through, the part that a call has put on the receipt."""
    through = [finding for finding in event.findings if finding.level in ("waived", "passed")]
    known = _told(workspace, event) if through else []
    return {finding for finding in through if any(_is_about(entry, finding) for entry in known)}


def note(workspace: Workspace, event: Event) -> None:
    """Keep what an event let through."""
    in_shell, lines = bool(event.action and event.action.shell), []
    for finding in event.findings:
        how, why = _how(finding)
        if how:
            covers = [name for name in finding.covers if name] if in_shell and not finding.line else []
            tests = [list(test.names) for test in finding.tests] if how == "deferred" else []
            said = (finding.rule, finding.path, finding.message, how, why[:200], event.call_id)
            values = (*said, covers, tests, finding.line)
            lines.append(f"\n{fastjson.dumps(dict(zip(FIELDS, values)))}")
    if lines:
        os.makedirs(store.folder(workspace, event.session), exist_ok=True)
        with open(_path(workspace, event.session), "ab") as file:
            file.write("".join(lines).encode())


def note_refusals(workspace: Workspace, event: Event) -> None:
    path = os.path.join(store.top(workspace), "refusals.json")
    counts = store.load(path)
    before = fastjson.dumps(counts)
    for rule in {finding.rule for finding in event.findings if finding.level == "block"}:
        sessions = counts.setdefault(rule, [])
        if isinstance(sessions, list) and event.session not in sessions and len(sessions) < SESSIONS:
            sessions.append(event.session)
    if fastjson.dumps(counts) != before:
        store.save(path, counts)


def _relaxations(workspace: Workspace) -> list[str]:
    path = os.path.join(store.top(workspace), "refusals.json")
    counts = store.load(path)
    due = [rule for rule, sessions in counts.items() if isinstance(sessions, list) and len(sessions) >= SESSIONS]
    if due:
        store.save(path, {**counts, **dict.fromkeys(due, "told")})
    return [
        f"{rule} has refused in {SESSIONS} sessions. To relax it, "
        + (
            "give it `level: warn` in team_rules."
            if rule.startswith("team_rules/")
            else f"add `{rule}: warn` to rule_levels."
        )
        for rule in due
    ]


def _failed_run(workspace: Workspace, event: Event) -> list[str]:
    """Each failed run is told once."""
    if not workspace.config.hears("shell-done"):
        return []
    from hookpack.session.run_log import load

    root = workspace.root_of(os.path.realpath(event.cwd)) or workspace.root
    latest = load(workspace, event.session, root).latest
    told = os.path.join(store.folder(workspace, event.session), "told.json")
    if not latest or latest.outcome != "failed" or store.load(told).get("run") == latest.at:
        return []
    store.save(told, {"run": latest.at})
    return [f"The last test run: {latest.quote()}"]


def _line(entry: Entry) -> str:
    where = f"{entry['path']}:{entry['line']}: " if entry["line"] else f"{entry['path']}: " if entry["path"] else ""
    return f"{where}{entry['message']} ({entry['why']})"


def close(workspace: Workspace, event: Event) -> str:
    """The receipt of the turn that ends, or "" if there is nothing to say."""
    entries = _told(workspace, event)
    if os.path.exists(_path(workspace, event.session)):
        os.remove(_path(workspace, event.session))
    entries.sort(key=lambda entry: entry["how"] != "waived")  # the agent's own word is what most needs reading
    lines = list(dict.fromkeys(map(_line, entries)))
    if len(lines) > SHOWN:
        lines[SHOWN:] = [f"... and {len(lines) - SHOWN} more"]
    lines += _failed_run(workspace, event) + _relaxations(workspace)
    return "\n".join([HEADING, *(f"- {text.printable(line)}" for line in lines)]) if lines else ""
