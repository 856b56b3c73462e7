"""A client's hook file, held to what the client demands: from any other it silently takes no hooks."""

from __future__ import annotations

from hookpack.system import fastjson, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hookpack.model import Change

    Settings = dict[str, Any]

ENTRY = ".claude/hooks/_dispatch.py"


def _objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def parse(source: str) -> Settings:
    """Raises ValueError."""
    settings = fastjson.loads(source)
    if not isinstance(settings, dict):
        raise ValueError("it is not an object")
    for key in ("permissions", "env", "hooks"):
        if not isinstance(settings.get(key, {}), dict):
            raise ValueError(f'"{key}" is not an object')
    for event, groups in settings.get("hooks", {}).items():
        _check_groups(event, groups)
    return settings


def _check_groups(event: str, groups: Any) -> None:
    if not _objects(groups) or not all(_objects(group.get("hooks")) for group in groups):
        raise ValueError(f"the {event} hooks are not lists of objects")
    for group in groups:
        if not isinstance(group.get("matcher", ""), str):
            raise ValueError(f'a {event} "matcher" is not text')
        if not all(type(handler.get("timeout", 1)) in (int, float) for handler in group["hooks"]):
            raise ValueError(f'a {event} hook\'s "timeout" is not a number')


def uncommented(source: str) -> str:
    """JSON with comments, as plain JSON."""
    import re

    return re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', r"\1", source, flags=re.DOTALL)


def load(path: str, read: Callable[[str], Settings] = parse) -> Settings:
    """Raises OSError or ValueError."""
    with open(path, "rb") as file:
        return read(text.decode(file.read()))


def is_ours(handler: Settings) -> bool:
    return ENTRY in str(handler.get("command"))


def handlers(settings: Settings) -> list[tuple[str, str, Settings]]:
    """The pack's handlers, each after its event and matcher."""
    return [
        (event, group.get("matcher", ""), handler)
        for event, groups in settings.get("hooks", {}).items()
        for group in groups
        for handler in group["hooks"]
        if is_ours(handler)
    ]


def _matches(matcher: str, tool: str) -> bool:
    import re

    if matcher in ("", "*"):
        return True
    if re.fullmatch(r"[\w|, -]+", matcher):
        return tool in re.split(r"[|, ]+", matcher)
    try:
        return bool(re.search(matcher, tool))
    except re.error:
        return False


def commands(settings: Settings, event: str, tool: str) -> list[str]:
    """The pack's commands that always run, and can block, on this event. `tool` may be a whole matcher."""
    return [
        handler["command"]
        for name, matcher, handler in handlers(settings)
        if name == event and (matcher == tool or _matches(matcher, tool))
        if not handler.get("if") and not handler.get("async")
    ]


def faults(
    change: Change,
    read: Callable[[str], Settings] = parse,
    switches: Callable[[Change, Settings, Settings], Iterator[str]] | None = None,
) -> Iterator[str]:
    """How a change unwires the pack, and what `switches` finds between the old settings and the new."""
    try:
        old = read(change.before or "{}")
    except ValueError:
        old = {}
    try:
        new = read(change.after or "{}")
    except ValueError as error:
        if handlers(old):
            yield f"an invalid file silently loses all its hooks: {error}"
        return
    kept = handlers(new)
    if any(handler not in kept for handler in handlers(old)):
        yield "the pack's wiring is changed or removed"
    if switches:
        yield from switches(change, old, new)
