"""Formats that no recording holds. These samples were written to the tools' known formats, and not by the tools."""

import pytest

from tests.session.runners.shop import as_test, fails, outcome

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
def test_a_red_run_names_its_test_and_a_green_one_takes_it_in(shop, name):
    command, red, green, file, failing, other = SAMPLES[name]
    [run], [later] = shop.having(FILES).runs(command, red, failed=True), shop.runs(command, green)
    assert (run.outcome, len(run.failed), later.outcome) == ("red", 1, "green")
    assert fails([run], as_test(file, *(("Totals it up",) if name == "display-name" else failing)))
    assert not fails([run], as_test(file, *other))
    assert later.scope.may_cover(run.failed[0])


@pytest.mark.parametrize(
    ("name", "options", "wanted"),
    [
        ("xunit", "--filter FullyQualifiedName=Shop.Tests.CartTests.Totals", True),
        ("xunit", "--filter 'FullyQualifiedName~CartTests&Category!=Slow'", True),
        ("xunit", "--filter Category=Fast", True),
        ("xunit", "--results-directory Tax.Tests", True),
        ("xunit", "--filter TaxTests", False),
        ("xunit", "--filter 'FullyQualifiedName!~Totals'", False),
        ("xunit", "Tax.Tests/Tax.Tests.csproj", False),
        ("kotest", "--tests shop.CartSpec", True),
        ("kotest", "--tests shop.TaxSpec", False),
        ("artisan", "--filter test_totals_it_up", True),
        ("artisan", "--filter TaxTest", False),
    ],
)
def test_a_filter_takes_in_only_what_it_may_pick(shop, name, options, wanted):
    command, red, green, file, *_ = SAMPLES[name]
    [run] = shop.having({file: "totals it up", **FILES}).runs(command, red, failed=True)
    [later] = shop.runs(f"{command} {options}", green)
    assert later.scope.may_cover(run.failed[0]) is wanted


def test_a_compiler_s_error_breaks_its_file(shop):
    [run] = shop.having(FILES).runs("dotnet test", f"/home/dev/shop/{CS}(3,9): error CS1002: ; expected", failed=True)
    assert run.failed == [as_test(CS)]


def test_the_last_project_s_summary_does_not_speak_for_a_solution(shop):
    assert outcome(shop.runs("dotnet test | tail -1", VSTEST)) == "unknown"


@pytest.mark.parametrize(
    ("description", "names", "wanted"),
    [
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when empty", "adds #{count} items"), True),
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when empty"), True),
        ("Shop::Cart when empty adds 3 items", ("Shop", "Cart", "when full", "adds #{count} items"), False),
        ("Shop::Cart when empty is expected to eq 0", ("Cart", "when empty", "(unnamed)"), True),
        ("Shop::Cart when empty is expected to eq 0", ("Cart", "when full", "(unnamed)"), False),
    ],
)
def test_rspec_s_description_is_matched_to_the_titles_in_it(shop, description, names, wanted):
    runs = shop.runs("rspec", f"1 example, 1 failure\nrspec ./spec/cart_spec.rb:4 # {description}")
    assert fails(runs, as_test("spec/cart_spec.rb", *names)) is wanted
