"""One module per track, each with `observe(workspace, event)`, which yields what to record."""

from __future__ import annotations

from hookpack.telemetry import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event


def record(event: Event, kind: str, name: str, ref: str = "", **attrs: object) -> events.Record:
    known = {key: value for key, value in {**attrs, "call_id": event.call_id}.items() if value}
    return events.new(
        kind, event.client, session=event.session, name=name, ref=ref or events.branch(event.cwd), attrs=known
    )
