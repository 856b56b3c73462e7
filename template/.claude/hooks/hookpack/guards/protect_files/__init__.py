"""Dotenv files, lockfiles, .git/ and existing migrations are not for an agent to write."""

from __future__ import annotations

import os

from hookpack.model import Finding
from hookpack.system import globs, text
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Change, Effect, ShellRun
    from hookpack.system.workspace import Place, Workspace

EXAMPLES = ("example", "sample", "template", "dist", "defaults", "tmpl", "schema")
# Each lockfile, and how the names of the files that it is made from end.
LOCKFILES = {
    **dict.fromkeys(
        (
            "package-lock.json",
            "npm-shrinkwrap.json",
            "yarn.lock",
            "pnpm-lock.yaml",
            "bun.lock",
            "bun.lockb",
            "deno.lock",
        ),
        ("package.json", "deno.json", "pnpm-workspace.yaml"),
    ),
    **dict.fromkeys(
        ("poetry.lock", "uv.lock", "pdm.lock", "pixi.lock", "pylock.toml"), ("pyproject.toml", "pixi.toml")
    ),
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
MANAGERS = "npm yarn pnpm bun deno poetry uv pdm pixi pipenv cargo go bundle composer mix pod nix dotnet"
GIT_FOLDERS = (
    *("objects", "refs", "reftable", "logs", "info", "hooks", "worktrees", "modules", "branches", "remotes", "lfs"),
    *("rebase-merge", "rebase-apply", "sequencer", "rr-cache", "common", "annex", "svn", "hookpack"),
)
MIGRATIONS = ("/migrations/", "/db/migrate/", "/db/migration/", "/alembic/versions/")
NOT_MIGRATIONS = (
    "__init__.py",
    "env.py",
    "mod.rs",
    "index.ts",
    "index.js",
    ".md",
    ".mako",
    ".ini",
    ".pyc",
    ".toml",
    "README",
)
ADVICE = "Stop and ask the user to make this change."
# What each rule protects, and the way on.
WAYS = {
    "dotenv": ("a dotenv file", "Put the setting in .env.example, and ask the user to set its value."),
    "lockfile": ("a lockfile", "Change the manifest and run the package manager, or stop and tell the user."),
    "git-data": ("git's own data", "Use a git command, or stop and tell the user."),
    "migration": ("an existing migration", "Add a new migration, or stop and tell the user."),
    "listed": ("a file in extra_protected_globs", ADVICE),
}


def _is_dotenv(name: str) -> bool:
    words = name.lower().split(".")  # some disks ignore case
    return words[:2] == ["", "env"] and not any(word in EXAMPLES for word in words)


def _holds_variables(name: str) -> bool:
    """A dotenv file, or the model for one, such as `.env.example` or `sample.env`."""
    return "env" in name.lower().replace("-", ".").replace("_", ".").split(".")


def _is_set_up(effect: Effect) -> bool:
    """A first dotenv file is copied from its model, or a lockfile is taken as another branch or worktree has it."""
    place, source = effect.place, effect.source
    if source is None:
        return False
    if _is_dotenv(place.name):
        return not effect.existed and _holds_variables(os.path.basename(source.path))
    elsewhere = effect.program == "git show" or source.root not in ("", place.root)
    return place.name in LOCKFILES and source.name == place.name and elsewhere


def _is_model_copy(change: Change) -> bool:
    """The same first copy, as the audit or an edit shows it."""
    folder, name = os.path.split(change.place.path)
    if not (change.added and _is_dotenv(name) and os.path.isdir(folder)):
        return False
    models = [other for other in os.listdir(folder) if _holds_variables(other) and not _is_dotenv(other)]
    return any(text.read(os.path.join(folder, model)) == change.after for model in models)


def _is_gits(parts: list[str]) -> bool:
    """Of a path within .git, where other tools keep folders of their own."""
    return len(parts) < 2 or parts[0].lower() in GIT_FOLDERS


def _kind(rel: str, workspace: Workspace, *, existed: bool) -> str:
    """The rule that protects the path, or ""."""
    from hookpack.code import scope

    parts = rel.split("/")
    name = parts[-1]
    if globs.any_match(workspace.config.extra_protected_globs, rel):
        return "listed"
    if ".git" in parts:
        return "git-data" if _is_gits(parts[parts.index(".git") + 1 :]) else ""
    if not scope.is_guarded(rel, workspace.config) or not scope.DATA_FOLDERS.isdisjoint(parts):
        return ""
    if _is_dotenv(name):
        return "dotenv"
    if name in LOCKFILES:
        return "lockfile"
    migration = any(folder in f"/{rel.lower()}" for folder in MIGRATIONS) and not name.endswith(NOT_MIGRATIONS)
    return "migration" if existed and migration and not scope.is_test(rel, workspace.config) else ""


def _judge(action: Action, place: Place, rel: str, verb: str, *, existed: bool) -> Iterator[Finding]:
    checkout = action.workspace.checkout
    shared = checkout.common + os.sep if checkout else "\0"  # outside a linked worktree
    names = [f".git/{place.path[len(shared) :]}".replace(os.sep, "/")] if place.path.startswith(shared) else []
    kinds = [_kind(name, action.workspace, existed=existed) for name in (*names, rel, place.alias) if name]
    kind = next(filter(None, kinds), "")
    if kind:
        what, way = WAYS[kind]
        yield Finding(kind, rel or place.path, 0, f"{verb} {what}", advice=way)


def _from_shell(action: Action, shell: ShellRun, effect: Effect) -> Iterator[Finding]:
    place = effect.place
    if effect.kind == "write":
        found = _judge(action, place, place.rel, "writes", existed=effect.existed)
        yield from (finding for finding in found if finding.rule in ("listed", "git-data") or not _is_set_up(effect))
    elif not os.path.lexists(place.path):
        return
    elif place.rel == ".git" or (place.rel.startswith(".git/") and not place.rel.endswith(".lock")):
        if not os.path.isdir(place.path) or _is_gits([*place.rel.split("/")[1:], "*"]):
            yield from _judge(action, place, place.rel, "removes", existed=True)
    elif effect.program != "git rm --cached" and ".git" not in place.rel.split("/"):
        yield from _from_removal(action, shell, effect)


def _from_removal(action: Action, shell: ShellRun, effect: Effect) -> Iterator[Finding]:
    from hookpack.shell import touched
    from hookpack.shell.programs import unknown_wrappers

    place, managers = effect.place, MANAGERS.split()
    regenerated = any(
        each.argv[0] in managers or unknown_wrappers.start(each.argv, managers) for each in shell.commands
    )
    for rel in touched.files(effect):
        # A folder that goes takes its lockfile with it, and one that moves keeps all its files.
        inside = rel != place.rel
        if not (rel.rpartition("/")[2] in LOCKFILES and (regenerated or inside)) and not (
            inside and effect.target and effect.target.rel
        ):
            yield from _judge(action, place, rel, "removes", existed=True)


def _by_hand(action: Action, change: Change) -> bool:
    """In a diff: a package manager changes the manifest or some checksum along with a version."""
    if (
        change.added
        or change.removed
        or any(other.place.rel.endswith(LOCKFILES[change.place.name]) for other in action.changes)
    ):
        return False
    try:
        differing = set((change.before or "").split("\n")) ^ set((change.after or "").split("\n"))
    except LimitError:
        return False
    words = "".join(
        [char if char.isalnum() or char in "+/" else " " for line in differing for char in f"{line} "]
    ).split()
    return 0 < len(differing) <= 4 and not any(len(word) >= 32 for word in words)


def _from_change(action: Action, change: Change) -> Iterator[Finding]:
    place, source, origin = change.place, change.source, action.origin
    if place.name in LOCKFILES and origin != "call" and not (origin == "diff" and _by_hand(action, change)):
        return
    if source is not place and source.name != place.name:
        yield from _judge(action, source, source.rel, "removes", existed=True)
    if source is place or change.before != change.after or origin == "call":
        found = _judge(action, place, place.rel, "removes" if change.removed else "writes", existed=not change.added)
        yield from (one for one in found if not _is_harmless(one.rule, change, origin))


def _is_harmless(rule: str, change: Change, origin: str) -> bool:
    if rule == "migration" and not change.removed and change.source is change.place:
        from hookpack.code import languages

        # Only its comments change. SQL is not read, and rightly so: its tools keep a checksum of the whole file.
        return bool(languages.of(change.place.rel)) and len(set(languages.less_comments(change))) == 1
    return rule == "dotenv" and origin != "diff" and _is_model_copy(change)


def check(action: Action) -> list[Finding]:
    shell = action.shell
    effects = [effect for effect in shell.effects if effect.kind != "chmod"] if shell else []
    written = {effect.place.path for effect in effects if effect.kind == "write"}
    changes = [change for change in action.changes if change.place.path not in written]
    findings = [finding for change in changes for finding in _from_change(action, change)]
    findings += [finding for effect in effects if shell for finding in _from_shell(action, shell, effect)]
    return list({(finding.path, finding.message): finding for finding in findings}.values())
