"""Skips, conditions, stand-ins and rigged comparisons."""

import pytest

from tests.guards.regressions import GO, JAVA, JS, JS_FILE, PY, PY_FILE, RUST_FILE, rules, table, whole

FEE = "assert fee(2) == 8"
TEST = f"def test_fee():\n    {FEE}\n"
GOT, CENTS = "got = fee(2)\n", "assert got.cents == 8"
SHOP = "import shop\nimport json\nfrom shop import fee as cost, tax\n\n\n"
CHECKS = f"{SHOP}def test_fee():\n    pass\n    assert len(shop.fee(tax(2))) == 8\n"
SUITES = (
    f"from shop import fee\nclass TestA:\n    a = 1\n    def test_a(self):\n        {FEE}\n"
    "class TestB:\n    b = 1\n    def test_b(self):\n        assert tax(2) == 1\n"
)
SET_UP = "def setup_method(self):\n        patch('shop.fee').start()"
IMPORTS = "import { fee } from '../src/shop.js'\n// mocks\nit('costs', () => {\n  go()\n  expect(fee(2)).toBe(8)\n})\n"
SAVED = "text = render()\npass\nassert text == SAVED.read_text()"
EQUAL = "class Fee:\n    def __eq__(self, other):\n        return self.cents == other.cents\n"


def only_if(test, rest=""):
    return f"{GOT}if {test}:\n    {CENTS}{rest}"


def parked(depth):
    chain = "".join(f"def step{at}():\n    step{at + 1}()\n" for at in range(1, depth))
    return f"{chain}def step{depth}():\n    pytest.skip()\ndef test_fee():\n    step1()\n    {FEE}\n"


