"""What one run of the test command says about each test."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hookpack.session.runners import outcomes, plain_lines, signed
from hookpack.session.runners.readers import reader_of, same_test

if TYPE_CHECKING:
    from hookpack.session.runners.places import Test


class Outcome:
    """`status` is None for a run that was stopped. It ran in `folder`, within the copy at `root`."""

    def __init__(self, status: int | None, seconds: float, output: str, folder: str, root: str) -> None:
        self.green, self.timed_out, self.seconds = status == 0, status is None, seconds
        self.runner = ""  # whose output it is, where that has a reader
        self.failed: list[Test] = []  # one with no names is a file that did not load or build
        self.passed: list[Test] = []
        self.count = self.tasks = 0
        self.stopped = False  # before it had run every test
        lines = plain_lines(output)
        for runner in signed(lines):
            reading = outcomes.read(runner, lines, folder, root, wrapped=True)
            if reading.summed:
                self.runner = runner
                self.failed += reading.failed
                self.passed += reading.passed
                self.count += reading.passes + reading.failures
                self.tasks += reading.summed
                self.stopped |= bool(reading.stopped)

    @property
    def names_a_failure(self) -> bool:
        return any(names for _, names in self.failed)

    def _ran_all(self, whole: Outcome) -> bool:
        """But for files that did not load, whose tests no runner counts."""
        if self.stopped or not self.failed:
            return False
        if all(names for _, names in self.failed):
            return self.count >= whole.count
        return self.tasks == whole.tasks and reader_of(self.runner).sums_up

    def of(self, test: Test, whole: Outcome) -> str:
        """How a test of the source fared. `whole` is a run that went through all the tests."""
        failures, passes = (self._matching(test, printed) for printed in (self.failed, self.passed))
        if failures:
            return "fails" if any(failures) else "does not load"
        inherited = any(self._matching(("", test[1][-1:]), self.failed))  # it fails as its heir's
        return "passes" if self.green or passes or (self._ran_all(whole) and not inherited) else "unknown"

    def _matching(self, test: Test, printed: list[Test]) -> list[tuple[str, ...]]:
        return [names for place, names in printed if same_test(self.runner, (place, names), test)]
