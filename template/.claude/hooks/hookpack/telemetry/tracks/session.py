"""Starts and ends of sessions."""

from __future__ import annotations

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind == "end":
        yield record(event, "session-end", "", reason=event.name)
    elif event.name != "compact":  # the session goes on, though the client announces a start
        yield record(event, "session-start", "", source=event.name)
