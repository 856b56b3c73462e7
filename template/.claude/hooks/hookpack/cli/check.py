"""`check`: the change guards over a git diff."""

from __future__ import annotations

import os

from hookpack import guards
from hookpack.code import test_config
from hookpack.hook import pipeline
from hookpack.model import Action
from hookpack.policy import added_markers, wording
from hookpack.session.history import target, unjudged
from hookpack.session.history.diff import Diff
from hookpack.session.history.states import Files
from hookpack.system import config, text
from hookpack.system.errors import PackError

from . import check_formats
from .check_formats import Result, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

    from hookpack.policy.markers import Marker
    from hookpack.system.config import Part
    from hookpack.system.workspace import Workspace

FORMS = {
    "json": "JSON",
    "github": "GitHub Actions annotations",
    "sarif": "SARIF 2.1.0",
    "markdown": "a summary of what the change did to the tests",
}
LEVELS = {"block": "error", "warn": "warning"}
MESSAGE_VARIABLE = "HOOKPACK_MESSAGE"
REASON = f"`{added_markers.DELETION}: <reason>`"
IN_COMMIT = f" (if deliberate, put {REASON} in the commit message, or in a new comment that names the file)"
# A pre-commit hook runs before there is a message.
BEFORE_COMMIT = (
    f" (if deliberate, put {REASON} in the commit message, and show it to this check too: "
    f"""`m='...'; {MESSAGE_VARIABLE}="$m" git commit -m "$m"`)"""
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
        "--message",
        metavar="FILE",
        help=f"the message of the commit to come, as a commit-msg hook is given it (default: ${MESSAGE_VARIABLE})",
    )
    parser.add_argument(
        "--require-trailers",
        action="store_true",
        help=f"fail each new marker that no `{added_markers.TRAILER}: path:line` commit trailer names",
    )
    form = parser.add_mutually_exclusive_group()
    for name, summary in FORMS.items():
        form.add_argument(f"--{name}", dest="form", action="store_const", const=name, help=f"print {summary}")


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    if args.require_trailers and not args.range:
        raise PackError("--require-trailers reads commit messages, so it needs BASE..HEAD.")
    message = _message(args.message)
    root = target.project_root(pack_root)
    with Files(root) as files:
        diff = Diff(files, args.range, staged=args.staged, message=message or "")
        workspace = target.workspace_at(root, diff.base, pack_root)
        hint = BEFORE_COMMIT if args.staged and message is None else IN_COMMIT
        result = examine(diff, workspace, hint, require_trailers=args.require_trailers)
        result.notes += [f"{path} is a submodule: run check inside it" for path in _submodules(files, diff, workspace)]
        print(_printed(args.form or "text", result, diff, workspace))
    return 1 if result.errors else 0


def _printed(form: str, result: Result, diff: Diff, workspace: Workspace) -> str:
    if workspace.checkout and diff.root != workspace.checkout.top:
        result.prefix = os.path.relpath(diff.root, workspace.checkout.top).replace(os.sep, "/") + "/"
    if form == "markdown":
        from . import check_summary

        return check_summary.as_markdown(result, diff, workspace)
    return str(getattr(check_formats, f"as_{form}")(result))


def _message(file: str | None) -> str | None:
    message = text.read(file) if file else os.environ.get(MESSAGE_VARIABLE)
    if file and message is None:
        raise PackError(f"--message takes a file, and there is none named {file!r}.")
    return message


def _submodules(files: Files, diff: Diff, workspace: Workspace) -> list[str]:
    if diff.in_work_tree and workspace.checkout:
        files.submodules.update(unjudged.changed_submodules(diff.root, workspace.checkout, workspace.config))
    return sorted(files.submodules)


def examine(diff: Diff, workspace: Workspace, deletion_hint: str = "", *, require_trailers: bool = False) -> Result:
    chosen = pipeline.guards_for(workspace.config, "change", "diff")
    absent = [guard for guard in chosen if not guards.is_installed(guard.id)]
    added = added_markers.AddedMarkers(diff, workspace.config)
    action = Action(workspace, "diff", changes=diff.changes)
    action.granted, action.commit = added.for_deletion, diff.head
    result = Result(len(diff.changes))
    for judged in pipeline.judge(action, [guard for guard in chosen if guard not in absent]):
        result.judged += judged.findings
        for finding in judged.blocks + judged.warnings:
            message = wording.complaint(finding) + deletion_hint * added.is_deletion(finding)
            result.findings.append(Row(finding.path, finding.line, finding.rule, LEVELS[finding.level], message))
    result.findings += [_absent(guard, action) for guard in absent]
    if require_trailers:
        result.findings += [_undeclared(*entry) for entry in added_markers.undeclared(diff, added.found)]
    result.findings.sort(key=lambda row: (row.path, row.line))
    result.markers = [Row(path, marker.line, marker.name, "note", marker.reason) for path, marker in added.found]
    result.notes = list(dict.fromkeys([*action.notes, *unjudged.not_text(diff.changes, workspace.config)]))
    return result


def _undeclared(path: str, marker: Marker) -> Row:
    message = f"no commit has the trailer `{added_markers.TRAILER}: {path}:{marker.line}` for this {marker.name}"
    return Row(path, marker.line, "require_trailers/missing", "error", message)


def _absent(guard: Part, action: Action) -> Row:
    """Turning a guard off removes its module. That fails a diff that also holds work for it to judge."""
    message = f"{guard.id} is on in the base, but is not in this copy of the pack, so it judged nothing"
    paths = [change.place.rel for change in action.changes]
    if all(rel.startswith(".") and not test_config.format_of(rel) for rel in paths):  # all that an update writes
        return Row(config.CONFIG, 0, "check/guard-removed", "warning", message)
    remedy = "Turn it off in a change of its own, or run check from a worktree of the base"
    return Row(config.CONFIG, 0, "check/guard-removed", "error", f"{message}. {remedy}")
