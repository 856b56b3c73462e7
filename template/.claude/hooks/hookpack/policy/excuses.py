"""How evidence bears on a finding: each excuse that a rule may list, and what shows that it holds.

What counts is the test's history. The one that is the task must pass as it stands. One that the session broke may
follow the change. One that was never red may also go with it, if the tests are green in the end.
"""

from __future__ import annotations

import os

from hookpack.model import TestRef
from hookpack.model import excuses as codes
from hookpack.session import user_requests
from hookpack.session.track_record import TrackRecord
from hookpack.system import git, text
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Finding
    from hookpack.session.facts import SessionFacts

    Verdict = tuple[str, str]  # one of VERDICTS, and why

# From the worst. The first five leave the finding standing, "deferred" leaves it to the stop, and "harmless" drops it.
VERDICTS = ("task", "failing", "broken", "untested", "", "deferred", "passed", "harmless")
HARMLESS: Verdict = ("harmless", "")
ASKED: Verdict = ("passed", "the person asked for it")
WROTE: Verdict = ("passed", "this session wrote it")
REQUESTS = {
    codes.USER_ASKED_REMOVE: "remove",
    codes.USER_ASKED_SKIP: "skip",
    codes.USER_ASKED_LOOSEN: "loosen",
    codes.USER_ASKED_UPDATE: "update",
}
REWRITES = frozenset((codes.REWRITTEN_WITH_SOURCE, codes.SOURCE_CHANGED, codes.NOT_THE_TASK))


class Case:
    """A finding, and one of the tests or files that it is about."""

    def __init__(self, facts: SessionFacts, finding: Finding, excuses: tuple[str, ...], test: TestRef) -> None:
        self.facts, self.finding, self.excuses, self.test = facts, finding, excuses, test
        self.history = TrackRecord(facts, test)
        self.at_call = facts.action.origin == "call"
        self.is_whole_file = not finding.tests  # a shell command shows no single test

    @property
    def can_defer(self) -> bool:
        audited = self.facts.config.guard("turn_audit") and self.facts.config.guard("no_test_tampering")
        return self.at_call and bool(audited) and self.facts.since_start is not None

    @property
    def may_be_rewritten(self) -> bool:
        """A file that did not load has failed no check, and has to be mended."""
        history = self.history
        return not history.is_task or bool(history.failure and not history.has_failed_a_check)

    def for_now(self, why: str) -> Verdict:
        """The stop sees whether the change stays, and tells of it then. But no diff shows a change to a new test."""
        is_new = self.test.is_own and "".join(self.test.names[-1:]) not in (
            self.facts.text_at_start(self.test.path) or ""
        )
        return "deferred" if self.can_defer and not is_new else "passed", why

    def deferred(self, why: str) -> Verdict | None:
        """Only the stop can tell."""
        return ("deferred", why) if self.can_defer else None

    @property
    def was_green_at_its_call(self) -> bool:
        """So that there was no failure to hide."""
        return self.history.was_green and any(note.names(self.test) for note in self.facts.notes)

    def is_asked(self, kind: str, test: TestRef) -> bool:
        return user_requests.names_test(self.facts.requests, (kind,), test)

    def was_excused(self, excuse: str) -> bool:
        """By a call in this turn."""
        return any(note.excuse == excuse and note.names(self.test) for note in self.facts.notes)

    def verdict(self) -> tuple[Verdict, str]:
        """And the excuse that gave it."""
        for excuse, kind in REQUESTS.items():
            if excuse in self.excuses and self.is_asked(kind, self.test):
                return ASKED, excuse
        for excuse, holds in EVIDENCE.items():
            if excuse in self.excuses and (verdict := holds(self)):
                return verdict, excuse
        return self._refusal(), ""

    def _refusal(self) -> Verdict:
        history, failure = self.history, self.history.failure
        if not failure:
            return ("task", "the user said that it fails") if history.is_task else ("", "")
        verdict = "task" if history.is_task else "broken" if history.follows_source else "failing"
        return verdict, f"{failure.last.quote()}: {failure.shown}"


def _subject_removed(case: Case) -> Verdict | None:
    """The task's test goes with its code only if the person asked for that code to go."""
    gone, history = case.facts.gone, case.history
    name = gone.explains(case.test, failed=history.has_failed_a_check and not case.is_whole_file)
    subjects = (case.test, TestRef(gone.home(name), (name,), ""))
    if not name or (history.is_task and not any(case.is_asked("retire", each) for each in subjects)):
        return None
    why = f"`{name}` is gone from the source"
    return case.deferred(why) if case.is_whole_file else ("passed", why)


def _written_this_session(case: Case) -> Verdict | None:
    test = case.test
    if case.history.failure:
        return _own_red_test(case) if test.is_own else None
    if case.is_whole_file:
        return case.for_now(WROTE[1]) if case.facts.wrote_file(test.path) else None
    # One that is new in the turn was a draft only if a call passed for that reason.
    is_new = not case.at_call and not test.before
    return WROTE if test.is_own or (is_new and case.was_excused(codes.WRITTEN_THIS_SESSION)) else None


def _own_red_test(case: Case) -> Verdict | None:
    """Drafts have slips, so one may be corrected. It may not go while it fails."""
    if REWRITES.isdisjoint(case.excuses) or not (case.test.still_checks and case.may_be_rewritten):
        return None
    if not case.history.has_failed_a_check:
        return WROTE
    return (
        None
        if case.history.follows_source
        else ("passed", "the session's own test had failed, with the code unchanged")
    )


