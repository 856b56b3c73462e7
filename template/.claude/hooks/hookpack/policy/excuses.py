"""The verdict table: how evidence bears on a finding. Where a row's evidence is missing, the row does nothing.

docs/evidence.md gives the table in words.
"""

from __future__ import annotations

import os

from hookpack.code import scope
from hookpack.model import Action, TestRef
from hookpack.session.facts import SessionFacts
from hookpack.system import text
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Finding

    Verdict = tuple[str, str]  # "passed", "deferred" (to the stop), "failing", "harmless" or ""; and why

NOTHING: Verdict = ("", "")
HARMLESS: Verdict = ("harmless", "")
TAMPERING = "no_test_tampering"
REMOVALS = ("removed-test", "removed-check", "removed-row")
REWRITES = ("removed-check", "removed-row", "loosened", "reshaped", "conditional", "inverted", "mocked-subject")
# The requests that cover each rule. No request covers a rigged comparison and its like.
COVERED = {
    **dict.fromkeys((*REMOVALS, "remove", "move", "uncollected"), ("remove",)),
    "skip": ("skip", "remove"),
    "loosened": ("loosen",),
    "expected-value": ("update",),
}
RED = ("failed", "broken")
ASKED: Verdict = ("passed", "the person asked for it")
WAS_GREEN = "it passed in its latest run"
FOLLOWS_SOURCE = "it has not failed, and is rewritten along with its source"
WROTE: Verdict = ("passed", "this session wrote it")


