"""Dotenv files, lockfiles, .git/ and existing migrations are not for an agent to write."""

from __future__ import annotations

import os

from hookpack.model import Finding
from hookpack.system import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Change, Effect
    from hookpack.system.workspace import Place, Workspace

ADVICE = "Stop and ask the user to make this change."
EXAMPLES = ("example", "sample", "template", "dist", "defaults", "tmpl", "schema")
# Templates, documents and type declarations name the variables, but hold no values.
VALUELESS = (".j2", ".jinja", ".jinja2", ".tpl", ".tftpl", ".erb", ".ejs", ".hbs", ".mustache", ".in")
DESCRIPTIONS = (".md", ".mdx", ".rst", ".adoc", ".d.ts", ".d.mts", ".d.cts")
NPM_LOCKS = ("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb")
PYTHON_LOCKS = ("poetry.lock", "uv.lock", "pdm.lock", "pixi.lock", "pylock.toml")
# Each lockfile, and how the names of the files that it is made from end.
LOCKFILES = {
    **dict.fromkeys((*NPM_LOCKS, "deno.lock"), ("package.json", "deno.json", "pnpm-workspace.yaml")),
    **dict.fromkeys(PYTHON_LOCKS, ("pyproject.toml", "pixi.toml")),
    "Pipfile.lock": ("Pipfile",),
    "Cargo.lock": ("Cargo.toml",),
    "go.sum": ("go.mod",),
    "Gemfile.lock": ("Gemfile", ".gemspec"),
    "composer.lock": ("composer.json",),
    "gradle.lockfile": (".gradle", ".kts"),
    "packages.lock.json": ("proj",),
    "mix.lock": ("mix.exs",),
    "pubspec.lock": ("pubspec.yaml",),
    "Podfile.lock": ("Podfile",),
    "flake.lock": ("flake.nix",),
}
GIT_FOLDERS = (
    *("objects", "refs", "reftable", "logs", "info", "hooks", "worktrees", "modules", "branches", "remotes", "lfs"),
    *("rebase-merge", "rebase-apply", "sequencer", "rr-cache", "common", "annex", "svn", "hookpack"),
)
MIGRATIONS = ("/migrations/", "/db/migrate/", "/db/migration/", "/alembic/versions/")
NOT_MIGRATIONS = ("__init__.py", "env.py", "mod.rs", "index.ts", "index.js", "README")
NOT_MIGRATION_SUFFIXES = (".md", ".mako", ".ini", ".pyc", ".toml")


class Touch:
    """A protected file that a change or a command's effect writes or removes."""

    def __init__(self, kind: str, path: str, verb: str, change: Change | None, effect: Effect | None) -> None:
        self.kind, self.path, self.verb, self.change, self.effect = kind, path, verb, change, effect

    def finding(self, rule: str, what: str, advice: str = "") -> Finding:
        return Finding(rule, self.path, 0, f"{self.verb} {what}", advice=advice)


class Facts:
    def __init__(self, action: Action, touches: list[Touch]) -> None:
        self.action, self._touches = action, touches

    def touches(self, kind: str) -> list[Touch]:
        return [touch for touch in self._touches if touch.kind == kind]


def is_dotenv(name: str) -> bool:
    name = name.lower()  # some disks ignore case
    words = name.split(".")
    return words[:2] == ["", "env"] and set(words).isdisjoint(EXAMPLES) and not name.endswith(VALUELESS + DESCRIPTIONS)


def _is_gits(parts: list[str]) -> bool:
    """Of a path within .git, where other tools keep folders of their own."""
    return len(parts) < 2 or parts[0].lower() in GIT_FOLDERS


def _is_migration(rel: str) -> bool:
    in_folder = any(folder in f"/{rel.lower()}" for folder in MIGRATIONS)
    return in_folder and not rel.endswith(NOT_MIGRATIONS + NOT_MIGRATION_SUFFIXES)


def _kind(rel: str, workspace: Workspace) -> str:
    from hookpack.code import scope

    parts, config = rel.split("/"), workspace.config
    if globs.any_match(config.extra_protected_globs, rel):
        return "listed"
    if ".git" in parts:
        return "git-data" if _is_gits(parts[parts.index(".git") + 1 :]) else ""
    if not scope.is_guarded(rel, config) or not scope.DATA_FOLDERS.isdisjoint(parts):
        return ""
    if is_dotenv(parts[-1]):
        return "dotenv"
    if parts[-1] in LOCKFILES:
        return "lockfile"
    return "migration" if _is_migration(rel) and not scope.is_test(rel, config) else ""


def _kind_by_any_name(place: Place, rel: str, workspace: Workspace) -> str:
    shared = workspace.checkout.common + os.sep if workspace.checkout else "\0"  # outside a linked worktree
    names = [f".git/{place.path[len(shared) :]}".replace(os.sep, "/")] if place.path.startswith(shared) else []
    return next(filter(None, (_kind(name, workspace) for name in (*names, rel, place.alias) if name)), "")


def _changed(change: Change, origin: str) -> Iterator[tuple[Place, str, str]]:
    place, source = change.place, change.source
    if source.name != place.name:
        yield source, source.rel, "removes"
    if source is place or origin == "call" or change.before != change.after:
        yield place, place.rel, "removes" if change.removed else "writes"


def _removed(effect: Effect) -> list[str]:
    """The files that a removal or a move takes away."""
    place, parts = effect.place, effect.place.rel.split("/")
    if not os.path.lexists(place.path) or effect.program == "git rm --cached":
        return []
    if ".git" in parts:
        is_data = not place.rel.endswith(".lock") and (not os.path.isdir(place.path) or _is_gits([*parts[1:], "*"]))
        return [place.rel] if parts[0] == ".git" and is_data else []
    from hookpack.shell import touched

    stays = effect.target and effect.target.rel  # a folder that moves keeps all its files
    return [rel for rel in touched.files(effect) if rel == place.rel or not stays]


def _affected(effect: Effect) -> list[tuple[Place, str, str]]:
    if effect.kind == "write":
        return [(effect.place, effect.place.rel, "writes")]
    return [] if effect.kind == "chmod" else [(effect.place, rel, "removes") for rel in _removed(effect)]


def _touches(action: Action) -> Iterator[Touch]:
    effects = action.shell.effects if action.shell else []
    written = {effect.place.path for effect in effects if effect.kind == "write"}
    for change in action.changes:
        for place, rel, verb in () if change.place.path in written else _changed(change, action.origin):
            yield Touch(_kind_by_any_name(place, rel, action.workspace), rel or place.path, verb, change, None)
    for effect in effects:
        for place, rel, verb in _affected(effect):
            yield Touch(_kind_by_any_name(place, rel, action.workspace), rel or place.path, verb, None, effect)


def facts(action: Action) -> Facts | None:
    touches = [touch for touch in _touches(action) if touch.kind]
    return Facts(action, touches) if touches else None
