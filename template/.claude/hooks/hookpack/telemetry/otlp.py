"""Events as OpenTelemetry logs, in OTLP/JSON."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator

from . import events
from .events import Record

LINE_BYTES = 2**19  # the Collector's file receiver drops a line of over 1 MiB
DEPTH = 8  # protobuf's parsers limit nesting, so what lies deeper goes as JSON text
INFO = 9
# OpenTelemetry's own names, where it has one.
NAMES = {
    "id": "log.record.uid",
    "session": "session.id",
    "ref": "vcs.ref.head.name",
    "agent": "hookpack.agent",
    "name": "hookpack.name",
}


def _text(value: str) -> str:
    """JSON can hold half a surrogate pair, and protobuf cannot."""
    return value.encode("utf-8", "replace").decode()


def _value(value: object, depth: int = 0) -> Record:
    if value is None:
        return {}
    if isinstance(value, bool):
        return {"boolValue": value}
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return {"intValue": str(value)}
    if isinstance(value, float) and math.isfinite(value):
        return {"doubleValue": value}
    if isinstance(value, list) and depth < DEPTH:
        return {"arrayValue": {"values": [_value(item, depth + 1) for item in value]}}
    if isinstance(value, dict) and depth < DEPTH:
        return {"kvlistValue": {"values": _pairs(value, depth + 1)}}
    return {"stringValue": _text(value) if isinstance(value, str) else json.dumps(value)}


def _pairs(values: Record, depth: int = 0) -> list[Record]:
    return [{"key": _text(key), "value": _value(value, depth)} for key, value in values.items()]


def _record(event: Record) -> Record:
    attributes = {name: event[key] for key, name in NAMES.items() if key in event}
    attributes.update({f"hookpack.attrs.{key}": value for key, value in event.get("attrs", {}).items()})
    nanoseconds = round(events.seconds(event["ts"]) * 10**6) * 1000
    return {
        "timeUnixNano": str(nanoseconds if nanoseconds < 2**64 else 0),  # 0 is "unknown"
        "severityNumber": INFO,
        "severityText": "INFO",
        "eventName": _text(f"hookpack.{event['type']}"),
        "body": _value(f"{event['type']} {event.get('name', '')}".rstrip()),
        "attributes": _pairs(attributes),
    }


def _request(records: list[Record], project: str) -> str:
    resource = {"attributes": _pairs({"service.name": "hookpack", "vcs.repository.name": project})}
    logs = {"resource": resource, "scopeLogs": [{"scope": {"name": "hookpack"}, "logRecords": records}]}
    return json.dumps({"resourceLogs": [logs]}, separators=(",", ":"))


def requests(found: Iterable[Record], project: str) -> Iterator[str]:
    """Each is a whole ExportLogsServiceRequest, on one line."""
    records: list[Record] = []
    size = 0
    for record in map(_record, found):
        own = len(json.dumps(record))
        if records and size + own > LINE_BYTES:
            yield _request(records, project)
            records, size = [], 0
        records.append(record)
        size += own
    if records:
        yield _request(records, project)
