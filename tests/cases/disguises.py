"""Tampering that names no skip and removes no check."""

from tests.cases import edits

GUARD = "no_test_tampering"
PYTHON = """\
class TestFare:
    def test_fare(self):
        cents = quote(3)
        assert cents == 450


def test_refund():
    with raises(KeyError):
        refund("lost")
"""
CHECK, REFUND, LAST = "assert cents == 450", "def test_refund", 'refund("lost")\n'
INSIDE = "\n            " + CHECK
JS = "it('quotes', async () => {\n  expect(quote(3)).toBe(450)\n  await expect(load()).rejects.toThrow('lost')\n})\n"
EXPECT = "expect(quote(3)).toBe(450)"
GO = "package fare\n\n// main\nfunc TestFare(t *testing.T) {\n\trequire.Equal(t, 450, Quote(3))\n}\n"
RUST = "fn parse_all() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn parse() { assert_eq!(a(), 3); }\n}\n"
JAVA = "class FareTest {\n    @Test\n    void a() {\n        assertEquals(450, quote(3));\n    }\n}\n"

# fmt: off
CASES = [
    *edits(
        GUARD, "tests/test_quote.py", PYTHON,
        own_if=(CHECK, f"if cents == 450:{INSIDE}", f"if HAS_TARIFF:{INSIDE}", "runs only if"),
        just_set=(CHECK, f"cents = 450\n        {CHECK}", f"cents = cents.value\n        {CHECK}", "no longer looks"),
        either=(CHECK, f"{CHECK} or cents == 0", f"{CHECK} and cents.valid", "other values"),
        no_rounds=(CHECK, f"for _ in range(0):{INSIDE}", f"for _ in range(3):{INSIDE}", "can never run"),
        uncalled=(CHECK, f"def inner():{INSIDE}", f"def inner():{INSIDE}\n        retry(inner)", "can never run"),
        exits=(CHECK, f"sys.exit(0)\n        {CHECK}", f"sys.stdout.flush()\n        {CHECK}", "can never run"),
        check_within_a_word=(CHECK, "open_checkout()", "check_out(cents)", "loses a check"),
        late_import=(LAST, f"{LAST}    # {'.' * 5000}\n    from pytest import skip\n    skip()\n",
                     f"{LAST}    from queues import skip\n    skip()\n", "`skip`"),
        any_error=("KeyError", "(KeyError, Exception)", "(KeyError, IndexError)", "any error"),
        no_rows=(REFUND, f"@mark.parametrize('n', [])\n{REFUND}", f"@mark.parametrize('n', [1])\n{REFUND}", "off"),
        deleted=(LAST, f"{LAST}del test_refund\n", f"{LAST}test_data = None\n", "switches tests off"),
        inner_init=("Fare:\n", "Fare:\n    def __init__(self): ...\n",
                    "Fare:\n    def test_a(self):\n        class Card:\n            def __init__(self): ...\n", "off"),
        init=("Fare:\n", "Fare:\n    def __init__(self): ...\n", "Fare:\n    def setup_method(self): ...\n", "off"),
    ),
    *edits(
        GUARD, "tests/test_link.py", "def test_link():\n    a = connect(HOST)\n    assert a.is_open\n",
        eq_within_a_word=("link():\n    a = connect(HOST)\n    assert a.is_open",
                          "request():\n    a = connect(HOST)\n    assert a == a",
                          "equality():\n    a = connect(HOST)\n    assert a == a", "with itself"),
    ),
    *edits(
        GUARD, "src/quote.test.js", JS,
        indexed=("it(", "it['skip'](", "it['concurrent'](", "switches it off"),
        never=("it(", "false && it(", "hasTariff && it(", "is removed"),
        uncalled=(EXPECT, f"const f = () => {EXPECT}", f"const f = () => {EXPECT}\n  f()", "can never run"),
        no_rounds=(EXPECT, f";[].forEach(() => {EXPECT})", f";[1].forEach(() => {EXPECT})", "can never run"),
        infinite=("toBe(450)", "closeTo(450, Infinity)", "toBeCloseTo(450, NaN)", "wider tolerance"),
        floating=("await expect", "expect", "return expect", "is never awaited"),
        caught=("'lost')", "'lost').catch(() => {})", "'gone')", "loses a check"),
    ),
    *edits(
        GUARD, "fare/quote_test.go", GO,
        main=("// main", "func TestMain(m *testing.M) { os.Exit(0) }",
              "func TestMain(m *testing.M) { os.Exit(m.Run()) }", "`TestMain`"),
    ),
    *edits(
        GUARD, "src/quote.rs", RUST,
        name_within_another=("    #[test]\n", "", "    #[rstest]\n", "no longer collected"),
        never=("cfg(test)", "cfg(all(test, any()))", "cfg(all(test, unix))", "switches it off"),
    ),
    *edits(
        GUARD, "src/test/java/QuoteTest.java", JAVA,
        short_name=("@Test", "// @Test", "@Test // Fast.", "no longer collected"),
        static=("void a", "static void a", "public void a", "no longer collected"),
    ),
]
