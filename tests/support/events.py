"""Events and guard log lines of any age, put where the pack keeps them."""

import json
import uuid
from datetime import datetime, timedelta, timezone

SPOOL = ".claude/hooks/state/spool/open.jsonl"
LOG = ".claude/hooks/state/harness_events.jsonl"


def ago(**age):
    return (datetime.now(timezone.utc) - timedelta(**age)).isoformat(timespec="microseconds")


def event(kind="note", name="a", ts=None, **fields):
    return {"id": uuid.uuid4().hex, "ts": ts or ago(), "agent": "claude", "type": kind, "name": name, **fields}


def fire(source, verdict, subject="a.py", session="s1", ts=None, **payload):
    return {
        "schema_v": 1,
        "ts": ts or ago(),
        "event_type": "hook_fire",
        "source": source,
        "verdict": verdict,
        "session_id": session,
        "agent_role": "coding",
        "subject": subject,
        "harness_version": "0a2e46c",
        "payload": payload,
        "payload_truncated": False,
    }


def ended(ending, session, ts=None, **payload):
    return {**fire("receipt", None, "", session, ts, ending=ending, **payload), "event_type": "turn_end"}


def lines(records):
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def store(pack, *events):
    """As one batch."""
    assert pack.write({SPOOL: lines(events)}).cli("emit", "--flush").returncode == 0
    return pack


def names(pack, *args):
    return [event["name"] for event in pack.events(*args)]
