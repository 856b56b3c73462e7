"""What a call's output shows of each of its steps."""

from __future__ import annotations

import os

from hookpack.shell import UNKNOWN

from . import LONGEST, plain_lines
from .readers import reader_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .steps import Step

GREPS = ("grep", "egrep", "fgrep", "rg")
FILE_READERS = (*GREPS, "head", "tail", "cat", "bat", "less", "more", "tac", "nl", "zcat", "sed", "awk", "cut", "sort")
CLIENT_CUTS = ("truncated ...", "truncated…", "truncated]", "output truncated", "Output too large")
TRIMMED = 4  # blank lines that a client may take off the ends
PRINTERS = ("echo", "printf", "yes")
ESCAPES = {"\\n": "\n", "\\t": "\t", UNKNOWN: "1", "%d": "1", "%s": "1", "'": "\n", '"': "\n"}
MOST_SAID = 20_000


class View:
    """The lines among which a step's output is, and what may be missing from them."""

    def __init__(self, lines: list[str], pipeline: list[Step], *, is_cut: bool) -> None:
        self.lines = lines
        ends = {step.program for step in pipeline if step.program in ("head", "tail") and _may_cut(step, lines)}
        self.sieves = [step for step in pipeline if step.program not in ("head", "tail", "cat", "tee")]
        self.headed = "head" in ends
        self.has_end = not (self.sieves or self.headed)
        self.is_uncut = not (ends or is_cut)
        self.is_whole = self.has_end and self.is_uncut
        self.is_verbatim = all(map(_leaves_summaries, self.sieves))

    def would_show(self, word: str) -> bool:
        """Whether a last line that starts with `word` would be in sight."""
        return self.has_end or (
            bool(self.sieves) and not self.headed and all(_keeps(each, word) for each in self.sieves)
        )


def _flags(step: Step) -> str:
    return "".join(arg[1:] for arg in step.command.argv[1:] if arg[:1] == "-" and arg[:2] != "--")


def _may_cut(step: Step, lines: list[str]) -> bool:
    numbers = [word.lstrip("-n=lies") for word in step.command.argv[1:]]
    limit = next((int(number) for number in numbers if number.isdecimal() and len(number) < 10), 10)
    return (
        "c" in _flags(step)
        or any(number[:1] == "+" for number in numbers)
        or len(lines) + (TRIMMED if lines else 2) >= limit
    )


def _leaves_summaries(sieve: Step) -> bool:
    """Whether a summary that comes through is whole."""
    drops_failures = "v" in _flags(sieve) and "fail" in " ".join(sieve.command.argv).lower()
    return sieve.program in GREPS and "o" not in _flags(sieve) and not drops_failures


def _keeps(sieve: Step, word: str) -> bool:
    if not word or sieve.program not in GREPS or not set(_flags(sieve)) <= set("EeiaABC0123456789"):
        return False
    patterns = "|".join(sieve.command.argv[1:]).translate(dict.fromkeys(b"^()\\"))
    return word.lower() in patterns.lower().split("|") if "i" in _flags(sieve) else word in patterns.split("|")


def files_of(step: Step) -> list[str]:
    """The files that it may print or, for `tee`, write."""
    names = [arg for arg in step.command.argv[1:20] if arg[:1] != "-" and UNKNOWN not in arg]
    return [os.path.normpath(os.path.join(step.command.cwd, name)) for name in names]


def sink_of(step: Step) -> str:
    """The file in which its output ends, or "" for the screen."""
    return next((stage.sink for stage in (step, *step.filters) if stage.sink), "")


def log_of(step: Step) -> str:
    """The file that holds all its output, and nothing older."""
    first = step.filters[0] if step.filters and not step.sink else None
    teed = files_of(first)[:1] if first and first.program == "tee" and "a" not in _flags(first) else []
    log = "".join(teed) or step.sink
    return "" if log.startswith("/dev/") and not log.startswith("/dev/shm/") else log


