"""From a shell call and its output to the runs in it."""

from __future__ import annotations

import os

from . import RED, checksum, launches, outcomes, steps
from .readers import Reading, reader_of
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

# They change how a run looks or where it keeps its caches, not what passes.
HARMLESS = ("COLOR", "CACHE", "TERM", "COLUMNS", "BACKTRACE", "UNBUFFERED", "BYTECODE", "TELEMETRY", "PAGER", "VERBOSE")
GOES_ON = ("--workspaces", "-ws", "--ws", "--filter=*", "*", "-i", "--ignore-errors")  # past a package's failure
ESCAPES = {"\\n": "\n", "\\t": "\t", "\0": "1", "%d": "1", "%s": "1", "'": "\n", '"': "\n"}
GIT_CHANGES = ("stash", "checkout", "switch", "restore", "reset", "clean", "pull", "merge", "rebase", "revert", "apply")
GIT_KEEPS = ("list", "show", "drop", "-b", "-c", "--soft", "--staged")


def _changes_files(step: Step) -> bool:
    from hookpack.code import scope

    args = step.command.argv[1:]
    if step.program == "git" and any(arg in GIT_CHANGES for arg in args[:3]):
        return not any(arg in GIT_KEEPS for arg in args)
    return "--fix" in args or any(effect.place.rel and scope.language(effect.place.rel) for effect in step.effects)


def _is_harmless(variable: str) -> bool:
    return variable == "CI" or any(word.endswith(HARMLESS) for word in variable.split("_"))


