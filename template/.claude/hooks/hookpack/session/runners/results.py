"""From a finished shell call to the test runs in it."""

from __future__ import annotations

import os

from . import commands, mentions_passing, places, signed
from .readers import Reading, reader_of
from .selection import Selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Command, ShellRun

    from .commands import Launch
    from .places import Test

# A task runner's own word that something failed, which may be tests whose lines were cut off.
GAVE_UP = (
    "make: *** ",
    "ERROR task failed",
    "ELIFECYCLE",
    "ERR_PNPM",
    "ERROR  run failed",
    "npm error",
    "error: script",
)
CLIENT_CUTS = ("truncated ...", "truncated…", "truncated]", "output truncated", "Output too large")
MOST_NAMED = 400


class Result:
    """One runner's part in a call."""

    __slots__ = (
        "runner",
        "outcome",
        "failed",
        "passed",
        "total",
        "selections",
        "identity",
        "listed",
        "complete",
        "narrowed",
        "foreign",
        "programs",
    )

    def __init__(self, runner: str, launches: list[Launch], root: str) -> None:
        self.runner = runner  # "" for one that has no reader
        self.outcome = "unknown"  # or "passed" or "failed"
        self.failed: list[Test] = []
        self.passed: list[Test] = []
        self.total = 0  # tests that ran, where it counts them
        self.selections = [Selection(launch, reader_of(runner) if runner else None, root) for launch in launches]
        self.identity = "\n".join(launch.identity for launch in launches)
        self.listed = False  # `failed` and `passed` hold all that ran
        self.complete = False  # `failed` holds all that failed
        built = runner and reader_of(runner).built and all(launch.built for launch in launches)
        self.programs = [launch.program for launch in launches] if built else []  # if it ran only their tests
        self.foreign = False  # all its output is in sight, and none is of a known runner
        self.narrowed = not all(selection.whole_files for selection in self.selections)

    def may_reach(self, test: Test) -> bool:
        """Whether it may have run a test of its runner."""
        if not any(selection.may_reach(test) for selection in self.selections):
            return False
        if not self.listed or not (test[0] or test[1]):
            return True
        shown = self.passed + self.failed
        if test[0] and all(place for place, _ in shown):
            found = any(places.holds(place, test[0]) for place, _ in shown)
            return found or (test[0][0] != "/" and self.scope != [])
        return not test[1] or self.scope != [] or any(places.overlap(other, test) for other in shown)

    @property
    def scope(self) -> list[str]:
        """The places in which it ran every test, by its command."""
        sure = [selection for selection in self.selections if not selection.vague and not self.narrowed]
        return [place for selection in sure for place, _ in selection.targets if place]


def _line_limit(command: Command) -> int:
    numbers = [word.lstrip("-n=lies") for word in command.argv[1:]]
    return next((int(number) for number in numbers if number.isdecimal() and len(number) < 10), 10)