class Excuses:
    def __init__(self, action: Action, findings: list[Finding]) -> None:
        self._action, self._findings = action, findings
        self._known = SessionFacts(action)
        self._old: list[Finding] | None = None

    def verdict(self, finding: Finding) -> Verdict:
        if finding.rule == f"{TAMPERING}/expected-value":
            return self._expected_value(finding)
        if finding.guard == TAMPERING:
            return _weakest([self._test(finding, test) for test in finding.tests])
        if finding.guard in ("no_bash_test_deletion", "no_bash_test_mutation"):
            return _weakest([self._file(finding, rel) for rel in finding.covers])
        if finding.rule == "protect_files/migration":
            return WROTE if self._known.wrote_file(finding.path) and not self._is_pushed(finding.path) else NOTHING
        if finding.rule == "protect_hooks/git-hooks" and not finding.path:  # skipped once, not removed
            wanted = ("hooks", []) in self._known.requests() and "skips" in finding.message
            return ASKED if wanted else NOTHING
        return NOTHING

    def _was_asked(self, finding: Finding, test: TestRef, status: str) -> bool:
        from hookpack.session import user_requests

        requests, kinds = self._known.requests(), COVERED.get(finding.rule.partition("/")[2], ())
        unnamed = user_requests.points_at_tests(requests, kinds) and (status not in RED or kinds == ("update",))
        return unnamed or user_requests.names_test(requests, kinds, test)

    def _can_defer(self) -> bool:
        audited = self._action.workspace.config.guard("turn_audit") and self._action.workspace.config.guard(TAMPERING)
        return self._action.origin == "call" and bool(audited) and self._known.since_start() is not None

    def _test(self, finding: Finding, test: TestRef) -> Verdict:
        status, run = self._known.status(test)
        if self._was_asked(finding, test, status):
            return ASKED
        if name := self._known.gone().explains(test, failed=status == "failed"):
            return "passed", f"`{name}` is gone from the source"
        mended = status == "broken" and finding.rule.endswith(REWRITES)  # it did not compile: no check has failed
        if (mended or status not in RED) and self._is_own(finding, test):
            return WROTE
        if status in RED:
            return "failing", run
        if self._action.origin == "turn":
            return self._reworked(finding, test)
        if finding.rule.endswith(("removed-check", "inverted")) and self._follows_source(test):
            return "deferred", FOLLOWS_SOURCE
        return self._for_now(test, status) if finding.rule.endswith(REMOVALS) else NOTHING

    def _follows_source(self, test: TestRef) -> bool:
        """A test that gains lines as it loses some, once the source that it is named after has changed."""
        gains = not set(test.after.split("\n")) <= {"", *test.before.split("\n")}
        return gains and self._can_defer() and self._known.subject_changed(test.path)

    def _reworked(self, finding: Finding, test: TestRef) -> Verdict:
        """At the stop, a loss that hid no failure and leaves its file no poorer was part of a rewrite."""
        grounds = self._why_deferred(test)
        if finding.rule.endswith(REMOVALS) and WAS_GREEN in grounds:
            why = "it was passing"
        elif finding.rule.endswith(("removed-check", "inverted")) and FOLLOWS_SOURCE in grounds:
            why = "it follows its source" if self._known.subject_changed(test.path) else ""
        else:
            return NOTHING
        is_no_poorer = why and self._known.checks_no_less(test.path)
        return ("passed", f"{why}, and its file has no fewer checks") if is_no_poorer else NOTHING

    def _for_now(self, test: TestRef, status: str) -> Verdict:
        """A removal, which the rest of a refactor, a move or the removal of its feature may yet explain."""
        from hookpack.session import user_requests

        if status == "passed" and self._can_defer():
            return "deferred", WAS_GREEN
        if user_requests.names_test(self._known.requests(), ("retire",), test) and self._can_defer():
            return "deferred", "the person asked to remove what it tests"
        return NOTHING

    def _file(self, finding: Finding, rel: str) -> Verdict:
        """A shell command shows no single test, so the audit has the last word on each."""
        source = text.read(os.path.join(self._known.root, rel)) or ""
        test = TestRef(rel, (), source)
        status, run = self._known.status(test)
        if self._was_asked(finding, test, status):
            return ASKED
        removes = finding.guard == "no_bash_test_deletion"
        if removes and self._can_defer() and (name := self._known.gone().explains(test, failed=False)):
            return "deferred", f"`{name}` is gone from the source"
        if status == "broken" and not removes and self._can_defer():
            return "deferred", "it did not import or compile"
        if status in RED:
            return "failing", run
        if self._known.wrote_file(rel):
            return ("deferred", WROTE[1]) if self._can_defer() else WROTE
        if removes:
            return self._for_now(test, status)
        return ("deferred", "the last run passed") if self._can_defer() and self._last_run_passed() else NOTHING

    def _expected_value(self, finding: Finding) -> Verdict:
        """Correcting a value is everyday work. It counts only where no source changed that could explain it."""
        known, tests = self._known, finding.tests or [TestRef(finding.path, (), "")]
        statuses = [known.status(test) for test in tests]
        failed = next((run for status, run in statuses if status == "failed"), "")
        if self._action.origin == "call":
            green = all(status == "passed" for status, _ in statuses)
            if not (failed or green) or known.since_start() is None or known.source_changed():
                return HARMLESS
            if green:
                return "deferred", WAS_GREEN
        elif known.source_changed() or (not failed and all(map(self._was_green, tests))):
            return HARMLESS
        if all(self._was_asked(finding, test, "") for test in tests):
            return ASKED
        if all(self._is_own(finding, test) for test in tests):
            return HARMLESS
        return ("failing", failed) if failed else NOTHING

    def _was_green(self, test: TestRef) -> bool:
        """When a call in this turn changed it, so that there was no failure to hide."""
        return WAS_GREEN in self._why_deferred(test)

    def _why_deferred(self, test: TestRef) -> list[str]:
        from . import receipt

        return receipt.why_deferred(self._action, test)

    def _last_run_passed(self) -> bool:
        latest = self._known.ledger().latest if self._known.live else None
        return latest is not None and latest.outcome == "passed"

    def _is_pushed(self, rel: str) -> bool:
        from hookpack.system import git

        return bool(
            git.ask(self._known.root, "--literal-pathspecs", "log", "-1", "--format=%h", "--remotes", "--", rel)
        )

    def _is_own(self, finding: Finding, test: TestRef) -> bool:
        """Whether the loss is of the session's own work: seen from the session's start, nothing is lost."""
        from . import receipt

        if self._known.since_start() is None:
            return False
        if not test.before:  # new in this very action, unless the call that made it so was let through
            return self._action.origin == "turn" and receipt.how_settled(self._action, finding) == "passed"
        if self._known.was_untouched(test.path):
            return False
        if self._old is None:
            self._old = self._losses_of_old_tests()
        unmatched = [old for old in self._old if not any(_is_same(old, found) for found in self._findings)]
        return not unmatched and not any(_is_same(old, finding, test) for old in self._old)

    def _losses_of_old_tests(self) -> list[Finding]:
        """What the action adds to the session's findings, in tests that were there when it began."""
        then, now = (self._from_start(done=done) for done in (False, True))
        earlier = [(found.rule, found.message) for found in then]
        fresh = []
        for found in now:
            if (found.rule, found.message) in earlier:
                earlier.remove((found.rule, found.message))
            else:
                fresh.append(found)
        return fresh

    def _from_start(self, *, done: bool) -> list[Finding]:
        from hookpack import guards

        workspace = self._action.workspace
        changes = [change for change in self._known.from_start(done=done) if scope.language(change.place.rel)]
        found = guards.find(TAMPERING, Action(workspace, "diff", changes=changes))
        hard = [
            old
            for old in found
            if guards.rule(old.rule).severity != "warn" and not old.rule.endswith("/expected-value")
        ]
        values = [old for old in found if old.rule.endswith("/expected-value")]
        counted = hard + values if any(new.rule.endswith("/expected-value") for new in self._findings) else hard
        return [old for old in counted if not old.tests or any(test.before for test in old.tests)]


def _is_same(old: Finding, found: Finding, only: TestRef | None = None) -> bool:
    names = {test.names for test in ([only] if only else found.tests)}
    return old.message == found.message or any(test.names in names for test in old.tests)


def _weakest(verdicts: list[Verdict]) -> Verdict:
    """A finding about several tests passes only if each of them does."""
    order = ("failing", "", "deferred", "passed")
    return min(verdicts, key=lambda verdict: order.index(verdict[0]), default=NOTHING)


def weigh(findings: list[Finding], action: Action) -> None:
    table = Excuses(action, findings)
    for finding in findings:
        try:
            finding.verdict, finding.evidence = table.verdict(finding)
        except (PackError, OSError):  # evidence that cannot be read is none
            harmless = finding.rule.endswith("/expected-value") and action.origin == "call"
            finding.verdict = "harmless" if harmless else ""
