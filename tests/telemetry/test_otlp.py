"""`events --otlp`, read by OpenTelemetry's own definitions, which refuse an unknown field or a wrong type."""

import json

from google.protobuf.json_format import Parse
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest

from hookpack.telemetry import otlp
from tests.support.events import event, store


def plain(value):
    kind = value.WhichOneof("value")
    if kind == "array_value":
        return [plain(item) for item in value.array_value.values]
    return pairs(value.kvlist_value.values) if kind == "kvlist_value" else kind and getattr(value, kind)


def pairs(values):
    return {pair.key: plain(pair.value) for pair in values}


def records(lines):
    found = []
    for line in lines:
        [logs] = Parse(line, ExportLogsServiceRequest()).resource_logs
        assert pairs(logs.resource.attributes) == {"service.name": "hookpack", "vcs.repository.name": "repo"}
        found += logs.scope_logs[0].log_records
    return found


def test_each_field_arrives(pack):
    attrs = {"found_bugs": True, "findings": 2, "share": 0.5, "files": ["é.py", None], "by": {"kind": "model"}}
    sent = event("skill-outcome", "review", "2026-08-14T02:30:46.652659+00:00", session="s1", ref="tax", attrs=attrs)
    printed = store(pack, sent, event("other")).cli("events", "--otlp", "--type=skill-*").stdout
    [record] = records(printed.splitlines())
    assert (record.event_name, plain(record.body)) == ("hookpack.skill-outcome", "skill-outcome review")
    assert record.time_unix_nano == 1786674646_652659_000
    assert pairs(record.attributes) == {
        "log.record.uid": sent["id"],
        "session.id": "s1",
        "vcs.ref.head.name": "tax",
        "hookpack.agent": "claude",
        "hookpack.name": "review",
        **{f"hookpack.attrs.{key}": value for key, value in attrs.items()},
    }
    # OTLP is stricter than protobuf's JSON: keys in lowerCamelCase, and enums as numbers.
    assert '"severityNumber":9,' in printed
    assert pack.cli("events", "--otlp", "--type=none").stdout == ""


def test_values_that_protobuf_cannot_hold_go_as_text():
    attrs = {"big": 2**70, "half \ud800": "\udc00", "deep": json.loads("[" * 200 + "]" * 200), "nan": float("nan")}
    [record] = records(otlp.requests([event("\ud800", ts="9999-01-01T00:00:00+00:00", attrs=attrs)], "repo"))
    got = pairs(record.attributes)
    assert [got[f"hookpack.attrs.{key}"] for key in ("big", "half ?", "nan")] == [str(2**70), "?", "NaN"]
    assert (str(got["hookpack.attrs.deep"]).count("["), record.time_unix_nano) == (200, 0)


def test_many_events_come_in_lines_that_the_collector_takes():
    sent = [event(name=f"{n} " + "x" * 5000) for n in range(200)]
    lines = list(otlp.requests(sent, "repo"))
    assert max(map(len, lines)) < 2**20 < sum(map(len, lines))
    assert [pairs(record.attributes)["log.record.uid"] for record in records(lines)] == [one["id"] for one in sent]
