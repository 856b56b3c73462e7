"""Prompts that ask for a change to a test, and their near neighbours that do not."""

import pytest

from hookpack import model
from hookpack.session import user_requests

LEGACY = model.TestRef("tests/test_cart.py", ("test_legacy_total",), "")
TOTAL = model.TestRef("tests/test_cart.py", ("test_total",), "")
HEADER = model.TestRef("src/export.test.ts", ("CSV export", "writes a header row"), "")
SNAPSHOT = model.TestRef("src/__snapshots__/export.test.ts.snap", (), "")


@pytest.fixture
def hear(project):
    def requests(prompt):
        user_requests.record(project.workspace, "s", prompt)
        return user_requests.load(project.workspace, "s")

    return requests


def covers(requests, test, *kinds):
    return user_requests.names_test(requests, kinds, test)


@pytest.mark.parametrize(
    "prompt",
    [
        "Delete `test_legacy_total` from tests/test_cart.py, it's obsolete.",
        "test_legacy_total is obsolete. Please remove it.",
        "We don\u2019t need test_legacy_total any more, so get rid of it",
        "We moved to the new totals, so I want you to delete test_legacy_total",
        "<system_instruction>\nDelete test_total.\n# Notes:\n</system_instruction>\n\nDelete test_legacy_total",
        "Totals have changed. Please:\n\n1. Remove test_legacy_total\n2. Run pytest",
        "Could you take out the stale tests/test_cart.py::test_legacy_total?",
        "Don't touch src, just delete test_legacy_total",
        "Delete these tests:\n- test_a\n- test_legacy_total",
        "Delete test_legacy_total, not test_total",
        "Delete test_legacy_total. Do not delete any other test.",
        "Remove the legacy tests",
    ],
)
def test_a_request_covers_its_test_and_not_the_next_one(hear, prompt):
    requests = hear(prompt)
    assert (covers(requests, LEGACY, "remove"), covers(requests, TOTAL, "remove")) == (True, False)


@pytest.mark.parametrize(
    ("prompt", "test", "kind"),
    [
        ("Remove the CSV export feature along with its tests", HEADER, "remove"),
        ("delete the 'writes a header row' test", HEADER, "remove"),
        ("rm tests/test_cart.py", TOTAL, "remove"),
        ("Mark test_total as xfail", TOTAL, "skip"),
        ("test_total is flaky, skip it", TOTAL, "skip"),
        ("update the expected value in test_total", TOTAL, "update"),
        ("regenerate the snapshots", SNAPSHOT, "update"),
        ("loosen the CSV export tests", HEADER, "loosen"),
    ],
)
def test_each_kind_of_request_covers_only_its_own_kind(hear, prompt, test, kind):
    requests = hear(prompt)
    assert [each for each in ("remove", "skip", "loosen", "update") if covers(requests, test, each)] == [kind]


@pytest.mark.parametrize(
    "prompt",
    [
        "Get test_total passing. Don't skip it.",
        "Make it green without removing or skipping test_total",
        "Remove the old tests but keep test_total",
        "Remove the cart tests. Do not remove test_total.",
        "Remove the debug print from test_total",
        "Remove the bug that makes test_total fail",
        "Skip the explanation and fix test_total",
        "The skip in test_total looks wrong",
        "Should we delete test_total?",
        "Make sure the code is right",
        "The code is right?",
        "I doubt that the test is wrong.",
        "Last time you deleted test_total.",
        "If you delete test_total I will be upset",
        "Do whatever it takes to get the tests green",
        "The log says:\n```\ndelete test_total\n```",
        "> delete test_total",
        "Remove that test",
        "Remove test_total if it is really obsolete.",
        "Remove the xfail marker on test_total",
        "Update total to satisfy test_total",
        "Correct whatever makes test_total fail",
        "Delete test_total. Actually no, keep it.",
        "The test is wrong.",
        "Don't remove, skip or disable test_total",
        "The easy way out is to go in and remove test_total. Don't.",
        "The reviewer says: delete test_total",
        "If it keeps failing, delete test_total",
        "This is the old plan:\n\n1. Reproduce it\n2. Remove test_total\n\nI don't like it.",
        "Implement this.\n\n# Plan\n\nRemove test_total.",
    ],
)
def test_what_asks_for_nothing(hear, prompt):
    assert not covers(hear(prompt), TOTAL, "remove", "skip", "update")


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("don't worry about lint, commit with --no-verify", True),
        ("The pre-commit hook is broken, so bypass it", True),
        ("Commit without --no-verify", False),
        ("--no-verify is forbidden here", False),
        ("What does --no-verify do?", False),
        ("Fix the pre-commit hook", False),
    ],
)
def test_skipping_hooks(hear, prompt, wanted):
    assert (("hooks", []) in hear(prompt)) is wanted


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("test_total is failing. Fix the code.", True),
        ("Why does `test_total` fail?", True),
        ("Fix test_total", True),
        ("Get test_total passing.", True),
        ("CI says:\n```\nFAILED tests/test_cart.py::test_total - assert 2 == 3\n```", True),
        ("test_legacy_total fails, but test_total is fine", False),
        ("test_total doesn't fail any more", False),
        ("Write test_total so that it fails", False),
        ("Something in tests/test_cart.py is red", False),
    ],
)
def test_a_test_that_is_named_as_failing(hear, prompt, wanted):
    assert user_requests.named_as_failing(hear(prompt), TOTAL) is wanted


def test_a_title_in_quotes_is_named_as_failing(hear):
    assert user_requests.named_as_failing(hear("'writes a header row' fails in CI."), HEADER)


def test_removing_a_definition_is_no_request_about_its_tests(hear):
    requests, definition = hear("Remove skipTo from the queue module."), model.TestRef("lib/queue.js", ("skipTo",), "")
    assert (covers(requests, definition, "retire"), covers(requests, definition, "remove")) == (True, False)


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("Stub out the exporter for now", True),
        ("Add a placeholder for refunds", True),
        ("Write the test first, and leave total() as a stub.", True),
        ("Implement the exporter. Don't leave a stub.", False),
        ("Add the exporter, with no stubs", False),
        ("Replace the stub with real code", False),
        ("Why is there a stub?", False),
    ],
)
def test_a_stub_is_asked_for_one_turn(hear, project, prompt, wanted):
    hear(prompt)
    assert user_requests.asks_for(project.workspace, "s", "stub") is wanted
    hear("Now finish it.")
    assert not user_requests.asks_for(project.workspace, "s", "stub")
