"""The guard log: one line for each guard that an event concerns. docs/telemetry.md gives the format."""

from __future__ import annotations

import os

from hookpack.system import fastjson, files, load
from hookpack.system.config import switch

from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hookpack.code.syntax.tree import Source
    from hookpack.model import Action, Event, Finding
    from hookpack.policy import GuardResult
    from hookpack.system.workspace import Workspace

    Json = dict[str, Any]

LINE_BYTES = 4096
MESSAGE_CHARACTERS = 800
PLACES = 10
HANDLERS = ("except", "catch", "rescue")


def record(workspace: Workspace, event: Event, results: list[GuardResult]) -> None:
    entries = [entry for result in results for entry in _entries(event, result)]
    if event.ending:
        entries.append(("turn_end", "receipt", None, "", {"ending": event.ending, **_branch(event)}))
    if not entries:
        return
    try:
        folder = state.prepare(workspace.home)
        version, path = _harness_version(workspace, folder), os.path.join(folder, state.LOG)
        files.append(path, "".join(_fit(_line(event, version, *entry)) for entry in entries).encode("ascii"))
        state.update_copy(workspace, path)
    except OSError:
        return  # a read-only checkout must not be told so on every call; doctor reports it


def _line(event: Event, version: str, kind: str, source: str, verdict: str | None, subject: str, payload: Json) -> Json:
    return {
        "schema_v": 1,
        "ts": state.moment(event),
        "event_type": kind,
        "source": source,
        "verdict": verdict,
        "session_id": os.environ.get("CLAUDE_SESSION_ID") or event.session,
        "agent_role": "integrator" if switch("GUARDRAILS_INTEGRATOR_ROLE") else "coding",
        "subject": subject,
        "harness_version": version,
        "payload": _masked(payload) if payload else payload,
        "payload_truncated": False,
    }


def _masked(value: Any) -> Any:
    from hookpack.system import secrets

    return secrets.mask_all(value)


def _branch(event: Event) -> dict[str, str]:
    from . import events

    branch = events.branch_of(event)
    return {"branch": branch} if branch else {}


def _entries(event: Event, result: GuardResult) -> Iterator[tuple[str, str, str | None, str, Json]]:
    """Each line's type, source, verdict, subject and payload."""
    action, guard = event.action, result.guard.id
    assert action
    subject, branch = _subject(action, result), _branch(event) if result.findings else {}
    if result.warnings:
        yield "hook_fire", guard, "warn", subject, {**_warning(action, result, subject), **branch}
    payload = _decided(result, subject) if result.findings else _unmended(event, action, guard)
    if action.notes and guard == "turn_audit":
        payload["not_judged"] = True
    yield "hook_fire", guard, "block" if result.blocks else "allow", subject, {**payload, **branch}
    detail = getattr(load(f"guards.{guard}"), "record", None)
    if detail and not result.blocks and (extra := detail(action)):
        kind, payload = extra
        yield kind, guard, None, subject, {**payload, **(_branch(event) if kind == "complaint" else branch)}


def _warning(action: Action, result: GuardResult, subject: str) -> Json:
    from hookpack.policy.wording import describe

    warning = {"soft_hits": list(map(describe, result.warnings)), **_rules(result.warnings, subject)}
    return {**warning, "again": True} if action.stop and action.stop.again else warning


def _decided(result: GuardResult, subject: str) -> Json:
    """What was refused, and what was let through and why."""
    waivers = dict.fromkeys((*found.waiver, found.rule, found.path) for found in result.waived if found.waiver)
    payload: Json = {
        "waivers": [dict(zip(("marker", "reason", "rule", "path"), waiver)) for waiver in waivers],
        "evidence": [_reason(finding) for finding in result.passed if finding.verdict != "approved"],
        "approvals": [_reason(finding) for finding in result.passed if finding.verdict == "approved"],
        "asked": list(map(_reason, result.asks)),
    }
    if result.blocks:
        message = _masked(result.refusal())[:MESSAGE_CHARACTERS]  # a key that is cut short would not be known
        payload = {"message": message, **_rules(result.blocks, subject), **payload}
    return {key: value for key, value in payload.items() if value}


def _reason(finding: Finding) -> Json:
    return {"rule": finding.rule, "path": finding.path, "reason": finding.evidence}


def _unmended(event: Event, action: Action, guard: str) -> Json:
    """A guard may find nothing although what it refused earlier has only changed its form. That is no fix."""
    if guard == "no_false_success":
        return {"unmended": True} if event.again and event.ending != "green" else {}
    sides = [change.parsed for change in action.changes if change.parsed] if guard == "no_swallowed_errors" else []
    return {"unmended": True} if any(_silent(new) > _silent(old) for old, new in sides) else {}


def _silent(source: Source) -> int:
    """How many handlers in the changed part catch every error, and then neither raise nor call anything."""
    count = 0
    for keyword in (node for word in HANDLERS for node in source.find(word)):
        from hookpack.code.languages.swallows import BROAD
        from hookpack.code.syntax import query

        block = query.body(keyword.run)
        head = query.words(list(query.walk(keyword.run[1:-1])))
        broad = not any(word[:1].isupper() for word in head) or not BROAD.isdisjoint(head)
        count += block.block and broad and {"(", "raise", "throw"}.isdisjoint(n.text for n in query.walk(block.kids))
    return count


def _rules(findings: list[Finding], subject: str) -> Json:
    """With `places`, where the subject is not the file of them all."""
    rules = {"rules": list(dict.fromkeys(finding.rule for finding in findings))}
    places = list(dict.fromkeys((finding.rule, finding.path) for finding in findings))
    if all(path == subject for _, path in places):
        return rules
    return {**rules, "places": [{"rule": rule, "path": path} for rule, path in places[:PLACES]]}


def _subject(action: Action, result: GuardResult) -> str:
    for finding in (*result.blocks, *result.waived, *result.findings):
        if finding.path:
            return finding.path
    if action.changes:
        return action.changes[0].place.shown
    return action.script.path if action.script else ""


def _fit(entry: Json) -> str:
    """The line, cut to size: the payload gives way first, then the two other fields that callers control."""
    line = fastjson.dumps(entry)
    if len(line) >= LINE_BYTES:
        whole = fastjson.dumps(entry["payload"])[:LINE_BYTES]
        entry["payload"], entry["payload_truncated"] = {"_truncated": whole}, True
        for fields, key in ((entry["payload"], "_truncated"), (entry, "subject"), (entry, "session_id")):
            while fields[key] and len(line := fastjson.dumps(entry)) >= LINE_BYTES:
                fields[key] = fields[key][: len(fields[key]) * 7 // 8]
        line = fastjson.dumps(entry)
    return line + "\n"


def _harness_version(workspace: Workspace, folder: str) -> str:
    """The last commit that touched .claude/. git is asked once per HEAD."""
    if not workspace.checkout:
        return ""
    cache, stamp = os.path.join(folder, "harness_version"), workspace.checkout.head_stamp()
    known, _, version = os.fsdecode(state.read(cache)).rpartition("\n")
    if known != stamp:
        from hookpack.system import git

        version = git.ask(workspace.root, "log", "-1", "--format=%h", "--", ".claude")
        files.replace(cache, os.fsencode(f"{stamp}\n{version}"))
    return version
