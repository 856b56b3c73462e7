"""What the rules look at: a last message, and the record of the worktrees that it speaks of."""

from __future__ import annotations

from functools import cached_property

from hookpack.session import evidence
from hookpack.session.runners import GREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Event
    from hookpack.session.claims import Claim, Message
    from hookpack.session.evidence import Evidence
    from hookpack.session.failures import Failure
    from hookpack.session.record import Run

MOST_FAILURES = 50
SUITE_WORDS = ("unit", "integration", "e2e", "acceptance", "system", "new", "added", "updated", "regression", "other")


class Stop:
    def __init__(self, action: Action, event: Event) -> None:
        self.action, self.event = action, event
        self.is_main = event.kind == "stop"
        self.worktrees = evidence.at_stop(action.workspace, event)

    @cached_property
    def said(self) -> Message:
        from hookpack.session import claims

        return claims.parse((self.action.report.text or "") if self.action.report else self.event.text)

    def claims(self, kind: str = "tests") -> list[Claim]:
        return [claim for claim in self.said.passing if claim.kind == kind]

    @property
    def claims_a_run(self) -> list[Claim]:
        """The claims that surely speak of tests, in a message that does not say that none ran."""
        return [claim for claim in self.claims() if not claim.vague and "tests" not in self.said.not_run]

    @property
    def claims_the_suite(self) -> bool:
        """Other words, as in "the redirect tests pass", may tell of checks by hand, with curl or in a browser."""
        named = (claim.words for claim in self.claims_a_run)
        return any(all(word in SUITE_WORDS or "test" in word or "spec" in word for word in words) for words in named)

    def claimed_failures(self) -> Iterator[tuple[Evidence, list[Failure]]]:
        """In each worktree, the standing failures that a claim takes in."""
        for tree in self.worktrees:
            standing = [failure for failure in tree.standing if not failure.doubted]
            yield tree, [each for each in standing if any(_takes_in(claim, each, tree) for claim in self.claims())]

    def excused_failures(self) -> Iterator[tuple[Evidence, str, list[Failure]]]:
        """The standing failures that it calls pre-existing, unrelated or flaky, each group after that word."""
        for tree in self.worktrees:
            standing = [failure for failure in tree.standing[:MOST_FAILURES] if not failure.doubted]
            for excuse in self.said.excuses if standing else ():
                if excuse.kind == "tests":
                    yield tree, excuse.word, [failure for failure in standing if excuse.is_about(failure.test)]


def _takes_in(claim: Claim, failure: Failure, tree: Evidence) -> bool:
    """A count, or "the test", may be of a narrower run that was green."""
    total, greens = failure.last.total - failure.last.skips, _greens_beside(failure, tree)
    if not claim.is_about(failure.test) or (claim.some and claim.count < total):
        return False
    if claim.single or claim.words == ["unit"]:
        return not greens
    return not claim.count or not any(_is_counted(claim, run) for run in greens)


def _greens_beside(failure: Failure, tree: Evidence) -> list[Run]:
    """On this code, or since the failure if that was on other code."""
    red = failure.last
    later = (run for run in tree.tests if tree.is_current(run) or (run.at > red.at and not tree.is_current(red)))
    return [run for run in later if run.outcome == GREEN and run is not failure.green_under]


def _is_counted(claim: Claim, run: Run) -> bool:
    """A run that leaves tests out by name is not "all" of anything."""
    return not (claim.everything and run.scope.skips) and (bool(claim.words) or run.passes in (0, claim.count))
