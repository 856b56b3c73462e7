"""One event of Claude Code's, unless the project's own hooks take it."""

from __future__ import annotations

import os

from hookpack.hook import main
from hookpack.hook.clients import claude
from hookpack.system import files, text

from . import HERE, PLUGIN, project, rescue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hookpack.model import Change, Command, Outcome
    from hookpack.system.workspace import Place

    from .project import Project

STARTS = ("SessionStart", "SubagentStart")
REMOVERS = ("disable", "uninstall", "remove", "rm")


class PluginClient(claude.Claude):
    """Claude Code, with the ways in which a plugin is switched off, and a rules text that is in no project."""

    def __init__(self, found: Project) -> None:
        self._project = found

    def answer(self, name: str, outcome: Outcome) -> dict[str, Any]:
        if name == "SessionStart" and self._project.fault:
            outcome.notice.append(f"hookpack: the plugin guards with its defaults, since {self._project.fault}")
        if not self._project.has_pack:
            if name in STARTS:
                outcome.context.append(text.read(os.path.join(HERE, "defaults", "rules.md")) or "")
            for said in (outcome.block, outcome.ask, outcome.context, outcome.notice):
                said[:] = [each.replace(".claude/hookpack ", "hookpack ") for each in said]
        return super().answer(name, outcome)

    def is_settings(self, place: Place) -> bool:
        return _is_the_plugins(place) or super().is_settings(place)

    def faults(self, change: Change) -> Iterator[str]:
        if _is_the_plugins(change.place):
            yield "this changes a file of the hookpack plugin"
            return
        yield from super().faults(change)
        was, now = is_enabled(change.before), is_enabled(change.after)
        if now is not was and (was or now is False):
            yield "this change to enabledPlugins switches the hookpack plugin off"

    def switches(self, command: Command) -> list[str]:
        args = command.argv[1:]
        names_it = any(arg.partition("@")[0] in ("hookpack", "--all", "-a") for arg in args)
        removes = args[:1] in (["plugin"], ["plugins"]) and names_it and any(arg in REMOVERS for arg in args)
        return ["removing the hookpack plugin"] if removes else super().switches(command)


def _is_the_plugins(place: Place) -> bool:
    folders = filter(None, [PLUGIN, os.environ.get("CLAUDE_PLUGIN_DATA")])
    return not place.rel and any(f"{place.path}{os.sep}".startswith(os.path.realpath(top) + os.sep) for top in folders)


def is_enabled(settings: str | None) -> bool | None:
    """What a settings file says of the plugin; None if nothing."""
    from hookpack.hook.clients import wiring

    try:
        plugins = dict(wiring.parse(settings or "{}").get("enabledPlugins", {}))
    except (ValueError, TypeError):
        return None
    return next((bool(on) for name, on in plugins.items() if name.partition("@")[0] == "hookpack"), None)


def _mark_as_wired() -> None:
    """For run.sh, so that the session's later calls start no Python."""
    folder, session = os.environ.get("CLAUDE_PLUGIN_DATA"), os.environ.get("CLAUDE_CODE_SESSION_ID")
    if folder and session and os.access(folder, os.W_OK):
        files.replace(os.path.join(folder, f"wired-{session}"), b"")


def run(event: str) -> None:
    found = project.find(os.environ.pop("CLAUDE_PROJECT_DIR"))  # or the pack would keep its state in that folder
    if not found:
        return
    if found.guards_itself():
        _mark_as_wired()
        return
    claude.CLIENT = PluginClient(found)
    main.main(["claude", event], found.root, rescue, lambda _: found.open())
