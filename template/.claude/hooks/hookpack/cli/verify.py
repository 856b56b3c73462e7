"""`verify`: the base's tests and test settings over today's code, in a scratch copy."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hookpack.code import scope, test_config
from hookpack.session.history import target
from hookpack.system import files, git
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from hookpack.system.config import Config

# Git-ignored, too large to copy, and needed to run anything.
SHARED = ("node_modules", ".venv", "venv", "vendor")
VERDICTS = {
    "clean": (0, "The base's tests pass on today's code."),
    "masked": (1, "Masked failure: today's tests pass, but the base's tests fail on today's code."),
    "red": (2, "Today's own tests fail, so nothing is masked and nothing is proved. Make them pass first."),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base", required=True, metavar="REF", help="where the branch's tests are taken from")
    parser.add_argument("--json", action="store_true", help="print JSON; the command's output goes to stderr")
    parser.add_argument("command", nargs="+", metavar="CMD", help="the test command, after `--`")


def _is_yardstick(rel: str, config: Config) -> bool:
    """Tests, their data, and the settings that choose them."""
    in_suite = not (scope.TEST_FOLDERS | scope.DATA_FOLDERS).isdisjoint(rel.split("/")[:-1])
    return scope.is_guarded(rel, config) and (in_suite or scope.is_test(rel, config) or test_config.chooses_tests(rel))


def _copy(root: Path, copy: Path) -> list[str]:
    names = git.run(str(root), "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    for rel in dict.fromkeys(names):
        (copy / rel).parent.mkdir(parents=True, exist_ok=True)
        if (root / rel).is_dir() and not (root / rel).is_symlink():  # a submodule
            no_git = shutil.ignore_patterns(".git")
            shutil.copytree(root / rel, copy / rel, symlinks=True, ignore=no_git, copy_function=shutil.copy)
        elif os.path.lexists(root / rel):
            shutil.copy(root / rel, copy / rel, follow_symlinks=False)
    for folder in {Path(rel).parent for rel in names} | {Path()}:
        for name in SHARED:
            if (root / folder / name).is_dir() and not os.path.lexists(copy / folder / name):
                files.link_folder(str(copy / folder / name), str(root / folder / name))
    return names


def _restore(root: str, base: str, copy: Path, today: list[str], config: Config) -> None:
    for rel in today:
        if _is_yardstick(rel, config) and ((copy / rel).is_file() or (copy / rel).is_symlink()):
            (copy / rel).unlink()
    rows = [row.split("\t", 1) for row in git.run(root, "ls-tree", "-rz", base).split("\0")[:-1]]
    wanted = [rel for header, rel in rows if " blob " in header and _is_yardstick(rel, config)]
    if not any(scope.may_hold_tests(rel, config) for _, rel in rows):
        raise PackError("the base has no recognised tests. If it has tests, name them in extra_test_globs.")
    index = {"GIT_INDEX_FILE": str(copy.parent / "index")}  # a scratch one: the real index is never touched
    top = git.run(root, "rev-parse", "--show-toplevel")
    git.run(top, "read-tree", git.run(root, "rev-parse", f"{base}:./"), env=index)
    git.run(
        top, "checkout-index", "-fz", f"--prefix={copy}/", "--stdin", stdin=os.fsencode("\0".join(wanted)), env=index
    )


def _passes(command: list[str], root: Path, copy: Path) -> bool:
    here = Path.cwd().relative_to(root) if root in Path.cwd().parents else Path()
    # Under a git hook, GIT_* would point the tests at the real repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    program = command[0] if os.path.dirname(command[0]) else shutil.which(command[0]) or command[0]  # as npm.cmd
    try:
        return subprocess.run([program, *command[1:]], cwd=copy / here, env=env, stdout=sys.stderr).returncode == 0
    except OSError as error:
        raise PackError(f"cannot run {command[0]}: {error}") from None


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    root = target.project_root(pack_root)
    base = target.fork_point(root, target.commit(root, args.base), target.commit(root, "HEAD"))
    config = target.workspace_at(root, base, pack_root).config
    with tempfile.TemporaryDirectory(prefix="hookpack-verify-") as scratch:
        then, now = (Path(scratch, name, Path(root).name) for name in ("base", "today"))
        _restore(root, base, then, _copy(Path(root), then), config)
        verdict = "clean"
        if not _passes(args.command, Path(root), then):
            _copy(Path(root), now)
            verdict = "masked" if _passes(args.command, Path(root), now) else "red"
    status, message = VERDICTS[verdict]
    print(json.dumps({"verdict": verdict, "base": base, "message": message}) if args.json else message)
    return status
