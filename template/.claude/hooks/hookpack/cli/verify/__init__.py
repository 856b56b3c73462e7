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
from hookpack.session.history.diff import Diff
from hookpack.session.history.states import Files
from hookpack.system import git, gitdir
from hookpack.system.errors import PackError

from .environment import Environment
from .mirror import Mirror

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from hookpack.system.config import Config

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


def _changed(root: str, base: str) -> list[str]:
    with Files(root) as files:
        changes = Diff(files, base, staged=False).changes
    checkout = gitdir.find(root)
    if checkout and os.path.exists(os.path.join(checkout.private, "info", "sparse-checkout")):
        for change in changes:
            path = change.place.path
            if not os.path.lexists(os.path.dirname(path) if change.removed else path):
                raise PackError(
                    f"{change.place.shown} changed, but this sparse checkout leaves it out. Add its folder."
                )
    return [place.rel for change in changes for place in {change.source, change.place}]


def _restore(mirror: Mirror, base: str, scratch: str, config: Config) -> None:
    root, then = mirror.root, git.run(mirror.root, "ls-tree", "-rz", "--name-only", base).split("\0")
    if not any(scope.may_hold_tests(rel, config) for rel in then):
        raise PackError("the base has no recognised tests. If it has tests, name them in extra_test_globs.")
    changed = {rel for rel in _changed(root, base) if _is_yardstick(rel, config)}
    for rel in changed.intersection(mirror.files):
        os.remove(f"{mirror.copy}/{rel}")
    index = {"GIT_INDEX_FILE": f"{scratch}/index"}  # the real one is never touched
    top = git.run(root, "rev-parse", "--show-toplevel")
    git.run(top, "-c", "core.splitIndex=false", "read-tree", git.run(root, "rev-parse", f"{base}:./"), env=index)
    wanted = os.fsencode("\0".join(changed.intersection(then)))
    git.run(top, "checkout-index", "-fz", f"--prefix={mirror.copy}/", "--stdin", stdin=wanted, env=index)


def _passes(command: list[str], root: str, base: str, config: Config) -> bool:
    """With the tests of `base`, if one is given."""
    here = Path.cwd().relative_to(root) if Path(root) in Path.cwd().parents else Path()
    with tempfile.TemporaryDirectory(prefix="hookpack-verify-") as scratch:
        mirror = Mirror(root, os.path.join(scratch, "copy", os.path.basename(root)))
        if base:
            _restore(mirror, base, scratch, config)
        environment = Environment(mirror, scratch)
        program, *words = map(environment.redirect, command)
        if not os.path.dirname(program):
            program = shutil.which(program, path=environment.variables.get("PATH")) or program  # as npm.cmd
        try:
            done = subprocess.run(
                [program, *words], cwd=mirror.copy / here, env=environment.variables, stdout=sys.stderr
            )
        except OSError as error:
            raise PackError(f"cannot run {command[0]}: {error}") from None
    return done.returncode == 0


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    root = target.project_root(pack_root)
    base = target.fork_point(root, target.commit(root, args.base), target.commit(root, "HEAD"))
    config = target.workspace_at(root, base, pack_root).config
    verdict = "clean"
    if not _passes(args.command, root, base, config):
        verdict = "masked" if _passes(args.command, root, "", config) else "red"
    status, message = VERDICTS[verdict]
    print(json.dumps({"verdict": verdict, "base": base, "message": message}) if args.json else message)
    return status
