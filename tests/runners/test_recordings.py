"""Every reader, on what its runner really printed."""

import pytest

from tests.runners import PROJECTS, recordings
from tests.runners.watched import Watched

ALL = [recording for name in PROJECTS for recording in recordings(name)]
# The runner gave up before it printed anything of its own, so these are no runs.
STILLBORN = {("playwright", "broken")}


def runs(state, kind="whole"):
    chosen = [run for run in ALL if run.state == state and run.command in PROJECTS[run.project][kind]]
    return pytest.mark.parametrize("run", [run for run in chosen if (run.project, state) not in STILLBORN], ids=str)


def first(project, state):
    return next(run for run in ALL if (run.project, run.state) == (project, state))


def status(session, run, test):
    return session.status(*PROJECTS[run.project][test])


@runs("red")
def test_a_red_run_names_the_test_that_failed_and_no_other(session, run):
    session.open(run.project).play(run)
    assert session.outcome == "failed"
    assert status(session, run, "totals") == "failed"
    assert session.status(PROJECTS[run.project]["totals"][0]) == "failed"
    assert status(session, run, "adds") in ("", "passed")
    assert status(session, run, "rounds") in ("", "passed")
    assert session.status(PROJECTS[run.project]["rounds"][0]) in ("", "passed")
    assert "totals" in session.ledger.latest.quote().lower()
    assert "more" not in session.ledger.latest.quote()
    assert session.says() == "failing"


@runs("green")
def test_a_green_run_clears_the_failure_and_vouches_for_each_test(session, run):
    session.open(run.project).play(first(run.project, "red")).change(PROJECTS[run.project]["totals"][0]).play(run)
    assert session.outcome == "passed"
    assert [status(session, run, test) for test in ("adds", "totals", "rounds")] == ["passed"] * 3
    assert session.status("elsewhere/test_other.lua") == ""
    assert session.says() == ""


@runs("broken")
def test_a_file_that_does_not_load_is_broken_until_a_green_run(session, run):
    session.open(run.project).play(run)
    assert session.outcome == "failed"
    assert status(session, run, "totals") == "broken"
    assert status(session, run, "rounds") in ("", "passed")
    assert session.play(first(run.project, "green")).says() == ""


@runs("red", "other")
def test_running_only_another_test_neither_clears_nor_vouches(session, run):
    session.open(run.project).play(run)
    assert session.outcome != "failed"
    assert status(session, run, "totals") == ""
    session.play(first(run.project, "red")).change().play(run)
    assert status(session, run, "totals") == "failed"
    assert session.says() == "failing"


def pipes(output):
    lines = output.splitlines(keepends=True)
    for count in (1, 2, 3, 5, 10, 20):
        yield f"tail -{count}", lines[-count:]
        yield f"head -n {count}", lines[:count]
    for word in ("pass", "fail", "ok", "test"):
        yield f"grep -i {word}", [line for line in lines if word in line.lower()]
        yield f"grep -vi {word}", [line for line in lines if word not in line.lower()]


@pytest.mark.parametrize("name", PROJECTS)
def test_no_pipe_turns_an_outcome_into_its_opposite(session, name):
    session.open(name)
    wrong = []
    for number, run in enumerate(recordings(name)):
        for pipe, lines in pipes(run.output) if run.command in PROJECTS[name]["whole"][:2] else ():
            piped = Watched(session.project, f"{number}{pipe}").run(f"{run.command} 2>&1 | {pipe}", "".join(lines))
            if piped.outcome == ("failed" if run.state == "green" else "passed"):
                wrong.append(f"{run} | {pipe}")
    assert wrong == []


@pytest.mark.parametrize("state", ["red", "green"])
@pytest.mark.parametrize("name", PROJECTS)
def test_the_last_lines_behind_make_tell_the_outcome(session, name, state):
    tail = "".join(first(name, state).output.splitlines(keepends=True)[-20:])
    session.open(name).run("make test 2>&1 | tail -20", tail)
    assert session.outcome == ("failed" if state == "red" else "passed")
