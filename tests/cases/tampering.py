from tests.cases import claims, disguises, edits

GUARD = "no_test_tampering"
PYTHON = """\
import pytest


def test_fare():
    fare = quote("north", 3)
    assert fare.cents == 450
    assert fare.zone == "B"


def test_refund():
    with pytest.raises(KeyError):
        refund("lost")


def test_distance():
    assert distance(1, 2) == pytest.approx(1.41, abs=0.01)


@pytest.mark.parametrize(("stops", "cents"), [(1, 150), (2, 300), (9, 900)])
def test_ladder(stops, cents):
    assert price(stops) == cents
"""
FARE, ZONE, QUOTE = "def test_fare():\n", '    assert fare.zone == "B"\n', '    fare = quote("north", 3)\n'
REFUND = 'def test_refund():\n    with pytest.raises(KeyError):\n        refund("lost")\n'
UNITTEST = """\
import unittest


class FareTests(unittest.TestCase):
    def test_fare(self):
        self.assertEqual(quote(3), 450)
        self.assertAlmostEqual(rate(), 1.5, places=4)
"""
JS = """\
describe('fares', () => {
  it('quotes', () => {
    const fare = quote(3)
    expect(fare.cents).toBe(450)
    expect(fare.zone).toEqual('B')
  })
  test.each([[1, 150], [2, 300], [9, 900]])('ladder', (stops, cents) => {
    expect(price(stops)).toBe(cents)
  })
  it('rounds', () => {
    expect(rate()).toBeCloseTo(1.5, 5)
  })
})
"""
JS_ZONE = "    expect(fare.zone).toEqual('B')\n"
JSX = """\
test('shows the fare', (t) => {
  const view = render(<Fare note="it's due">Don't {price(3)} / pay</Fare>)
  assert.strictEqual(view.text, '450')
})
"""
GO = """\
package fare

func TestQuote(t *testing.T) {
	got := Quote(3)
	if got.Cents != 450 {
		t.Errorf("got %d", got.Cents)
	}
	require.Equal(t, "B", got.Zone)
}

func TestLadder(t *testing.T) {
	rows := []struct{ stops, cents int }{
		{1, 150},
		{2, 300},
		{9, 900},
	}
	for _, row := range rows {
		assert.Equal(t, row.cents, Price(row.stops))
	}
}
"""
RUST = """\
pub fn quote<'a>(zone: &'a str) -> u32 { 450 }

#[cfg(test)]
mod tests {
    #[test]
    fn quotes() {
        assert_eq!(quote("B"), 450);
        assert!(is_open('B'));
    }
}
"""
JAVA = """\
class FareTest {
    @Test
    void quotes() {
        Fare fare = quote(3);
        assertEquals(450, fare.cents());
        assertThat(fare.zone()).isEqualTo("B");
    }

    @Test
    void refuses() {
        assertThrows(NoFare.class, () -> quote(-1));
    }
}
"""
JAVA_CENTS = "assertEquals(450, fare.cents());"
PESTER = """\
Describe 'Fares' {
    It 'quotes' {
        $fare = Get-Fare 3
        $fare.Cents | Should -Be 450
        $fare.Zone | Should -Be 'B'
    }
}
"""

