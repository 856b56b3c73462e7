"""One tool's part in a shell call."""

from __future__ import annotations

from . import RUNNERS, UNKNOWN, checksum
from .readers import Reading, reader_of
from .scope import Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .launches import Launch
    from .places import Test
    from .screen import View

MOST_PASSED = 400
PACKAGE_MANAGERS = ("npm ", "pnpm ", "yarn ", "bun ", "composer ")
GOES_ON = frozenset(("--workspaces", "-ws", "--ws", "--filter=*", "*", "foreach", "-i", "--ignore-errors"))
# Variables that change how a run looks or where it keeps its caches, not what passes.
HARMLESS = (
    "COLOR",
    "GOCACHE",
    "TERM",
    "COLUMNS",
    "BACKTRACE",
    "UNBUFFERED",
    "BYTECODE",
    "TELEMETRY",
    "PAGER",
    "VERBOSE",
)
BEFORE_OUTPUT = ("kind", "tool", "runner", "root", "identity", "variables", "required", "log")


class Setting:
    """How a run was started, which decides what its output and an exit status prove."""

    def __init__(self) -> None:
        self.cwd = ""
        self.direct = False  # the command names the tool itself, and no task or script
        self.declared = False  # its words say what it runs
        self.sure = False  # it does nothing else that could fail
        self.goes_on = False  # after a package has failed, so that its last lines may not show that
        self.has_end = self.is_whole = False  # no filter hides its last lines, or any
        self.unfinished = False  # it may have printed more since
        self.may_not_have_run = False
        self.decides = False  # the call's exit status is its own
        self.succeeded: bool | None = None
        self.answers = True  # for the command's failure: it is no git hook, and no other runner has failed


class Run:
    """It holds only names, counts and checksums."""

    def __init__(self, kind: str, tool: str, runner: str, scope: Scope) -> None:
        self.kind = kind
        self.tool = tool  # as the command names it
        self.runner = runner  # whose output it is, where that has a reader
        self.scope = scope
        self.setting = Setting()
        self.root = ""  # of its worktree; "" outside any
        self.identity = ""  # the same for the same command in the same folder
        self.variables: dict[str, str] = {}  # that the command set for it, each with a checksum of its value
        self.required: list[str] = []  # the `required_checks` that it is, or is a part of
        self.log = ""  # the file or the client's job that holds its output
        self.changed_before = self.changed_after = False  # files, by the same call
        self.stashed = False  # the same call had put the changes away
        self.outcome = UNKNOWN
        self.passes = self.failures = self.skips = 0  # tests, where all of them were counted
        self.failed: list[Test] = []  # one with no names is a file that did not load
        self.passed: list[Test] = []  # one with no names is all that ran of a file
        self.skipped: list[Test] = []
        self.complete = False  # `failed` holds all that failed, and the rest of the scope ran
        self.lists_passes = False  # `passed` names every test that passed

    @staticmethod
    def of(launch: Launch) -> Run:
        run, step = Run(launch.kind, launch.tool, launch.runner, launch.scope(launch.runner)), launch.step
        run.root, run.required = step.worktree, launch.required
        run.identity = checksum("\0".join([step.cwd, *step.command.argv]))
        run.variables = {name: checksum(value) for name, value in step.command.env.items() if not _is_harmless(name)}
        setting = run.setting
        setting.cwd, setting.direct, setting.sure = step.cwd, launch.direct, launch.sure
        setting.declared = bool(launch.kind)
        setting.goes_on = not launch.direct and not GOES_ON.isdisjoint(step.command.argv)
        setting.is_whole = not (step.filters or step.muted)
        setting.has_end = not step.muted and all(stage.program in ("tail", "tee") for stage in step.filters)
        return run

    @property
    def pending(self) -> dict[str, Any]:
        """What `Call.settle` needs to read its log."""
        known = {name: getattr(self, name) for name in BEFORE_OUTPUT}
        return {**known, "scope": self.scope.saved(), "setting": vars(self.setting)}

    @staticmethod
    def restored(pending: dict[str, Any]) -> Run:
        run = Run("", "", "", Scope(pending["scope"]))
        vars(run).update({name: pending[name] for name in BEFORE_OUTPUT})
        vars(run.setting).update(pending["setting"])
        return run

    def read_as(self, runner: str) -> Run:
        """A copy for one of the runners behind it."""
        run = Run.restored(self.pending)
        run.changed_before, run.changed_after, run.stashed = self.changed_before, self.changed_after, self.stashed
        run.runner, run.kind = runner, "tests" if runner else self.kind
        run.tool = self.tool if self.setting.declared or not runner else RUNNERS[runner].title
        return run

    def take(self, reading: Reading, view: View) -> None:
        """Keep the names and counts that its runner's lines give."""
        whole_files = {file for file, names in reading.passed if not names}
        passed = [test for test in reading.passed if not test[1] or test[0] not in whole_files]
        self.failed, self.passed, self.skipped = reading.failed, passed[:MOST_PASSED], reading.skipped
        self.scope.narrowed |= reading.narrowed and self.scope.whole_files
        if view.is_uncut and 0 < len(passed) < MOST_PASSED:
            self.lists_passes = not whole_files and view.would_show("PASSED")
            self.scope.note_seen(passed + reading.failed if view.is_whole else [])
        self._count(reading, view)

    def has_one_summary(self, reading: Reading) -> bool:
        """Whether one line speaks for all of it: the runner stands alone, or behind one package's script."""
        is_script = self.tool.startswith(PACKAGE_MANAGERS) and not (self.setting.goes_on or reading.labelled)
        return reader_of(self.runner).sums_up and (self.setting.direct or is_script)

    def _count(self, reading: Reading, view: View) -> None:
        if view.is_whole or self.has_one_summary(reading):
            self.passes, self.failures, self.skips = reading.passes, reading.failures, reading.skips
            self.complete = reading.is_complete


def _is_harmless(variable: str) -> bool:
    return (
        variable == "CI"
        or variable.endswith("CACHE_DIR")
        or any(word.endswith(HARMLESS) for word in variable.split("_"))
    )