class Call:
    """A finished shell call. `output` is an excerpt."""

    def __init__(self, text: str, cwd: str, shell: ShellRun, output: str, failed: bool | None) -> None:
        self.text = text
        self.shell = shell
        self.output = output
        self.failed = failed
        self.launches = commands.launches(shell.commands, text)
        for launch in self.launches:
            launch.cwd = launch.cwd if os.path.isdir(launch.cwd) else cwd
        self.lines = output[1:-1].split("\n")
        ends = [command for command in shell.commands if command.argv[0] in commands.ENDS]
        cuts = {end.argv[0] for end in ends if "-c" in end.argv or len(self.lines) >= _line_limit(end)}
        self.sieves = [command for command in shell.commands if command.argv[0] in commands.SIEVES and "|" in text]
        self.headed = "head" in cuts
        self.has_end = not (self.sieves or self.headed)
        self.is_whole = self.has_end and not cuts and not any(mark in output for mark in CLIENT_CUTS)
        joined = text.strip().replace("&&", "").replace(">&", "").replace("&>", "")
        self.is_chain = not any(sign in joined for sign in "|;&\n!`") and "$(" not in joined  # its status is theirs

    def results(self, root: str) -> list[Result]:
        if not self.launches or any(map(commands.stashes, self.shell.commands)):
            return []  # what ran under a stash was other code
        return [] if not self.launches[0].declared and self._prints_files() else self._results(root)

    def _results(self, root: str) -> list[Result]:
        hidden = [launch for launch in self.launches if not launch.runner]
        direct = dict.fromkeys(launch.runner for launch in self.launches if launch.runner)
        groups = self._groups()
        found, known = [], False
        for runner in dict.fromkeys([*direct, *(signed(self.output) if hidden else ())]):
            launches = [launch for launch in self.launches if launch.runner == runner] or hidden
            result = Result(runner, launches, root)
            reading = self._read(runner, groups, launches[0].cwd, root)
            known |= reading.summed  # even if it is forged, or says that no test ran
            if reading.green and self._is_forged(runner):
                found += [result] if runner in direct and self.is_chain and self._by_status(result) else []
            elif self._fill(result, reading, launches):
                found.append(result)
        self._heed_turbo(found)
        return found if found or known else self._unread(hidden, root)

    def _groups(self) -> dict[str, list[str]]:
        if all(launch.runner and launch.whole for launch in self.launches):
            return {"": self.lines}
        from . import tasks

        return tasks.by_label(self.lines)

    def _unread(self, hidden: list[Launch], root: str) -> list[Result]:
        """A run with no reader: the command says that it runs tests, or a script says that something passed."""
        if any(launch.declared for launch in hidden):
            gave_up = (self.failed and self.is_chain) or any(mark in self.output for mark in GAVE_UP)
            result = Result("", [] if gave_up else hidden, root)  # what failed cannot have mended a failure
            result.foreign = self.is_whole and bool(self.output.strip())
            return [result]
        scripted = any(launch.program != "git" for launch in hidden)
        return [Result("", [], root)] if scripted and mentions_passing(self.output) else []

    def _read(self, runner: str, groups: dict[str, list[str]], cwd: str, root: str) -> Reading:
        whole = Reading()
        for label, lines in groups.items():
            part = reader_of(runner).read(lines)
            bases = places.folders(label, lines, cwd)
            failed, passed = list(dict.fromkeys(part.failed))[:MOST_NAMED], _briefly(part.passed)
            where = {file: places.locate(file, bases, root) for file in {file for file, _ in failed + passed}}
            whole.failed += [(where[file], names) for file, names in failed]
            whole.passed += [(where[file], names) for file, names in passed]
            whole.passes += part.passes
            whole.failures += part.failures
            whole.passing |= part.passing
            whole.alarmed |= part.alarmed
            whole.summed |= part.summed
            whole.narrowed |= part.narrowed
        return whole

    def _fill(self, result: Result, reading: Reading, launches: list[Launch]) -> bool:
        """False if the runner did not run."""
        direct = bool(launches[0].runner)
        if all(selection.idle for selection in result.selections):
            return False
        if not reading.summed and not (reading.red and launches[0].declared):
            return direct and self._by_status(result)
        if not reading.red and self._prints_files():
            return self._by_status(result)
        result.failed, result.passed = reading.failed, reading.passed
        result.total = reading.passes + reading.failures
        result.narrowed |= reading.narrowed
        result.listed = self.is_whole and 0 < len(reading.passed) < MOST_NAMED
        result.complete = reading.summed and self.has_end and 0 < reading.failures <= len(reading.failed)
        if len({launch.identity for launch in launches}) < len(launches) and reading.red:
            result.failed, result.complete = [], False  # it ran twice, and the second run may have passed
        elif reading.red:
            result.outcome = "failed"
        elif not reading.green:
            return not self.has_end
        elif self._shows_all(result.runner, direct=direct):
            result.outcome = "passed"
        return True

    def _heed_turbo(self, found: list[Result]) -> None:
        """turbo ends by naming the tasks that failed, whose own lines may be far above."""
        if len(found) == 1 and any(line.startswith("Failed:    ") and "#test" in line for line in self.lines[-20:]):
            found[0].outcome = "failed"

    def _shows_all(self, runner: str, *, direct: bool) -> bool:
        """Whether a failure would have been seen."""
        reader = reader_of(runner)
        shown = not self.headed and all(commands.keeps(sieve, reader.alarm) for sieve in self.sieves)
        if direct:
            return shown or (reader.sums_up and len(self.launches) == 1)
        return shown and not self.failed and not any(mark in self.output for mark in GAVE_UP)

    def _by_status(self, result: Result) -> bool:
        """With no summary to read, the exit status may still tell."""
        if not self.is_chain or self.failed is None:
            return True
        alone = all(command.argv[0] == "cd" for command in self.shell.commands[:-1])
        silent = not any(line.strip() and not line.startswith("Exit code") for line in self.lines)
        if silent and (alone or not self.failed):
            result.outcome = "failed" if self.failed else "passed"
        return not self.failed or result.outcome == "failed"

    def _prints_files(self) -> bool:
        """Whether it shows a file that it did not write, which may be the log of any run."""
        written = {os.path.basename(effect.place.path) for effect in self.shell.effects}
        return any(
            os.path.basename(arg) not in written and "\0" not in arg and os.path.isfile(os.path.join(command.cwd, arg))
            for command in self.shell.commands[:200]
            if command.argv[0] in commands.FILE_READERS
            for arg in command.argv[1:20]
        )

    def _is_forged(self, runner: str) -> bool:
        """Whether the call's own words read as a green run."""
        printers = [c for c in self.shell.commands if c.argv[0] in commands.PRINTERS or commands.is_one_liner(c)]
        if not printers and "<<" not in self.text:
            return False
        said = "\n".join([self.text[-8000:], *(" ".join(command.argv[1:])[:2000] for command in printers[:50])])
        for sign, meant in (
            ("\\n", "\n"),
            ("\\t", "\t"),
            ("\0", "1"),
            ("%d", "1"),
            ("%s", "1"),
            ("'", "\n"),
            ('"', "\n"),
        ):
            said = said.replace(sign, meant)
        reading = reader_of(runner).read(said.split("\n"))
        return reading.green


def _briefly(passed: list[Test]) -> list[Test]:
    """Without the tests of a file that passed as a whole."""
    files = {file for file, names in passed if not names}
    return [test for test in dict.fromkeys(passed) if not test[1] or test[0] not in files][:MOST_NAMED]
