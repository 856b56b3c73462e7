"""The runs of a ledger, and what each new one means for the failures before it."""

from __future__ import annotations

import os
import time

from hookpack.system import text

from .runners import JAVASCRIPT, RUNNERS, places
from .runners.readers import reader_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .runners.places import Test
    from .runners.results import Result

MOST_RUNS = 16
MOST_FAILURES = 40  # of one run, as are the passes
MOST_PASSES = 60
NAME_LENGTH = 160
# What has become of a failure: nothing, a run of unknown outcome may have met it, or a run met it and did not fail.
STANDS, DOUBTED, OVER = "stands", "doubted", "over"
APART = (JAVASCRIPT, (".rb",))  # here one project has several runners, each with files of its own
UNNAMED: Test = ("", ())


def digest(value: str) -> int:
    return int.from_bytes(value.encode("utf-8", "replace"), "big") % 0xFFFFFFFB


def _test(place: object, names: Any) -> Test:
    return str(place)[-2 * NAME_LENGTH :], tuple([str(name)[:NAME_LENGTH] for name in names[-6:]])


def _pack(test: Test) -> str:
    place, names = _test(*test)
    return "\x1f".join((place, *names)).replace("\n", " ")


def _unpack(line: str) -> Test:
    place, *names = line.split("\x1f")
    return place, tuple(names)


def shown(test: Test) -> str:
    place, names = test
    return "::".join(filter(None, (place.strip("/"), *names))).replace("::[", "[")


