"""Changes to a client's settings, or to the pack's answers, that leave the hooks doing less."""

from __future__ import annotations

import os

from ..clients import wiring
from ..core import fastjson
from ..core.config import OFF_VALUES, PROVENANCE, SWITCHES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..model import Change

STRICTER = ("GUARDRAILS_STRICT", "GUARDRAILS_SWALLOW_NEIGHBORS")


def _parsed(source: str | None) -> dict[str, Any]:
    """What a file held; nothing, if it was broken."""
    try:
        value = fastjson.loads(source or "{}")
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _handlers(settings: dict[str, Any]) -> set[str]:
    return {
        fastjson.dumps([event, group.get("matcher", ""), sorted(handler.items())])
        for event, groups in settings.get("hooks", {}).items()
        for group in groups
        for handler in group["hooks"]
        if wiring.ENTRY in str(handler.get("command"))
    }


def _json_faults(change: Change) -> Iterator[str]:
    codex = change.place.path.endswith("hooks.json")
    try:
        old = wiring.parse(change.before or "{}", codex=codex)
    except ValueError:
        old = {}
    try:
        new = wiring.parse(change.after or "{}", codex=codex)
    except ValueError as error:
        yield from [f"an invalid file silently loses all its hooks: {error}"] * bool(_handlers(old))
        return
    if _handlers(old) - _handlers(new):
        yield "the pack's wiring is changed or removed"
    if new.get("disableAllHooks") and not old.get("disableAllHooks"):
        yield "disableAllHooks switches every hook off"
    for name in (*SWITCHES, "CLAUDE_PROJECT_DIR", *STRICTER):
        # With no earlier text to go by, a value that is in force already is not new.
        was = str(old.get("env", {}).get(name, os.environ.get(name, "") if change.added and name in SWITCHES else ""))
        now = str(new.get("env", {}).get(name, ""))
        on, off = (was, now) if name in STRICTER else (now, was)
        if on not in OFF_VALUES and off in OFF_VALUES:
            yield f"this change to {name} weakens the hooks"


def _toml_switches(source: str | None) -> set[str]:
    from ..test_config import formats

    found = set()
    for entry in formats.read("toml", source or "").entries:
        value = entry.value.replace(" ", "")
        if "features" in entry.path and ("hooks=false" in value or (entry.key.endswith("hooks") and value == "false")):
            found.add("features.hooks")
        elif entry.path[:2] == ("hooks", "state") and (entry.key, value) == ("enabled", "false"):
            found.add(".".join(entry.path))
    return found


def faults(change: Change) -> Iterator[str]:
    if change.place.path.endswith(".toml"):
        fresh = _toml_switches(change.after) - _toml_switches(change.before)
        return (f"{name} switches Codex's hooks off" for name in sorted(fresh))
    return _json_faults(change)


def is_update(change: Change, changes: list[Change]) -> bool:
    """Whether the file is as Copier rendered it, going by the PROVENANCE.json that came with it."""
    import hashlib

    record = next(other for other in changes if other.place.rel == PROVENANCE)
    old, new = (_parsed(side).get("files", {}) for side in (record.before, record.after))
    rel = change.place.rel
    if not new or rel.endswith(("settings.local.json", ".toml")):
        return False
    if rel not in old and rel not in new:  # the record itself, the answers, and the merged wiring
        return not rel.startswith(".claude/hooks/") and not (
            rel.endswith("settings.json") and "disableAllHooks" in (change.after or "")
        )
    digest = None if change.after is None else hashlib.sha256(change.after.encode()).hexdigest()
    return bool(new.get(rel) == digest)


def weaker_answers(change: Change) -> Iterator[str]:
    """From the rendered configuration."""
    old, new = _parsed(change.before), _parsed(change.after)
    guards = [{guard["id"] for guard in side.get("guards", [])} for side in (old, new)]
    yield from (f"the guard {name} is turned off" for name in sorted(guards[0] - guards[1]))
    for key in ("guards_warn_only", "unguarded_globs") if old else ():
        yield from (f"{key} gains {item}" for item in new.get(key, []) if item not in old.get(key, []))
