"""Claude Code's settings files: what in them leaves the hooks doing less."""

from __future__ import annotations

import os

from hookpack.system.config import OFF_VALUES, SWITCHES

from . import claude_schema, wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Change
    from hookpack.system.workspace import Workspace

    from .diagnosis import Check
    from .record import Client
    from .wiring import Settings

MANAGED = ("/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json")
ALL_OFF = ("SKIP_HOOK_DISPATCH", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE")
EFFECTS = {
    **SWITCHES,
    **dict.fromkeys(ALL_OFF, "turns every hook off"),
    "CLAUDE_CODE_SHELL_PREFIX": "is run in place of each hook, and may not pass it on",
}
STRICTER = ("GUARDRAILS_STRICT", "GUARDRAILS_SWALLOW_NEIGHBORS")
# `env` reaches the hooks. These decide what a hook's command runs, or which project and client it serves.
REDIRECTS = (
    *("CLAUDE_CODE_SHELL_PREFIX", "CLAUDE_CODE_GIT_BASH_PATH", "PATH", "BASH_ENV", "SHELLOPTS"),
    *("LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"),
    *("CLAUDE_PROJECT_DIR", "COPILOT_PROJECT_DIR"),
)


def faults(change: Change) -> Iterator[str]:
    return wiring.faults(change, switches=_switched)


def _switched(change: Change, old: Settings, new: Settings) -> Iterator[str]:
    if new.get("disableAllHooks") and not old.get("disableAllHooks"):
        yield "disableAllHooks switches every hook off"
    if wiring.handlers(new):
        known = set(claude_schema.errors(old))
        fresh = [error for error in claude_schema.errors(new) if error not in known]
        yield from (f"Claude Code would drop the whole file, with its hooks: {error}" for error in fresh)
    # With no earlier text to go by, a value that is in force already is not new.
    before = {name: value for name, value in os.environ.items() if name not in STRICTER} if change.added else {}
    before.update(old.get("env", {}))
    for name in dict.fromkeys((*EFFECTS, *STRICTER, *REDIRECTS)):
        if _weakens(name, str(before.get(name, "")), str(new.get("env", {}).get(name, ""))):
            yield f"this change to {name} can weaken the hooks"


def _weakens(name: str, was: str, now: str) -> bool:
    if name in REDIRECTS:
        return now not in was  # the client may add to PATH
    on, off = (was, now) if name in STRICTER else (now, was)
    return on not in OFF_VALUES and off in OFF_VALUES


def load(path: str) -> Settings:
    """Raises OSError, or ValueError for a file that the client drops."""
    settings = wiring.load(path)
    if errors := list(claude_schema.errors(settings)):
        raise ValueError("; ".join(errors))
    return settings


def diagnose(workspace: Workspace, client: Client) -> Iterator[Check]:
    """The first check says whether the project's settings load."""
    from .diagnosis import Check

    try:
        settings = load(os.path.join(workspace.root, client.wiring))
    except (OSError, ValueError) as error:
        detail = f"{client.wiring} is invalid, so Claude Code silently runs none of its hooks: {error}"
        yield Check("settings", "fail", detail, "Mend the file, or restore it with git.")
        return
    yield Check("settings", "ok", f"{client.wiring} is valid as far as the pack knows; `claude doctor` knows every key")
    expected = workspace.config.claude_wiring
    gaps = [
        f"{event} {tool}".strip()
        for event, matcher in expected.items()
        for tool in matcher.split("|")
        if not wiring.commands(settings, event, tool)
    ]
    if gaps:
        yield Check("wiring", "fail", f"not wired: {', '.join(gaps)}", "Run `copier recopy` to wire it again.")
    else:
        yield Check("wiring", "ok", ", ".join(expected) or "nothing is chosen")
    yield from switches_in_force(workspace.root, client)


def switches_in_force(root: str, client: Client) -> Iterator[Check]:
    from .diagnosis import Check

    files = {}
    for name in (client.user_file(client.wiring), *client.settings, *MANAGED):  # later ones win
        try:
            files[name] = load(os.path.join(root, name))
        except OSError:
            continue
        except ValueError as error:
            yield Check("settings", "warn", f"{name} is invalid: {error}")
    if setting := _disabling(files):
        yield Check("switches", "fail", f"{setting} turns every hook off", "Remove that setting.")
    places = {"the environment": os.environ, **{name: settings.get("env", {}) for name, settings in files.items()}}
    variables = {key: (str(value), place) for place, env in places.items() for key, value in env.items()}
    for name, effect in EFFECTS.items():
        value, place = variables.get(name, ("", ""))
        if value not in OFF_VALUES:
            yield Check("switches", "fail" if name in ALL_OFF else "warn", f"{name} in {place} {effect}", "Unset it.")


def _disabling(files: dict[str, Settings]) -> str:
    found = ""
    for name, settings in files.items():
        if "disableAllHooks" in settings:
            found = f"disableAllHooks in {name}" if settings["disableAllHooks"] else ""
        if name in MANAGED and settings.get("allowManagedHooksOnly"):
            found = f"allowManagedHooksOnly in {name}"
    return found
