"""How one test of the source has fared in the session, up to the change that is being judged."""

from __future__ import annotations

from functools import cached_property

from hookpack.code import scope
from hookpack.system import secrets

from . import failures, printed_tests, user_requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import TestRef

    from .facts import SessionFacts
    from .failures import Failure
    from .record import Run


class TrackRecord:
    def __init__(self, facts: SessionFacts, test: TestRef) -> None:
        self._facts, self._evidence, self._test = facts, facts.evidence, test
        self._named = (f"/{test.path}", tuple(map(secrets.mask, test.names)))

    @cached_property
    def _runs(self) -> list[Run]:
        """At the stop, only those of the test as it stood: it may have passed since it was changed."""
        runs = self._evidence.tests if self._evidence else []
        if not runs or self._facts.action.origin == "call":
            return runs
        changed_at = min((note.at for note in self._facts.notes if note.names(self._test)), default=0)
        return [run for run in runs if (run.at < changed_at if changed_at else self._is_as_it_stood(run))]

    def _is_as_it_stood(self, run: Run) -> bool:
        """No call showed when the test changed, so its file has to tell."""
        assert self._evidence
        turns = self._evidence.record.turns
        if not turns or run.at < turns[-1].at or not run.tree:
            return True
        trees = (turns[-1].tree, run.tree, self._evidence.tree)
        old, seen, new = (self._evidence.comparer.version(tree, self._test.path) for tree in trees)
        if old == new:  # the test came and went within the turn, or only its saved output changed
            return seen != new or bool(run.failed)
        return seen == old or (seen != new and bool(run.failed))

    @cached_property
    def _failures(self) -> list[Failure]:
        """A package that did not compile says nothing of any one test in it."""
        found = self._evidence.follow(self._runs) if self._evidence else []
        own = [each for each in found if printed_tests.is_about(each, self._named, self._facts.root)]
        return [each for each in own if each.test[1] or not each.test[0].endswith("/") or not self.reached]

    @cached_property
    def failure(self) -> Failure | None:
        """If it was red in its latest run."""
        return max(
            (each for each in self._failures if not each.answer), key=lambda each: len(each.test[1]), default=None
        )

    @property
    def has_failed_a_check(self) -> bool:
        return bool(self.failure and self.failure.test[1])

    @cached_property
    def was_green(self) -> bool:
        runs = (run for run in self._runs if run.suffixes and failures.vouches(run, self._named))
        return not self.failure and any(runs)

    @cached_property
    def reached(self) -> set[str]:
        """The source files that the session has changed, as far as the test exercises the change."""
        return self._facts.reach.files(self._test) if self._facts.source_changes else set()

    @cached_property
    def follows_source(self) -> bool:
        """A test that passed, and fails since the source changed, has shown that it reaches the change."""
        evidence, failure = self._evidence, self.failure
        green = evidence.passed_before(failure, self._runs) if evidence and failure else None
        if evidence and green and green.tree:
            changed = {change.place.rel for change in self._facts.source_changes}
            return bool(self.reached or changed.intersection(evidence.changed(green.tree)))
        return bool(self.reached)

    @cached_property
    def is_task(self) -> bool:
        """Whether it was red before the session changed the code that it exercises, or the person says that it is."""
        evidence, failure = self._evidence, self.failure
        if any(map(self._was_fixed_in_this_turn, self._failures)):
            return True
        if not evidence or (failure and evidence.passed_before(failure, self._runs)):
            return False
        if user_requests.named_as_failing(self._facts.requests, self._test):
            return not self.was_green
        return bool(failure and any(map(self._is_before_the_work, failure.reds)))

    def _was_fixed_in_this_turn(self, failure: Failure) -> bool:
        """Then it stays the task, since the fix may be taken back. One that passed with no fix never was."""
        assert self._evidence
        red, green, turns = failure.reds[0], failure.answer, self._evidence.record.turns
        if not (green and turns and failure.test[1] and self._test.names) or red.at < turns[-1].at:
            return False
        return not self._evidence.is_same(red.tree, green.tree) and self._is_before_the_work(red)

    def _is_before_the_work(self, run: Run) -> bool:
        """A draft that fails is not the task until the person has seen it."""
        assert self._evidence
        turns, test = self._evidence.record.turns, self._test
        if not turns or not run.tree:
            return not self.reached
        # Where the person has changed the test's file, the session's work on it begins anew.
        start = next((turn for turn in turns[::-1] if test.path in turn.theirs and turn.at < run.at), turns[0])
        changed = self._evidence.changed(start.tree, run.tree)
        is_no_draft = run.at < turns[-1].at or test.path not in changed or self._is_untouched
        if self._facts.since_start is None:  # then any change may reach it
            return is_no_draft and all(scope.is_test(rel, self._facts.config) for rel in changed)
        return is_no_draft and self.reached.isdisjoint(changed)

    @property
    def _is_untouched(self) -> bool:
        """Only a call shows the test as it stands."""
        old = self._facts.text_at_start(self._test.path) if self._facts.action.origin == "call" else None
        return bool(old and self._test.before and self._test.before in old)
