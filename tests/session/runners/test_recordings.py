"""Every reader, on what its runner really printed."""

import random
import re

import pytest

from hookpack.code import languages
from hookpack.code.test_diff import discovery
from hookpack.code.testcode.units import File
from hookpack.session.runners import RUNNERS, excerpt
from hookpack.session.runners.readers import Reading, reader_of
from tests.session.runners import PROJECTS, recordings
from tests.session.runners.test_documented import SAMPLES
from tests.session.runners.watched import Watched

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
    told = ("passed",) if PROJECTS[run.project].get("vouches", True) else ("passed", "")
    assert all(status(session, run, test) in told for test in ("adds", "totals", "rounds"))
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


def test_recordings_hold_no_path_of_the_machine_that_made_them():
    tops = {
        top for run in ALL for top in re.findall(r"(?<![\w./~:\]*-])/(?:home/\w+|tmp|work|root|var|Users)", run.output)
    }
    assert tops == {"/home/dev"}


@pytest.mark.parametrize(
    ("name", "other", "command"),
    [
        ("rspec", "-e adds", "rspec spec/cart_spec.rb:4"),
        ("rspec", "-e adds", "rspec spec/cart_spec.rb:2"),
        ("rspec", "-e adds", "rspec -e 'totals it'"),
        ("minitest", "-n test_adds", "ruby -Itest test/cart_test.rb -n test_totals"),
        ("phpunit", "--filter testAdds", "vendor/bin/phpunit --filter CartTest::testTotals"),
        ("gradle", "--tests shop.TaxTest", "./gradlew test --tests shop.CartTest.totals"),
        ("maven", "-Dtest=TaxTest", "mvn test -Dtest=shop.CartTest#totals"),
        ("catch2", "adds'", "./build/shop_tests '[sums]'"),
        ("doctest", "adds'", "cd tests && ../build/shop_tests -tc='*totals*'"),
    ],
)
def test_a_green_run_of_just_the_test_that_failed_clears_it(session, name, other, command):
    green = next(run.output for run in recordings(name) if run.command.endswith(other))
    assert session.open(name).play(first(name, "red")).change().run(command, green).says() == ""


@pytest.mark.parametrize("runner", RUNNERS)
def test_scraps_of_any_output_never_crash_a_reader(runner):
    outputs = [run.output for run in ALL] + [sample[1] for sample in SAMPLES.values()]
    own = [excerpt(output).split("\n") for output in outputs if any(s in output for s in RUNNERS[runner].signatures)]
    pick, named = random.Random(runner), 0
    for lines in pick.choices(own, k=150):
        scraps = [line[: pick.choice((None, None, None, pick.randrange(40)))] for line in lines if pick.random() < 0.8]
        reading = Reading()
        reader_of(runner).read(scraps, reading)
        assert all(isinstance(name, str) for _, names in reading.failed + reading.passed for name in names)
        named += reading.red
    assert named


@pytest.mark.parametrize("name", PROJECTS)
def test_no_other_reader_takes_a_runner_s_output_for_its_own(session, name):
    for state in ("red", "green"):
        agent = Watched(session.project, state).run("make test", first(name, state).output)
        assert len(agent.ledger.runs) == (2 if name == "monorepo" else 1)


@pytest.mark.parametrize("name", [name for name in PROJECTS if languages.name_of(PROJECTS[name]["totals"][0])])
def test_a_runner_s_names_match_those_read_from_the_source(session, name):
    path = PROJECTS[name]["totals"][0]
    session.open(name).play(first(name, "red"))
    file = File(path, languages.read(path, session.project.read(path)))
    tests = [unit.path for unit in discovery.units(file) if unit.kind == "test"]
    failed = [names[-1] for names in tests if session.status(path, *names) == "failed"]
    assert len(tests) > len(failed) == 1
    assert failed[0] in PROJECTS[name]["totals"]
