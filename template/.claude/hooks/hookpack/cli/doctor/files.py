"""doctor's checks of files: hashes, ignore rules, recognised tests and the log."""

from __future__ import annotations

import os
import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

from hookpack.code import scope
from hookpack.hook import clients
from hookpack.hook.clients.diagnosis import Check
from hookpack.system import config, git
from hookpack.system.config import PROVENANCE
from hookpack.telemetry import state

from . import rescue
from .rescue import some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.system.workspace import Workspace


def sweep(root: str) -> None:
    """Copier leaves a removed module's bytecode behind, and with it the folder."""
    pack = Path(root, config.PACK)
    for cache in list(pack.rglob("__pycache__")):
        in_use = [path for path in cache.glob("*.pyc") if (cache.parent / f"{path.name.split('.')[0]}.py").exists()]
        for path in {*cache.iterdir()} - {*in_use, *([cache / ".gitignore"] if in_use else [])}:
            with suppress(OSError):
                path.unlink()
    for folder, _, _ in os.walk(pack, topdown=False):
        with suppress(OSError):  # unless it is empty
            os.rmdir(folder)


def prune(root: str, removed: list[str]) -> None:
    """Remove the folders that these paths leave empty."""
    folders = {folder for rel in removed for folder in Path(root, rel).parents if Path(root) in folder.parents}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def hashes(root: str) -> Check:
    if found := rescue.faults(root):
        return Check("files", "fail", found, rescue.remedy(root))
    detail = f"all {len(rescue.recorded(root))} match {PROVENANCE}, which cannot vouch for itself"
    return Check("files", "ok", detail, "If a hash was changed with its file, only `doctor --upstream` shows it.")


def ignored(root: str, paths: list[str]) -> list[str]:
    """Those of `paths` that git ignores and does not track."""
    try:
        return git.run(root, "check-ignore", "-z", "--stdin", stdin="\0".join(paths).encode()).split("\0")[:-1]
    except git.GitError:  # exit 1: none
        return []


def ignore_rule(root: str, path: str) -> str:
    """The file, line and pattern that make git ignore `path`."""
    return git.ask(root, "check-ignore", "--verbose", path).partition("\t")[0]


def checks(workspace: Workspace) -> Iterator[Check]:
    if workspace.checkout:
        yield _ignore_rules(workspace)
        yield audit(workspace)
    else:
        yield Check("git", "warn", "this is no git repository: updates and audits need one", "Run `git init`.")
    yield tests(workspace)
    if workspace.config.guard_log:
        log = Path(state.path(workspace.root, state.LOG))
        nearest = next(path for path in (log, *log.parents) if path.exists())
        if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == log):
            yield Check("guard log", "warn", f"{nearest} cannot be written, so verdicts go unrecorded")


def audit(workspace: Workspace) -> Check:
    """The self-test runs in a scratch project, so it cannot show that git and the pack's records work in this one."""
    lost = "so no turn is audited and no test run is remembered"
    try:
        git.run(workspace.root, "status", "--porcelain", "--untracked-files=no")
    except git.GitError as error:
        return Check("audit", "fail", f"git does not work here, {lost}: {error}")
    home = Path(state.shared(workspace))
    for folder in [home, *(path for path in home.glob("*") if path.is_dir())] if home.exists() else [home.parent]:
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            detail = f"{folder} cannot be written ({error.strerror}), {lost}"
            return Check("audit", "fail", detail, "Make it a folder that the client's user can write.")
    return Check("audit", "ok", f"it keeps its records in {os.path.relpath(home, workspace.root)}")


def _force_add(root: str, hidden: list[str]) -> str:
    """The command that stages the pack, and neither what it recorded nor the user's private files beside it."""
    beside = [".claude/.gitignore", ".claude/.gitattributes", ".claude/.prettierrc", ".claude/hooks/.gitignore"]
    paths = [rel for rel in (*hidden, *beside) if rel != config.CONFIG and Path(root, rel).exists()]
    return shlex.join(["git", "add", "-f", *paths, config.PACK, ":!*/__pycache__/*"])


def _ignore_rules(workspace: Workspace) -> Check:
    root, client = workspace.root, clients.get(clients.DEFAULT)
    shared = [client.wiring, ".claude/hooks/_dispatch.py", config.CONFIG, PROVENANCE, ".claude/hookpack"]
    if hidden := ignored(root, [*shared, ".claude/rules/hookpack.md", workspace.config.answers_file]):
        rule = ignore_rule(root, hidden[0])
        return Check(
            "ignore rules",
            "fail",
            f"git ignores {some(hidden)} ({rule}): clones are unguarded, and an update deletes the pack",
            f"Narrow that rule, or at the root run `{_force_add(root, hidden)}`.",
        )
    private = list(client.settings[1:])
    private += [f"{config.STATE}/{state.LOG}"] if os.path.isdir(state.path(root)) else []
    exposed = sorted(set(private) - set(ignored(root, private)))
    if exposed:
        return Check("ignore rules", "warn", f"git does not ignore {some(exposed)}", "Add it to .gitignore.")
    return Check("ignore rules", "ok", "the pack is shared, and its state is not")


def tests(workspace: Workspace) -> Check:
    root, settings = workspace.root, workspace.config
    if workspace.checkout:
        names = git.ask(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    else:
        names = [path.relative_to(root).as_posix() for path in Path(root).rglob("*.*")]
    count = sum(scope.is_guarded(rel, settings) and scope.is_test(rel, settings) for rel in set(names))
    if count:
        return Check("tests", "ok", f"{count} test file{'' if count == 1 else 's'} recognised")
    fix = "If there are tests, name them in extra_test_globs with `copier update`."
    return Check("tests", "warn", "no test files are recognised, so the test guards protect nothing", fix)
