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

    from hookpack.model import Action, Event, Finding
    from hookpack.policy import GuardResult
    from hookpack.system.workspace import Workspace

LINE_BYTES = 4096
MESSAGE_CHARACTERS = 800
PLACES = 10


def record(workspace: Workspace, event: Event, results: list[GuardResult]) -> None:
    assert event.action
    try:
        folder = state.prepare(workspace.home)
        version, now = _harness_version(workspace, folder), state.moment(event)
        session = os.environ.get("CLAUDE_SESSION_ID") or event.session
        role = "integrator" if switch("GUARDRAILS_INTEGRATOR_ROLE") else "coding"
        lines = [
            _fit(
                {
                    "schema_v": 1,
                    "ts": now,
                    "event_type": event_type,
                    "source": result.guard.id,
                    "verdict": verdict,
                    "session_id": session,
                    "agent_role": role,
                    "subject": _subject(event.action, result),
                    "harness_version": version,
                    "payload": _masked({**payload, **_branch(event)})
                    if result.findings or event_type == "complaint"
                    else payload,
                    "payload_truncated": False,
                }
            )
            for result in results
            for event_type, verdict, payload in _entries(event.action, result)
        ]
        state.append(os.path.join(folder, state.LOG), "".join(lines).encode("ascii"))
    except OSError:
        return  # a read-only checkout must not be told so on every call; doctor reports it


def _masked(value: Any) -> Any:
    from hookpack.system import secrets

    return secrets.mask_all(value)


def _branch(event: Event) -> dict[str, str]:
    from . import events

    branch = events.branch_of(event)
    return {"branch": branch} if branch else {}


def _entries(action: Action, result: GuardResult) -> Iterator[tuple[str, str | None, dict[str, Any]]]:
    payload: dict[str, Any] = {}
    subject = _subject(action, result)
    if result.blocks:
        payload = {"message": _masked(result.refusal())[:MESSAGE_CHARACTERS], **_rules(result.blocks, subject)}
    waivers = dict.fromkeys((*found.waiver, found.rule, found.path) for found in result.waived if found.waiver)
    if waivers:
        payload["waivers"] = [dict(zip(("marker", "reason", "rule", "path"), waiver)) for waiver in waivers]
    if action.notes and result.guard.id == "turn_audit":
        payload["not_judged"] = True
    for key, findings in _let_through(result).items():
        if findings:
            payload[key] = [{"rule": found.rule, "path": found.path, "reason": found.evidence} for found in findings]
    if result.warnings:
        from hookpack.policy.wording import describe

        warning = {"soft_hits": list(map(describe, result.warnings)), **_rules(result.warnings, subject)}
        yield "hook_fire", "warn", {**warning, "again": True} if action.stop and action.stop.again else warning
    yield "hook_fire", "block" if result.blocks else "allow", payload
    detail = getattr(load(f"guards.{result.guard.id}"), "record", None)
    extra = detail(action) if detail and not result.blocks else None
    if extra:
        yield extra[0], None, extra[1]


def _let_through(result: GuardResult) -> dict[str, list[Finding]]:
    return {
        "evidence": [finding for finding in result.passed if finding.verdict != "approved"],
        "approvals": [finding for finding in result.passed if finding.verdict == "approved"],
        "asked": result.asks,
    }


def _rules(findings: list[Finding], subject: str) -> dict[str, Any]:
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


def _fit(entry: dict[str, Any]) -> str:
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

        version = git.ask(workspace.root, "log", "-1", "--no-show-signature", "--format=%h", "--", ".claude")
        files.replace(cache, os.fsencode(f"{stamp}\n{version}"))
    return version
