"""From a shell call and its output to the runs in it."""

from __future__ import annotations

from . import CHECKERS, GIT_HOOKS, RED, launches, outcomes, steps, tasks
from .readers import Reading
from .run import Run
from .screen import FILE_READERS, Screen, View, files_of, log_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hookpack.system.workspace import Workspace

    from .launches import Launch
    from .scope import Scope
    from .steps import Step

MOST_LAUNCHES = 16  # as of a loop; the last ones are read


class _Part:
    """A launch, and the lines in which its output is."""

    def __init__(self, launch: Launch, run: Run, screen: Screen, named: list[str]) -> None:
        self.launch, self.step, self.run = launch, launch.step, run
        self.view = screen.view(self.step)
        self.readings = outcomes.readings(run, self.view, named)

    @property
    def has_run(self) -> bool:
        return any(reading.summed for reading in self.readings.values())

    @property
    def is_red(self) -> bool:
        return any(reading.red for reading in self.readings.values())

    @property
    def may_show_errors(self) -> bool:
        return not self.step.succeeded and (self.launch.kind in CHECKERS or self.is_red)

    def share(self, runner: str, others: list[_Part]) -> Reading:
        """What is surely its own, of lines that other commands of the same runner printed too."""
        whole, own, scope = self.readings[runner], Reading(), self.launch.scope(runner)
        rivals = self._rivals(scope, [other.launch.scope(runner) for other in others])
        covered = filter(scope.may_cover, whole.failed)
        own.failed = [test for test in covered if not any(rival.may_cover(test) for rival in rivals)]
        own.alarmed = whole.red and not rivals
        in_sight = self.view.has_end and not (whole.red or self.step.optional)
        own.passing = (in_sight | self.step.succeeded) & whole.has_passes
        return own

    def _rivals(self, scope: Scope, others: list[Scope]) -> list[Scope]:
        """Those whose failure need not be its own. On the same files, a narrower run's is."""
        if self.step.outcome is False:
            return []
        has_changes = self.run.changed_before or self.run.changed_after or self.step.succeeded
        return [other for other in others if has_changes or other.includes(scope) or not scope.includes(other)]


