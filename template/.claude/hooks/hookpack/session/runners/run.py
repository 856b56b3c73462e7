"""One tool's part in a shell call."""

from __future__ import annotations

from . import RUNNERS, UNKNOWN
from .readers import Reading, reader_of
from .scope import Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .places import Test
    from .screen import View

MOST_PASSED = 400
SEVERAL = ("tox", "nox", "nx", "turbo", "lerna", "make", "just", "mise")  # each task has its own summary


class Setting:
    """How a run was started, which decides what its output and an exit status prove."""

    def __init__(self) -> None:
        self.cwd = ""
        self.direct = False  # the command names the tool itself, and no task or script
        self.declared = False  # its words say what it runs
        self.sure = False  # it does nothing else that could fail
        self.goes_on = False  # after a failure, so that its last lines may not show one
        self.unfinished = False  # it may have printed more since
        self.succeeded: bool | None = None
        self.suspected = False  # it or another command made the call fail
        self.answers = True  # for the command's failure: it is no git hook, and no other runner has failed
        self.decides = False  # the call's exit status is its own
        self.has_end = self.is_whole = False  # no filter hides its last lines, or any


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

    @property
    def pending(self) -> dict[str, Any]:
        """What `Call.settle` needs to read its log."""
        names = ("kind", "tool", "runner", "root", "identity", "variables", "required", "log")
        return {"scope": self.scope.saved(), "setting": vars(self.setting), **{key: vars(self)[key] for key in names}}

    @staticmethod
    def restored(pending: dict[str, Any]) -> Run:
        run = Run("", "", "", Scope(pending["scope"]))
        vars(run).update({name: value for name, value in pending.items() if name not in ("scope", "setting")})
        vars(run.setting).update(pending["setting"])
        return run

    def read_as(self, runner: str) -> Run:
        """A copy for one of the runners behind it."""
        run = Run.restored(self.pending)
        run.changed_before, run.changed_after = self.changed_before, self.changed_after
        run.stashed = self.stashed
        run.runner, run.kind = runner, "tests" if runner else self.kind
        run.tool = self.tool if self.setting.declared or not runner else RUNNERS[runner].title
        return run

    def take(self, reading: Reading, view: View) -> None:
        """Keep the names and counts that its runner's lines give."""
        whole_files = {file for file, names in reading.passed if not names}
        passed = [test for test in reading.passed if not test[1] or test[0] not in whole_files]
        self.failed, self.passed, self.skipped = reading.failed, passed[:MOST_PASSED], reading.skipped
        self.scope.narrowed |= bool(reading.narrowed) and self.scope.whole_files
        files = list(dict.fromkeys(file for file, _ in passed + reading.failed))
        if view.is_whole and passed and len(files) < MOST_PASSED and all(files):
            self.scope.seen = files
        all_named = all(names for _, names in passed) and 0 < len(passed) <= MOST_PASSED
        self.lists_passes = all_named and view.is_uncut and (view.is_whole or view.would_show("PASSED"))
        self._count(reading, view)

    def _count(self, reading: Reading, view: View) -> None:
        one_summary = self.setting.direct or not (self.setting.goes_on or self.tool.startswith(SEVERAL))
        if view.is_whole or (one_summary and reader_of(self.runner).sums_up):
            self.passes, self.failures, self.skips = reading.passes, reading.failures, reading.skips
            all_named = bool(reading.summed) and 0 < reading.failures <= len(reading.failed)
            self.complete = all_named and not reading.stopped and all(names for _, names in reading.failed)
