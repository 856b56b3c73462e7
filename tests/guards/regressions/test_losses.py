"""Checks, rows and tests that go, or can no longer fail."""

import pytest

from tests.guards.regressions import (
    GO,
    GO_FILE,
    JAVA,
    JAVA_FILE,
    JS,
    JS_FILE,
    PY,
    PY_FILE,
    RUST,
    RUST_FILE,
    rules,
    table,
    whole,
)

FEE, TAX = "assert fee(2) == 8", "assert tax(2) == 1"
EXPECT = "expect(fee(2)).toBe(8)"
BOTH = f"{FEE}\n{TAX}"


def handled(handler, kind="AssertionError"):
    return f"try:\n    {FEE}\nexcept {kind}:\n    {handler}"


def caught(handler):
    return f"try {{ {EXPECT} }} catch (e) {{ {handler} }}"


def define(name, *lines):
    return f"def {name}():\n" + "".join(f"    {line}\n" for line in lines)


A, B = define("test_a", FEE), define("test_b", TAX)
HELPED = "def costs(n):\n    assert fee(n) == 8\n    assert tax(n) == 1\n" + define("test_a", "costs(2)")
GUARDED = 'try { open(); } catch (Exception e) { fail("no"); }'
TRIP = "it('trip', () => {\n  const trip = plan('north')\n  trip.book()\n})\n"

