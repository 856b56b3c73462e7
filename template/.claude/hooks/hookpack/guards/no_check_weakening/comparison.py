"""What the rules look at: the settings, steps and directives of a change, each before and after."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from hookpack.code import languages, scope
from hookpack.code.syntax import occurrences
from hookpack.code.test_config import format_of, formats, is_manifest, tools
from hookpack.code.test_config.formats.document import Entry
from hookpack.code.test_config.roles import Setting
from hookpack.model import Action, Change, Comments, Finding

from . import settings, steps, suppressions
from .steps import Step


class _File:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.rel = rel = change.place.rel
        old = formats.read(format_of(rel), change.before or "")
        new = old if change.after == change.before else formats.read(format_of(rel), change.after or "")
        self.new = old if new.broken else new  # its tool will say so, and what follows the fault is not gone
        self.settings = settings.Settings(rel, old), settings.Settings(rel, self.new)
        self.scripts = tools.scripts_in(rel, old), tools.scripts_in(rel, self.new)
        # A project that is founded or wound up had no checks, or needs none.
        self.is_judged = not (is_manifest(rel) and (change.added or change.removed))
        self.comments = Comments(self.new.comments.copy, old.comments.copy)
        self.is_gone: Callable[[str], bool] = lambda pattern: False

    @property
    def scripts_differ(self) -> bool:
        old, new = ([{**vars(script), "entry": None} for script in side] for side in self.scripts)
        return old != new

    def finding(self, rule: str, entry: Entry, line: int, message: str, *, anywhere: bool = False) -> Finding:
        """A marker may stand in the entry's table or job, or `anywhere` if the cause lies elsewhere or is gone."""
        last = self.new.text.count("\n") + 1
        span = (1, last)
        if entry.document is self.new and not anywhere:
            kin = (self.new.below(*entry.path[:1]) if len(entry.path) > 1 else []) or [entry]
            span = (min(entry.line, kin[0].line) - 2, max(entry.last, kin[-1].last) + 1)
        line = 0 if self.change.removed else min(line, last)
        return Finding(rule, self.rel, line, message, span=span, comments=self.comments)


class _Comparison:
    """By file, the settings that differ and the steps that ask less. Either may have moved to a file `around`."""

    def __init__(self, files: list[_File], around: list[_File]) -> None:
        values = settings.Comparison([file.settings for file in files], [file.settings[0] for file in around])
        scripted = [file for file in files if file.scripts_differ]
        weaker = _steps(scripted, around, values) if scripted else {}
        self.settings = {file: list(values.changed(*file.settings)) for file in files if file.is_judged}
        self.steps = {file: weaker.get(file, []) for file in self.settings}


def _steps(files: list[_File], around: list[_File], values: settings.Comparison) -> dict[_File, list[Step]]:
    """A floor or a choice of tests may move between a command line and the settings, so `values` learns of them."""
    runs = {file: steps.Runs(*file.scripts, file.is_gone) for file in files}
    for run in (run for each in runs.values() for run in each.fresh):
        values.floors += [run.floor] if run.floor else []
        values.picked += run.targets if run.kind == "test" else []
    standing = [run for file in around for run in steps.find(file.scripts[0])]
    comparison = steps.Comparison(list(runs.values()), standing, values.floors)
    return {file: list(comparison.weaker_steps(each)) for file, each in runs.items()}


class Facts:
    """A rule passes its `decide`, which says what is wrong with one setting, step or directive, or gives ""."""

    def __init__(self, action: Action, files: list[Change], conftests: list[Change], silenced: list[Change]) -> None:
        self._action, self._changes, self._silenced = action, files, silenced
        self.conftests = conftests

    @cached_property
    def _alone(self) -> _Comparison:
        return _Comparison(list(map(_File, self._changes)), [])

    @cached_property
    def _in_context(self) -> _Comparison:
        from .surroundings import Surroundings

        files, around = list(map(_File, self._changes)), Surroundings(self._action, self._changes)
        for file in files:
            file.is_gone = partial(around.is_gone, file.rel.rpartition("/")[0])
            file.settings[0].forget(file.settings[1], file.is_gone)
        return _Comparison(files, list(map(_File, around.neighbours())))

    def _confirmed(self, find: Callable[[_Comparison], Iterator[Finding]]) -> list[Finding]:
        """Once something seems lost, look around: it may have moved in an earlier edit, or gone with its files."""
        return list(find(self._in_context)) if any(find(self._alone)) else []

    def settings(self, rule: str, role: type[Setting], decide: Callable[[settings.Changed], str]) -> list[Finding]:
        """Among those of one role that the tools list for the rule."""

        def find(comparison: _Comparison) -> Iterator[Finding]:
            for file, changed in comparison.settings.items():
                once = {decide(each): each.entry for each in changed if each.is_for(rule, role)}
                yield from (file.finding(rule, entry, entry.line, text) for text, entry in once.items() if text)

        return self._confirmed(find)

    def steps(self, rule: str, decide: Callable[[Step], str]) -> list[Finding]:
        def find(comparison: _Comparison) -> Iterator[Finding]:
            for file, weaker in comparison.steps.items():
                yield from _by_job(
                    rule, file, {f"{step.name} {loss}": step for step in weaker if (loss := decide(step))}
                )

        return self._confirmed(find)

    @cached_property
    def _directives(self) -> dict[Change, list[list[suppressions.Use]]]:
        return {
            change: [suppressions.find(scope.language(change.place.rel), side) for side in languages.sides(change)]
            for change in self._silenced
            if not suppressions.is_generated((change.after if change.added else change.before) or "")
        }

    def directives(self, rule: str, decide: Callable[[suppressions.Use], str], advice: str = "") -> list[Finding]:
        findings = []
        for change, sides in self._directives.items():
            hits = [[use.occurrence(rule, what) for use in side if (what := decide(use))] for side in sides]
            findings += added(change, *hits)
        for finding in findings:
            finding.advice = advice
        return findings


def _by_job(rule: str, file: _File, losses: dict[str, Step]) -> Iterator[Finding]:
    """What befalls one job, or has one cause, is one finding, so that one marker answers it."""
    groups: dict[object, list[str]] = {}
    for message, step in losses.items():
        groups.setdefault(step.place.script.never or step.place.script.owner, []).append(message)
    for messages in groups.values():
        step, text = losses[messages[0]], "; ".join(messages[:3]) + ("; and more" if messages[3:] else "")
        anywhere = (step.old.skipped, step.old.condition) != (step.new.skipped, step.new.condition)
        yield file.finding(rule, step.place.script.entry, step.place.line, text, anywhere=anywhere)


def added(change: Change, before: list[occurrences.Occurrence], after: list[occurrences.Occurrence]) -> list[Finding]:
    """A finding for each place in a source file that only the new text has."""
    old, new = languages.sides(change)
    once = {hit.message: hit for hit in reversed(occurrences.added(before, after))}.values()
    return occurrences.marked([hit.finding(change.place.rel, new) for hit in once], old, new)