class Call:
    """A shell call that has finished or, if it is `running`, has only begun. `job` is the client's id for it."""

    def __init__(
        self,
        text: str,
        cwd: str,
        workspace: Workspace,
        output: str = "",
        failed: bool | None = None,
        *,
        job: str = "",
        running: bool = False,
    ) -> None:
        self.text, self.workspace, self.failed = text, workspace, failed
        self.job = job and f"job:{job}"
        self.steps, self.status = steps.trace(text, cwd, workspace)
        self.launches = [launch for step in self.steps for launch in launches.of(step, text)]
        self.screen = Screen(text, self.steps, output)
        self.running = running
        self.is_over = not (running or tasks.was_killed(self.screen.lines))
        if failed is not None and self.is_over:
            self.status.conclude(failed=failed)
        for step in [step for step in self.steps if step.echoes and step.program == "echo"][:MOST_LAUNCHES]:
            self.screen.heed_echo(step)

    @property
    def printed(self) -> list[str]:
        """The files that it shows, or the job whose end it is."""
        files = [path for step in self.steps if step.program in FILE_READERS for path in files_of(step)]
        return files + ([self.job] if self.job and not self.text else [])

    @property
    def asks_ci(self) -> bool:
        """Whether it looks at checks that ran on a server."""
        asking = (step.command.argv for step in self.steps if step.program in ("gh", "glab"))
        return any(not {"run", "checks", "ci"}.isdisjoint(argv[1:3]) for argv in asking)

    def runs(self, required: Sequence[str] = ()) -> list[Run]:
        parts = self._parts(required)
        for step in (step for part in parts if part.has_run for step in part.step.needs):
            step.succeeded = True
        runs: list[Run] = []
        failed: set[Step] = set()
        for part in parts:
            found = self._judge(part, parts) if failed.isdisjoint(part.step.needs) else []
            failed.update(part.step for run in found if run.outcome == RED)
            runs += found
        return runs

    def settle(self, pending: dict[str, Any]) -> list[Run]:
        """An earlier run, by what this call prints of its log."""
        run, printers = Run.restored(pending), self.screen.printers(pending["log"])
        if run.log == self.job:
            return self._end_of_job(run) if run.setting.unfinished and self.is_over else []
        if not printers or any(effect.place.path == run.log for step in self.steps for effect in step.effects):
            return []
        return self._read_again(run, self.screen.view(printers[-1]))

    def _end_of_job(self, run: Run) -> list[Run]:
        setting = run.setting
        setting.unfinished = False
        setting.succeeded = not self.failed if setting.decides and self.failed is not None else None
        is_cut = self.screen.is_cut or not setting.is_whole
        return self._read_again(run, View(self.screen.lines, [], is_cut=is_cut, is_muted=not setting.has_end))

    def _read_again(self, run: Run, view: View) -> list[Run]:
        readings = outcomes.readings(run, view)
        own = (runner for runner in readings if not self.screen.may_be_foreign(run.log, runner))
        return [each for runner in own for each in outcomes.judged(run.read_as(runner), readings[runner], view)]

    def _parts(self, checks: Sequence[str]) -> list[_Part]:
        """A command that says nothing of tests is looked into only if no other does."""
        declared = any(launch.kind in ("tests", "any") for launch in self.launches)
        found = [launch for launch in self.launches if launch.kind or not declared]
        found = found[-MOST_LAUNCHES:]
        if checks:
            from . import required

            found = required.marked(found, self.steps, checks, self.workspace)
        named = [launch.runner for launch in found]
        return [_Part(launch, self._begun(launch), self.screen, named) for launch in found]

    def _begun(self, launch: Launch) -> Run:
        """All that is known of a run before its output is read."""
        run, step, at = Run.of(launch), launch.step, self.steps.index(launch.step)
        run.setting.unfinished = step.background or not self.is_over
        run.setting.decides = self.status.suspects == [step] and step in self.status.proven
        run.log = log_of(step) or (self.job if self.running else "")
        run.changed_before = any(each.changes_files for each in self.steps[: at + 1])
        run.changed_after = any(each.changes_files for each in self.steps[at + 1 :]) or self._is_before_a_script(at)
        run.stashed = steps.leave_stashed(self.steps[:at])
        return run

    def _is_before_a_script(self, at: int) -> bool:
        """A script may change any file. That matters where the files before the call are surely those that ran."""
        checks = [launch.step for launch in self.launches if launch.kind]
        is_first = all(step in checks or not step.can_fail for step in self.steps[:at])
        return is_first and any(step.is_interpreter and step not in checks for step in self.steps[at + 1 :])

    def _judge(self, part: _Part, parts: list[_Part]) -> list[Run]:
        setting, runs = part.run.setting, []
        setting.succeeded, setting.may_not_have_run = part.step.outcome, part.step.may_not_have_run
        setting.answers = part.run.tool != GIT_HOOKS and not part.is_red
        beside = [other for other in parts if other is not part and other.view.lines is part.view.lines]
        alone = not any(other.may_show_errors for other in beside)
        for runner in part.readings:
            run = part.run.read_as(runner)
            run.scope = part.launch.scope(runner)
            if not part.launch.is_idle(runner):
                runs += outcomes.judged(run, self._own(part, runner, beside), part.view, alone=alone)
        return runs + outcomes.other_checks(part.run, part.view)

    def _own(self, part: _Part, runner: str, beside: list[_Part]) -> Reading:
        """Without what another command may have printed. A failure, and a runner's own exit status, stand."""
        others = [other for other in beside if runner and runner in other.readings]
        reading = part.share(runner, others) if others else part.readings[runner]
        if (reading.red and part.launch.kind) or (part.launch.direct and part.step.succeeded):
            return reading
        return Reading() if self.screen.may_be_foreign(part.run.log, runner) else reading


def kind_of(check: str, workspace: Workspace) -> str:
    """Of a command in `required_checks`; "" if it is unknown."""
    kinds = [launch.kind for launch in Call(check, workspace.root, workspace).launches if launch.kind]
    return "tests" if "tests" in kinds or "any" in kinds else "".join(kinds[:1])
