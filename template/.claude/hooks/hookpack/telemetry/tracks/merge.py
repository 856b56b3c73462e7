"""Merges that really happened. The command says which to look for, and git's reflog whether they did."""

from __future__ import annotations

import os
import time

from hookpack import shell
from hookpack.shell.programs import Options
from hookpack.shell.programs.git import Invocation
from hookpack.system import files, gitdir, text
from hookpack.telemetry import events, state

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Command, Event
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record

UNTIMED_SECONDS = 600  # how far back to look when the client does not say how long the command took
REFLOG_BYTES = 2**16
GH_FAILURES = (
    *("\nx ", "\nerror", "graphql:", "not mergeable", "no pull requests found", "not found", "gh auth login"),
    "failed to",
)


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    if event.kind != "shell-done" or event.running or not ("merge" in event.text or "commit" in event.text):
        return
    for command in shell.analyse(event.text, event.cwd, workspace, finished=True).commands:
        if command.argv[0] == "gh":
            yield from _pull_request(event, command)
        elif command.argv[0] == "git" and (git := Invocation(command)).name in ("merge", "commit"):
            yield from _local(workspace, event, git)


def _pull_request(event: Event, command: Command) -> Iterator[Record]:
    options = Options(command.argv[1:], "-R -b -t -F -A --repo --body --subject --body-file --match-head-commit")
    if options.operands[:2] != ["pr", "merge"] or options.has("--auto", "--disable-auto", "--help", "-h"):
        return
    if event.failed or any(sign in f"\n{event.output.lower()}" for sign in GH_FAILURES):
        return
    given = "".join(options.operands[2:3]).replace(shell.UNKNOWN, "")
    tail = given.rstrip("/").rpartition("/pull/")[2].lstrip("#")
    printed = event.output.partition("pull request ")[2].partition("#")[2].partition(" ")[0]
    number = next(filter(str.isdecimal, (tail, printed)), "")
    source = "" if tail.isdecimal() else given or events.branch(command.cwd or event.cwd)
    yield record(event, "merged", source, pr=number, source=source)


def _squashed(event: Event, sources: list[str]) -> Iterator[Record]:
    """HEAD does not move, so only the output tells."""
    if "not updating HEAD" in event.output and "CONFLICT" not in event.output and sources:
        yield record(event, "merged", sources[0], source=sources[0])


def _local(workspace: Workspace, event: Event, git: Invocation) -> Iterator[Record]:
    options = Options(git.args, "-m -F -s -X --message --file --strategy --strategy-option --into-name")
    if options.has("--abort", "--quit"):
        return
    if options.has("--squash") and git.name == "merge":
        yield from _squashed(event, options.operands)
        return
    wanted = None if git.name == "commit" or options.has("--continue") else " ".join(options.operands)
    since = time.time() - (UNTIMED_SECONDS if event.seconds is None else event.seconds + 10)
    for root in workspace.roots():
        for commit, message, into in _recent(root, since):
            source = _source(root, commit, message, wanted)
            if source is not None and _is_new(workspace, f"{commit} {into}"):
                yield record(event, "merged", source, into, source=source)


def _source(root: str, commit: str, message: str, wanted: str | None) -> str | None:
    """What a move of HEAD merged, if it is the merge of `wanted`, or with None one that a commit concluded."""
    verb = message.partition(": ")[0]
    if wanted is None and verb == "commit (merge)":
        return message.partition("'")[2].partition("'")[0] or _second_parent(root, commit)
    if wanted is not None and verb.startswith("merge ") and (wanted in ("", "-", verb[6:]) or shell.UNKNOWN in wanted):
        return verb[6:]
    return None


def _second_parent(root: str, commit: str) -> str:
    from hookpack.system import git

    return git.ask(root, "name-rev", "--name-only", "--always", f"{commit}^2").removeprefix("remotes/")


def _recent(root: str, since: float) -> list[tuple[str, str, str]]:
    """The new commit, the message and the branch of each move of HEAD, oldest first."""
    checkout = gitdir.find(root)
    path = os.path.join(checkout.private, "logs", "HEAD") if checkout else ""
    if not os.path.isfile(path):
        return []
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - REFLOG_BYTES))
        lines = text.decode(file.read()).splitlines()
    moves, branch = [], events.branch(root)
    for line in reversed(lines):
        header, _, message = line.partition("\t")
        fields = header.split(" ")
        if len(fields) < 5 or not fields[-2].isdecimal() or int(fields[-2]) < since:
            break
        if message.startswith("checkout: moving from "):
            branch = message.split(" ")[3]
        moves.append((fields[1], message, branch))
    return moves[::-1]


def _is_new(workspace: Workspace, merge: str) -> bool:
    """Repeating the command, which then does nothing, must not count the merge again."""
    seen = os.path.join(state.prepare_shared(workspace), "merges")
    line = os.fsencode(f"{merge}\n")
    if line in state.read(seen):
        return False
    files.append(seen, line)
    return True
