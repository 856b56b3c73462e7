"""`uninstall`: take the pack out, and leave what is the user's."""

from __future__ import annotations

import json
import os
import shutil
import signal
from pathlib import Path

from hookpack.hook.clients import wiring
from hookpack.system import config, git, text
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from .doctor import files, rescue

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

COMMAND = ".claude/hookpack"
# The first records that the template set the second.
OUR_VARIABLES = ("HOOKPACK_ENABLED_TODO_TOOLS", "CLAUDE_CODE_ENABLE_TODO_TOOLS")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
    parser.add_argument("--purge", action="store_true", help="also remove the guard log and this clone's events")
    parser.add_argument("--json", action="store_true", help="print JSON")


class Before:
    """The project just before the install, as far as git knows it."""

    def __init__(self, root: str) -> None:
        self._root, self._commit = root, "HEAD"
        if self.read(config.PROVENANCE) is not None:
            self._commit = git.ask(root, "log", "-1", "--format=%H^", "--diff-filter=A", "--", config.PROVENANCE)

    def read(self, rel: str) -> bytes | None:
        try:
            return git.Git(self._root, "cat-file", "--filters", f"{self._commit}:./{rel}").output()
        except git.GitError:
            return None


def _theirs(groups: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Without our handlers, and without the groups that held only them."""
    kept = [[handler for handler in group["hooks"] if not wiring.is_ours(handler)] for group in groups]
    return [{**group, "hooks": hooks} for group, hooks in zip(groups, kept) if hooks or not group["hooks"]]


def _unwired(settings: dict[str, Any]) -> dict[str, Any]:
    """Without our handlers and variables, and without what held only them."""
    hooks = {event: _theirs(groups) for event, groups in settings.get("hooks", {}).items()}
    settings["hooks"] = {event: groups for event, groups in hooks.items() if groups or not settings["hooks"][event]}
    if OUR_VARIABLES[0] in settings.get("env", {}):
        for name in OUR_VARIABLES:
            settings["env"].pop(name, None)
    return {key: value for key, value in settings.items() if value or key not in ("hooks", "env")}


def _settings_without_pack(rel: str, now: bytes, before: bytes | None) -> bytes | None:
    try:
        settings = _unwired(wiring.parse(text.decode(now)))
    except ValueError as error:
        raise PackError(
            f"{rel} is not plain JSON ({error}), and rewriting it would lose any comments. Nothing was changed. "
            f"Mend it, or remove each handler that names {wiring.ENTRY} yourself; then run this again."
        ) from None
    try:
        if before is not None and _unwired(wiring.parse(text.decode(before).strip() or "{}")) == settings:
            return before
    except ValueError:
        before = b""  # it was there, but cannot come back as it was
    if not settings and before is None:
        return None
    return (json.dumps(settings, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def _recorded(root: str) -> tuple[list[str], dict[str, str], list[str]]:
    """The files that the pack merged into, those that it shares with the project, and its own."""
    try:
        record = json.loads(Path(root, config.PROVENANCE).read_bytes())
        merged, shared, own = record["merged"], record["shared"], [*record["files"], record["answers_file"]]
    except (OSError, ValueError, LookupError, TypeError) as error:
        repair = rescue.render_again(root)
        raise PackError(f"cannot read the pack's files from {config.PROVENANCE} ({error}). Run `{repair}`.") from None
    for rel in (*merged, *shared, *own):
        if not Path(root, rel).parent.resolve().is_relative_to(Path(root).resolve()):
            raise PackError(f"{config.PROVENANCE} lists {rel}, which is outside the project. Nothing was changed.")
    return merged, shared, own


def _plan(root: str) -> dict[str, bytes | None]:
    """Each file's new content, or None to remove it. The wiring comes first, so that no call meets half a pack."""
    merged, shared, own = _recorded(root)
    before = Before(root)
    plan: dict[str, bytes | None] = {}
    for rel in merged:
        now = Path(root, rel).read_bytes() if Path(root, rel).is_file() else b""
        if wiring.ENTRY.encode() in now or b"".join(now.split()) == b'{"hooks":{}}':
            plan[rel] = _settings_without_pack(rel, now, before.read(rel))
    edited = rescue.altered(root, shared)
    own += [rel for rel in shared if rel not in edited and before.read(rel) is None]
    return plan | dict.fromkeys(rel for rel in (*own, config.PROVENANCE) if Path(root, rel).is_file())


def _data_folders(root: str) -> list[str]:
    from hookpack.telemetry import spool, state

    workspace = Workspace(root, config.load(root))
    folders = [*spool.folders(workspace), state.path(root), state.shared(workspace)]
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def _callers(root: str, plan: dict[str, bytes | None]) -> list[str]:
    """The user's scripts, settings and git hooks that run the command line, and would fail from now on."""
    tracked = git.ask(root, "grep", "-zlF", COMMAND, "--", ":!*.md").split("\0")
    hooks = sorted(Path(root, git.ask(root, "rev-parse", "--git-path", "hooks") or ".git/hooks").glob("*"))
    local = [os.path.relpath(hook, root) for hook in hooks if hook.is_file() and COMMAND.encode() in hook.read_bytes()]
    return [rel for rel in dict.fromkeys(tracked + local) if rel and rel not in plan]


def _make_sure_it_ends(root: str, plan: dict[str, bytes | None]) -> None:
    """Half a pack could not remove the rest, so the work starts only if it can end, and nothing interrupts it."""
    for rel, content in plan.items():
        path = Path(root, rel).parent if content is None else Path(root, rel)
        if not os.access(path, os.W_OK):
            raise PackError(f"{path} cannot be written. Nothing was changed.")
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):  # Windows lacks the last
        signal.signal(getattr(signal, name), signal.SIG_IGN)


