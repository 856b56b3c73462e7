"""A client's hook file, held to what the client demands: from any other it silently takes no hooks."""

from __future__ import annotations

from ..core import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENTRY = "_dispatch.py"


def _objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def parse(source: str, *, codex: bool = False) -> dict[str, Any]:
    """Raises ValueError."""
    settings = fastjson.loads(source)
    if not isinstance(settings, dict):
        raise ValueError("it is not an object")
    for key in settings:
        if codex and key not in ("hooks", "description"):
            raise ValueError(f'Codex allows no key "{key}"')
        if key in ("permissions", "env", "hooks") and not isinstance(settings[key], dict):
            raise ValueError(f'"{key}" is not an object')
    for event, groups in settings.get("hooks", {}).items():
        if not _objects(groups) or not all(_objects(group.get("hooks")) for group in groups):
            raise ValueError(f"the {event} hooks are not lists of objects")
        for group in groups:
            if not isinstance(group.get("matcher", ""), str):
                raise ValueError(f'a {event} "matcher" is not text')
            if not all(type(handler.get("timeout", 1)) in (int, float) for handler in group["hooks"]):
                raise ValueError(f'a {event} hook\'s "timeout" is not a number')
    return settings
