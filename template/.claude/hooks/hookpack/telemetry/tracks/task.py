"""Tasks created and completed."""

from __future__ import annotations

from ..capture import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model import Event
    from ...workspace import Workspace
    from ..events import Record


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind.startswith("task-"):
        yield record(event, event.kind, event.name)
