"""Reads the settings files of one change, and gives a finding for each check that they weaken."""

from __future__ import annotations

from hookpack.code.test_config import format_of, formats, is_manifest, tools, tools_of
from hookpack.model import Comments, Finding

from . import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from hookpack.code.test_config.formats.document import Entry
    from hookpack.model import Action, Change

    from .steps import Comparison, Steps, Weakening
    from .surroundings import Surroundings

# What is gone has no place, and a job's trigger stands far from it.
MARKED_ANYWHERE = ("never-runs", "conditional", "removed-step", "removed-lint-step")


class _File:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.rel = rel = change.place.rel
        self.old = formats.read(format_of(rel), change.before or "")
        self.new = self.old if change.after == change.before else formats.read(format_of(rel), change.after or "")
        if self.new.broken:  # its tool will say so, and what follows the fault is not gone
            self.new = self.old
        known = [tools.named(name) for name in tools_of(rel)]
        self.settings = settings.Settings(rel, self.old, known), settings.Settings(rel, self.new, known)
        self.scripts = [
            [script for tool in known for script in tool.scripts(side, rel)] for side in (self.old, self.new)
        ]
        self.last = self.new.text.count("\n") + 1
        self.comments = Comments(self.new.comments.copy, self.old.comments.copy)
        self.is_gone: Callable[[str], bool] = lambda pattern: False

    def forget(self, around: Surroundings) -> None:
        """Whatever was there only for files that have been removed."""
        self.is_gone = lambda pattern: around.is_gone(self.rel.rpartition("/")[0], pattern)
        self.settings[0].forget(self.settings[1], self.is_gone)

    @property
    def scripts_differ(self) -> bool:
        old, new = ([{**vars(script), "entry": None} for script in side] for side in self.scripts)
        return old != new

    @property
    def is_judged(self) -> bool:
        """A project that is founded or wound up had no checks, or needs none."""
        return not (is_manifest(self.rel) and (self.change.added or self.change.removed))

    def finding(self, rule: str, entry: Entry, line: int, message: str) -> Finding:
        """A marker may stand in the entry's table or job."""
        span = (1, self.last)
        if entry.document is self.new and rule not in MARKED_ANYWHERE:
            kin = (self.new.below(*entry.path[:1]) if len(entry.path) > 1 else []) or [entry]
            span = (min(entry.line, kin[0].line) - 2, max(entry.last, kin[-1].last) + 1)
        line = 0 if self.change.removed else min(line, self.last)
        return Finding(rule, self.rel, line, message, span=span, comments=self.comments)


def _steps(files: list[_File], around: list[_File]) -> tuple[Comparison, dict[_File, Steps]]:
    from hookpack.shell import checks

    from . import steps  # with the shell's parser, which a new version or dependency does not need

    by_file = {file: steps.Steps(file.scripts[0], file.scripts[1], file.is_gone) for file in files}
    standing = [run for file in around for run in checks.find(file.scripts[0])]
    return steps.Comparison(list(by_file.values()), standing), by_file


def _judge(files: list[_File], around: list[_File]) -> list[Finding]:
    scripted = [file for file in files if file.scripts_differ]
    runs, by_file = _steps(scripted, around) if scripted else (None, {})
    values = settings.Comparison([file.settings for file in files], [file.settings[0] for file in around])
    if runs:
        values.floors += runs.floors
        runs.floors = values.floors
        values.picked += [name for run in runs.fresh if run.kind == "test" for name in run.targets]
    found: list[Finding] = []
    for file in (file for file in files if file.is_judged):
        once = {message: (rule, entry) for rule, entry, message in values.weakenings(*file.settings)}
        found += [file.finding(rule, entry, entry.line, message) for message, (rule, entry) in once.items()]
        found += _of_steps(file, runs.weakenings(by_file[file])) if runs and file in by_file else []
    return found


def _of_steps(file: _File, weakenings: Iterable[Weakening]) -> Iterator[Finding]:
    """What befalls one job, or has one cause, is one finding, so that one marker answers it."""
    groups: dict[object, list[Weakening]] = {}
    told = set()
    for rule, run, message in weakenings:
        if message not in told:
            told.add(message)
            groups.setdefault((rule, run.script.never or run.script.owner), []).append((rule, run, message))
    for group in groups.values():
        rule, run, _ = group[0]
        message = "; ".join([message for _, _, message in group[:3]]) + ("; and more" if group[3:] else "")
        yield file.finding(rule, run.script.entry, run.line, message)


def findings(action: Action, changes: list[Change]) -> list[Finding]:
    """Once something seems lost, look around: it may have moved in an earlier edit, or gone with its files."""
    files = [_File(change) for change in changes]
    if not _judge(files, []):
        return []
    from .surroundings import Surroundings

    around = Surroundings(action, changes)
    for file in files:
        file.forget(around)
    return _judge(files, [_File(change) for change in around.neighbours()])
