"""What a series of runs says of each test that has been red: whether it still is, and whether it had passed."""

from __future__ import annotations

from hookpack.system import text

from .runners import GREEN, JAVASCRIPT, RED, UNKNOWN, places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .record import Run
    from .runners.places import Test
    from .trees import Tree

UNNAMED: Test = ("", ())
APART = (JAVASCRIPT, (".rb",))  # here one project has several runners, each with files of its own


class Failure:
    """A test that was red in each run that met it, from `reds[0]` on."""

    def __init__(self, test: Test, run: Run, lies_in: Callable[[Failure, str], bool]) -> None:
        self.test = test  # with no names, a file that did not load
        self._lies_in = lies_in  # whether the file at a place holds it
        self.reds = [run]
        self.doubted = False  # a run of unknown outcome may have met it since
        self.is_skipped = False  # since
        self.green_under: Run | None = None  # it has passed since, but only with other variables
        self.answer: Run | None = None  # the run that ended it

    @property
    def last(self) -> Run:
        return self.reds[-1]

    @property
    def shown(self) -> str:
        if self.test == UNNAMED:
            return f"a run of `{self.last.tool}`"
        return ("" if self.test[1] else "loading ") + text.printable(places.shown(self.test))

    def new_variables(self, run: Run) -> list[str]:
        """Those that the run sets in a way that no red run did."""
        return [name for name, value in run.variables.items() if all(r.variables.get(name) != value for r in self.reds)]

    def passed_in(self, run: Run) -> bool:
        """Under the conditions in which it failed."""
        if self.new_variables(run) or not _is_alike(self.last, run):
            return False
        if self.test == UNNAMED:
            return run.outcome == GREEN and run.scope.includes(self.last.scope)
        return is_among(self.test, run.passed, whole_files=False) if self._may_miss(run) else vouches(run, self.test)

    def _may_miss(self, run: Run) -> bool:
        """A test whose file is not known may lie outside a run of fewer files."""
        if self.test[0] or run.scope.filters or run.scope.includes(self.last.scope):
            return False
        return not any(self._lies_in(self, place) for place, _ in run.scope.targets)

    def fail_again(self, run: Run) -> None:
        if self.test != UNNAMED or run.scope.includes(self.last.scope):  # or else it may be another test
            self.reds.append(run)
        self.doubted, self.is_skipped, self.green_under = False, False, None

    def meet(self, run: Run, *, is_same_code: bool) -> None:
        """Take in a later run that does not name it as failing."""
        if not _is_alike(self.last, run):
            return
        if self._is_answered(run, is_same_code=is_same_code):
            self.green_under = run if run.outcome == GREEN and self.new_variables(run) else None
            self.is_skipped = self._is_skipped_in(run)
            self.doubted = self.is_skipped and not self.green_under
            self.answer = None if self.green_under or self.is_skipped else run
        elif self._may_be_answered(run, is_same_code=is_same_code):
            self.doubted = True

    def _is_skipped_in(self, run: Run) -> bool:
        """Where the output names none, the same command now skips more."""
        if run.skipped or is_among(self.test, run.passed, whole_files=False):
            return is_among(self.test, run.skipped, whole_files=False)
        is_counted = bool(self.test[1] and self.last.failures)
        return is_counted and run.skips > self.last.skips and run.scope.key == self.last.scope.key

    def _is_answered(self, run: Run, *, is_same_code: bool) -> bool:
        if self.test == UNNAMED:
            return run.outcome != UNKNOWN and self._is_taken_in(run, is_same_code=is_same_code)
        if is_among(self.test, run.passed, whole_files=run.scope.whole_files):
            return True
        if not self.test[1] and self.test[0] in {place for place, names in run.failed if names}:
            return True  # the file loads now
        is_clear = run.outcome == GREEN or run.complete
        return is_clear and run.scope.may_cover(self.test) and self._is_taken_in(run, is_same_code=is_same_code)

    def _is_taken_in(self, run: Run, *, is_same_code: bool) -> bool:
        """A script or a setting may narrow a run unseen, so its count has to agree with its words."""
        red = self.last
        if run.scope.includes(red.scope):
            return not _has_fewer(run, red) or (run.tool == red.tool and not is_same_code)
        is_covered = run.scope.covers(self.test) and not self._may_miss(run)
        return self.test != UNNAMED and (is_covered or run.total >= red.total > 0)

    def _may_be_answered(self, run: Run, *, is_same_code: bool) -> bool:
        if is_same_code and (run.outcome != GREEN or _has_fewer(run, self.last) or self.test == UNNAMED):
            return False
        return self.test == UNNAMED or (run.scope.may_cover(self.test) and not run.lists_passes)


def _has_fewer(run: Run, other: Run) -> bool:
    return 0 < run.total < other.total


def _is_alike(first: Run, second: Run) -> bool:
    """The runners of one language may run each other's tests, as pytest runs unittest's."""
    if first.scope.is_apart_from(second.scope):
        return False
    if not first.runner or not second.runner or first.runner == second.runner:
        return True
    return first.suffixes == second.suffixes and first.suffixes not in APART


def is_among(test: Test, listed: list[Test], *, whole_files: bool) -> bool:
    """A listed test with no names stands for its file, if files ran whole."""
    place, names = test
    return any(
        places.holds(outer, place) and (_ends_with(known, names) if known else whole_files and bool(place))
        for outer, known in listed
    )


def _ends_with(known: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """A runner may put modules before a test's names, leave out its suites, and put a case after them."""
    if known[-1].startswith("[") and names and not names[-1].startswith("["):
        known = known[:-1]
    depth = min(len(known), len(names))
    return depth > 0 and places.within(known[-depth:], names[-depth:])


def follow(
    runs: list[Run], is_same: Callable[[Tree | None, Tree | None], bool], lies_in: Callable[[Failure, str], bool]
) -> list[Failure]:
    """Every failure in some runs of tests."""
    found: list[Failure] = []
    for run in runs:
        fresh = dict.fromkeys(run.failed or [UNNAMED] * (run.outcome == RED), True)
        for failure in (failure for failure in found if not failure.answer):
            if fresh.pop(failure.test, False):
                failure.fail_again(run)
            else:
                failure.meet(run, is_same_code=is_same(failure.last.tree, run.tree))
        found += [Failure(test, run, lies_in) for test in fresh]
    return found


def vouches(run: Run, test: Test) -> bool:
    """Whether a test that was there passed in the run."""
    if is_among(test, run.skipped, whole_files=False) or any(places.overlap(red, test) for red in run.failed):
        return False
    if is_among(test, run.passed, whole_files=run.scope.whole_files):
        return True
    is_its_own = not test[0] or test[0].endswith(("/", *run.suffixes))
    return (run.outcome == GREEN or run.complete) and is_its_own and run.scope.covers(test)
