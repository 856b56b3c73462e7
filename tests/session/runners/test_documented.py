"""Formats that no recording holds. These samples were written to the tools' known formats, and not by the tools."""

import pytest

CS, PHP, KT = "Shop.Tests/CartTests.cs", "tests/Unit/CartTest.php", "src/test/kotlin/CartSpec.kt"
FILES = {
    CS: '[Fact] void Adds() {}\n[Fact(DisplayName = "Totals it up")]\npublic void Totals() {}\n[Fact] void Other() {}',
    "Shop.Tests/Shop.Tests.csproj": "",
    "Tax.Tests/Tax.Tests.csproj": "",
}
TRACE = f"  Stack Trace:\n     at Shop.Tests.CartTests.Totals() in /home/dev/shop/{CS}:line 3\n"
VSTEST_RED = "Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 9 ms - Shop.dll (net8.0)"
VSTEST = "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3, Duration: 9 ms - Shop.dll (net8.0)"
PLATFORM = "Test run summary: {}!\n  total: 3\n  failed: {}\n  succeeded: 2\n  skipped: 0\n  duration: 90ms"
CLASSIC = [CS, ("CartTests", "Totals"), ("CartTests", "Adds")]
PEST = "\n  Tests:    3 passed (3 assertions)\n  Duration: 0.05s"
PEST_RED = PEST.replace("3 passed", "1 failed, 2 passed")
GRADLE = "> Task :test\n\nBUILD SUCCESSFUL in 2s"
CEEDLING = "OVERALL TEST SUMMARY\n------\nTESTED:  2\nPASSED:  {}\nFAILED:  {}\nIGNORED: 0"

