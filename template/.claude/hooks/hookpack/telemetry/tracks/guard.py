"""What the guards refused or let through (a rule, a file, a branch and a waiver's reason), and how each turn ended.

No message is recorded, since one may quote code or a command.
"""

from __future__ import annotations

import os

from hookpack.system import secrets
from hookpack.telemetry import events, state

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event, Finding
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record

MOST = 50  # for one call or stop
REASON_CHARACTERS = 300


def _kind(finding: Finding, *, stopping: bool, refused: bool) -> str:
    if finding.level == "block":
        return "refused"
    if finding.level == "warn":
        return "standing" if stopping else "warned"
    if refused and not stopping:
        return ""  # the call was not made, so nothing was let through
    if finding.verdict == "approved":
        return "approved"
    return {"waived": "waived", "ask": "asked"}.get(finding.level, "")


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.ending:
        yield {**record(event, "turn-ended", event.ending), "ts": state.moment(event)}
    stopping = bool(event.action and event.action.stop)
    refused = any(finding.level == "block" for finding in event.findings)
    found = dict.fromkeys(
        (kind, finding.rule, "" if os.path.isabs(finding.path) else finding.path, finding.waiver or ("", ""))
        for finding in event.findings
        if (kind := _kind(finding, stopping=stopping, refused=refused))
    )
    branch = events.branch_of(event) if found else ""
    for kind, rule, path, (marker, reason) in list(found)[:MOST]:
        said = secrets.mask(reason)[:REASON_CHARACTERS]  # the spool would not know a key that is cut short
        made = record(event, f"guard-{kind}", rule, branch, file=path, marker=marker, reason=said)
        yield {**made, "ts": state.moment(event)}