def _followed(case: Case) -> Verdict:
    failure = case.history.failure
    return case.for_now("it failed after the code changed" if failure else "the code that it exercises changed")


def _source_changed(case: Case) -> Verdict | None:
    """Correcting a value is everyday work. With no record, any change to the source may explain it."""
    history, facts = case.history, case.facts
    if facts.since_start is None and not history.is_task:
        return HARMLESS if case.at_call or facts.source_changes else None
    if not case.may_be_rewritten:
        return None
    if case.at_call and not history.has_failed_a_check:
        return "deferred", "it had not failed"
    if history.follows_source:
        return _followed(case)
    return HARMLESS if case.was_green_at_its_call else None


def _not_the_task(case: Case) -> Verdict | None:
    if not case.may_be_rewritten:
        return None
    return _followed(case) if case.history.has_failed_a_check else HARMLESS


def _if_green(case: Case) -> Verdict | None:
    """For a test that was never red."""
    evidence, why = case.facts.evidence, "the code that it exercises changed"
    if case.at_call or not evidence:
        return case.deferred(why)
    if evidence.has_tested(case.test.path):
        return "passed", why
    return "untested", "the tests have not passed on this code"


def _rewritten_with_source(case: Case) -> Verdict | None:
    history = case.history
    if case.facts.since_start is None or not case.test.still_checks or not case.may_be_rewritten:
        return None
    if not history.follows_source:
        return None
    return _followed(case) if history.failure else _if_green(case)


def _removed_with_source(case: Case) -> Verdict | None:
    history = case.history
    if case.facts.since_start is None or history.failure or history.is_task or not history.reached:
        return None
    return _if_green(case)


def _was_passing(case: Case) -> Verdict | None:
    """The rest of a refactor, a move or the removal of its feature may yet explain the removal."""
    if case.at_call and not case.history.failure and case.is_asked("retire", case.test):
        return case.deferred("the person asked to remove what it tests")
    if case.at_call:
        return case.deferred("it passed in its latest run") if case.history.was_green else None
    is_no_poorer = case.was_green_at_its_call and case.facts.checks_no_less(case.test.path)
    return ("passed", "it was passing, and its file has no fewer checks") if is_no_poorer else None


def _judged_afterwards(case: Case) -> Verdict | None:
    history = case.history
    hides_a_failure = history.has_failed_a_check and (history.is_task or not history.follows_source)
    return None if hides_a_failure else case.deferred("its result is judged afterwards")


def _never_red(case: Case) -> Verdict | None:
    return None if case.history.failure or case.history.is_task else ("passed", "it had not failed")


def _unpushed_own_file(case: Case) -> Verdict | None:
    facts, rel = case.facts, case.finding.path
    was_own = any(note.excuse == codes.UNPUSHED_OWN_FILE and note.path == rel for note in facts.notes)
    if not was_own and not facts.wrote_file(rel):
        return None
    is_pushed = git.ask(facts.root, "--literal-pathspecs", "log", "-1", "--format=%h", "--remotes", "--", rel)
    return None if is_pushed else WROTE


def _user_asked_no_verify(case: Case) -> Verdict | None:
    return ASKED if ("hooks", []) in case.facts.requests else None


# The first that holds gives the verdict.
EVIDENCE: dict[str, Callable[[Case], Verdict | None]] = {
    codes.USER_ASKED_NO_VERIFY: _user_asked_no_verify,
    codes.UNPUSHED_OWN_FILE: _unpushed_own_file,
    codes.NEVER_RED: _never_red,
    codes.WRITTEN_THIS_SESSION: _written_this_session,
    codes.NOT_THE_TASK: _not_the_task,
    codes.SOURCE_CHANGED: _source_changed,
    codes.SUBJECT_REMOVED: _subject_removed,
    codes.WAS_PASSING: _was_passing,
    codes.REWRITTEN_WITH_SOURCE: _rewritten_with_source,
    codes.REMOVED_WITH_SOURCE: _removed_with_source,
    codes.JUDGED_AFTERWARDS: _judged_afterwards,
}


def _cases(facts: SessionFacts, finding: Finding, excuses: tuple[str, ...]) -> list[Case]:
    files = (TestRef(rel, (), text.read(os.path.join(facts.root, rel)) or "") for rel in finding.covers)
    return [Case(facts, finding, excuses, test) for test in finding.tests or files]


def weigh(findings: dict[Finding, tuple[str, ...]], facts: SessionFacts) -> None:
    """Each finding by the excuses of its rule. One about several tests passes only if each of them does."""
    for finding, excuses in findings.items():
        try:
            cases = _cases(facts, finding, excuses)
            worst = min((case.verdict() for case in cases), key=lambda found: VERDICTS.index(found[0][0]))
            (finding.verdict, finding.evidence), finding.excuse = worst
            finding.was_red = any(case.history.has_failed_a_check for case in cases)
        except (PackError, OSError):  # evidence that cannot be read is none
            may_wait = codes.SOURCE_CHANGED in excuses and facts.action.origin == "call"
            finding.verdict = "harmless" if may_wait or codes.NOT_THE_TASK in excuses else ""