class _Part:
    """A launch, and the lines in which its output is."""

    def __init__(self, step: Step, launch: Launch, run: Run, screen: Screen) -> None:
        self.step, self.launch, self.run = step, launch, run
        shown = screen.shown_by(step)
        self.view = screen.view(shown or step)
        self.section = screen.section(shown) if shown else (-1, id(self))
        self.readings: dict[str, Reading] = {}  # by runner; under "" an empty one, where no reader applies

    @property
    def has_run(self) -> bool:
        return any(reading.summed for reading in self.readings.values())

    @property
    def may_have_failed(self) -> bool:
        """In a way that shows in its lines."""
        is_check = self.launch.kind in ("lint", "types", "build")
        return not self.step.succeeded and (is_check or any(reading.red for reading in self.readings.values()))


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
        self.text, self.cwd, self.workspace = text, cwd, workspace
        self.failed, self.job, self.running = failed, job and f"job:{job}", running
        self.steps, self.status = steps.trace(text, cwd, workspace)
        self.launches = [(step, launch) for step in self.steps for launch in launches.launches(step.command, text)]
        self.screen = Screen(self.steps, output, in_order=all(step.merges for step, _ in self.launches))
        self.is_over = not (running or outcomes.was_killed(self.screen.lines))
        if failed is not None and self.is_over:
            self.status.conclude(failed=failed)

    @property
    def printed(self) -> list[str]:
        files = [path for step in self.steps if step.program in FILE_READERS for path in files_of(step)]
        return files + ([self.job] if self.job and not self.text else [])

    @property
    def asks_ci(self) -> bool:
        """Whether it looks at checks that ran on a server."""
        asking = (step.command.argv for step in self.steps if step.program in ("gh", "glab"))
        return any(not {"run", "checks", "ci"}.isdisjoint(argv[1:3]) for argv in asking)

    def runs(self, required: Sequence[str] = ()) -> list[Run]:
        parts = self._parts(self._required(required))
        for part in parts:
            for earlier in part.step.needs if part.has_run else ():
                earlier.succeeded = True
        runs: list[Run] = []
        failed: set[Step] = set()
        for part in parts:
            if failed.isdisjoint(part.step.needs):
                found = self._judge(part, [other for other in parts if other.section == part.section])
                failed.update([part.step] if any(run.outcome == RED for run in found) else ())
                runs += found
        return runs

    def settle(self, pending: dict[str, Any]) -> list[Run]:
        """An earlier run, by what this call prints of its log."""
        run = Run.restored(pending)
        printer = next(iter(self.screen.printers(run.log)[::-1]), None)
        if run.log == self.job and run.setting.unfinished and self.is_over:
            view = View(self.screen.lines, [], is_cut=self.screen.is_cut or not run.setting.is_whole)
            view.has_end, run.setting.unfinished = run.setting.has_end, False
            run.setting.succeeded = not self.failed if run.setting.decides and self.failed is not None else None
        elif printer and not any(log_of(step) == run.log for step in self.steps):
            view = self.screen.view(printer)
        else:
            return []
        readings = outcomes.readings(run, view, ())
        return [found for runner in readings for found in outcomes.judged(run.read_as(runner), readings[runner], view)]

    def _cwd_of(self, step: Step) -> str:
        return os.path.realpath(step.command.cwd if os.path.isdir(step.command.cwd) else self.cwd)

    def _scope(self, step: Step, launch: Launch, runner: str) -> Scope:
        cwd = self._cwd_of(step)
        return launch.scope(runner, cwd, self.workspace.root_of(cwd) or self.workspace.root)

    def _required(self, checks: Sequence[str]) -> dict[Step, list[str]]:
        """The steps that make up each check. One of several commands counts only if the call has them all."""
        found: dict[Step, list[str]] = {}
        for check in checks:
            wanted = [step for step in steps.trace(check, self.workspace.root, self.workspace)[0] if step.can_fail]
            matches = [[step for step in self.steps if self._is_check(step, part)] for part in wanted]
            for step in (step for match in matches for step in match) if all(matches) else ():
                found.setdefault(step, []).append(check)
        return found

    def _is_check(self, step: Step, wanted: Step) -> bool:
        """The same tool on no less, with each long option that the check spells out."""
        own, asked = (launches.launches(each.command, "") for each in (step, wanted))
        if not asked or not asked[0].kind:
            return step.command.argv == wanted.command.argv
        return all(
            any(
                launch.does(other)
                and self._scope(step, launch, launch.runner).includes(self._scope(wanted, other, other.runner))
                for launch in own
            )
            for other in asked
        )

    def _parts(self, required: dict[Step, list[str]]) -> list[_Part]:
        """A command that says nothing of tests is looked into only if no other does."""
        declared = any(launch.kind in ("tests", "any") for _, launch in self.launches)
        found = [pair for pair in self.launches if pair[1].kind or pair[0] in required or not declared]
        known = {step for step, _ in found}
        found += [(step, launches.Launch("", step.program, [])) for step in required if step not in known]
        direct = [launch.runner for _, launch in found]
        parts = []
        for step, launch in found:
            part = _Part(step, launch, self._begun(step, launch, required.get(step, [])), self.screen)
            part.readings = outcomes.readings(part.run, part.view, direct)
            parts.append(part)
        return parts

    def _begun(self, step: Step, launch: Launch, required: list[str]) -> Run:
        """All that is known of a run before its output is read."""
        run = Run(launch.kind, launch.tool, launch.runner, self._scope(step, launch, launch.runner))
        setting, command, at = run.setting, step.command, self.steps.index(step)
        setting.cwd, setting.direct, setting.declared = self._cwd_of(step), launch.direct, bool(launch.kind)
        setting.sure, setting.unfinished = launch.sure, step.background or not self.is_over
        setting.goes_on = not launch.direct and any(arg in GOES_ON for arg in command.argv)
        setting.decides = self.status.suspects == [step] and step in self.status.proven
        setting.is_whole = not (step.filters or step.muted)
        setting.has_end = not step.muted and all(stage.program in ("tail", "tee") for stage in step.filters)
        run.root, run.required = self.workspace.root_of(setting.cwd), required
        run.identity = checksum("\0".join([setting.cwd, *command.argv]))
        run.variables = {name: checksum(value) for name, value in command.env.items() if not _is_harmless(name)}
        run.log = log_of(step) or (self.job if self.running else "")
        run.changed_before = any(map(_changes_files, self.steps[: at + 1]))
        run.changed_after = any(map(_changes_files, self.steps[at + 1 :]))
        stashes = [each.command.argv[2:3] for each in self.steps[:at] if each.command.argv[:2] == ["git", "stash"]]
        run.stashed = bool(stashes) and stashes[-1] in ([], ["push"], ["save"], ["-u"], ["-q"], ["--include-untracked"])
        return run

    def _judge(self, part: _Part, beside: list[_Part]) -> list[Run]:
        """`beside` are all whose output lies in the same lines."""
        runs = []
        part.run.setting.succeeded = part.step.outcome
        part.run.setting.suspected = bool(part.step.suspects) or any(step.suspects for step in part.step.needs)
        for runner, reading in part.readings.items():
            sharing = [other for other in beside if runner and runner in other.readings] or [part]
            if part is not sharing[-1] or part.launch.is_idle(runner):
                continue
            run = self._joined(runner, sharing)
            run.setting.answers = part.step.program != "git" and not any(each.red for each in part.readings.values())
            trusted = reading if self._is_own(runner, reading, sharing) else Reading()
            others = [other for other in beside if other is not part and other.may_have_failed]
            runs += outcomes.judged(run, trusted, part.view, alone=not others)
        return runs + outcomes.other_checks(part.run, part.view)

    def _joined(self, runner: str, sharing: list[_Part]) -> Run:
        """One run for the commands whose lines cannot be told apart."""
        run = sharing[-1].run.read_as(runner)
        scopes = [self._scope(part.step, part.launch, runner) for part in sharing]
        run.scope = scopes.pop()
        for part, scope in zip(sharing, scopes):
            run.scope = run.scope.union(scope) if part.run.changed_after == run.changed_after else run.scope
            run.variables = {**part.run.variables, **run.variables}
            run.required = list(dict.fromkeys(part.run.required + run.required))
        statuses = [part.step.outcome for part in sharing]
        run.setting.succeeded = False if False in statuses else None if None in statuses else True
        run.setting.direct &= len(sharing) == 1 or all(part.view.has_end for part in sharing)
        return run

    def _is_own(self, runner: str, reading: Reading, sharing: list[_Part]) -> bool:
        """Whether the lines are what the last of these commands printed on the files as they are."""
        part = sharing[-1]
        if reading.red:
            first, last = (self.steps.index(each.step) for each in (sharing[0], part))
            again = len({each.run.identity for each in sharing}) < len(sharing)
            is_mixed = again or any(map(_changes_files, self.steps[first:last]))
            return not is_mixed and (part.run.setting.declared or not self._prints_logs(part))
        return not runner or not (self._prints_logs(part) or self._is_forged(runner, part))

    def _beside(self, part: _Part) -> list[Step]:
        return [step for step in self.steps if not step.sink and self.screen.section(step) == part.section]

    def _prints_logs(self, part: _Part) -> bool:
        """Whether its lines may be those of a file that it did not write, which may be the log of any run."""
        from hookpack.code import scope

        files = {path for step in self._beside(part) if step.program in FILE_READERS for path in files_of(step)}
        return any(os.path.isfile(path) and not scope.language(path) for path in files - {part.run.log})

    def _is_forged(self, runner: str, part: _Part) -> bool:
        """Whether the call's own words read as a green run."""
        commands = [step.command for step in self._beside(part)]
        printers = [each for each in commands if each.argv[0] in launches.PRINTERS or launches.is_one_liner(each)]
        if not printers and "<<" not in self.text:
            return False
        said = "\n".join([self.text[-8000:], *(" ".join(command.argv[1:])[:2000] for command in printers[:50])])
        for sign, meant in ESCAPES.items():
            said = said.replace(sign, meant)
        reading = Reading()
        reader_of(runner).read(said.split("\n"), reading)
        return reading.green


def kind_of(check: str, workspace: Workspace) -> str:
    """Of a command in `required_checks`; "" if it is unknown."""
    kinds = [launch.kind for _, launch in Call(check, workspace.root, workspace).launches if launch.kind]
    return "tests" if "tests" in kinds or "any" in kinds else "".join(kinds[:1])
