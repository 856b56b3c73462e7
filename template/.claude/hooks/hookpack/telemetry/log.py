"""The guard log: one line for each guard that an event concerns. docs/telemetry.md gives the format."""

from __future__ import annotations

import os

from ..core import fastjson, load
from ..core.config import switch
from . import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..engine import Ruling
    from ..host.workspace import Workspace
    from ..model import Action, Event, Finding

LINE_BYTES = 4096
MESSAGE_CHARACTERS = 800


def record(workspace: Workspace, event: Event, rulings: list[Ruling]) -> None:
    assert event.action
    try:
        folder = state.prepare(workspace.home)
        version, now = _harness_version(workspace, folder), state.timestamp()
        lines = [
            _fit(
                {
                    "schema_v": 1,
                    "ts": now,
                    "event_type": event_type,
                    "source": ruling.guard.id,
                    "verdict": verdict,
                    "session_id": os.environ.get("CLAUDE_SESSION_ID") or event.session,
                    "agent_role": "integrator" if switch("GUARDRAILS_INTEGRATOR_ROLE") else "coding",
                    "subject": _subject(event.action, ruling),
                    "harness_version": version,
                    "payload": payload,
                    "payload_truncated": False,
                }
            )
            for ruling in rulings
            for event_type, verdict, payload in _entries(event.action, ruling)
        ]
        state.append(os.path.join(folder, state.LOG), "".join(lines).encode("ascii"))
    except OSError:
        return  # a read-only checkout must not be told so on every call; doctor reports it


def _entries(action: Action, ruling: Ruling) -> Iterator[tuple[str, str | None, dict[str, Any]]]:
    payload: dict[str, Any] = {}
    if ruling.blocks:
        payload["message"] = ruling.refusal()[:MESSAGE_CHARACTERS]
        payload["rules"] = _rules(ruling.blocks)
    waivers = dict.fromkeys((*finding.waiver, finding.rule) for finding in ruling.waived if finding.waiver)
    if waivers:
        payload["waivers"] = [{"marker": marker, "reason": reason, "rule": rule} for marker, reason, rule in waivers]
    for key, findings in _let_through(ruling).items():
        if findings:
            payload[key] = [{"rule": found.rule, "path": found.path, "reason": found.evidence} for found in findings]
    if ruling.warnings:
        from ..engine.wording import describe

        yield "hook_fire", "warn", {"soft_hits": list(map(describe, ruling.warnings)), "rules": _rules(ruling.warnings)}
    yield "hook_fire", "block" if ruling.blocks else "allow", payload
    detail = getattr(load(f"guards.{ruling.guard.id}"), "record", None)
    extra = detail(action) if detail and not ruling.blocks else None
    if extra:
        yield extra[0], None, extra[1]


def _let_through(ruling: Ruling) -> dict[str, list[Finding]]:
    return {
        "evidence": [finding for finding in ruling.passed if finding.verdict != "approved"],
        "approvals": [finding for finding in ruling.passed if finding.verdict == "approved"],
        "asked": ruling.asks,
    }


def _rules(findings: list[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.rule for finding in findings))


def _subject(action: Action, ruling: Ruling) -> str:
    for finding in (*ruling.blocks, *ruling.waived, *ruling.findings):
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
        from ..host import git

        version = git.ask(workspace.root, "log", "-1", "--no-show-signature", "--format=%h", "--", ".claude")
        draft = f"{cache}.{os.getpid()}"
        state.append(draft, os.fsencode(f"{stamp}\n{version}"))
        os.replace(draft, cache)
    return version