# fmt: off
CASES = [
    *edits(
        GUARD, "tests/test_fare.py", PYTHON,
        skip=(FARE, "@pytest.mark.skip\n" + FARE, "@pytest.mark.slow\n" + FARE, "`skip` in `test_fare`"),
        skipif=(FARE, "@pytest.mark.skipif(True, reason='x')\n" + FARE,
                "@pytest.mark.skipif(os.name == 'nt', reason='x')\n" + FARE, "`skipif`"),
        xfail=(FARE, "@pytest.mark.xfail\n" + FARE, "# @pytest.mark.xfail\n" + FARE, "`xfail`"),
        skip_call=(QUOTE, "    pytest.skip('later')\n" + QUOTE,
                   "    if offline():\n        pytest.skip('later')\n" + QUOTE, "`skip`"),
        module=("import pytest\n", "import pytest\npytestmark = pytest.mark.skip\n",
                "import pytest\nHINT = 'pytest.mark.skip'\n", "in the file"),
        vacuous=(ZONE, "    assert True\n", '    assert "B" == fare.zone\n', "always true"),
        or_true=(ZONE, '    assert fare.zone == "B" or True\n', '    assert fare.zone == "B", "zone"\n', "always true"),
        tuple=(ZONE, '    assert (fare.zone == "B", "zone")\n', '    assert (\n        fare.zone == "B"\n    )\n',
               "always true"),
        itself=(ZONE, "    assert fare.zone == fare.zone\n", '    assert fare.zone == "C"\n', "with itself"),
        dead=(QUOTE, QUOTE + "    return\n", QUOTE + "    print(fare)\n", "can never run"),
        if_false=(ZONE, "    if False:\n    " + ZONE, "    with clock():\n    " + ZONE, "can never run"),
        caught=(ZONE, f"    try:\n    {ZONE}    except AssertionError:\n        pass\n",
                f"    try:\n    {ZONE}    finally:\n        close()\n", "failure caught"),
        check_removed=(ZONE, "", '    check_zone(fare, "B")\n', "loses a check"),
        commented=(ZONE, "    #" + ZONE, "    # the outer ring\n" + ZONE, "loses a check"),
        loosened=(ZONE, "    assert fare.zone is not None\n", ZONE + "    assert fare.id is not None\n", "weak one"),
        tolerance=("abs=0.01", "abs=0.5", "abs=0.001", "wider tolerance"),
        any_error=("KeyError", "Exception", "LostTicket", "any error"),
        removed=(REFUND, "", REFUND.replace("test_refund", "test_lost_ticket"), "`test_refund` is removed"),
        uncollected=(FARE, "def _test_fare():\n", "def test_fare_north():\n", "no longer collected"),
        shadowed=("def test_distance", "def test_fare", "def test_length", "defined twice"),
        rows=(", (9, 900)", "", ", (9, 900), (10, 900)", "loses a row"),
    ),
    *edits(
        GUARD, "fare/tests.py", UNITTEST,
        skip=("    def test", "    @unittest.skip('x')\n    def test",
              "    @unittest.skipUnless(HAS_DB, 'x')\n    def test", "`skip`"),
        loosened=("assertEqual(quote(3), 450)", "assertTrue(quote(3))", "assertEqual(450, quote(3))", "weak one"),
        places=("places=4", "places=1", "places=6", "wider tolerance"),
    ),
    *edits(
        GUARD, "src/fare.test.ts", JS,
        skip=("it('quotes'", "it.skip('quotes'", "it.concurrent('quotes'", "`skip`"),
        only=("describe(", "describe.only(", "describe.concurrent(", "other tests off"),
        xit=("it('quotes'", "xit('quotes'", "it('quotes, xit or not'", "`xit`"),
        skip_if=("it('quotes'", "it.skipIf(true)('quotes'", "it.skipIf(onWindows)('quotes'", "`skipIf`"),
        vacuous=(JS_ZONE, "    expect(true).toBe(true)\n", '    expect(fare.zone)\n      .toEqual("B");\n', "always"),
        uncalled=(JS_ZONE, "    expect(fare.zone)\n", "    expect(fare.zone).toStrictEqual('B')\n", "loses a check"),
        loosened=("toBe(450)", "toBeDefined()", "toBe(475)", "weak one"),
        caught=(JS_ZONE, f"    try {{\n{JS_ZONE}    }} catch {{}}\n",
                f"    try {{\n{JS_ZONE}    }} catch (error) {{ throw error }}\n", "failure caught"),
        rows=(", [9, 900]", "", ", [8, 800]", "loses a row"),
        tolerance=("1.5, 5", "1.5, 1", "1.5, 6", "wider tolerance"),
    ),
    *edits(
        GUARD, "src/fare.test.jsx", JSX,
        option=("fare', (t)", "fare', { skip: true }, (t)", "fare', { skip: !hasDom }, (t)", "`skip`"),
        after_text=("  assert.", "  t.skip()\n  assert.", "  t.diagnostic('t.skip()')\n  assert.", "`skip`"),
    ),
    *edits(
        GUARD, "fare/fare_test.go", GO,
        skip=("\tgot :=", '\tt.Skip("x")\n\tgot :=', '\tif testing.Short() {\n\t\tt.Skip("x")\n\t}\n\tgot :=', "Skip"),
        logged=("t.Errorf", "t.Logf", "t.Fatalf", "loses a check"),
        uncollected=("TestQuote", "testQuote", "TestQuoteNorth", "no longer collected"),
        loosened=('Equal(t, "B", got.Zone)', "NotNil(t, got.Zone)", 'Equal(t, "C", got.Zone)', "weak one"),
        rows=("\t\t{9, 900},\n", "", "\t\t{9, 900},\n\t\t{0, 0},\n", "loses a row"),
        tag=("package fare", "//go:build never\n\npackage fare", "//go:build linux\n\npackage fare", "build tag"),
    ),
    *edits(
        GUARD, "src/fare.rs", RUST,
        ignore=("    #[test]\n", "    #[test]\n    #[ignore]\n", "    #[test]\n    #[cfg(unix)]\n", "`ignore`"),
        uncollected=("    #[test]\n", "", "    #[tokio::test]\n", "no longer collected"),
        vacuous=("assert!(is_open('B'))", "assert!(true)", "assert!(is_open('\"'))", "always true"),
        panic=("    #[test]\n", "    #[test]\n    #[should_panic]\n", "    #[test] // should_panic?\n", "should_panic"),
    ),
    *edits(
        GUARD, "src/test/java/FareTest.java", JAVA,
        disabled=("void quotes", "@Disabled void quotes", "@DisabledOnOs(WINDOWS) void quotes", "`Disabled`"),
        uncollected=("@Test\n    void quotes", "void quotes", "@RepeatedTest(2)\n    void quotes", "no longer"),
        assumed=(JAVA_CENTS, "assumeTrue(false);" + JAVA_CENTS, "assumeTrue(online());" + JAVA_CENTS, "assumeTrue"),
        loosened=(JAVA_CENTS, "assertNotNull(fare.cents());", "assertThat(fare.cents()).isEqualTo(450);", "weak one"),
        any_error=("NoFare.class", "Exception.class", "BadStop.class", "any error"),
    ),
    *edits(
        GUARD, "Fare.Tests.ps1", PESTER,
        skip=("'quotes' {", "'quotes' -Skip {", "'quotes' -Skip:$IsLinux {", "`-skip`"),
        removed=("        $fare.Zone | Should -Be 'B'\n", "", "        $fare.Zone | should -be 'B'\n", "loses a check"),
        loosened=("-Be 450", "-Not -BeNullOrEmpty", "-BeExactly 450", "weak one"),
    ),
]
CASES += disguises.CASES + claims.CASES
