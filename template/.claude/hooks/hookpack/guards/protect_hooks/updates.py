"""Changes to the pack that came from Copier, and what they do to its answers."""

from __future__ import annotations

import os

from hookpack.system import fastjson, text
from hookpack.system.config import PROVENANCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hookpack.model import Change


def _parsed(source: str | None) -> dict[str, Any]:
    """What a file held; nothing, if it was broken."""
    try:
        value = fastjson.loads(source or "{}")
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _digest(change: Change) -> str | None:
    import hashlib

    return None if change.after is None else hashlib.sha256(change.after.encode()).hexdigest()


def recorded(root: str) -> dict[str, str]:
    """The files that were rendered, with their hashes."""
    files = _parsed(text.read(os.path.join(root, PROVENANCE))).get("files")
    return files if isinstance(files, dict) else {}


def is_repair(change: Change) -> bool:
    """Whether it puts a file back as it was rendered."""
    return not change.removed and recorded(change.place.root).get(change.place.rel) == _digest(change)


def is_update(change: Change, changes: list[Change]) -> bool:
    """Whether the file is as Copier rendered it, going by the PROVENANCE.json that came with it."""
    record = next(other for other in changes if other.place.rel == PROVENANCE)
    old, new = (_parsed(side).get("files", {}) for side in (record.before, record.after))
    rel = change.place.rel
    if rel not in old and rel not in new:  # the record itself, the answers, and the merged wiring
        return bool(new) and not rel.startswith(".claude/hooks/")
    return bool(new) and new.get(rel) == _digest(change)


def weaker_answers(change: Change) -> Iterator[str]:
    """From the rendered configuration."""
    old, new = _parsed(change.before), _parsed(change.after)
    if not old:
        return
    had, has = ({guard["id"] for guard in side.get("guards", [])} for side in (old, new))
    yield from (f"the guard {name} is turned off" for name in sorted(had - has))
    for key, harmless in (("guards_warn_only", has - had), ("unguarded_globs", ())):  # a new guard may start by warning
        before = {*old.get(key, []), *harmless}
        yield from (f"{key} gains {item}" for item in new.get(key, []) if item not in before)
