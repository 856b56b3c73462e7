"""Each check that ran before must still run: as widely, as often, and able to fail."""

from __future__ import annotations

from hookpack.code.test_config import patterns
from hookpack.shell import checks
from hookpack.shell.checks.run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.test_config.tools import Script

    Loss = tuple[str, str]  # a rule, and what happened
    Weakening = tuple[str, Run, str]  # a rule, the run (of the old file if it is gone), and what happened

SUBSETS = {"unit", "smoke", "fast", "quick", "short"}
MOST_RIVALS = 30  # the runs that one is weighed against, which keeps the cost linear


def _switched_off(old: Run, new: Run) -> Loss | None:
    """CI shows a lint step that it skips or lets fail, so that only warns. A script shows nothing."""
    shown = new.script.kind == "job" and not new.hidden and not new.never
    lint_rule = "" if new.kind == "test" else "removed-lint-step" if shown else "lint-step"
    if new.cannot_fail and not old.cannot_fail:
        return lint_rule or "cannot-fail", "can no longer fail"
    if new.skipped and not old.skipped:
        return lint_rule or "never-runs", f"no longer checks a change: {new.skipped}"
    return None


def _narrowed(old: Run, new: Run) -> str:
    if new.subject != old.subject:
        part = SUBSETS.intersection(patterns.words(new.task)) and old.task == "test"
        if part and new.subject[2] == old.subject[2]:
            return "takes the place of the whole suite"
        if old.task not in ("", "test") or old.choice.picks or old.choice.bans or old.targets or new.kind != "test":
            return ""  # two runners' filters cannot be compared
    if narrowing := new.choice.narrows(old.choice):
        return f"is narrowed by `{narrowing.strip()}`"
    if new.targets and (old.targets or new.kind == "test") and patterns.narrower(old.targets, new.targets):
        counts = patterns.names_tests if new.kind == "test" else patterns.names_source
        if not old.targets or any(map(counts, patterns.lost(old.targets, new.targets))):
            return f"is narrowed to {' '.join(new.targets)}"
    return f"is no longer given `{min(old.widened)}`" if old.widened and not new.widened else ""


def _grouped(runs: list[Run], key: Callable[[Run], object]) -> dict[object, list[Run]]:
    grouped: dict[object, list[Run]] = {}
    for run in runs:
        grouped.setdefault(key(run), []).append(run)
    return grouped


def _of_kind(kind: str, runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.script.kind == kind]


def _subject(run: Run) -> object:
    return run.subject


def _still_matters(run: Run, is_gone: Callable[[str], bool]) -> bool:
    """Take the files that are gone out of a run, and say whether it has any left."""
    had, run.targets = run.targets, [target for target in run.targets if not is_gone(target)]
    run.settle()
    return bool(run.targets or not had) and (run.subject[2] == "." or not is_gone(run.subject[2]))


class Steps:
    """The runs of one file, before and after."""

    def __init__(self, old: list[Script], new: list[Script], is_gone: Callable[[str], bool]) -> None:
        self.old, self.new = checks.find(old), checks.find(new)
        self.owners: dict[tuple[str, ...], list[Script]] = {}
        for script in new:
            self.owners.setdefault(script.owner, []).append(script)
        self.old_owners = {script.owner for script in old}
        known, kept = ({run.signature for run in side} for side in (self.old, self.new))
        self.fresh = [run for run in self.new if run.signature not in known]
        self.gone = [run for run in self.old if run.signature not in kept and _still_matters(run, is_gone)]
        # A run that merely goes on in a new form cannot also stand in for another.
        went_on = {run.identity for run in self.gone}
        self.unclaimed = [run for run in self.fresh if run.identity not in went_on]
        self.new_of, self.fresh_of, self.unclaimed_of = (
            _grouped(runs, lambda run: run.script.owner) for runs in (self.new, self.fresh, self.unclaimed)
        )
        self.new_as = _grouped(self.new, _subject)

    def switched_off(self) -> Iterator[Weakening]:
        """Commands that stay word for word. Others like them, with other features or settings, make up for nothing."""
        now = _grouped(self.new, lambda run: (run.script.owner, run.subject, run.words))
        for was in (was for was in self.old if was.matters and was.script.kind != "options"):
            same = now.get((was.script.owner, was.subject, was.words), [])
            if was.condition:  # its leg of the matrix may be gone, while the others run
                same = [run for run in same if run.cannot_fail or not run.skipped]
            if same and (loss := _switched_off(was, same[0])) and all(_switched_off(was, run) for run in same):
                yield loss[0], same[0], f"the `{was.name}` run {loss[1]}"

    def is_gutted(self, was: Run) -> bool:
        """Its task or script is still there to be called, and does nothing."""
        scripts = self.owners.get(was.script.owner, []) if was.script.kind in ("task", "file") else []
        return bool(scripts) and all(map(checks.is_idle, scripts))

    def is_missed(self, was: Run) -> bool:
        """Whoever calls a task or script that is gone gets an error. Only `test` is called if it happens to exist."""
        if was.script.kind in ("job", "hook") or was.script.owner in self.owners:
            return True
        return (
            was.script.owner[-2:] == ("scripts", "test")
            and bool(self.owners)
            and all(run.kind != "test" for run in self.new)
        )


