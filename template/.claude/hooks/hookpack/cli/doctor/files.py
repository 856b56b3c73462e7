"""doctor's checks of files: hashes, ignore rules, recognised tests and the log."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from ... import clients, scope
from ...clients.diagnosis import RESTORE, Check
from ...core import config
from ...core.config import PROVENANCE
from ...host import git
from ...telemetry import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...host.workspace import Workspace


def recorded(root: str) -> dict[str, str]:
    """Each pack file's hash as it was rendered. Raises OSError or ValueError."""
    record = json.loads(Path(root, PROVENANCE).read_bytes())
    if not isinstance(record, dict) or not isinstance(record.get("files"), dict):
        raise ValueError("it lists no files")
    return dict(record["files"])


def altered(root: str, files: dict[str, str]) -> list[str]:
    """The files that are there, but not as rendered. A checkout may have turned LF into CRLF."""
    paths = {rel: Path(root, rel) for rel in files if Path(root, rel).is_file()}
    return [
        rel
        for rel, path in paths.items()
        if hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() != files[rel]
    ]


def sweep(root: str) -> None:
    """Copier leaves a removed module's bytecode behind, and with it the folder."""
    pack = Path(root, config.PACK)
    for compiled in pack.rglob("__pycache__/*.pyc"):
        if not (compiled.parents[1] / f"{compiled.name.partition('.')[0]}.py").exists():
            with suppress(OSError):
                compiled.unlink()
    for folder, _, _ in os.walk(pack, topdown=False):
        with suppress(OSError):  # unless it is empty
            os.rmdir(folder)


def some(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


def hashes(root: str) -> Check:
    try:
        files = recorded(root)
    except (OSError, ValueError) as error:
        return Check("files", "fail", f"cannot read {PROVENANCE}: {error}", RESTORE)
    faults = {"missing": [rel for rel in files if not Path(root, rel).is_file()], "changed": altered(root, files)}
    detail = "; ".join(f"{fault}: {some(names)}" for fault, names in faults.items() if names)
    if detail:
        return Check("files", "fail", detail, RESTORE)
    return Check("files", "ok", f"all {len(files)} match {PROVENANCE}")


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
    else:
        yield Check("git", "warn", "this is no git repository: updates and audits need one", "Run `git init`.")
    yield _tests(workspace)
    if workspace.config.guard_log:
        log = Path(state.path(workspace.root, state.LOG))
        nearest = next(path for path in (log, *log.parents) if path.exists())
        if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == log):
            yield Check("guard log", "warn", f"{nearest} cannot be written, so verdicts go unrecorded")


def _ignore_rules(workspace: Workspace) -> Check:
    root, client = workspace.root, clients.get(clients.DEFAULT)
    shared = [client.wiring, ".claude/hooks/_dispatch.py", config.CONFIG, PROVENANCE]
    hidden = ignored(root, [*shared, ".claude/hookpack", ".claude/rules/hookpack.md", workspace.config.answers_file])
    if hidden:
        rule = ignore_rule(root, hidden[0])
        return Check(
            "ignore rules",
            "fail",
            f"git ignores {some(hidden)} ({rule}): clones are unguarded, and an update deletes the pack",
            "Narrow that rule, or run `git add -f .claude`.",
        )
    private = list(client.settings[1:])
    private += [f"{config.STATE}/{state.LOG}"] if os.path.isdir(state.path(root)) else []
    exposed = sorted(set(private) - set(ignored(root, private)))
    if exposed:
        return Check("ignore rules", "warn", f"git does not ignore {some(exposed)}", "Add it to .gitignore.")
    return Check("ignore rules", "ok", "the pack is shared, and its state is not")


def _tests(workspace: Workspace) -> Check:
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
