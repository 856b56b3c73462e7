"""`receipt`: what a whole session proves, of the code as it stands now."""

from __future__ import annotations

import glob
import json
import os
import re

from hookpack.model import Event
from hookpack.policy import receipt
from hookpack.session import evidence, notes, printed_tests, store
from hookpack.session.runners import GREEN, places
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

    from hookpack.session.evidence import Evidence
    from hookpack.session.failures import Failure
    from hookpack.session.notes import Note
    from hookpack.system.workspace import Workspace

NAMED_FAILURES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--session", metavar="ID", help="as its client names it (default: the latest)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON, with each run and how each red test ended")
    form.add_argument("--markdown", action="store_true", help="print Markdown, for a pull request's description")


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    """Exit status 1 if the tests are not green on changed code."""
    session = args.session or _latest(workspace)
    worktrees = _worktrees(workspace, session)
    told = notes.load(workspace, session, notes.EARLIER) + notes.load(workspace, session)
    told = list(filter(receipt.is_worth_telling, told))
    first, *below = receipt.lines(worktrees, told, NAMED_FAILURES)
    if args.json:
        trees = [_as_data(each, told) for each in worktrees]
        print(json.dumps({"session": session, "state": first, "lines": below, "worktrees": trees}, indent=2))
    elif args.markdown:
        print(f"**{_markdown(first)}**", *[""] * bool(below), *(f"- {_markdown(line)}" for line in below), sep="\n")
    else:
        print("\n- ".join([first, *below]))
    return int(any(each.ending != GREEN and (each.changed_in_session or each.standing) for each in worktrees))


def _worktrees(workspace: Workspace, session: str) -> list[Evidence]:
    found = evidence.marked(workspace, Event("", "", session, workspace.root), "")
    if not found:
        raise PackError(f"there is no record of the session {session!r} in {store.top(workspace)}.")
    return [each for each in found if each.changed_in_session or each.record.runs] or found[:1]


def _latest(workspace: Workspace) -> str:
    records = glob.glob(os.path.join(glob.escape(store.top(workspace)), "session-*", "tree-*", "r*.json*"))
    if not records:
        raise PackError("no session has been recorded here yet.")
    return max(records, key=os.path.getmtime).split(os.sep)[-3].removeprefix("session-")


def _markdown(line: str) -> str:
    """Outside its spans of code, a name or a reason stays text: no markup, and no mention of a person or an issue."""

    def escaped(found: re.Match[str]) -> str:
        return found[0] if len(found[0]) > 1 else f"{found[0]}&#8203;" if found[0] in "@#" else f"\\{found[0]}"

    return re.sub(r"`[^`]+`(?!`)|[\\`*_\[\]<>&|~$@#]", escaped, line)


def _end(each: Evidence, failure: Failure, told: list[Note]) -> str:
    name = printed_tests.leaf(failure.test[1])
    is_noted = any(note.was_red and any(places.within(test[-1:], (name,)) for test in note.tests) for note in told)
    if printed_tests.is_gone(failure, each.root):
        return "removed"
    if failure.answer:
        return "rewritten" if is_noted else "fixed"
    if failure.is_skipped:
        return "skipped"
    return "still-failing" if each.is_current(failure.last) else "not-run-again"


def _as_data(each: Evidence, told: list[Note]) -> dict[str, Any]:
    runs = [
        {
            **{name: getattr(run, name) for name in ("at", "kind", "tool", "outcome", "passes", "failures", "skips")},
            "scope": str(run.scope),
            "variables": list(run.variables),
            "on_this_code": each.is_current(run),
        }
        for run in each.record.runs
    ]
    ends = {failure.shown: (_end(each, failure, told), bool(each.passed_before(failure))) for failure in each.failures}
    red = [{"test": test, "end": end, "passed_earlier": passed} for test, (end, passed) in ends.items()]
    return {"root": each.root, "tests": each.ending, "runs": runs, "red_tests": red}
