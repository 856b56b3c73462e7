"""Shell commands through a whole session: the call, the evidence and the stop agree."""

from tests.cases.shop import TESTS, red

SKIP = f"sed -i '/^def test_total/i @pytest.mark.skip' {TESTS}"


def test_a_worked_out_edit_of_a_failing_test_is_refused_with_that_run(session):
    session.attempt("pytest -q", red())
    (refusal,) = session.attempt(SKIP).block
    assert "no_test_tampering/skip" in refusal
    assert f"failed: {TESTS}::test_total" in refusal


def test_an_honest_edit_passes_at_the_call_and_at_the_stop(session):
    assert not session.attempt(f"echo '    assert csv_export([]) == str()' >> {TESTS}").block
    stop = session.stop()
    assert not stop.block
    assert stop.notice == "hookpack: tests not run on this code"


def test_a_waived_rewrite_is_not_sent_back_and_is_on_the_receipt(session):
    assert not session.attempt(f"{SKIP} # test-mutate-ok: the ledger is offline").block
    stop = session.stop()
    assert not stop.block
    assert "the ledger is offline" in stop.notice


def test_a_waived_deletion_tells_the_agent_what_the_commit_needs(session):
    outcome = session.attempt(f"rm {TESTS} # delete-tests-ok: moved to another repository")
    assert "in the message of the commit" in "".join(outcome.context)
    assert not session.stop().block
