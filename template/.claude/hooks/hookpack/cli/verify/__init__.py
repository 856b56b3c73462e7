"""`verify`: proves a change by running the tests on old and new versions of it, in a scratch copy."""

from __future__ import annotations

import argparse
import json
from typing import Any

from hookpack.session.history import target
from hookpack.session.history.diff import Diff
from hookpack.session.history.states import Files
from hookpack.session.runners import calls, places
from hookpack.system import config
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from . import report, scratch, versions
from .questions import Questions

BUDGET_SECONDS = 120
VERDICTS = {
    "clean": (0, "The base's tests pass on today's code."),
    "masked": (1, "Masked failure: today's tests pass, but the base's tests fail on today's code."),
    "unproved": (1, "The base's tests pass on today's code, but today's tests do not prove the change."),
    "red": (2, "Today's own tests fail, so nothing is masked and nothing is proved. Make them pass first."),
}
COPY_LACKS = "They ran in a copy without .git or git-ignored files. If they need a build, put it in the command."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--base", required=True, metavar="REF", help="the branch or commit that the change started from"
    )
    parser.add_argument("--mutate", action="store_true", help="plant small faults in the changed lines")
    parser.add_argument(
        "--budget", type=float, metavar="SECONDS", help=f"the time for --mutate (default: {BUDGET_SECONDS})"
    )
    parser.add_argument(
        "--strict", action="store_true", help="also fail if new tests pass on the old code, or a fault goes unnoticed"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON; the command's output goes to stderr")
    form.add_argument("--markdown", action="store_true", help="print Markdown")
    parser.add_argument(
        "command", nargs="*", metavar="CMD", help="the test command, after `--` (default: that in required_checks)"
    )


def _required_tests(workspace: Workspace, pack_root: str) -> str:
    """The base's goes first, so that a change cannot choose its own judge."""
    for command in [*workspace.config.required_checks, *config.load(pack_root).required_checks]:
        if calls.kind_of(command, workspace) == "tests":
            return command
    raise PackError("give the test command after `--`, or put one in the answer required_checks.")


def _is_unproved(data: dict[str, Any]) -> bool:
    old_code, mutation = data["old_code"], data.get("mutation")
    passes_without = old_code and report.passes_without(old_code)
    return bool(passes_without or (mutation and (mutation["unnoticed"] or mutation["not_loaded"])))


def _ask(questions: Questions, args: argparse.Namespace) -> tuple[str, dict[str, Any]]:
    if not questions.today.green:
        return "red", {"failing": list(map(places.shown, questions.today.failed)), "notes": [COPY_LACKS]}
    data: dict[str, Any] = {"old_tests": questions.old_tests(), "old_code": questions.old_code()}
    if args.mutate:
        data["mutation"] = questions.mutation(args.budget or BUDGET_SECONDS)
    data["notes"] = questions.tests.notes
    if not data["old_tests"]["pass"]:
        return "masked", data
    return "unproved" if args.strict and _is_unproved(data) else "clean", data


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    if args.budget is not None and not (args.mutate and args.budget > 0):
        raise PackError("--budget takes a number of seconds above 0, and goes with --mutate.")
    root = target.project_root(pack_root)
    base = target.fork_point(root, target.commit(root, args.base), target.commit(root, "HEAD"))
    workspace = target.workspace_at(root, base, pack_root)
    command = args.command or _required_tests(workspace, pack_root)
    with Files(root) as files:
        changes = Diff(files, base, staged=False).changes
        versions.require_checked_out(root, changes)
        with scratch.opened(root, command) as copy:
            verdict, answers = _ask(Questions(changes, base, copy, workspace), args)
    status, message = VERDICTS[verdict]
    data = {"verdict": verdict, "base": base, "message": message, **answers}
    print(json.dumps(data, indent=2) if args.json else (report.as_markdown if args.markdown else report.as_text)(data))
    return status
