"""Tasks created and completed."""

from __future__ import annotations

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...host.workspace import Workspace
    from ...model import Event
    from ..events import Record


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind.startswith("task-"):
        yield record(event, event.kind, event.name)
