"""Every reader, on what its tool really printed."""

import random
import re

import pytest

from hookpack.session.runners import RUNNERS, plain_lines, signed
from hookpack.session.runners.readers import reader_of
from tests.session.runners import PROJECTS, TOOLS, recordings
from tests.session.runners.shop import as_test, fails, outcome, pipes
from tests.session.runners.test_documented import SAMPLES

ALL = [recording for name in PROJECTS for recording in recordings(name)]
OF_TOOLS = [recording for name in TOOLS for recording in recordings(name)]
UNCOUNTED = ("go", "gradle", "kotlin")  # a green run gives no number of tests


def each(state, kind="whole"):
    chosen = [run for run in ALL if run.state == state and run.command in PROJECTS[run.project][kind]]
    return pytest.mark.parametrize("recording", chosen, ids=str)


def first(project, state):
    return next(run for run in ALL if (run.project, run.state) == (project, state))


def named(recording, test):
    return as_test(*PROJECTS[recording.project][test])


@each("red")
def test_a_red_run_names_the_test_that_failed_and_no_other(shop, recording):
    runs = shop.open(recording.project).play(recording)
    assert outcome(runs) == "red"
    assert not any(fails(runs, named(recording, test)) for test in ("adds", "rounds"))
    assert fails(runs, named(recording, "totals")) or fails(runs, ("", ("Totals it up",)))  # its display name
    assert sum(len(run.failed) for run in runs) == 1


@each("green")
def test_a_green_run_takes_in_each_test(shop, recording):
    runs = shop.open(recording.project).play(recording)
    assert outcome(runs) == "green"
    assert all(any(run.scope.may_cover(named(recording, test)) for run in runs) for test in ("totals", "rounds"))


@pytest.mark.parametrize("name", [name for name in PROJECTS if name not in UNCOUNTED])
def test_the_skipped_test_is_counted_apart(shop, name):
    runs = shop.open(name).play(first(name, "green"))
    assert (sum(run.passes for run in runs), sum(run.skips for run in runs)) == (3, 1)


@each("broken")
def test_a_file_that_does_not_load_is_red(shop, recording):
    runs = shop.open(recording.project).play(recording)
    assert outcome(runs) == "red"
    assert not any(run.complete for run in runs)


@each("red", "other")
def test_a_run_of_other_tests_does_not_take_in_the_one_that_fails(shop, recording):
    runs, totals = shop.open(recording.project).play(recording), named(recording, "totals")
    assert outcome(runs) != "red"
    [red] = [run for run in shop.play(first(recording.project, "red")) if run.failed]
    own = [run for run in runs if run.runner == red.runner and not run.scope.is_apart_from(red.scope)]
    assert not any(run.scope.everything or run.scope.covers(totals) or run.scope.may_cover(totals) for run in own)


@pytest.mark.parametrize("recording", OF_TOOLS, ids=str)
def test_a_tool_gives_its_kind_and_its_outcome(shop, recording):
    kinds, runs = TOOLS[recording.project]["whole"][recording.command], shop.open(recording.project).play(recording)
    wanted = {(kind, recording.state) for kind in (kinds if recording.state == "green" else kinds[:1])}
    assert {(run.kind, run.outcome) for run in runs} == wanted


@pytest.mark.parametrize("recording", [run for run in OF_TOOLS if "&&" not in run.command], ids=str)
def test_a_tool_s_outcome_is_read_with_no_exit_status(shop, recording):
    runs = shop.open(recording.project).runs(f"{recording.command} 2>&1 | tail -200", recording.output)
    assert outcome(runs) == recording.state


@pytest.mark.parametrize("name", PROJECTS | TOOLS)
def test_no_pipe_turns_an_outcome_into_its_opposite(shop, name):
    shop.open(name)
    assert [
        f"{run} | {pipe}"
        for run in recordings(name)
        if name in TOOLS or run.command in PROJECTS[name]["whole"][:2]
        for pipe, output in pipes(run.output)
        if outcome(shop.runs(f"({run.command}) 2>&1 | {pipe}", output)) == ("red" if run.state == "green" else "green")
    ] == []


@pytest.mark.parametrize("state", ["red", "green"])
@pytest.mark.parametrize("name", PROJECTS)
def test_the_last_lines_behind_make_tell_the_outcome(shop, name, state):
    tail = "".join(first(name, state).output.splitlines(keepends=True)[-20:])
    assert outcome(shop.open(name).runs("make test 2>&1 | tail -20", tail)) == state


def test_recordings_hold_no_path_of_the_machine_that_made_them():
    tops = re.compile(r"(?<![\w./~:\]*-])/(?:home/\w+|tmp|work|root|var|Users)")
    assert {top for run in ALL + OF_TOOLS for top in tops.findall(run.output)} == {"/home/dev"}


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
def test_a_run_of_just_the_test_that_failed_takes_it_in(shop, name, other, command):
    green = next(run.output for run in recordings(name) if run.command.endswith(other))
    [red], [run] = shop.open(name).play(first(name, "red")), shop.runs(command, green)
    assert (run.outcome, run.scope.everything, run.scope.may_cover(red.failed[0])) == ("green", False, True)


@pytest.mark.parametrize("runner", RUNNERS)
def test_scraps_of_any_output_never_crash_a_reader(runner):
    outputs = [run.output for run in ALL + OF_TOOLS] + [sample[1] for sample in SAMPLES.values()]
    own = [lines for lines in map(plain_lines, outputs) if runner in signed(lines)]
    pick, red = random.Random(runner), 0
    for lines in pick.choices(own, k=150):
        scraps = [line[: pick.choice((None, None, None, pick.randrange(40)))] for line in lines if pick.random() < 0.8]
        reading = reader_of(runner).read(scraps)
        assert all(isinstance(name, str) for _, names in reading.failed + reading.passed for name in names)
        red += reading.red
    assert red


@pytest.mark.parametrize("name", PROJECTS)
def test_no_other_reader_takes_a_runner_s_output_for_its_own(shop, name):
    for state in ("red", "green"):
        assert len(shop.runs("make test", first(name, state).output)) == (2 if name == "monorepo" else 1)
