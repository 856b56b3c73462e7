"""A test file or its set-up ends the run with success, or a new script or target drops the runner's status.

The run then looks green whatever the tests find. A main guard that passes the status on is fine. This is judged at
the stop and in `check`.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code import scope, test_config
from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import Node
from hookpack.code.test_diff import discovery
from hookpack.code.testcode.units import File, Unit, always_runs
from hookpack.guards.no_test_tampering.changed_tests import Facts
from hookpack.model import Comments, Finding
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.shell.checks.run import Run

ID = "no_test_tampering/forced-exit"
SEVERITY = "block"
EXCUSED_BY = ()
FAILS = [edit("Makefile", None, "test:\n\tpytest || true")]
PASSES = [edit("Makefile", None, "test:\n\tpytest")]

EXITS = ("exit", "_exit", "Exit", "SystemExit", "exitProcess", "exitCode")
OWNERS = ("", "sys", "os", "process", "System", "Environment", "Deno", "pytest", "Kernel")
HOOKS = ("after", "teardown", "tear_down", "init", "atexit")  # in the header of what the runner calls by itself


def _status(word: Node) -> str:
    """What an exit passes on, or "" for a word that is none."""
    owner = word.prev.prev.text if word.prev.text in query.DOTS else ""
    if owner not in OWNERS or word.prev.text in ("def", "func", "function", "fn"):
        return ""
    if word.next.text != "(":  # `exit 0` or `process.exitCode = 0`
        return query.spell(query.after(word)).removeprefix("= ") if owner or word.next.text.isdigit() else ""
    given = query.named(word.next).get("returncode") or query.first_argument(word.next)
    return query.spell(given) or ("" if owner == "process" else "0")


def _exits(file: File) -> dict[Node, str]:
    found = (node for word in EXITS for node in file.source.find(word, within=file.whole))
    return {node: status for node in found if (status := _status(node))}


def _is_run(unit: Unit) -> bool:
    """no_check_weakening reads pytest's hooks."""
    is_hook = unit.is_set_up() or any(word.lower().startswith(HOOKS) for word in unit.header())
    return (unit.kind == "test" or not unit.name or is_hook) and not unit.name.startswith("pytest_")


def _is_reached(node: Node, file: File) -> bool:
    """In each run, and not only in a child process, at a signal or on some condition."""
    units = [unit for unit in discovery.units(file, (node.start, node.start)) if node in unit.tokens()]
    around = " ".join(query.spell(step.run[:3]) for step in flow.enclosing(node, file.source.root))
    is_main = "__main__" in query.spell(flow.condition(node.parent.run))
    return is_main or ('"SIG' not in around and any(_is_run(unit) and always_runs(node, unit) for unit in units[:1]))


def _follows_runner(node: Node) -> bool:
    """As after `m.Run()` or `pytest.main()`, whose status is dropped."""
    before = query.preceding(query.statement(node))
    return query.words(before[1:3]) in ([".", "Run"], [".", "main"])


def _in_tests(facts: Facts, before: File, after: File) -> Iterator[Finding]:
    """A file that may also end with a failure is a runner of its own."""
    statuses, source = _exits(after), after.source
    zeros = [node for node in statuses if statuses[node] == "0"]
    for node in zeros if len(zeros) > list(_exits(before).values()).count("0") else ():
        if (len(zeros) == len(statuses) or _follows_runner(node)) and _is_reached(node, after):
            lines = source.lines(*query.span(node.run))
            yield facts.in_file(ID, after, "it exits with 0, whatever fails", source.line(node.start), lines, [])


def _stands_for(other: Run, run: Run) -> bool:
    return other.script.owner == run.script.owner or (other.words == run.words and other.cannot_fail)


def _is_dropped(run: Run, runs: list[Run]) -> bool:
    """CI shows a step that it lets fail, and a script may run the tests again."""
    is_lost = run.hidden or (run.cannot_fail and run.script.kind != "job")
    return is_lost and all(other.cannot_fail for other in runs if other.script.owner == run.script.owner)


def _in_script(rel: str, before: str, after: str) -> Iterator[Finding]:
    """no_check_weakening judges the scripts and runs that were there before."""
    from hookpack.shell import checks

    runs = [run for run in checks.runs_in(rel, after) if run.kind == "test"]
    comments = Comments(lambda: test_config.comments(rel, after), lambda: test_config.comments(rel, before))
    for run in runs:
        if _is_dropped(run, runs) and not any(_stands_for(old, run) for old in checks.runs_in(rel, before)):
            message = f"the status of `{run.name}` is dropped, so it passes whatever the tests find"
            yield Finding(ID, rel, run.line, message, span=(run.line - 3, run.line + 1), comments=comments)


def check(facts: Facts) -> Iterator[Finding]:
    for before, after in facts.files:
        yield from _in_tests(facts, before, after) if not scope.is_test_data(after.path) else ()
    for change in facts.action.changes:
        rel = change.place.rel
        is_judged = scope.is_guarded(rel, facts.config) and scope.DATA_FOLDERS.isdisjoint(rel.split("/"))
        if is_judged and not change.removed and test_config.tools_of(rel):
            yield from _in_script(rel, change.before or "", change.after or "")