def _said(step: Step) -> str:
    is_shown = step.program == "echo" and not (step.filters or step.sink or step.muted)
    return " ".join(step.command.argv[1:]).strip() if is_shown else ""


def _is_echo(said: str, line: str) -> bool:
    before, hole, after = said.partition(UNKNOWN)
    return line == said or (bool(hole) and line.removeprefix(before).removesuffix(after).isdecimal() and before in line)


class Screen:
    """A call's output. What the call itself echoes parts it into sections, and may tell of exit statuses."""

    def __init__(self, text: str, steps: list[Step], output: str, *, in_order: bool) -> None:
        """It is not `in_order` if a check has a stream of errors apart, which some clients put last."""
        self.text, self.steps, self.lines = text, steps, plain_lines(output)
        self.is_cut = len(output) > LONGEST or any(mark in output for mark in CLIENT_CUTS)
        self.marks = self._echoes()  # from an echo's place among the steps to its line
        for at, number in self.marks.items():
            steps[at].has_run()
            status, said = steps[at].echoes, _said(steps[at])
            if status and UNKNOWN in said:
                status.conclude(failed=self.lines[number].strip() != said.replace(UNKNOWN, "0"))
        if not in_order:
            echoed, self.marks = set(self.marks.values()), {}
            self.lines = [line for number, line in enumerate(self.lines) if number not in echoed]

    def _echoes(self) -> dict[int, int]:
        """Only a text that is printed as often as it is echoed tells where each echo stands."""
        echoes: dict[str, list[int]] = {}
        for at, step in enumerate(self.steps):
            echoes.setdefault(_said(step), []).append(at)
        marks: dict[int, int] = {}
        for said in list(filter(None, echoes))[:20]:
            found = [at for at, line in enumerate(self.lines) if _is_echo(said, line.strip())]
            marks.update(zip(echoes[said], found) if len(found) == len(echoes[said]) else ())
        return marks

    def section(self, step: Step) -> tuple[int, int]:
        at = self.steps.index(step)
        start = max((line + 1 for place, line in self.marks.items() if place < at), default=0)
        return start, min((line for place, line in self.marks.items() if place > at), default=len(self.lines))

    def printers(self, path: str) -> list[Step]:
        return [step for step in self.steps if step.program in FILE_READERS and path in files_of(step)]

    def shown_by(self, step: Step) -> Step | None:
        """The step whose section has this one's output: itself, or a later one that prints its log."""
        if not sink_of(step):
            return step
        later = self.steps[self.steps.index(step) :]
        return next((printer for printer in self.printers(log_of(step))[::-1] if printer in later), None)

    def view(self, step: Step) -> View:
        """Of a step that prints a file, the view is of that file."""
        pipeline = [step, *step.filters] if step.program in FILE_READERS else step.filters
        start, end = self.section(step)
        view = View([] if sink_of(step) else self.lines[start:end], pipeline, is_cut=self.is_cut)
        if step.muted or sink_of(step):
            view.has_end = view.is_whole = False
            view.sieves = []
        return view

    def may_be_foreign(self, shown: Step, log: str, runner: str) -> bool:
        """Whether a pass in its section may come from a file other than `log`, or from the call's own words."""
        from hookpack.code import scope

        section = self.section(shown)
        beside = [step for step in self.steps if not step.sink and self.section(step) == section] if runner else []
        files = {path for step in beside if step.program in FILE_READERS for path in files_of(step)} - {log}
        return any(os.path.isfile(path) and not scope.language(path) for path in files) or self._forges(beside, runner)

    def _forges(self, steps: list[Step], runner: str) -> bool:
        printed = [" ".join(step.command.argv[1:]) for step in steps if step.program in PRINTERS or step.is_one_liner]
        said = "\n".join([self.text, *printed])[-MOST_SAID:]
        for sign, meant in ESCAPES.items():
            said = said.replace(sign, meant)
        return bool(runner and (printed or "<<" in said)) and reader_of(runner).read(said.split("\n")).green
