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

    def __init__(self, lines: list[str], pipeline: list[Step], *, is_cut: bool, is_muted: bool) -> None:
        self.lines = lines
        ends = {step.program for step in pipeline if step.program in ("head", "tail") and _may_cut(step, lines)}
        self.sieves = [step for step in pipeline if step.program not in ("head", "tail", "cat", "tee")]
        self.lacks_end = "head" in ends or is_muted
        self.has_end = not (self.sieves or self.lacks_end)
        self.is_uncut = not (ends or is_cut)
        self.is_whole = self.has_end and self.is_uncut
        self.is_verbatim = all(map(_leaves_summaries, self.sieves))

    def would_show(self, word: str) -> bool:
        """Whether a last line that starts with `word` would be in sight."""
        return not self.lacks_end and all(_keeps(sieve, word) for sieve in self.sieves)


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
    patterns, word = (patterns.lower(), word.lower()) if "i" in _flags(sieve) else (patterns, word)
    return any(f"|{pattern}" in f"|{word}" for pattern in patterns.split("|") if len(pattern) > 3)


def files_of(step: Step) -> list[str]:
    """The files that it may print or, for `tee`, write."""
    names = [arg for arg in step.command.argv[1:20] if arg[:1] != "-" and UNKNOWN not in arg]
    return [os.path.normpath(os.path.join(step.command.cwd, name)) for name in names]


def _is_sunk(step: Step) -> bool:
    return any(stage.sink for stage in (step, *step.filters))


def log_of(step: Step) -> str:
    """The file that holds all its output, and nothing older."""
    first = step.filters[0] if step.filters and not step.sink else None
    teed = files_of(first)[:1] if first and first.program == "tee" and "a" not in _flags(first) else []
    log = "".join(teed) or step.sink
    return "" if log.startswith("/dev/") and not log.startswith("/dev/shm/") else log


def _once(output: str) -> str:
    """Some versions of Claude Code give a failed command's output twice."""
    status, _, body = output.strip().partition("\n")
    half = body.strip()[: len(body.strip()) // 2].strip()
    return f"{status}\n{half}" if status.startswith("Exit code") and half and body.endswith(half) else output


def _is_echo(line: str, before: str, after: str, *, has_status: bool) -> bool:
    middle = line[len(before) :].removesuffix(after)
    return line.startswith(before) and (middle.isdecimal() if has_status else not middle)


class Screen:
    """A call's output, and which of its steps that shows."""

    def __init__(self, text: str, steps: list[Step], output: str) -> None:
        self.text, self.steps, self.lines = text, steps, plain_lines(_once(output))
        self.is_cut = len(output) > LONGEST or any(mark in output for mark in CLIENT_CUTS)

    def heed_echo(self, step: Step) -> None:
        """Take a status from the one line that `echo "exit $?"` or `|| echo failed` can have printed, and drop it."""
        before, has_status, after = " ".join(step.command.argv[1:]).partition(UNKNOWN)
        found = [line for line in self.lines if line and _is_echo(line, before, after, has_status=bool(has_status))]
        is_unique = sum(other.command.argv == step.command.argv for other in self.steps) == 1
        if step.echoes and len(found) == 1 and is_unique:
            step.echoes.conclude(failed=found[0] != f"{before}0{after}" if has_status else step.after_or)
            self.lines.remove(found[0])

    def printers(self, path: str) -> list[Step]:
        return [step for step in self.steps if step.program in FILE_READERS and path in files_of(step)]

    def view(self, step: Step) -> View:
        """Of its output on the screen, or else of its log where a later step prints that."""
        later = self.steps[self.steps.index(step) + 1 :]
        shown = [*filter(later.__contains__, self.printers(log_of(step)))][-1:] if _is_sunk(step) else [step]
        if not shown or _is_sunk(shown[0]):
            return View([], [], is_cut=True, is_muted=True)
        pipeline = shown[0].filters + (shown if shown[0].program in FILE_READERS else [])
        return View(self.lines, pipeline, is_cut=self.is_cut, is_muted=step.muted)

    def may_be_foreign(self, log: str, runner: str) -> bool:
        """Whether a pass may come from a file other than `log`, or from the call's own words."""
        from hookpack.code import scope

        files = {path for step in self.steps if step.program in FILE_READERS for path in files_of(step)} - {log}
        logs = (path for path in files if os.path.isfile(path) and not scope.language(path))
        return bool(runner) and (any(logs) or self._forges(runner))

    def _forges(self, runner: str) -> bool:
        printed = [" ".join(step.command.argv) for step in self.steps if step.program in PRINTERS or step.is_one_liner]
        said = "\n".join([self.text, *(words.partition(" ")[2] for words in printed)])[-MOST_SAID:]
        for sign, meant in ESCAPES.items():
            said = said.replace(sign, meant)
        return bool(printed or "<<" in said) and reader_of(runner).read(said.split("\n")).green