class Comparison:
    """A step may move to another job or file of the same change, or to one of the `standing` runs around it."""

    def __init__(self, files: list[Steps], standing: list[Run]) -> None:
        remaining = [run for steps in files for run in steps.new] + standing
        self.jobs = _grouped(_of_kind("job", remaining), _subject)
        self.fresh = [run for steps in files for run in steps.fresh]
        self.sharers = [run for run in self.fresh if run.kind != "unknown" and not (run.cannot_fail or run.skipped)][
            :MOST_RIVALS
        ]
        self.fresh_as = _grouped(self.fresh, lambda run: run.identity)
        unclaimed = [run for steps in files for run in steps.unclaimed if run.script.kind != "options"]
        self.unclaimed = _grouped(unclaimed, lambda run: run.kind)
        self.old_options = _of_kind("options", [run for steps in files for run in steps.gone] + standing)
        self.floors = [run.floor for run in self.fresh if run.floor]  # settings add theirs

    def _weaker(self, old: Run, new: Run) -> Loss | None:
        if loss := _switched_off(old, new):
            return loss
        if new.updates and not old.updates and new.kind == "test":
            return "snapshot-update", f"now rewrites its snapshots (`{new.updates}`)"
        if (narrowing := _narrowed(old, new)) and not (is_split := self._rest_runs_elsewhere(old, new)):
            if is_split is None:
                return "replaced-step", "is split into runs that may not cover it"
            return "selection" if new.kind == "test" else "lint-settings", narrowing
        if new.subject == old.subject and new.floor < old.floor and not any(f >= old.floor for f in self.floors):
            return "coverage-floor", f"has its coverage floor cut from {old.floor:g} to {new.floor:g}"
        if new.subject == old.subject and (omitted := patterns.lost(list(new.omitted), list(old.omitted))):
            return "coverage-omit", f"now leaves out {min(omitted)}"
        if new.condition and not old.condition and new.kind == "test":
            return "conditional", f"now depends on {new.condition}"
        return None

    def _beside(self, new: Run) -> list[Run]:
        """The other new runs, in CI or in the same task, with which it may share the work."""
        return [
            run
            for run in self.sharers
            if run.kind == new.kind and (run.script.kind == "job" or run.script.owner == new.script.owner)
            if run.identity != new.identity or run.choice.bans.keys() - new.choice.bans.keys()
        ]

    def _rest_runs_elsewhere(self, old: Run, new: Run) -> bool | None:
        """A split: what one run now leaves out, another picks. None if it may."""
        others = self._beside(new)
        if not any(run.picked or run.choice.bans or run.task for run in others):
            return False
        left_out = patterns.lost(list(new.choice.bans), list(old.choice.bans))
        left_out += patterns.lost(old.targets, new.targets) if new.targets else []
        if left_out:
            return not patterns.lost(left_out, [name for run in others for name in run.picked]) or None
        return not patterns.lost(new.picked or [""], [name for run in others for name in run.choice.bans]) or None

    def _covers(self, new: Run, old: Run) -> bool:
        if new.subject != old.subject or new.script.kind == "options":
            return False
        picks = all(names >= old.choice.picks.get(option, names) for option, names in new.choice.picks.items())
        targets = not new.targets or not patterns.lost(old.targets, new.targets)
        return picks and targets and not self._weaker(old, new)

    def weakenings(self, steps: Steps) -> Iterator[Weakening]:
        for run in (run for run in steps.fresh if run.script.kind == "options"):
            bare = Run(run.script, None, run.program, run.kind)
            bare.task = run.task
            earlier = [was for was in self.old_options if was.subject == run.subject] or [bare.settle()]
            if (loss := self._weaker(earlier[0], run)) and all(self._weaker(was, run) for was in earlier):
                yield loss[0], run, f"`{run.script.entry.key.replace('lines', run.program)}` {loss[1]}"
        yield from steps.switched_off()
        for was in sorted(steps.gone, key=lambda run: run.through):
            if was.script.kind == "options":
                if was.floor > max([0, *self.floors]) and all(run.script.kind != "options" for run in steps.new):
                    yield "coverage-floor", was, "the coverage floor is removed"
            elif was.matters:
                yield from self._fate(was, steps)

    def _heirs(self, was: Run, steps: Steps) -> list[Run]:
        """The new runs that may have taken its place, the likeliest kind of them alone."""
        owner = was.script.owner
        same = [run for run in steps.fresh_of.get(owner, []) if run.identity == was.identity]
        if same or steps.is_gutted(was):
            return same
        own = [run for run in steps.unclaimed_of.get(owner, []) if run.kind == was.kind]
        return (
            [run for run in own if run.subject == was.subject]
            or own
            or self.fresh_as.get(was.identity)
            or self.unclaimed.get(was.kind, [])
        )

    def _is_covered(self, was: Run, steps: Steps, heirs: list[Run]) -> bool:
        """By a run of its own job or task. If it has no heir there, a job's run is also covered by another job's."""
        rivals = steps.new_of.get(was.script.owner, [])
        stays = was.script.owner in steps.owners and (
            was.script.kind != "job" or any(run.script.owner == was.script.owner for run in heirs)
        )
        if not stays:
            rivals = steps.new_as.get(was.subject, [])[:MOST_RIVALS] + self.jobs.get(was.subject, [])[:MOST_RIVALS]
        return any(
            self._covers(run, was) for run in [run for run in rivals if run.subject == was.subject][: 2 * MOST_RIVALS]
        )

    def _fate(self, was: Run, steps: Steps) -> Iterator[Weakening]:
        heirs = self._heirs(was, steps)[:MOST_RIVALS]
        if self._is_covered(was, steps, heirs):
            return
        if heirs and (loss := self._weaker(was, heirs[0])) and all(self._weaker(was, run) for run in heirs[1:]):
            yield (
                loss[0],
                heirs[0] if heirs[0] in steps.new_of.get(heirs[0].script.owner, []) else was,
                f"the `{heirs[0].name}` run {loss[1]}",
            )
        elif not heirs and not was.skipped and steps.is_missed(was):
            yield from self._removal(was, steps)

    def _removal(self, was: Run, steps: Steps) -> Iterator[Weakening]:
        in_its_place = (
            run
            for run in steps.unclaimed[: 10 * MOST_RIVALS]
            if (run.kind == "unknown" or patterns.says_test(run.task)) and not run.cannot_fail and not run.skipped
            if run.script.owner == was.script.owner or run.script.owner not in steps.old_owners
        )
        if steps.is_gutted(was) or not (other := next(in_its_place, None)):
            lint_rule = "lint-step" if steps.is_gutted(was) else "removed-lint-step"
            yield (
                "removed-step" if was.kind == "test" else lint_rule,
                was,
                f"the step that runs `{was.name}` is removed",
            )
        elif was.kind == "test":
            yield "replaced-step", other, f"`{was.name}` gives way to `{other.name}`, which may not run the tests"
