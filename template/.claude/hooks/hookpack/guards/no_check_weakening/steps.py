"""Pairs each check that ran before with the run that takes its place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from hookpack.code.test_config import patterns
from hookpack.code.test_config.tools import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.shell.checks.run import Run

SUBSETS = {"unit", "smoke", "fast", "quick", "short"}
MOST_RIVALS = 30  # the runs that one is weighed against, which keeps the cost linear


class Step:
    """A check before and after. If it `is_removed`, `new` is the same run as `old`.

    `others` are the change's other new runs, with which it may share the work.
    `floor` is the highest coverage floor that it adds anywhere.
    """

    def __init__(self, old: Run, new: Run, others: Iterable[Run] = (), floor: float = 0) -> None:
        self.old, self.new = old, new
        self.place = new
        self.name = f"the `{new.name}` run"
        self.is_test = new.kind == "test"
        self.is_removed = old is new
        self.is_gutted = False  # its task or script is still there to be called, and does nothing
        self.successor = ""  # an unknown program that stands where it was removed
        self.switched_off = _switched_off(old, new)
        self.floor = max(new.floor, floor) if new.subject == old.subject else old.floor
        self.ceiling = new.ceiling if new.subject == old.subject else old.ceiling
        self.omitted = patterns.lost(list(new.omitted), list(old.omitted)) if new.subject == old.subject else []
        self.narrowed = "" if self.switched_off else _narrowed(old, new)
        self.is_split = bool(self.narrowed) and _rest_runs_elsewhere(old, new, others)  # None if it may be

    @property
    def asks_less(self) -> bool:
        """In any way. Which of them is wrong is for the rules to say."""
        old, new = self.old, self.new
        laxer = self.is_test and ((new.updates and not old.updates) or (new.condition and not old.condition))
        fewer = (self.narrowed and not self.is_split) or self.omitted
        return any((self.switched_off, laxer, fewer, self.floor < old.floor, self.ceiling > old.ceiling))


def _switched_off(old: Run, new: Run) -> str:
    if new.cannot_fail and not old.cannot_fail:
        return "can no longer fail"
    return f"no longer checks a change: {new.skipped}" if new.skipped and not old.skipped else ""


def _narrowed(old: Run, new: Run) -> str:
    if new.subject != old.subject:
        if old.task == "test" and SUBSETS.intersection(patterns.words(new.task)) and new.subject[2] == old.subject[2]:
            return "takes the place of the whole suite"
        if any((old.task not in ("", "test"), old.picked, old.choice.bans, new.kind != "test")):
            return ""  # two runners' filters cannot be compared
    if narrowing := new.choice.narrows(old.choice):
        return f"is narrowed by `{narrowing.strip()}`"
    if _has_fewer_targets(old, new):
        return f"is narrowed to {' '.join(new.targets)}"
    return f"is no longer given `{min(old.widened)}`" if old.widened and not new.widened else ""


def _has_fewer_targets(old: Run, new: Run) -> bool:
    counts = patterns.names_tests if new.kind == "test" else patterns.names_source
    is_loss = any(map(counts, patterns.lost(old.targets, new.targets))) if old.targets else new.kind == "test"
    return is_loss and bool(new.targets) and patterns.narrower(old.targets, new.targets)


def _may_share(new: Run, other: Run) -> bool:
    """Whether `other` runs in CI or in the same task, and is not for the very same tests."""
    is_beside = other.kind == new.kind and (other.script.kind == "job" or other.script.owner == new.script.owner)
    return is_beside and (other.identity != new.identity or bool(other.choice.bans.keys() - new.choice.bans.keys()))


def _rest_runs_elsewhere(old: Run, new: Run, others: Iterable[Run]) -> bool | None:
    """What one run now leaves out, another picks. None if it may."""
    picked, banned, has_task = [], [], False
    for run in (run for run in others if _may_share(new, run)):
        picked += run.picked
        banned += list(run.choice.bans)
        has_task = has_task or bool(run.task)
    if not any((picked, banned, has_task)):
        return False
    left_out = patterns.lost(list(new.choice.bans), list(old.choice.bans))
    left_out += patterns.lost(old.targets, new.targets) if new.targets else []
    return not (patterns.lost(left_out, picked) if left_out else patterns.lost(new.picked or [""], banned)) or None


def _grouped(runs: Iterable[Run], key: Callable[[Run], object]) -> dict[object, list[Run]]:
    grouped: dict[object, list[Run]] = {}
    for run in runs:
        grouped.setdefault(key(run), []).append(run)
    return grouped


def _of_kind(kind: str, runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.script.kind == kind]


def _without(runs: list[Run], others: list[Run], key: Callable[[Run], object]) -> list[Run]:
    known = set(map(key, others))
    return [run for run in runs if key(run) not in known]


def _still_matters(run: Run, is_gone: Callable[[str], bool]) -> bool:
    """Take the files that are gone out of a run, and say whether it has any left."""
    had, run.targets = run.targets, [target for target in run.targets if not is_gone(target)]
    run.settle()
    return bool(run.targets or not had) and (run.subject[2] == "." or not is_gone(run.subject[2]))


def find(scripts: list[Script]) -> list[Run]:
    from hookpack.shell import checks  # with the shell's parser, which a new version or dependency does not need

    return checks.find(scripts)


class Runs:
    """Those of one file, before and after."""

    def __init__(self, old: list[Script], new: list[Script], is_gone: Callable[[str], bool]) -> None:
        self.old, self.new = find(old), find(new)
        self.owners: dict[tuple[str, ...], list[Script]] = {}
        for script in new:
            self.owners.setdefault(script.owner, []).append(script)
        self.old_owners = {script.owner for script in old}
        self.fresh = _without(self.new, self.old, lambda run: run.signature)
        self.gone = [
            run for run in _without(self.old, self.new, lambda run: run.signature) if _still_matters(run, is_gone)
        ]
        # A run that merely goes on in a new form cannot also stand in for another.
        self.unclaimed = _without(self.fresh, self.gone, lambda run: run.identity)
        self.new_of, self.fresh_of, self.unclaimed_of = (
            _grouped(runs, lambda run: run.script.owner) for runs in (self.new, self.fresh, self.unclaimed)
        )
        self.new_as = _grouped(self.new, lambda run: run.subject)

    def switched_off(self) -> Iterator[Step]:
        """Commands that stay word for word. Others like them, with other features or settings, make up for nothing."""
        now = _grouped(self.new, lambda run: (run.script.owner, run.subject, run.words))
        for was in self.old:
            same = now.get((was.script.owner, was.subject, was.words), [])
            if was.condition:  # its leg of the matrix may be gone, while the others run
                same = [run for run in same if run.cannot_fail or not run.skipped]
            if same and was.matters and all(_switched_off(was, run) for run in same):
                yield Step(was, same[0])

    def is_gutted(self, was: Run) -> bool:
        from hookpack.shell.checks import is_idle

        scripts = self.owners.get(was.script.owner, []) if was.script.kind in ("task", "file") else []
        return bool(scripts) and all(map(is_idle, scripts))

    def is_missed(self, was: Run) -> bool:
        """Whoever calls a task or script that is gone gets an error. Only `test` is called if it happens to exist."""
        if was.script.kind in ("job", "hook") or was.script.owner in self.owners:
            return True
        is_test_script = was.script.owner[-2:] == ("scripts", "test")
        return is_test_script and bool(self.owners) and all(run.kind != "test" for run in self.new)

    def removal(self, was: Run) -> Step:
        step = Step(was, was)
        step.name, step.is_gutted = f"the step that runs `{was.name}`", self.is_gutted(was)
        for run in [] if step.is_gutted else self.unclaimed[: 10 * MOST_RIVALS]:
            is_there = run.script.owner == was.script.owner or run.script.owner not in self.old_owners
            if is_there and (run.kind == "unknown" or patterns.says_test(run.task)) and run.counts:
                step.successor, step.place = run.name, run
                break
        return step


class Comparison:
    """A step may move to another job or file of the same change, or to one of the `standing` runs around it."""

    def __init__(self, files: list[Runs], standing: list[Run], floors: list[float]) -> None:
        new, fresh, gone, unclaimed = (
            [run for runs in files for run in getattr(runs, name)] for name in ("new", "fresh", "gone", "unclaimed")
        )
        self.jobs = _grouped(_of_kind("job", new + standing), lambda run: run.subject)
        self.sharers = [run for run in fresh if run.kind != "unknown" and run.counts][:MOST_RIVALS]
        self.fresh_as = _grouped(fresh, lambda run: run.identity)
        self.unclaimed = _grouped((run for run in unclaimed if run.script.kind != "options"), lambda run: run.kind)
        self.old_options = _grouped(_of_kind("options", gone + standing), lambda run: run.subject)
        self.floor = max(floors, default=0.0)

    def _step(self, old: Run, new: Run) -> Step:
        return Step(old, new, self.sharers, self.floor)

    def weaker_steps(self, runs: Runs) -> Iterator[Step]:
        yield from self._options(runs)
        yield from runs.switched_off()
        for was in sorted(runs.gone, key=lambda run: run.through):
            if was.matters:
                yield from self._fate(was, runs)

    def _options(self, runs: Runs) -> Iterator[Step]:
        """Arguments that every run of a program gets are compared with those that it got before, or with none."""
        pairs = [(self.old_options.get(run.subject, [run.bare()]), run) for run in _of_kind("options", runs.fresh)]
        if not _of_kind("options", runs.new):
            pairs += [([was], was.bare()) for was in _of_kind("options", runs.gone)]
        for earlier, run in pairs:
            steps = [self._step(was, run) for was in earlier]
            if all(step.asks_less for step in steps):
                steps[0].name = f"`{run.script.entry.key.replace('lines', run.program)}`"
                yield steps[0]

    def _heirs(self, was: Run, runs: Runs) -> list[Run]:
        """The new runs that may have taken its place, the likeliest kind of them alone."""
        same = [run for run in runs.fresh_of.get(was.script.owner, []) if run.identity == was.identity]
        if same or runs.is_gutted(was):
            return same
        own = [run for run in runs.unclaimed_of.get(was.script.owner, []) if run.kind == was.kind]
        alike = [run for run in own if run.subject == was.subject]
        return next(filter(None, (alike, own, self.fresh_as.get(was.identity), self.unclaimed.get(was.kind))), [])

    def _covers(self, new: Run, old: Run) -> bool:
        picks = all(names >= old.choice.picks.get(option, names) for option, names in new.choice.picks.items())
        targets = not new.targets or not patterns.lost(old.targets, new.targets)
        return picks and targets and new.script.kind != "options" and not self._step(old, new).asks_less

    def _is_covered(self, was: Run, runs: Runs, heirs: list[Run]) -> bool:
        """By a run of its own job or task. If it has no heir there, a job's run is also covered by another job's."""
        owner = was.script.owner
        if owner in runs.owners and (was.script.kind != "job" or any(run.script.owner == owner for run in heirs)):
            rivals = [run for run in runs.new_of.get(owner, []) if run.subject == was.subject][:MOST_RIVALS]
        else:
            rivals = runs.new_as.get(was.subject, [])[:MOST_RIVALS] + self.jobs.get(was.subject, [])[:MOST_RIVALS]
        return any(self._covers(run, was) for run in rivals)

    def _fate(self, was: Run, runs: Runs) -> Iterator[Step]:
        heirs = self._heirs(was, runs)[:MOST_RIVALS]
        if self._is_covered(was, runs, heirs):
            return
        if heirs and all(self._step(was, run).asks_less for run in heirs):
            step = self._step(was, heirs[0])
            step.place = step.new if step.new in runs.new_of.get(step.new.script.owner, []) else was
            yield step
        elif not heirs and not was.skipped and runs.is_missed(was):
            yield runs.removal(was)
