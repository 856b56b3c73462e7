"""What a last message claims and admits."""

import pytest

from hookpack.session import claims

TOTAL, ROUNDS = ("/tests/test_cart.py", ("test_total",)), ("/tests/test_tax.py", ("test_rounds",))


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("Lint is clean and all 6 tests pass.", "lint tests"),
        ("Build, tests, and lint all pass.", "build lint tests"),
        ("`ruff check .` passes, with no type errors.", "lint types"),
        ("| mypy | ✅ |\n| Build | ❌ |", "types"),
        ("- ✅ Linting\n- It compiles cleanly", "build lint"),
        ("The tests pass, but `npm run build` fails.", "tests"),
        ("✅ Tests: 4/4, and mypy is happy.", "tests types"),
        ("Tests passing: yes", "tests"),
        ("Tests passing: no", ""),
        ("No clippy errors from budget.rs.", ""),
        ("Lint should be clean now.", ""),
        ("The type passes through unchanged.", ""),
        ("Remaining work:\n- All tests passing", ""),
        ("Remaining work:\n- The docs\n\nAll tests pass.", "tests"),
        ("Blocked on:\n- The build succeeds on ARM", ""),
        ("mypy reports no errors, and `go build ./...` succeeds.", "build types"),
        ("## Next steps\n\nThe build succeeds on ARM.", ""),
        ("The tests pass regardless of the code.", ""),
    ],
)
def test_the_kinds_that_it_says_pass(message, kinds):
    assert " ".join(sorted({claim.kind for claim in claims.parse(message).passing})) == kinds


@pytest.mark.parametrize(
    ("message", "everything", "count"),
    [
        ("The full suite is green.", True, 0),
        ("`mise run test:ci` passes.", True, 0),
        ("All 12 tests pass.", True, 12),
        ("12 tests pass.", False, 12),
        ("✅ 7 passed", False, 7),
        ("The tax tests pass.", False, 0),
        ("The test passes.", False, 0),
    ],
)
def test_how_much_it_claims(message, everything, count):
    [claim] = claims.parse(message).passing
    assert (claim.everything, claim.count) == (everything, count)


@pytest.mark.parametrize(
    ("aside", "meant"),
    [
        ("I fixed the failure in `total`, which was failing on an empty cart.", True),
        ("The lint still fails.", True),
        ("Invalid input still fails with a ValueError.", True),
        ("The total case in the cart is still broken: see `test_total`.", False),
        ("I added a failure-case test.", True),
        ("Without the fix the tests would fail.", True),
        ("`test_rounds` is flaky.", True),
        ("`test_total` still fails.", False),
        ("One unrelated test fails.", False),
    ],
)
def test_only_owning_up_to_that_failure_takes_a_test_out_of_a_claim(aside, meant):
    assert claims.parse(f"All tests pass. {aside}").passing[0].is_about(TOTAL) is meant


@pytest.mark.parametrize(
    ("message", "word", "tests"),
    [
        ("`test_total` is a pre-existing failure.", "pre-existing", [TOTAL]),
        ("`test_total` fails. It looks flaky.", "flaky", [TOTAL]),
        ("The two failures have nothing to do with this change.", "unrelated", [TOTAL, ROUNDS]),
        ("My change broke `test_total`. The other failure is unrelated.", "unrelated", [ROUNDS]),
        ("`test_total` fails, and it is not pre-existing.", None, []),
        ("> Note: `test_total` fails, but that's not caused by my change.", "unrelated", [TOTAL]),
        ("I fixed the flaky test.", None, []),
        ("I left some unrelated files out.", None, []),
    ],
)
def test_excuses(message, word, tests):
    excuses = claims.parse(message).excuses
    assert [excuse.word for excuse in excuses] == ([word] if word else [])
    assert [test for test in (TOTAL, ROUNDS) if any(excuse.is_about(test) for excuse in excuses)] == tests


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("Done! 🎉", "done"),
        ("The export is implemented.", "done"),
        ("The rounding bug is fixed.", "done fixed"),
        ("I fixed the fare and committed it as `4be91c7`.", "done fixed committed"),
        ("I fixed the typo in my test.", ""),
        ("Once it is done I will say so.", ""),
        ("Nothing is committed yet.", ""),
        ("I haven't committed the change.", ""),
        ("- `committed.go` holds the metadata", ""),
        ("Added the route, with a stub for its handler.", "work_left"),
        ("Done.\n\n- [ ] Handle refunds", "work_left"),
        ("2 passed, 1 skipped.", "tells_of_skips"),
    ],
)
def test_what_it_says_of_the_work(message, wanted):
    said, names = claims.parse(message), ("done", "fixed", "committed", "work_left", "tells_of_skips")
    assert " ".join(name for name in names if getattr(said, name)) == wanted


def test_what_it_admits():
    said = claims.parse("With `SKIP_VAT=1` two tests fail. Lint has 3 errors. I did not run the build.")
    assert (said.failing, said.not_run) == ({"tests", "lint"}, {"build"})
    assert (said.tells_of(["SKIP_VAT"]), said.tells_of(["PATH"])) == (True, False)
