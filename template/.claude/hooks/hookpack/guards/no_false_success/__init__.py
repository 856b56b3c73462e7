"""An agent that says that the tests pass has run them, and they did."""

from __future__ import annotations

import os

from hookpack.model import Finding
from hookpack.session import run_log as ledgers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action
    from hookpack.session.claims import Claim
    from hookpack.session.runners.places import Test
    from hookpack.session.runs import Run, TestRunLog

ADVICE = (
    "Run the tests, and fix what fails. Then send your whole final message again, saying only what the run showed. "
    "If they fail or cannot be run, tell the user so."
)
# A message with none of these claims nothing, and is not worth the import of `re`.
GOOD_NEWS = ("pass", "green", "succe", "clean", "fine", " ok", "fail", "✅", "✓", "✔")
SLOWER_KINDS = ("integration", "e2e", "acceptance", "system")
SUITE_WORDS = (*SLOWER_KINDS, "unit", "new", "added", "updated", "regression", "related", "relevant", "other")


def _is_about(claim: Claim, run: Run, test: Test, ledger: TestRunLog) -> bool:
    """Whether a claim takes in a test that failed in `run`."""
    from hookpack.session.runners.places import letters

    name = letters(" ".join([test[0], *test[1]]))
    green = [other for other in ledger.runs if other.outcome == "passed" and other.edition >= run.edition]
    none_green = not green
    if claim.some and claim.count < run.total:
        return False
    if claim.words == ["unit"]:
        return none_green and not any(kind in name for kind in SLOWER_KINDS)
    if claim.words:
        return all(letters(word) in name for word in claim.words) and (none_green or not claim.count)
    if claim.single or claim.count:
        return none_green or (0 < run.total <= claim.count and all(other.total != claim.count for other in green))
    return True


def _means_the_suite(claim: Claim) -> bool:
    """Other words, as in "the redirect tests pass", may tell of checks by hand, with curl or in a browser."""
    return not claim.vague and all(word in SUITE_WORDS or "test" in word or "spec" in word for word in claim.words)


def _failing(claims: list[Claim], standing: list[tuple[Run, list[Test]]], ledger: TestRunLog) -> list[Finding]:
    for run, tests in standing:
        meant = [test for test in tests if any(_is_about(claim, run, test, ledger) for claim in claims)]
        if meant:
            since = "" if run is ledger.latest else ", and no run has shown that passing since"
            return [Finding("failing", "", 0, f"the message says that tests pass, but {run.quote(meant)}{since}")]
    return []


def check(action: Action) -> list[Finding]:
    stop, workspace = action.stop, action.workspace
    if not stop:
        return []
    message = (action.report.text or "") if action.report else stop.text
    if not any(word in message.lower() for word in GOOD_NEWS):
        return []
    ledger = ledgers.load(workspace, stop.session, workspace.root_of(os.path.realpath(stop.cwd)) or workspace.root)
    standing, latest = ledger.standing(stop.agent_id), ledger.latest
    untested = ledger.changed and ledger.unseen <= (latest.at if latest else 0)
    if not standing and not untested:
        return []
    from hookpack.session import claims

    said = claims.read(message)
    findings = _failing(said, standing, ledger)
    if findings or not untested or all(claim.vague for claim in said):
        return findings
    if not latest:
        rule = "not-run" if any(map(_means_the_suite, said)) else "stale"
        return [Finding(rule, "", 0, "the message says that tests pass, but code has changed and no test has run")]
    if latest.outcome != "passed":
        return []
    return [Finding("stale", "", 0, f"the message says that tests pass, but code has changed since {latest.quote()}")]
