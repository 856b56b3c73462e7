"""doctor's checks of Claude Code's settings: that they load, wire the pack, and do not switch it off."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ...clients import wiring
from ...clients.diagnosis import Check
from ...core import text
from ...core.config import OFF_VALUES, SWITCHES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ...host.workspace import Workspace

SETTINGS = ".claude/settings.json"
MANAGED = ("/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json")


def load(path: Path) -> dict[str, Any]:
    """Raises OSError, or ValueError for a file from which the client would take no hooks."""
    return wiring.parse(text.decode(path.read_bytes()), codex=path.name == "hooks.json")


def _matches(matcher: str, tool: str) -> bool:
    if matcher in ("", "*"):
        return True
    if re.fullmatch(r"[\w|, -]+", matcher):
        return tool in re.split(r"[|, ]+", matcher)
    try:
        return bool(re.search(matcher, tool))
    except re.error:
        return False


def wired(settings: dict[str, Any], event: str, tool: str) -> list[str]:
    """The pack's commands that always run, and can block, on this event."""
    return [
        handler["command"]
        for group in settings.get("hooks", {}).get(event, [])
        if _matches(group.get("matcher", ""), tool)
        for handler in group["hooks"]
        if wiring.ENTRY in str(handler.get("command")) and not handler.get("if") and not handler.get("async")
    ]


def checks(workspace: Workspace) -> Iterator[Check]:
    """The first check says whether the project's settings load."""
    try:
        settings = load(Path(workspace.root, SETTINGS))
    except (OSError, ValueError) as error:
        detail = f"{SETTINGS} is invalid, so Claude Code silently runs none of its hooks: {error}"
        yield Check("settings", "fail", detail, "Mend the file, or restore it with git.")
        return
    yield Check("settings", "ok", f"{SETTINGS} is valid")
    expected = workspace.config.claude_wiring
    gaps = [
        f"{event} {tool}".strip()
        for event, matcher in expected.items()
        for tool in matcher.split("|")
        if not wired(settings, event, tool)
    ]
    if gaps:
        yield Check("wiring", "fail", f"not wired: {', '.join(gaps)}", "Run `copier recopy` to wire it again.")
    else:
        yield Check("wiring", "ok", ", ".join(expected) or "nothing is chosen")
    yield from _switches(workspace.root)


def _switches(root: str) -> Iterator[Check]:
    user = os.path.join(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"), "settings.json")
    disabled = ""
    variables = {name: (value, "the environment") for name, value in os.environ.items()}
    for name in (user, SETTINGS, ".claude/settings.local.json", *MANAGED):  # later ones win
        try:
            settings = load(Path(root, name))
        except OSError:
            continue
        except ValueError as error:
            yield Check("settings", "warn", f"{name} is invalid: {error}")
            continue
        if "disableAllHooks" in settings:
            disabled = f"disableAllHooks in {name}" if settings["disableAllHooks"] else ""
        if name in MANAGED and settings.get("allowManagedHooksOnly"):
            disabled = f"allowManagedHooksOnly in {name}"
        variables.update({key: (str(value), name) for key, value in settings.get("env", {}).items()})
    if disabled:
        yield Check("switches", "fail", f"{disabled} turns every hook off", "Remove that setting.")
    for name, effect in SWITCHES.items():
        value, where = variables.get(name, ("", ""))
        if value not in OFF_VALUES:
            status = "fail" if name == "SKIP_HOOK_DISPATCH" else "warn"
            yield Check("switches", status, f"{name} in {where} {effect}", "Unset it.")
