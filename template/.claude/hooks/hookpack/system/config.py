"""The rendered answers (config.json) and the environment's switches."""

from __future__ import annotations

import os

from . import fastjson, text
from .errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACK = ".claude/hooks/hookpack"
CONFIG = f"{PACK}/config.json"
PROVENANCE = ".claude/PROVENANCE.json"
STATE = ".claude/hooks/state"
REPAIR = "Run `.claude/hookpack doctor`, which names the repair."
OFF_VALUES = ("", "0", "false", "False")
# The variables that make the hooks do less, and what each does.
SWITCHES = {
    "SKIP_HOOK_DISPATCH": "turns every hook off",
    "SKIP_SUBAGENT_CLOSING_REPORT": "lifts subagent_closing_report",
    "GUARDRAILS_INTEGRATOR_ROLE": "can lift no_bash_test_mutation",
    "SKIP_HARNESS_TELEMETRY": "turns the guard log and tracked events off",
}
# `check` also reads a base commit's config.json, so each key that a release adds needs a default.
ADDED_KEYS = {
    "subagent_model": "",
    "waivers": "tell",
    "team_rules": [],
    "rule_levels": {},
    "required_checks": [],
    "guards_off": [],
}


def switch(name: str) -> bool:
    return os.environ.get(name, "") not in OFF_VALUES


class Part:
    """A guard, track or extra from the catalogue, and the kinds of event it takes."""

    __slots__ = ("id", "events", "watches", "hears", "markers", "plant")

    def __init__(self, entry: dict[str, Any]) -> None:
        self.id: str = _field(entry, "id", str)
        self.events = _strings(entry, "events")
        self.watches = _strings(entry, "watches") if "watches" in entry else []  # seen, but not judged
        self.hears = _strings(entry, "hears") if "hears" in entry else []  # by the engine, as evidence for it
        self.markers = _strings(entry, "markers") if "markers" in entry else []
        self.plant: list[dict[str, Any]] = entry.get("plant", [])  # how doctor provokes it


class Config:
    def __init__(self, data: dict[str, Any]) -> None:
        self.guards = [Part(entry) for entry in _field(data, "guards", list)]
        self.guards_warn_only = _strings(data, "guards_warn_only")
        self.guard_log: bool = _field(data, "guard_log", bool)
        self.extras = [Part(entry) for entry in _field(data, "extras", list)]
        self.extra_test_globs = _strings(data, "extra_test_globs")
        self.extra_protected_globs = _strings(data, "extra_protected_globs")
        self.unguarded_globs = _strings(data, "unguarded_globs")
        self.claude_wiring: dict[str, str] = _field(data, "claude_wiring", dict)  # event: matcher
        self.hook_python: str = _field(data, "hook_python", str)
        self.answers_file: str = _field(data, "answers_file", str)
        self.extra_clients = _strings(data, "extra_clients")
        self.tracks = [Part(entry) for entry in _field(data, "tracks", list)]
        self.telemetry_rules: list[dict[str, str]] = _field(data, "telemetry_rules", list)
        self.telemetry_retention: str = _field(data, "telemetry_retention", str)
        added = {**ADDED_KEYS, **data}
        self.subagent_model: str = _field(added, "subagent_model", str)
        self.waivers: str = _field(added, "waivers", str)
        self.team_rules: list[dict[str, str]] = _field(added, "team_rules", list)
        self.rule_levels: dict[str, str] = _field(added, "rule_levels", dict)
        self.required_checks = _strings(added, "required_checks")
        self.guards_off = _strings(added, "guards_off")  # the catalogue's guards that are not rendered

    def hears(self, kind: str) -> bool:
        return any(kind in guard.hears for guard in self.guards)

    def guard(self, name: str) -> Part | None:
        return next((guard for guard in self.guards if guard.id == name), None)


def _field(data: Any, key: str, kind: type) -> Any:
    if not isinstance(data, dict) or not isinstance(data.get(key), kind):
        raise ValueError(f"{key!r} is missing or is not a {kind.__name__}")
    return data[key]


def _strings(data: Any, key: str) -> list[str]:
    values: list[str] = _field(data, key, list)
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"{key!r} must hold only strings")
    return values


def parse(source: str, name: str) -> Config:
    try:
        return Config(fastjson.loads(source))
    except ValueError as error:
        raise PackError(f"the configuration {name} is broken: {error}. {REPAIR}") from None


def load(root: str) -> Config:
    """The configuration of the pack rendered into `root`."""
    path = os.path.join(root, CONFIG)
    source = text.read(path)
    if source is None:
        raise PackError(f"the configuration {path} is missing. {REPAIR}")
    return parse(source, path)
