"""Tasks created and completed."""

from __future__ import annotations

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind.startswith("task-"):
        yield record(event, event.kind, event.name)