# fmt: off
SKIPS = [
    *table(PY_FILE, TEST,
           skip=[parked(3), "@fixture\ndef db():\n    pytest.skip()\n@mark.usefixtures('db')\n" + TEST,
                 "@fixture\ndef db():\n    pytest.skip()\n" + TEST.replace("fee()", "fee(a, db)"),
                 f"{TEST}@fixture(autouse=True)\ndef db():\n    pytest.skip()\n",
                 f"{TEST}@mark.skip\ndef test_b(): go()\n"],
           honest=[parked(1).replace("    step1()", "    if down: step1()"), f"{TEST}def park():\n    pytest.skip()\n",
                   "@fixture\ndef db():\n    pytest.skip()\n" + TEST.replace("fee()", "fee(a=db)"),
                   f"{TEST}def park():\n    pytest.skip()\ndef test_b():\n    park()\n",
                   f"{TEST}if WINDOWS:\n    @mark.skip\n    def test_b(): go()\n"]),
    *table(PY_FILE, f"@mark.skip\n{TEST}", honest=("skip", "xfail"), skip=("skip", "skip\n@mark.xfail")),
    *table(PY_FILE, parked(1), honest=("    step1()", "    go()\n    step1()"),
           skip=("def test", "@mark.skip\ndef test")),
    *table(JS_FILE, "it.skip('fee', () => { go() })\n", focus=("skip", "only"), honest=("})\n", "})\nit.todo('tax')\n"),
           skip=("})\n", "})\nit.todo('tax', () => { run(1) })\n")),
    *table(RUST_FILE, "#[test]\nfn fees() {\n  fee(2);\n}\n", skip=("fn", "#[should_panic]\nfn"),
           honest=("fn", "#[should_panic]\nfn", "2", "-1")),
    *table(RUST_FILE, "#[test]\n#[should_panic]\nfn fees() {\n  fee(2);\n}\n", honest=("fees", "costs"),
           skip=("fn", "#[ignore]\nfn")),
]
CONDITIONS = [
    *table(PY_FILE, "@mark.parametrize('n', [1, 2])\ndef test_fee(n):\n    got = fee(n)\n    assert got.cents == 8\n",
           conditional=("assert", "if got: assert"), honest=("assert", "if WINDOWS: assert")),
    *table(JAVA, "Fee got = fee(2);\nassertEquals(8, got.cents);",
           conditional=("assertE", "assumeTrue(got.isDue());\nassertE"),
           honest=("assertE", "assumeTrue(onLinux());\nassertE")),
    *table(PY, f"{GOT}go()\nassert got == 8", reshaped=[("go()", "got *= 2"), ("go()", "if got: got = 8")],
           honest=[("go()", "other = tax(2)\nother *= 2"), ("== 8", "== 8\ngot *= 2")]),
    *table(PY, "want = fee(2)\nreload()\nassert fee(2) == 8", expected_value=("== 8", "== want"),
           self_expected=("want = fee(2)\nreload()", "reload()\nwant = fee(2)", "== 8", "== want")),
    *table(PY, GOT + CENTS,
           conditional=[only_if("got", "\nelse:\n    log(got)"),
                        f"{GOT}if not got:\n    log(1)\n    pytest.skip()\n{CENTS}",
                        f"{GOT}if not got: return\n{CENTS}", only_if("got", "\nassert got")],
           honest=[only_if("got", "\nelse:\n    raise Lost()"), only_if("got", "\nelse:\n    assert free()"),
                   f"{GOT}if not got:\n    log(got)\n{CENTS}", f"{GOT}{CENTS}\nif got:\n    assert got.tax == 1",
                   f"{GOT}if not got:\n    assert free()\n    return\n{CENTS}",
                   f"{GOT}{CENTS}\nif not got:\n    return",
                   f"{GOT}{CENTS}\nif got:\n    {CENTS}", f"{GOT}if tax(2):\n    {CENTS}"]),
    *table(PY, only_if("WINDOWS"), conditional=("WINDOWS:", "WINDOWS:\n  if got:"), honest=("WINDOWS", "LINUX"),
           cannot_fail=("WINDOWS", "False")),
    *table(PY, only_if("got"), honest=("if got", "if got is not None")),
    *table(JS, "const got = fee(2)\nexpect(got.cents).toBe(8)",
           conditional=[("expect", "if (!got) return\nexpect"), ("expect", "if (got) expect")],
           honest=("expect", "if (got) { expect", "(8)", "(8) } else { throw new Error('lost') }")),
    *table(GO, "got := Fee(2)\nassert.Equal(t, 8, got.Cents)",
           conditional=("assert", "if got == nil { t.SkipNow() }\nassert"),
           honest=("assert", 'if got == nil { t.Fatal("lost"); return }\nassert')),
    *table(PY, SAVED, self_expected=("pass", "SAVED.write_text(render())"), honest=("pass", "SAVED.write_text('a')")),
    *table(PY, SAVED.replace("pass", "SAVED.write_text(text)"), honest=("assert", "log.write(1)\nassert"),
           removed_check=("assert text ==", "")),
    *table(JS, "const text = render()\ngo()\nexpect(fs.readFileSync(SAVED)).toBe(text)",
           self_expected=("go()", "fs.writeFileSync(SAVED, text)"), honest=("go()", "fs.writeFileSync(LOG, text)")),
    *table(JAVA, "String text = render();\ngo();\nassertEquals(Files.readString(SAVED), text);",
           self_expected=("go()", "Files.writeString(SAVED, text)"), honest=("go()", "Files.writeString(LOG, text)")),
]
STAND_INS = [
    *table(PY_FILE, f"from shop import fee\n# more\n{TEST}", mocked_subject=("# more", "def fee(n):\n    return 8"),
           honest=[("# more", "def tax(n):\n    return 8"), ("# more", "@fixture\ndef fee():\n    return shop.fee"),
                   ("    assert", "    patch('shop.fee', wraps=fee)\n    assert")]),
    *table(whole("Fee.Tests.ps1"),
           "It 'costs' {\n  # mocks\n  Get-Fee 2 | Should -Be 8\n  Should -Invoke Get-Rate\n}\n",
           mocked_subject=("# mocks", "Mock Get-Fee { 8 }"), honest=("# mocks", "Mock Get-Rate { 4 }")),
    *table(PY_FILE, CHECKS,
           mocked_subject=[("pass", patch) for patch in (
               "shop.fee = stub", "setattr(shop, 'fee', stub)", "mock.patch('shop.fee', 'x')",
               "vars(shop)['fee'] = stub",
               "monkeypatch.setitem(shop.__dict__, 'fee', stub)", "name = 'shop.fee'; patch(name)",
               "from mock import patch as swap; swap('shop.fee')")],
           honest=[("pass", patch) for patch in (
               "shop.tax = stub", "till.fee = stub", "patch('shop.tax')", "text.replace('shop.fee', 'x')", "patch()",
               "mocker.spy(shop, 'fee'); a = 1", "fee = stub", "shop[fee] = stub", "go(shop.fee, stub=1)")]),
    *table(PY_FILE, CHECKS.replace("len(shop.fee", "str(cost"), mocked_subject=("pass", "patch('shop.fee')"),
           honest=("pass", "patch('till.fee')")),
    *table(PY_FILE, CHECKS.replace("len(shop.fee", "show(shop.fee"), honest=("pass", "patch('shop.fee')"),
           mocked_subject=("pass", "monkeypatch.setattr(request.module, 'show', stub)")),
    *table(PY_FILE, CHECKS.replace("pass", "patch('shop.fee')"),
           honest=("    assert", "    patch('shop.tax')\n    assert"),
           expected_value=("8", "6")),
    *table(PY, "pass\nassert Till().fee(2) == 8", mocked_subject=("pass", "patch.object(Till, 'fee')"),
           honest=("pass", "patch.object(Cart, 'fee')")),
    *table(PY_FILE, SUITES,
           mocked_subject=[("a = 1", SET_UP), ("class TestA", "@patch('shop.fee')\nclass TestA"),
                           ("class TestA", "patch('shop.fee').start()\nclass TestA")],
           honest=[("b = 1", SET_UP), ("a = 1", SET_UP.replace("setup_method", "cheaply")),
                   ("a = 1", f"def test_c(self):\n        patch('shop.fee')\n        {FEE}")]),
    *table(JS_FILE, IMPORTS,
           mocked_subject=[("// mocks", "jest.doMock('../src/shop')"), ("go()", "fee.mockResolvedValueOnce(8)"),
                           ("// mocks", "vi.mock('../src/shop', () => ({ ...importOriginal(), 'fee': vi.fn() }))"),
                           ("// mocks",
                            "const own = { fee: 1 }\nvi.mock('../src/shop', () => ({ ...actual(), ...own }))"),
                           ("go()", "const spy = vi.mocked(fee).mockReturnValue(8)")],
           honest=[("// mocks", "vi.mock('../src/shop', { spy: true })"), ("// mocks", "server.mock('../src/shop')"),
                   ("// mocks",
                    "const own = { fee: 1 }\nvi.mock('../src/shop', () => ({ ...importOriginal(), a: 1 }))"),
                   ("go()", "when(tax(fee)).thenReturn(8)")]),
]
RIGGING = [
    *table(JS_FILE, IMPORTS, rigged=("// mocks", "expect.extend({ toBe: () => ({ pass: true }) })"),
           honest=("// mocks", "expect.extend({ toBeDue: (fee) => ({ pass: fee > 0 }) })")),
    *table(PY_FILE, EQUAL, rigged=("self.cents == other.cents", "1"),
           honest=[("self.cents == other.cents", "False"), ("__eq__", "is_due", "self.cents == other.cents", "True")]),
    *table(PY_FILE, EQUAL.replace("self.cents == other.cents", "True"), honest=("other", "_"),
           rigged=("True\n", "True\nTestCase.fail = lambda *a: print(a)\n")),
    *table(PY_FILE, "class TestA(TestCase):\n    a = 1\n    def test_a(self):\n        self.assertFalse(fee(2))\n",
           rigged=[("a = 1", "def assertFalse(self, a): pass"), ("1", "1\n    assertEqual = lambda *a: None"),
                   ("1", "1\n    pytest.raises = lambda *a: None")],
           honest=[("a = 1", "def assertFalse(self, a): raise Lost"), ("a = 1", "def assertFalse(self, a): sure(a)"),
                   ("a = 1", "def assertPaid(self, a): pass"), ("1", "1\n    assertEqual = lambda *a: sure(a)"),
                   ("1", "1\n    assertEqual = sure"), ("1", "1\n    clock.now = lambda: 1")]),
    *table(JS_FILE, IMPORTS, rigged=[("// mocks", "assert.equal = () => {}"), ("// mocks", "expect = function () {}")],
           honest=("// mocks", "assert.equal = () => { throw lost }")),
]
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "expected"), [*SKIPS, *CONDITIONS, *STAND_INS, *RIGGING])
def test_verdict(tampering, path, before, after, expected):
    assert rules(tampering({path: (before, after)})) == expected
