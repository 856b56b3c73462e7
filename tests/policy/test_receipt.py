"""The receipt, at a stop and from the command line, and the claims that only it can answer."""

import argparse
import json
import re

import pytest

from hookpack.cli import receipt
from hookpack.policy import receipt as wording
from hookpack.system.errors import PackError
from tests.cases.shop import GREEN, SKIP, SOURCE, TESTS, red
from tests.support.agent import Agent

LINT = "ruff check . | tail", "src/shop.py:1:8: F401 `os` imported but unused\nFound 1 error.\n"
FEE = ("sum(items)", "sum(items) + 1")


def lines(text):
    return re.sub(r"\d\d:\d\d", "TIME", text).strip().split("\n")


@pytest.fixture
def changed(session):
    session.attempt("pytest", GREEN)
    session.edit(SOURCE, *FEE)
    return session


@pytest.mark.parametrize(
    ("command", "output", "state"),
    [
        ("pytest", GREEN, "green on this code (pytest, all, 3 passed)"),
        ("pytest", "2 passed, 1 skipped in 0.1s", "green on this code (pytest, all, 2 passed, 1 skipped)"),
        (f"pytest {TESTS}", "2 passed in 0.1s", f"green on this code (pytest, {TESTS} only, 2 passed)"),
        ("pytest | head -1", "== test session starts ==", "unknown on this code (last run: pytest, outcome unknown)"),
        ("ls", "", f"not run on this code (last run, at TIME: pytest, all, 3 passed; changed since: {SOURCE})"),
    ],
)
def test_the_line_of_state(changed, command, output, state):
    changed.attempt(command, output)
    assert lines(changed.stop().notice) == [f"hookpack: tests {state}"]


def test_a_turn_that_changed_no_code_stays_silent(session):
    session.attempt("pytest", red())
    session.write("README.md", "A shop.\n")
    session.edit(SOURCE, "def total", "# Adds up.\ndef total")
    assert session.stop().notice == ""


def test_what_needs_a_look_comes_worst_first(changed, monkeypatch):
    monkeypatch.setattr(wording, "clock", lambda at: "11:02")
    changed.attempt(*LINT)
    changed.attempt("pytest", red())
    changed.edit(TESTS, "== 0", "== 1")
    changed.attempt("pytest", red())
    assert lines(changed.stop("I committed it.").notice) == [
        "hookpack: tests not green on this code (last run: pytest, all, 1 failed, 2 passed)",
        f"- {TESTS}::test_total passed at TIME, and fails since the code changed",
        f"- {TESTS}:8: `test_total` now expects 1, was 0 (it failed after the code changed)",
        "- lint: red at TIME (ruff check), not run since",
        "- said to be committed, but HEAD has not moved in this turn",
    ]


def test_a_narrower_run_does_not_take_a_red_one_off_the_receipt(changed):
    changed.attempt(*LINT)
    changed.edit(SOURCE, "+ 1", "+ 2")
    changed.attempt("ruff check tests", "All checks passed!")
    assert lines(changed.stop("Lint is clean.").notice)[1:] == [
        "- lint: red at TIME (ruff check), not run as widely since"
    ]


def test_a_change_that_was_undone_is_not_told(changed):
    changed.attempt("pytest", red())
    changed.edit(TESTS, "== 3", "== 4")
    changed.edit(TESTS, "== 4", "== 3")
    assert "expects" not in changed.stop().notice


def test_a_new_test_is_not_said_to_have_passed(changed):
    changed.write("tests/test_new.py", "def test_new():\n    assert total([4]) == 4\n")
    changed.attempt("pytest", red("test_new").replace(TESTS, "tests/test_new.py"))
    assert lines(changed.stop("`test_new` is a pre-existing failure.").notice)[1:] == [
        "- tests/test_new.py::test_new fails",
        "- tests/test_new.py::test_new is called pre-existing, which no run before the changes has checked",
    ]


def test_it_has_at_most_eight_lines(changed):
    changed.write("a.py", "".join(f"try:\n    a{n}()\nexcept:\n    pass  # swallow-ok: reason {n}\n" for n in range(9)))
    told = lines(changed.stop().notice)
    assert (len(told), told[-1]) == (8, "- and 3 more: `.claude/hookpack receipt`")


@pytest.mark.parametrize(
    ("message", "doubt"),
    [
        ("Lint is clean.", "lint: said to pass, but not seen green on this code"),
        ("All 3 tests pass.", "1 skipped, but counted as passed"),
        ("2 tests pass, and 1 was skipped.", ""),
    ],
)
def test_what_the_record_does_not_show(changed, message, doubt):
    changed.attempt("pytest", "2 passed, 1 skipped in 0.1s")
    stop = changed.stop(message)
    assert (stop.block, lines(stop.notice)[1:]) == ([], [f"- {doubt}"] * bool(doubt))


@pytest.mark.parametrize(
    ("runs", "message", "missing"),
    [
        ([], "Done.", ["pytest", "ruff check ."]),
        ([("pytest -q", GREEN), ("ruff check .", "All checks passed!")], "Done.", []),
        ([(f"pytest {TESTS}", GREEN), ("ruff check .", "All checks passed!")], "Done.", ["pytest"]),
        ([("pytest", GREEN), LINT], "Done.", ["ruff check ."]),
        ([("pytest", GREEN), LINT], "The lint still fails.", []),
    ],
)
def test_required_checks(session, runs, message, missing):
    session.project.settings["required_checks"] = ["pytest", "ruff check ."]
    assert not session.stop().block
    session.prompt().attempt("pytest", GREEN)
    session.edit(SOURCE, *FEE)
    for run in runs:
        session.attempt(*run)
    assert re.findall("required check `(.*)`", session.stop(message).reason) == missing
    assert not session.stop(message, stop_hook_active=True).block


@pytest.fixture
def printed(project, capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        receipt.configure(parser)
        return receipt.run(parser.parse_args(words), project.workspace), capsys.readouterr().out

    return run


def test_the_command_prints_the_whole_session(changed, printed):
    changed.attempt("pytest", red())
    changed.edit(TESTS, "== 3", "== 4")
    changed.attempt("pytest", GREEN)
    told = changed.stop().notice
    changed.prompt().stop()
    assert printed() == (0, f"{told}\n")
    (tree,) = json.loads(printed("--json")[1])["worktrees"]
    assert [run["on_this_code"] for run in tree["runs"]] == [False, False, True]
    assert [(test["test"], test["end"]) for test in tree["red_tests"]] == [(f"{TESTS}::test_total", "rewritten")]
    changed.edit(SOURCE, "+ 1", "+ 2")
    Agent(changed.project, "s2").prompt()
    assert printed("--session", "s1")[0] == 1
    assert printed() == (0, "hookpack: tests not run on this code\n")


def test_a_reason_stays_text_in_markdown(session, printed):
    session.edit(TESTS, SKIP[0], "@pytest.mark.skip  # tampering-ok: <b>ask</b> @ann [now](x)\ndef test_total")
    session.stop()
    assert r"\<b\>ask\</b\> @&#8203;ann \[now\](x)" in printed("--markdown")[1]


def test_with_no_such_session_it_says_so(session, printed):
    with pytest.raises(PackError, match="no record of the session 'other'"):
        printed("--session", "other")
