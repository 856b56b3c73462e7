"""`check`: the change guards over a git diff."""

from __future__ import annotations

import os
import sys

from .. import engine, guards
from ..core import config
from ..core.errors import PackError
from ..engine import escapes, wording
from ..history import target
from ..history.diff import Diff
from ..history.states import Files
from ..host import git
from ..model import Action
from . import check_formats
from .check_formats import Result, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from ..core.config import Part
    from ..host.workspace import Workspace

WAIVE_DELETION = (
    f" (if deliberate, put `{escapes.DELETION}: <reason>` in the commit message, "
    "or in a new comment that names the file)"
)


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "range",
        nargs="?",
        default="",
        metavar="BASE..HEAD",
        help="what HEAD added since it left BASE; BASE alone includes the working tree "
        "(default: the working tree against HEAD)",
    )
    what.add_argument("--staged", action="store_true", help="the index against HEAD")
    parser.add_argument(
        "--require-trailers",
        action="store_true",
        help=f"fail each new marker that no `{escapes.TRAILER}: path:line` commit trailer names",
    )
    form = parser.add_mutually_exclusive_group()
    for name, summary in (("json", "JSON"), ("github", "GitHub Actions annotations"), ("sarif", "SARIF 2.1.0")):
        form.add_argument(f"--{name}", dest="form", action="store_const", const=name, help=f"print {summary}")


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    if args.require_trailers and not args.range:
        raise PackError("--require-trailers reads commit messages, so it needs BASE..HEAD.")
    root = target.project_root(pack_root)
    with Files(root) as files:
        diff = Diff(files, args.range, staged=args.staged)
        workspace = target.workspace_at(root, diff.base, pack_root)
        result = _examine(diff, workspace, require_trailers=args.require_trailers)
        result.notes += [f"{path} is a submodule: run check inside it" for path in sorted(files.submodules)]
    if workspace.checkout and root != workspace.checkout.top:
        result.prefix = os.path.relpath(root, workspace.checkout.top).replace(os.sep, "/") + "/"
    print(getattr(check_formats, f"as_{args.form or 'text'}")(result))
    return 1 if result.errors else 0


def _examine(diff: Diff, workspace: Workspace, *, require_trailers: bool) -> Result:
    chosen = engine.guards_for(workspace.config, "change")
    for guard in chosen:
        _restore(guard, diff)
    rulings = engine.judge(Action(workspace, "diff", changes=diff.changes), chosen)
    added = escapes.added_by(diff, workspace.config)
    result = Result(len(diff.changes))
    removed = {change.source.rel for change in diff.changes if change.removed or change.source is not change.place}
    for ruling in rulings:
        for level, findings in (("error", ruling.blocks), ("warning", ruling.warnings)):
            for finding in findings:
                message = wording.complaint(finding)
                if ruling.guard.markers and finding.path in removed:
                    if waiver := escapes.for_deletion(diff, finding.path, added):
                        added += [] if any(waiver[0] == path for path, _ in added) else [waiver]
                        continue
                    message += WAIVE_DELETION
                result.findings.append(Row(finding.path, finding.line, ruling.guard.id, level, message))
    for path, marker in escapes.undeclared(diff, added) if require_trailers else ():
        message = f"no commit has the trailer `{escapes.TRAILER}: {path}:{marker.line}` for this {marker.name}"
        result.findings.append(Row(path, marker.line, "require_trailers", "error", message))
    result.findings.sort(key=lambda row: (row.path, row.line))
    result.markers = [Row(path, marker.line, marker.name, "note", marker.reason) for path, marker in added]
    return result


def _restore(guard: Part, diff: Diff) -> None:
    """A diff that turns a guard off also removes its module. The base's copy still judges that diff."""
    if not os.path.exists(os.path.join(guards.__path__[0], f"{guard.id}.py")):
        name = f"{diff.base}:./{config.PACK}/guards/{guard.id}.py"
        source = git.ask(diff.root, "cat-file", "blob", name)
        if source:
            module = type(sys)(f"{guards.__name__}.{guard.id}")
            module.__package__ = guards.__name__
            exec(compile(source, name, "exec"), vars(module))
            sys.modules[module.__name__] = module