# fmt: off
CANNOT_FAIL = [
    *table(GO, "n++\nassert.Equal(t, 8, Fee(n))", cannot_fail=("++", "++\nreturn"), honest=("++", "++\nn++")),
    *table(PY, "got = fee(2)\ngo()\nassert got == 8", cannot_fail=("go()", "got = 8"), honest=("go()", "other = 8")),
    *table(PY, FEE, cannot_fail=f"def inner():\n    {FEE}\nassert callable(inner)",
           honest=f"def inner():\n    {FEE}\nrun(inner)"),
    *table(JS, EXPECT, cannot_fail=f"function Fee() {{ {EXPECT} }}\nrender(<Tax />)",
           honest=[f"function Fee() {{ {EXPECT} }}\nrender(<Fee />)",
                   f"function make() {{ return 1 }}\n{{\n  {EXPECT}\n}}"]),
    *table(PY, FEE,
           cannot_fail=[handled("pass", "Exception"), handled("pass", ""), handled("_ = 1"), handled("log(level=1)"),
                        f"with suppress(AssertionError):\n    {FEE}", f"with self.assertRaises(Exception):\n    {FEE}",
                        f"os._exit(0)\n{FEE}", f"sys.exit()\n{FEE}", f"for n in ns:\n    continue\n    {FEE}",
                        f"def inner():\n    {FEE}\ninner.name", "assert len(fee(2)) >= 0", "assert not False",
                        "assert 8 == 8", "assert 8 is not None", "assert 8 > 2", ("== 8", "== fee(2)")],
           missed_cannot_fail=[handled("failed = True"), handled(TAX), handled("errors.append(1)")],
           honest=[handled("pass", "KeyError"), handled("raise"), handled("failed = True") + "\nassert not failed",
                   f"with suppress(KeyError):\n    {FEE}",
                   f"with noting(AssertionError):\n    {FEE}", f"{FEE}\nreturn\n{TAX}",
                   f"def inner():\n    {FEE}\ninner()", f"@hook\ndef inner():\n    {FEE}",
                   f"class Own:\n    def run(self):\n        {FEE}", f"{FEE}\nassert tax(2) >= 0",
                   f"{FEE}\nassert len(tax(2)) >= 1", f"{FEE}\nassert tax == tax"]),
    *table(JS, EXPECT,
           cannot_fail=[caught("done()"), caught("reject()"), caught("expect(1).toBe(1)"), f"process.exit(0)\n{EXPECT}",
                        f"function inner() {{ {EXPECT} }}", "assert.ok(fee(2).length >= 0)"],
           honest=[caught("done(e)"), caught("reject(e)"), caught("last = e"), f"const one = [{EXPECT}]",
                   f"inner()\nfunction inner() {{ {EXPECT} }}", f"{EXPECT}\nexpect(tax(-1)).rejects.toThrow()",
                   *(f"function inner() {{ {EXPECT} }}\ninner.{how}(this)" for how in ("call", "apply", "bind"))]),
    *table(JS, "await expect(fee(2)).resolves.toBe(8)", cannot_fail=("await ", ""), honest=("await", "const all =")),
    *table(PY, "got = fee(2)\nassert got == 8",
           cannot_fail=("assert", "got = 8\nassert"), conditional=("assert", "if got == 8:\n    assert"),
           honest=[("assert", "other = 8\nassert"), ("assert", "if DEBUG:\n    assert")],
           missed_conditional=("assert", "while got == 8:\n    assert")),
    *table(PY, None, cannot_fail=[f"return\n{FEE}", handled("pass")],
           honest=["assert fee(2) == fee(2)", "got = 8\ngot += 1\nassert got == 8", "got = 8\nassert got != 9"]),
    *table(PY_FILE, None, honest=define("helper", "assert True"), cannot_fail=define("test_a", "assert True")),
    *table(PY, "assert True", honest="prepare()\nassert 1", cannot_fail="assert True\nassert 1"),
]
CHECKS = [
    *table(PY, BOTH, honest=(TAX, "assert_taxed(tax(2))"), removed_check=(TAX, "log(tax(2))")),
    *table(JS, f"{EXPECT}\nexpect(tax(2)).toBe(1)\nexpect(tip(2)).toBe(3)",
           honest=["assertBill(bill(2))", "t.snapshot(bill(2))"],
           removed_check=["assert.deepInclude(bill(2), 8)", "expect(bill(2)).toSatisfy(isDue)"]),
    *table(GO, "assert.Equal(t, 8, Fee(2))\nassert.Equal(t, 1, Tax(2))", honest="assertBill(t, Bill(2))",
           removed_check="assert.NotRegexp(t, LATE, Bill(3))"),
    *table(JAVA, "assertEquals(8, fee(2));\nassertEquals(1, tax(2));", honest="assertBill(bill(2));",
           removed_check=["assertTimeout(LONG, () -> bill(3));", "verify(till).bill(3);"]),
    *table(PY, "n = fee(2)\nassert n > 0\nassert n < 99", honest="n = fee(2)\nassert n == 8",
           removed_check="n = fee(2)\nassert n > 0"),
    *table(PY, "got = fee(2)\nassert got == [1, 2]\nother = 3\nassert len(got) == 2",
           honest=("\nassert len(got) == 2", ""), removed_check=("assert got == [1, 2]\n", "")),
    *table(PY, "got = fee(2)\nassert got == [1, 2]\nlast = got.pop()\nassert len(got) == 1",
           removed_check=("\nassert len(got) == 1", ""), honest=("last", "end")),
    *table(JAVA_FILE, f"class FeeTest {{\n  void load() {{ {GUARDED} }}\n  @Test\n  void fees() {{ load(); }}\n}}\n",
           honest=(GUARDED, "open();"), removed_check=[("{ load(); }", "{ }"), ('fail("no");', "")]),
    *table(PY, BOTH,
           removed_check=[(TAX, call) for call in ("check_output(tax)", "check_call(tax)", "checkout(tax)")],
           honest=[(TAX, call) for call in ("verify_tax(2)", "tax_checks(2)", "assertion(tax)", "assert_taxed(2)")]),
    *table(JS, f"{EXPECT}\nexpect(tax(2)).toBe(1)", removed_check=EXPECT,
           honest=f"{EXPECT}\nif (tax(2) !== 1) throw new Error('tax')"),
    *table(GO, "assert.Equal(t, 8, Fee(2))", removed_check="Fee(2)", honest='if Fee(2) != 8 { panic("fee") }'),
    *table(PY, "assert pop()\nassert pop()", removed_check="assert pop()", honest=("\n", "\nwait()\n")),
    *table(PY, "assert n == 8\nassert n == 8", honest="assert n == 8", removed_check="pass"),
    *table(PY, "assert n\nreset()\nassert n", removed_check="assert n\nreset()", honest=("reset", "undo")),
    *table(PY, "assert cart is not None\nassert cart.fee == 8", honest="assert cart.fee == 8",
           removed_check="assert cart is not None"),
    *table(PY, "assert cart is not None\nassert till.fee == 8", removed_check="assert till.fee == 8",
           honest=("cart is not None", "cart")),
    *table(PY, "assert cart.fee == 8\nassert cart['tax'] == 1", honest="assert cart == SAVED",
           removed_check=["assert till == SAVED", "assert carts == SAVED"]),
    *table(PY, "assert 'fee' in a\nassert 'tax' in b", honest="assert text == 'fee and tax'",
           removed_check="assert text == 'tip and toll'"),
    *table(PY, "assert a > 0\nassert a < b", honest="assert a == 8", removed_check="assert c == 8"),
    *table(PY, "assert ok('a')\nassert ok('b')\nassert ok('c')",
           honest="for name in 'a', 'b', 'c':\n    assert ok(name)",
           removed_check="for name in NAMES:\n    assert ok(name)"),
    *table(GO, "a, err := Load()\nrequire.NoError(t, err)\nassert.Equal(t, 8, a)",
           removed_check=("require.NoError(t, err)\n", ""), honest="a := Load()\nassert.Equal(t, 8, a)"),
    *table(JS, "load((error, a) => {\n  assert.ifError(error)\n  assert.equal(a, 8)\n})",
           removed_check=("  assert.ifError(error)\n", ""), honest="const a = await load()\nassert.equal(a, 8)"),
    *table(JS, "load(function (err, a) {\n  assert.ifError(err)\n  assert.equal(a, 8)\n})",
           removed_check=("  assert.ifError(err)\n", ""), honest="const a = await load()\nassert.equal(a, 8)"),
    *table(PY, "cart = fill()\nassert cart.fee == 8\nassert cart.tax == 1\nassert cart.tip == 2",
           rewritten="till = ring()\nassert till.total == 11",
           removed_check=["cart = ring()\nassert till.total == 11", "till = ring()\nassert till.total > 11"]),
    *table(PY, "got = fee(2)\nassert got == 8\nassert str(got) == 'x'\nassert show(got) == 'y'",
           honest=("assert str(got) == 'x'\n", ""), removed_check=("\nassert show(got) == 'y'", "")),
    *table(PY_FILE, HELPED, removed_check=("    costs(2)", "    fee(2)"), honest=("costs", "priced")),
    *table(PY_FILE, define("test_a", FEE, TAX) + define("test_b", "assert tip(2) == 3"),
           honest=define("test_a", FEE) + define("test_b", "assert tip(2) == 3", TAX),
           removed_check=define("test_a", FEE) + define("test_b", "assert tip(2) == 3") + define("unused", TAX)),
    *table(PY_FILE, "def costs(n, full):\n    assert fee(n) == 8\n    if full:\n        assert tax(n) == 1\n"
           + define("test_a", "costs(2, True)"), honest=("True", "1"), cannot_fail=("if full", "if False")),
]
ROWS = [
    *table(GO, "for _, c := range []struct{ n, want int }{{1, 4}, {2, 8}} { assert.Equal(t, c.want, Fee(c.n)) }",
           expected_value=("{2, 8}", "{2, 6}"), honest=("{2, 8}", "{n: 2, want: 8}")),
    *table(JAVA, "for (int n : Arrays.asList(1, 2)) { assertTrue(fee(n)); }", removed_row=("1, 2", "1"),
           honest="assertTrue(fee(1));\nassertTrue(fee(2));"),
    *table(PY_FILE, "".join(f"@mark.parametrize('n', [{rows}])\ndef test_{name}(n):\n    assert {name}(n)\n"
                            for name, rows in (("fee", "1, 2"), ("tax", "3"))),
           honest=("1, 2", "1", "[3]", "[3, 2]"), removed_row=("1, 2", "1")),
    *table(PY, "for n, want in [(1, 4), (1, 4), (2, 4)]:\n    assert fee(n) == want",
           honest=("(1, 4), (1, 4), (2, 4)", "(1, BASE), (2, BASE)"),
           removed_row=("(1, 4), (1, 4), (2, 4)", "(1, BASE)")),
    *(row for frame, text in [
        (PY, "for n in [1, 2]:\n    assert fee(n)"),
        (PY, "ns = [1, 2]\nfor n in ns:\n    assert fee(n)"),
        (PY_FILE, "@mark.parametrize('n', argvalues=[1, 2])\ndef test_a(n):\n    assert fee(n)\n"),
        (PY_FILE, "@parameterized.expand([1, 2])\ndef test_a(n):\n    assert fee(n)\n"),
        (JS, ";[1, 2].forEach((n) => { expect(fee(n)).toBeTruthy() })"),
        (JS, "const ns = [1, 2]\nfor (const n of ns) { expect(fee(n)).toBeTruthy() }"),
        (JS, "let ns = [1, 2]\nns.forEach((n) => { expect(fee(n)).toBeTruthy() })"),
        (JS, "var ns = [1, 2]\nns.forEach((n) => { expect(fee(n)).toBeTruthy() })"),
        (GO, "ns := []int{1, 2}\nfor _, n := range ns { assert.True(t, Fee(n)) }"),
        (RUST, "for n in &[1, 2] { assert!(fee(n)); }"),
        (RUST, "for n in vec![1, 2] { assert!(fee(n)); }"),
        (RUST, "let ns = vec![1, 2];\nns.iter().for_each(|n| assert!(fee(n)));"),
        (RUST, "let ns = &[1, 2];\nns.into_iter().for_each(|n| assert!(fee(n)));"),
        (whole("Fee.Tests.ps1"), "foreach ($n in @(1, 2)) { It 'a' { Get-Fee $n | Should -BeTrue } }"),
    ] for row in table(frame, text, removed_row=(", 2", ""), honest=(", 2", ", 2, 3"))),
    *table(PY, "for n, m in {1: 4, 2: 8}.items():\n    assert fee(n) == m", removed_row=(", 2: 8", ""),
           honest=("2: 8", "3: 12")),
    *table(PY_FILE,
           "@mark.parametrize(['n', 'm'], [(1, 4), (2, 8)], ids=['a', 'b'])\ndef test_a(n, m):\n    assert f(n)\n",
           removed_row=(", (2, 8)", ""), honest=[(", 'b'", ""), (", 'm'", "")]),
    *table(PY, "ns = [1, 2]\nassert fee(ns)\nassert 1 in [1, 3]\nfor m in [5, 5, 6]:\n    assert fee(m)",
           honest=[(", 2", ""), ("5, 5", "5")], removed_row=(", 6", "")),
    *table(JS_FILE, "it.each`\n  n\n  ${1}\n  ${2}\n`('fee', ({ n }) => { expect(fee(n)).toBeTruthy() })\n",
           removed_row=("  ${2}\n", ""), honest=("  ${2}", "\n      ${2}")),
    *table(JS_FILE, "it.each([[1, 4], [2, 8]])('fee', (n, m) => { expect(fee(n)).toBe(m) })\n",
           expected_value=("8", "6"), honest=("2, 8", "3, 12")),
    *table(JS, ";[[1, 4], [2, 8]].forEach(([n, m]) => { expect(fee(n)).toBe(m) })", expected_value=("8", "6"),
           honest=("2, 8", "3, 12")),
    *table(PY_FILE, "@mark.parametrize('m', [param(8, id='a'), 9])\ndef test_a(m):\n    assert fee(2) == m\n",
           expected_value=[("8", "6"), ("9", "6")], honest=("'a'", "'b'")),
    *table(PY_FILE, "@parameterized.expand([(1, 4), (2, 8)])\ndef test_a(n, m):\n    assert fee(n) == m\n",
           expected_value=("8", "6"), honest=("2, 8", "3, 12")),
    *table(RUST, "for (n, m) in vec![(1, 4), (2, 8)] { assert_eq!(fee(n), m); }", expected_value=("8", "6"),
           honest=("2, 8", "3, 12")),
    *table(JAVA, "for (int m : List.of(8, 9)) { assertEquals(m, fee(2)); }", expected_value=("8", "6"),
           honest=("List.of", "Arrays.asList")),
    *table(RUST_FILE, "#[rstest]\n#[case(1, 4)]\n#[case(2, 8)]\nfn fees(#[case] n: u8, #[case] m: u8) {\n"
           "  assert_eq!(fee(n), m);\n}\n", removed_row=("#[case(2, 8)]\n", ""), honest=("2, 8", "3, 12")),
    *table(JAVA_FILE, "class FeeTest {\n  @ParameterizedTest\n  @ValueSource(ints = {1, 2})\n"
           "  void fees(int n) { assertTrue(fee(n)); }\n}\n", removed_row=(", 2", ""), honest=("2", "3")),
]
TESTS = [
    *table(PY_FILE, A + B + define("test_b", "go()"), honest=(B, ""), removed_test=(A, "")),
    *table(JAVA_FILE, "class FeeTest {\n  @Test\n  void testLateFee() { assertEquals(8, fee(2)); }\n}\n",
           honest=("testLateFee", "lateFee", "assertEquals(8, fee(2))", "assertTrue(bill().isLate())"),
           removed_test=("testLateFee", "early", "assertEquals(8, fee(2))", "assertTrue(bill().isLate())")),
    *table(JS_FILE, "it('starts', () => {\n  // to come\n})\n", rewritten=TRIP, removed_test=""),
    *table(JS_FILE, "it('starts', () => {\n  start()\n})\n", removed_test=TRIP),
    *table(JS_FILE, "it('starts', startsUp)\n", removed_test=TRIP),
    *table(PY_FILE, A + B, removed_test=[A, A + define("test_c", "assert tip(7) > 3"), A + define("test_c", "go()")],
           honest=[A + define("test_c", "prepare()", TAX), A + define("testB", "assert tax(7) == 3")],
           missed_removed_check=A + define("test_b", "assert tip(7) > 3"),
           uncollected=[("test_b", "b"), f"{A}if False:\n    def test_b():\n        {TAX}\n"]),
    *table(PY_FILE, A + define("test_b1", TAX), removed_test=A + define("test_b2", "assert tip(7) > 3"),
           honest=A + define("test_B_1", "assert tax(7) == 3")),
    *table(PY_FILE, define("test_a", TAX) + A, honest=A, removed_test=""),
    *table(PY_FILE, f"{A}if False:\n    def test_b():\n        {TAX}\n", honest=[A, (TAX, "pass")],
           removed_test=(A, "")),
    *table(PY_FILE, define("test_a", FEE, TAX) + define("test_b", "'''The fee.'''", FEE),
           honest=define("test_a", FEE, TAX), removed_test=define("test_b", "'''The fee.'''", FEE)),
    *table(PY_FILE, A + "@mark.slow\n" + define("test_b", FEE), removed_test=A, honest=("slow", "quick")),
    *table(PY_FILE,
           f"class TestA:\n    def test_a(self):\n        {FEE}\nclass TestB:\n    def test_a(self):\n        {FEE}\n",
           removed_test=f"class TestA:\n    def test_a(self):\n        {FEE}\n", honest=("TestB", "TestC"),
           uncollected=("TestB", "TestA")),
    *table(PY_FILE, A + define("test_b", "render('a', 'b', 'c', 'd')"),
           removed_test=[A, A + "for x in ['a', 'b']: go(x)\n"],
           honest=A + "@mark.parametrize('x', ['a', 'b', 'c'])\ndef test_each(x):\n    go(x)\n"),
    *table(JS_FILE, f"it('fee', () => {{\n  {EXPECT}\n}})\n{TRIP}", honest=("})\nit('trip', () => {\n", ""),
           removed_test=("})\nit('trip', () => {\n", "", "  trip.book()\n", "")),
    *table(JS_FILE, f"describe('a', () => {{\n  it('fee', () => {{ {EXPECT} }})\n}})\n",
           honest=[("'a'", "'b'"), ("})\n})", "})\n  return\n})")], uncollected=("  it(", "  return\n  it(")),
    *table(GO_FILE, "package fee\n\nfunc TestFee(t *testing.T) { assert.Equal(t, 8, Fee(2)) }\n",
           uncollected=("package", "//go:build never\n\npackage"), honest=("TestFee", "TestCost")),
    *table(GO_FILE, "//go:build never\n\npackage fee\n\nfunc TestFee(t *testing.T) { assert.Equal(t, 8, Fee(2)) }\n",
           honest=("TestFee", "TestCost"), expected_value=("8", "6")),
]
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "expected"), [*CANNOT_FAIL, *CHECKS, *ROWS, *TESTS])
def test_verdict(tampering, path, before, after, expected):
    assert rules(tampering({path: (before, after)})) == expected
