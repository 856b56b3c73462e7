"""The settings files that stand beside changed ones, as they are on disk."""

from __future__ import annotations

import os

from .. import scope
from ..core import text
from ..host.workspace import Place
from ..model import Change
from . import tools_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.config import Config

MOST_FILES = 40
MOST_BYTES = 100_000


def of(changes: list[Change], config: Config) -> list[Change]:
    """Each as a change that changes nothing."""
    changed = {place.rel for change in changes for place in (change.source, change.place)}
    folders = {(change.place.root, change.place.rel.rpartition("/")[0]) for change in changes}
    places = [
        Place.under(root, f"{folder}/{name}".lstrip("/"))
        for root, folder in sorted(folders)
        for name in sorted(next(os.walk(os.path.join(root, folder)), ("", [], []))[2])
    ]
    wanted = [
        place
        for place in places
        if place.rel not in changed and tools_of(place.rel) and scope.is_guarded(place.rel, config)
        if os.path.isfile(place.path) and os.path.getsize(place.path) < MOST_BYTES
    ]
    return [Change(place, content, content) for place in wanted[:MOST_FILES] if (content := text.read(place.path))]