class Run:
    __slots__ = (
        "runner",
        "outcome",
        "at",
        "command",
        "agent",
        "edition",
        "total",
        "failures",
        "passed",
        "scope",
        "programs",
    )

    def __init__(self, fields: dict[str, Any]) -> None:
        self.runner = str(fields["runner"])  # "" for one that has no reader
        self.outcome = str(fields["outcome"])  # "passed", "failed" or "unknown"
        self.at = float(fields["at"]) % 2**33  # the runs of one call share it
        self.command = int(fields["command"])  # a hash, as is the agent
        self.agent = int(fields["agent"])
        self.edition = int(fields["edition"])  # of the code: it rises when code changes between runs
        self.total = int(fields["total"])
        self.failures = {_test(place, names): str(state) for place, names, state in fields["failures"]}
        self.passed = str(fields["passed"])  # a line for each test, which only `vouches` takes apart
        self.scope = [str(place) for place in fields["scope"]]  # every test in these passed
        self.programs = {int(program) for program in fields["programs"]}  # hashes of the compiled programs that ran

    def saved(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return {
            **fields,
            "programs": sorted(self.programs),
            "failures": [[*test, state] for test, state in self.failures.items()],
        }

    def quote(self, tests: list[Test] | None = None) -> str:
        """One line, which names the first of `tests`, or of the failures that are not over."""
        title = f"`{RUNNERS[self.runner].title}`" if self.runner in RUNNERS else "a test command"
        outcome = "had no known outcome" if self.outcome == "unknown" else self.outcome
        line = f"{title} at {time.strftime('%H:%M', time.localtime(self.at))} {outcome}"
        if tests is None:
            tests = [test for test, state in self.failures.items() if state != OVER]
        named = [test for test in tests if test != UNNAMED]
        if not named:
            return line
        loaded = "" if named[0][1] else " (it did not import or compile)"
        more = f" and {len(named) - 1} more" if len(named) > 1 else ""
        return f"{line}: {text.printable(shown(named[0]))}{loaded}{more}"

    def vouches(self, test: Test) -> bool:
        place, names = test
        return any(places.holds(outer, place) for outer in self.scope) or any(
            places.holds(outer, place) and (places.within(known, names) or _ends_with(known, names))
            for outer, known in map(_unpack, self.passed.split("\n") if self.passed else ())
        )

    def meet(self, result: Result, later: Run) -> None:
        """Settle the failures that a later run may have run again."""
        if self.runner and result.runner and self.runner != result.runner and not _alike(self.runner, result.runner):
            return
        if self.programs and later.programs and self.programs.isdisjoint(later.programs):
            return
        for test, state in self.failures.items():
            if state == OVER:
                continue
            if test in later.failures or (test != UNNAMED and _passed_in(result, test)):
                self.failures[test] = OVER
            elif self._was_met(test, result, later):
                if result.outcome == "passed" or result.complete:
                    self.failures[test] = OVER
                elif result.outcome == "unknown":  # of new code, nothing is known any more
                    renewed = later.edition > self.edition and (later.command == self.command or not result.foreign)
                    self.failures[test] = OVER if renewed else DOUBTED

    def _was_met(self, test: Test, result: Result, later: Run) -> bool:
        if later.command == self.command and result.selections:
            return True
        if test == UNNAMED:  # any run may have met it, but only new code or the whole suite makes that likely
            return (
                later.edition > self.edition or any(place.endswith("**") for place in result.scope) or not result.runner
            )
        if self.runner == "ctest" != later.runner and not test[0] and len(test[1]) == 1 and not result.narrowed:
            return True  # the name may stand for a whole program
        return result.may_reach(test)


def _alike(first: str, second: str) -> bool:
    """The runners of one language may run each other's tests, as pytest runs unittest's."""
    return (
        first in RUNNERS
        and RUNNERS[first].suffixes == RUNNERS[second].suffixes
        and RUNNERS[first].suffixes not in APART
    )


def _ends_with(known: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """A runner may put modules before a test's names, and a case after them."""
    known = known[:-1] if known and known[-1].startswith("[") else known
    return bool(names) and places.within(names, known[-len(names) :])


def _passed_in(result: Result, test: Test) -> bool:
    return any(
        places.holds(place, test[0])
        and (places.within(names, test[1]) if names else bool(test[0]) and not result.narrowed)
        for place, names in result.passed
        if names[-1:] == test[1][-1:] or not names
    )


class TestRunLog:
    """`runs` are oldest first."""

    def __init__(self, root: str, fields: dict[str, Any]) -> None:
        self.root = root
        self.changed = False  # code has, since the last run
        self.unseen = 0.0  # when tests last may have run out of sight: in the background, in CI, in another worktree
        try:
            self.runs = [Run(run) for run in fields.get("runs", ())]
        except (TypeError, ValueError, LookupError, OverflowError):
            self.runs = []

    def saved(self) -> dict[str, Any]:
        return {"runs": [run.saved() for run in self.runs]}

    @property
    def latest(self) -> Run | None:
        """Of the runs of one call, a failed one."""
        last = [run for run in self.runs if run.at == self.runs[-1].at]
        return max(last, key=lambda run: (run.outcome == "failed", run.outcome != "passed"), default=None)

    def add(self, results: list[Result], agent: str, *, changed: bool) -> None:
        earlier = self.runs
        common = {
            "at": time.time(),
            "agent": digest(agent),
            "edition": (earlier[-1].edition if earlier else 0) + int(changed),
        }
        new = [Run({**common, **_fields(result)}) for result in results]
        for result, run in zip(results, new):
            for old in earlier:
                old.meet(result, run)
        repeated = {(run.runner, run.command) for run in new if run.outcome == "passed"}
        self.runs = [run for run in earlier if (run.runner, run.command) not in repeated] + new
        while len(self.runs) > MOST_RUNS:
            settled = (run for run in self.runs[: -MOST_RUNS // 2] if STANDS not in run.failures.values())
            self.runs.remove(next(settled, self.runs[0]))

    def status(self, path: str, names: tuple[str, ...] = ()) -> tuple[str, Run | None]:
        """How a test fared in its latest run: "failed", "broken", "passed" or "". No names: any test of the file."""
        test, passed, moot = (f"/{path}", names), None, False
        for run in reversed(self.runs):
            if run.runner not in RUNNERS or not path.endswith(RUNNERS[run.runner].suffixes):
                continue
            met = {other: state for other, state in run.failures.items() if self._is_about(other, test, run)}
            left = [other for other, state in met.items() if state != OVER]
            if left:
                return "failed" if any(other[1] for other in left) else "broken", run
            if not passed and not moot and not met and run.vouches(test):
                passed = run
            moot |= bool(met)  # an older pass says nothing of it
        return ("passed", passed) if passed else ("", None)

    def _is_about(self, failure: Test, test: Test, run: Run) -> bool:
        place, names = failure
        if failure == UNNAMED or not places.holds(place, test[0]):
            return False
        same = reader_of(run.runner).same
        if names and test[1]:
            named = same(names, test[1]) if same else places.overlap(failure, test)
            return named or _is_displayed_as(_leaf(names), test[1][-1], self._source(test[0]) or "")
        if not names or (place and not place.endswith("/")):
            return True
        source = self._source(test[0])  # the runner named no file
        return source is None or _mentions(source, names[0] if place else _leaf(names), loosely=bool(same))

    def _source(self, place: str) -> str | None:
        if not os.path.isfile(self.root + place):
            return None
        with open(self.root + place, "rb") as file:
            return text.decode(file.read(2**20))

    def standing(self, agent: str = "") -> list[tuple[Run, list[Test]]]:
        """The runs with failures that nothing has answered, the latest first.

        A subagent that ran tests answers for its own runs only: others may be at work beside it.
        """
        own = [run for run in self.runs if agent and run.agent == digest(agent)]
        found = []
        for run in reversed(own or self.runs):
            green_since = any(other.outcome == "passed" and other.at > run.at for other in self.runs)
            tests = [test for test, state in run.failures.items() if state == STANDS]
            tests = [test for test in tests if not (green_since and self._is_gone(test, run))]
            if tests and run.at > self.unseen:
                found.append((run, tests))
        return found

    def _is_gone(self, test: Test, run: Run) -> bool:
        """Whether a test has been removed or renamed since it failed."""
        place, names = test
        if not place.startswith("/"):
            return False
        if not os.path.exists(self.root + place):
            return True
        files = [place]
        if place.endswith("/"):
            files = [place + name for name in os.listdir(self.root + place) if name.endswith("_test.go")]
        elif os.path.getmtime(self.root + place) < run.at - 1:
            return False  # so a title that is built at run time is not taken for gone
        name = names[0] if place.endswith("/") and names else _leaf(names)
        loosely = run.runner in RUNNERS and bool(reader_of(run.runner).same)
        return not any(_mentions(self._source(file) or "", name, loosely=loosely) for file in files)


def _leaf(names: tuple[str, ...]) -> str:
    """The test's own name, before any case."""
    return next((name for name in reversed(names) if name[:1] != "["), "")


def _mentions(source: str, name: str, *, loosely: bool) -> bool:
    """Of a name that its runner has respelled, only single words are sure to be in the source."""
    if loosely:
        return max(name.replace("_", " ").split()[-3:], key=len, default="").lower() in source.lower()
    return _has_word(source, name)


def _is_displayed_as(title: str, name: str, source: str) -> bool:
    """`@DisplayName("title") void name() {`, and the same in xUnit and Swift Testing."""
    return _has_word(source.partition(f'"{title}"')[2][:400].partition("{")[0].partition("=>")[0], f" {name}")


def _has_word(source: str, name: str) -> bool:
    return not name or any(not rest[:1].isalnum() and rest[:1] != "_" for rest in source.split(name)[1:])


def _vouched(result: Result) -> tuple[list[Test], list[str]]:
    """The tests that passed, and the places in which all did."""
    passed = [test for test in result.passed if test[1] or not result.narrowed]
    if result.outcome != "passed":
        return passed, []
    passed += [test for selection in result.selections for test in selection.named()]
    files, scope = dict.fromkeys(place for place, _ in result.passed), result.scope
    if result.listed and "" not in files and len(files) <= MOST_PASSES:
        scope = [] if result.narrowed else list(files)
    return [] if "/**" in scope else [test for test in passed if test[0] not in scope], scope


def _fields(result: Result) -> dict[str, Any]:
    failed = result.failed[:MOST_FAILURES]
    if result.outcome == "failed" and (not failed or len(result.failed) > MOST_FAILURES):
        failed.append(UNNAMED)
    passed, scope = _vouched(result)
    return {
        "runner": result.runner,
        "outcome": result.outcome,
        "command": digest(result.identity[:4000]),
        "total": result.total,
        "programs": [digest(program) for program in result.programs[:MOST_PASSES]],
        "failures": [(*test, STANDS) for test in failed],
        "passed": "\n".join(map(_pack, sorted(passed, key=lambda test: bool(test[1]))[:MOST_PASSES])),
        "scope": scope[:MOST_PASSES],
    }