def _apply(root: str, plan: dict[str, bytes | None], purged: list[str], refs: list[str]) -> None:
    _make_sure_it_ends(root, plan)
    for folder in filter(os.path.isdir, purged):
        shutil.rmtree(folder)
    for ref in refs:
        git.run(root, "update-ref", "-d", ref)
    for rel, content in plan.items():
        if content is None:
            Path(root, rel).unlink()
        else:
            Path(root, rel).write_bytes(content)
    if Path(root, config.STATE).is_dir():
        Path(root, config.STATE, ".gitignore").write_bytes(b"*\n")  # the rule that hid it has just gone
    files.sweep(root)
    files.prune(root, [*plan, *purged])


def _tell(done: dict[str, list[str]], callers: list[str], args: argparse.Namespace) -> None:
    for action, names in done.items():
        for name in dict.fromkeys(f"{config.PACK}/" if name.startswith(config.PACK) else name for name in names):
            print(text.printable(f"{'would be ' if args.dry_run else ''}{action}: {name}"))
    for name in callers:
        print(text.printable(f"{name} still runs {COMMAND}: take that out yourself."))
    if not args.purge:
        print(f"Recorded data, if there is any, stays in {config.STATE}/ and .git/hookpack/.")


def run_in(args: argparse.Namespace, root: str) -> int:
    plan = _plan(root)
    purged = _data_folders(root) if args.purge else []
    refs = git.ask(root, "for-each-ref", "--format=%(refname)", "refs/hookpack").split() if args.purge else []
    callers = _callers(root, plan)
    if not args.dry_run:
        _apply(root, plan, purged, refs)
    done = {
        "unwired": [rel for rel, content in plan.items() if content is not None],
        "removed": [rel for rel, content in plan.items() if content is None],
        "purged": [os.path.relpath(folder, root) for folder in purged] + refs,
    }
    if args.json:
        print(json.dumps({**done, "callers": callers, "dry_run": args.dry_run}, indent=2))
    else:
        _tell(done, callers, args)
    return 0