# The command, its red and its green output, the file, the test that fails, and one that does not.
SAMPLES = {
    "xunit": ("dotnet test", f"  Failed Shop.Tests.CartTests.Totals [3 ms]\n{TRACE}{VSTEST_RED}", VSTEST, *CLASSIC),
    "theory": ("dotnet test", f"  Failed Shop.CartTests.Totals(a: 1.5) [< 1 ms]\n{VSTEST_RED}", VSTEST, *CLASSIC),
    "display-name": ("dotnet test", f"  Failed Totals it up [3 ms]\n{TRACE}{VSTEST_RED}", VSTEST, *CLASSIC),
    "nunit": ("dotnet test Shop.Tests", f"  Failed Totals(1,2) [3 ms]\n{TRACE}{VSTEST_RED}", VSTEST, *CLASSIC),
    "mstest": (
        "dotnet test Shop.Tests/Shop.Tests.csproj -v n",
        "  Failed Totals (1,2) [1 s]\nTest Run Failed.\nTotal tests: 3\n     Passed: 2\n     Failed: 1",
        "  Passed Totals (1,2) [1 s]\nTest Run Successful.\nTotal tests: 3\n     Passed: 3\n Total time: 1.2 Seconds",
        *CLASSIC,
    ),
    "platform": (
        "dotnet test",
        f"failed Totals (13ms)\n{TRACE}{PLATFORM.format('Failed', 1)}",
        PLATFORM.format("Passed", 0),
        *CLASSIC,
    ),
    "pest": (
        "./vendor/bin/pest",
        "   FAIL  Tests\\Unit\\CartTest\n  ✓ `Cart` → it adds    0.01s\n"
        "  \u2a2f `Cart` → it totals it up with (1)    0.01s\n"
        f"   FAILED  Tests\\Unit\\CartTest > `Cart` → it totals i…   \n{PEST_RED}",
        f"   PASS  Tests\\Unit\\CartTest\n{PEST}",
        *(PHP, ("Cart", "totals it up"), ("Cart", "adds")),
    ),
    "artisan": (
        "php artisan test",
        f"   FAILED  Tests\\Unit\\CartTest > totals it up        QueryException\n{PEST_RED}",
        PEST,
        *(PHP, ("CartTest", "test_totals_it_up"), ("CartTest", "test_totals")),
    ),
    "kotest": (
        "./gradlew test",
        "shop.CartSpec > Given: a cart > shop.CartSpec.Then: it totals (twice) FAILED\n"
        "shop.CartSpec > Given: a cart FAILED\n3 tests completed, 2 failed",
        GRADLE,
        *(KT, ("CartSpec", "a cart", "it totals (twice)"), ("CartSpec", "a cart", "it adds")),
    ),
    "should-spec": (
        "./gradlew test",
        "CartSpec > should total FAILED\n3 tests completed, 1 failed",
        GRADLE,
        *(KT, ("CartSpec", "total"), ("CartSpec", "add")),
    ),
    "rails": (
        "bin/rails test",
        "Error:\nShop::CartTest#test_totals_it_up:\nNoMethodError\n2 runs, 1 assertions, 0 failures, 1 errors, 0 skips",
        "2 runs, 2 assertions, 0 failures, 0 errors, 0 skips",
        *("test/cart_test.rb", ("CartTest", "totals it up"), ("TaxTest", "totals it up")),
    ),
    "xcodebuild": (
        "xcodebuild -scheme Shop -destination platform=macOS test",
        "Test Case '-[ShopTests.CartTests testTotals]' failed (0.1 seconds).\n** TEST FAILED **",
        "Test case 'CartTests.testTotals()' passed on 'My Mac' (0.1 seconds)\n** TEST SUCCEEDED **",
        *("ShopTests/CartTests.swift", ("CartTests", "testTotals"), ("CartTests", "testAdds")),
    ),
    "ceedling": (
        "ceedling test:all",
        f"FAILED TEST SUMMARY\n------\n[test/test_cart.c]\n  Test: test_totals\n{CEEDLING.format(1, 1)}",
        CEEDLING.format(2, 0),
        *("test/test_cart.c", ("test_totals",), ("test_adds",)),
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_red_run_names_its_test_and_a_green_one_clears_it(session, name):
    command, red, green, file, failing, other = SAMPLES[name]
    session.having(FILES).run(command, red, failed=True)
    assert (session.status(file, *failing), session.says()) == ("failed", "failing")
    assert session.status(file, *other) != "failed"
    assert "more" not in session.ledger.latest.quote()
    session.change().run(command, green)
    assert (session.outcome, session.says()) == ("passed", "")
    assert session.status(file, *failing) != "failed"


@pytest.mark.parametrize(
    ("name", "options", "rule"),
    [
        ("xunit", "--filter FullyQualifiedName=Shop.Tests.CartTests.Totals", ""),
        ("xunit", "--filter 'FullyQualifiedName~CartTests&Category!=Slow'", ""),
        ("xunit", "--filter Category=Fast", ""),
        ("xunit", "--results-directory Tax.Tests", ""),
        ("xunit", "--filter TaxTests", "failing"),
        ("xunit", "--filter 'FullyQualifiedName!~Totals'", "failing"),
        ("xunit", "Tax.Tests/Tax.Tests.csproj", "failing"),
        ("kotest", "--tests shop.CartSpec", ""),
        ("kotest", "--tests shop.TaxSpec", "failing"),
        ("artisan", "--filter test_totals_it_up", ""),
        ("artisan", "--filter TaxTest", "failing"),
    ],
)
def test_a_filter_clears_only_what_it_may_pick(session, name, options, rule):
    command, red, green, file, *_ = SAMPLES[name]
    session.having({file: "totals it up", **FILES}).run(command, red, failed=True)
    assert session.change().run(f"{command} {options}", green).says() == rule


def test_a_compiler_s_error_breaks_its_file(session):
    session.having(FILES).run("dotnet test", f"/home/dev/shop/{CS}(3,9): error CS1002: ; expected", failed=True)
    assert session.status(CS, "CartTests", "Adds") == "broken"


def test_a_green_program_answers_for_ctest_s_failure_of_it(session):
    session.run("ctest", "1/1 Test #1: unit ....***Failed    0.02 sec\n0% tests passed, 1 tests failed out of 1")
    assert session.says() == "failing"
    assert (
        session.change().run("./build/shop_tests", "[       OK ] Cart.Adds (0 ms)\n[  PASSED  ] 1 test.").says() == ""
    )


@pytest.mark.parametrize(
    ("description", "names", "status"),
    [
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when empty", "adds #{count} items"), "failed"),
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when empty"), "failed"),
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when full", "adds #{count} items"), ""),
        ("Shop::Cart when empty is expected to eq 0", ("Cart", "when empty", "(unnamed)"), "failed"),
        ("Shop::Cart when empty is expected to eq 0", ("Cart", "when full", "(unnamed)"), ""),
    ],
)
def test_rspec_s_description_is_matched_to_the_titles_in_it(session, description, names, status):
    session.run("rspec", f"1 example, 1 failure\nrspec ./spec/cart_spec.rb:4 # {description}")
    assert session.status("spec/cart_spec.rb", *names) == status
