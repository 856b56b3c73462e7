"""Skills that the model calls or the user types."""

from __future__ import annotations

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind in ("skill", "skill-typed") and event.name:
        by = "model" if event.kind == "skill" else "user"
        yield record(event, "skill-ran", event.name, invoked_by=by, inferred_from=event.via)
