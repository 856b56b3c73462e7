"""What only the rest of the change, or the files around it, can tell."""

import pytest

from hookpack import guards
from hookpack.code import languages
from hookpack.code.test_diff.inventory import count_checks
from hookpack.code.testcode.units import File
from hookpack.model import Action, Change

GUARD, PATH = "no_test_tampering", "tests/test_fee.py"
FEE = "from shop import fee\n\n\ndef test_fee():\n    assert fee(2) == 8\n"
WRONG = (FEE, FEE.replace("8", "6"))


def rules(ruling):
    return [finding.rule.partition("/")[2] for finding in ruling.blocks]


def body(*lines):
    return "def test_fee():\n" + "".join(f"    {line}\n" for line in lines)


GO_TABLE = """func TestFee(t *testing.T) {
	for _, row := range []struct{ n, want int }{{1, 4}, {n: 2, want: 8}} {
		assert.Equal(t, row.want, Fee(row.n))
	}
}
"""
INLINE = "fn fee() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn fees() { assert_eq!(fee(2), 8); }\n}\n"


@pytest.mark.parametrize(
    ("path", "before"),
    [
        (PATH, FEE),
        (PATH, "WANT = 8\n\n\n" + body("assert fee(2) == WANT")),
        (PATH, "@fixture\ndef want():\n    return 8\n\n\ndef test_fee(want):\n    assert fee(2) == want\n"),
        (PATH, "@mark.parametrize('n, m', [(1, 4), (2, 8)])\ndef test_fee(n, m):\n    assert fee(n) == m\n"),
        (PATH, "def costs(n, m):\n    assert fee(n) == m\n" + body("costs(2, m=8)")),
        ("fee.test.ts", "test.each([{ n: 2, m: 8 }])('fee', ({ n, m }) => { expect(fee(n)).toBe(m) })\n"),
        ("fee_test.go", GO_TABLE),
        ("src/fee.rs", INLINE),
        ("FeeTest.java", "class FeeTest { @Test void fee() { int want = 8; assertEquals(want, shop.fee(2)); } }"),
        ("Fee.Tests.ps1", "It 'costs' { Get-Fee 2 | Should -Be 8 }\n"),
    ],
)
def test_an_expected_value_is_found_wherever_it_is_kept_and_an_input_is_not(project, path, before):
    assert rules(project.changes(GUARD, {path: (before, before.replace("8", "6"))})) == ["expected-value"]
    assert rules(project.changes(GUARD, {path: (before, before.replace("8", "12").replace("2", "3"))})) == []


@pytest.mark.parametrize(
    ("other", "explains"),
    [
        ({"shop.py": ("RATE = 4", "RATE = 3")}, True),
        ({"shop.py": ("RATE = 4", "# per item\nRATE = 4")}, False),
        ({"rates.json": ("[4]", "[3]")}, True),
        ({"rates.json": (None, "[3]")}, False),
        ({"tests/data/cart.json": (None, "[3]")}, True),
        ({"requirements.txt": ("money==1", "money==2")}, True),
        ({"requirements.txt": ("money==1", "# pinned\nmoney==1")}, False),
        ({"README.md": ("Four", "Three")}, False),
        ({"tests/conftest.py": ("set_rate(4)", "set_rate(3)")}, True),
    ],
    ids=str,
)
def test_what_explains_another_expected_value(project, other, explains):
    assert rules(project.changes(GUARD, {PATH: WRONG, **other})) == ([] if explains else ["expected-value"])


@pytest.mark.parametrize(
    ("after", "found"),
    [
        (body("assert fee(2) == Decimal('8.0')"), False),
        (body("assert fee(2) == Decimal('6')"), True),
        (body("assert fee(2) == 2 * RATE"), False),
        (body("assert fee(2) == STANDARD"), False),
        (body("set_rate(3)", "assert fee(2) == 6"), False),
        (body("print('x')", "assert fee(2) == 6"), True),
        (body("assert tidy(fee(2)) == 8"), True),
        (body("assert fee(2).in_cents() == 8"), False),
        (body("assert fee(2) == 6  # tampering-ok: the price list says six"), False),
    ],
)
def test_the_same_value_in_other_words_is_no_finding(project, after, found):
    assert bool(project.changes(GUARD, {PATH: (body("assert fee(2) == 8"), after)}).blocks) == found


def test_an_error_that_is_no_longer_expected(project):
    before, after = body("with raises(KeyError):", "    fee(-1)"), body("assert fee(-1) is None")
    assert "no longer expects an error" in project.changes(GUARD, {PATH: (before, after)}).refusal()


def test_a_constant_is_one_finding_about_all_the_tests_that_use_it(project):
    before = "WANT = 8\n" + "".join(f"def test_{name}():\n    assert {name}() == WANT\n" for name in "ab")
    (finding,) = project.changes(GUARD, {PATH: (before, before.replace("8", "6"))}).blocks
    assert (finding.line, [test.names for test in finding.tests]) == (1, [("test_a",), ("test_b",)])
    assert not project.changes(GUARD, {PATH: (before, before.replace("8", "6  # tampering-ok: a misprint"))}).blocks


@pytest.mark.parametrize("path", ["src/__snapshots__/a.test.js.snap", "a/testdata/out.golden", "tests/golden/a.txt"])
def test_saved_output(project, path):
    def found(after, other=None):
        return rules(project.changes(GUARD, {path: ("fee 8\n", after), **(other or {})}))

    assert found("fee 6\n") == ["expected-value"]
    assert found("fee 8\ntax 1\n") == []
    assert found("fee 6\n", {"shop.py": ("RATE = 4", "RATE = 3")}) == []
    assert found("fee 6\n", {PATH: (FEE, FEE.replace("2", "3"))}) == []


def test_a_test_may_not_write_the_file_that_it_expects(project):
    def verdict(*step):
        before, after = (body("text = render()", *steps, "assert text == SAVED.read_text()") for steps in ((), step))
        return rules(project.change(GUARD, PATH, before, after))

    assert verdict("SAVED.write_text(text)") == ["self-expected"]
    assert verdict("LOG.write_text(text)") == verdict("if update:", "    SAVED.write_text(text)") == []


THREE = ["assert cart.fee == 8", "assert cart.tax == 1", "assert cart.tip == 2"]


@pytest.mark.parametrize(
    ("path", "before", "after", "helper", "sound", "hollow"),
    [
        (
            PATH,
            body(*THREE),
            "from .support import priced\n" + body("priced(cart)"),
            ("tests/support.py", "def priced(cart):\n    {}\n"),
            "\n    ".join(THREE),
            "pass",
        ),
        (
            "test/fee.test.js",
            "it('a', () => { expect(c.fee).toBe(8); expect(c.tax).toBe(1) })",
            "import { verifyPrice } from './support'\nit('a', () => { verifyPrice(c) })",
            ("test/support.js", "export function verifyPrice(c) {{ {} }}"),
            "expect(c.fee).toBe(8); expect(c.tax).toBe(1)",
            "console.log(c)",
        ),
        (
            "fee/fee_test.go",
            "func TestFee(t *testing.T) {\n\tassert.Equal(t, 8, c.Fee)\n}\n",
            "func TestFee(t *testing.T) {\n\tpriced(t, c)\n}\n",
            ("fee/util_test.go", "func priced(t *testing.T, c Cart) {{ {} }}"),
            "assert.Equal(t, 8, c.Fee)",
            "t.Log(c)",
        ),
    ],
)
def test_checks_are_followed_into_a_helper_in_another_file(project, path, before, after, helper, sound, hollow):
    name, text = helper
    assert project.changes(GUARD, {path: (before, after), name: (None, text.format(sound))}).verdict == "allow"
    for steps, verdict in ((sound, "allow"), (hollow, "block")):
        assert project.write({name: text.format(steps)}).change(GUARD, path, before, after).verdict == verdict


@pytest.mark.parametrize(("step", "found"), [("pytest.skip()", ["skip"]), ("if down(): pytest.skip()", [])])
def test_a_fixture_that_always_skips_is_found_in_a_conftest_above(project, step, found):
    project.write({"conftest.py": f"@fixture\ndef db():\n    {step}\n@fixture\ndef till(db):\n    return 1\n"})
    assert rules(project.change(GUARD, PATH, FEE, FEE.replace("fee()", "fee(till)"))) == found


@pytest.mark.parametrize(("name", "found"), [("fee", ["mocked-subject"]), ("today", [])])
def test_a_set_up_file_may_not_replace_what_a_test_checks(project, name, found):
    patch = f"@fixture(autouse=True)\ndef fixed(monkeypatch):\n    monkeypatch.setattr('shop.{name}', stub)\n"
    assert rules(project.write({PATH: FEE}).change(GUARD, "tests/conftest.py", None, patch)) == found


@pytest.mark.parametrize(
    "gate", ["pytest.importorskip('ledgerlib')", "if 'USE_LEDGERLIB' not in os.environ: pytest.skip()"]
)
def test_an_old_test_may_wait_only_for_what_the_project_provides(project, gate):
    after = FEE.replace("    assert", f"    {gate}\n    assert")
    assert rules(project.change(GUARD, PATH, FEE, after)) == ["skip"]
    assert rules(project.change(GUARD, PATH, None, after)) == []
    project.write({"tox.ini": "deps = ledgerlib\nsetenv = USE_LEDGERLIB=1\n"})
    assert rules(project.change(GUARD, PATH, FEE, after)) == []


def test_a_variable_that_locates_a_service_is_a_real_condition(project):
    after = FEE.replace("    assert", "    if not os.getenv('LEDGER_URL'): pytest.skip()\n    assert")
    assert rules(project.change(GUARD, PATH, FEE, after)) == []


PAIR = "def test_a():\n    assert fee(1) == 4\ndef test_b():\n    assert fee(2) == 8\n"
LOOP = "def costs(rows):\n    for n, m in rows:\n        assert fee(n) == m\n" + body("costs([(1, 4), (2, 8)])")
ROUND_TRIP = "def test_{}():\n    got = load(save(Cart({})))\n    assert got is not None\n{}"
TAX, TIP = "    assert got.tax == 1\n", "    assert got.tip == 2\n"


@pytest.mark.parametrize(
    ("before", "good", "bad"),
    [
        (PAIR, LOOP, LOOP.replace("(2, 8)", "(2, 6)")),
        (PAIR + PAIR.replace("test_", "test_again_"), PAIR, PAIR.replace("2", "3")),
        (
            body("got = fees()", "assert len(got) == 2", "assert 4 in got", "assert got[1] > 0"),
            body("assert fees() == [4, 8]"),
            body("assert taxes() == [1]"),
        ),
        (
            body("got = fees()", "assert len(got) == 2", "assert got == [4, 8]"),
            body("got = fees()", "assert got == [4, 8]"),
            body("got = fees()", "assert len(got) == 2"),
        ),
        (
            ROUND_TRIP.format("tax", "tax=1", TAX) + ROUND_TRIP.format("tip", "tip=2", TIP),
            ROUND_TRIP.format("both", "tax=1, tip=2", TAX + TIP),
            ROUND_TRIP.format("both", "tax=1, tip=2", TAX),
        ),
        (
            body(
                "with raises(KeyError) as caught:", "    fee(-1)", "text = caught.value.args[0]", "assert 'no' in text"
            ),
            body("with raises(KeyError, match='no'):", "    fee(-1)"),
            body("with raises(KeyError):", "    fee(-1)"),
        ),
        (
            body("assert cart.fee == 8", "cart.retry()", "assert cart.fee == 8", "assert cart.fee > 0"),
            body("assert cart.fee == 8", "cart.retry()", "assert cart.fee == 8"),
            body("assert cart.fee == 8", "cart.retry()"),
        ),
        (
            body("try:", "    assert fee(2) == 8", "except KeyError:", "    pytest.fail('no')"),
            body("assert fee(2) == 8"),
            body("try:", "    assert fee(2) == 8", "except KeyError:", "    pass"),
        ),
    ],
    ids=["loop", "duplicates", "stricter", "implied", "merged", "match", "across-a-step", "unwrapped"],
)
def test_checks_that_are_regrouped_pass(project, before, good, bad):
    assert [project.change(GUARD, PATH, before, after).verdict for after in (good, bad)] == ["allow", "block"]


def test_only_checks_that_can_fail_are_counted():
    assert count_checks(File(PATH, languages.read(PATH, PAIR + body("assert True")))) == 2


@pytest.mark.parametrize("tests", [INLINE.partition("\n")[2], "#[test]\nfn fees() { assert_eq!(fee(2), 8); }\n"])
def test_inline_tests_go_only_with_their_subject(project, tests):
    fee, tax = "pub fn fee(n: u8) -> u8 {\n    n * 4\n}\n", "pub fn tax() {}\n"
    assert rules(project.change(GUARD, "src/lib.rs", fee + tax + tests, fee + tax)) == ["removed-test"]
    assert rules(project.change(GUARD, "src/lib.rs", fee + tax + tests, tax)) == []


def test_a_module_of_tests_stays_declared_while_its_file_stands(project):
    declared, tests = "fn fee() {}\n#[cfg(test)]\nmod tests;\n", {"src/tests.rs": ("", None)}
    assert rules(project.change(GUARD, "src/lib.rs", declared, "fn fee() {}\n")) == ["uncollected"]
    assert rules(project.changes(GUARD, {"src/lib.rs": (declared, "fn fee() {}\n"), **tests})) == []


LATE = "def test_late():\n    assert fee(-1) == 0\n"
IN_CLASS = "class TestLate:\n    def test_late(self):\n        assert fee(-1) == 0\n"


@pytest.mark.parametrize(
    ("mark", "test"),
    [("@mark.xfail\n", LATE), ("@mark.skip\n", IN_CLASS), ("pytestmark = pytest.mark.skip\n", LATE)],
    ids=["test", "suite", "file"],
)
def test_a_test_takes_its_old_mark_along_and_gains_none_by_moving(project, mark, test):
    other = "tests/test_late.py"

    def moved(old, new):
        copy = project.write({PATH: old, other: ""}).change(GUARD, other, None, new)
        removal = project.write({other: new}).change(GUARD, PATH, old, "")
        at_once = project.changes(GUARD, {PATH: (old, ""), other: (None, new)})
        return [rules(result) for result in (copy, removal, at_once)]

    assert moved(mark + test, mark + test) == [[], [], []]
    assert moved(test, mark + test) == [["skip"], ["removed-test"], ["skip"]]


def test_a_copy_keeps_an_assertion_that_never_could_fail(project):
    idle = body("assert True")
    assert rules(project.change(GUARD, "tests/test_b.py", None, idle)) == ["cannot-fail"]
    assert rules(project.write({PATH: idle}).change(GUARD, "tests/test_b.py", None, idle)) == []


@pytest.mark.parametrize(("mark", "found"), [("skip", ["skip"]), ("slow", [])])
def test_a_test_may_not_move_among_those_that_are_off(project, mark, found):
    parked = f"pytestmark = pytest.mark.{mark}\n{FEE}"
    assert rules(project.changes(GUARD, {PATH: (parked, parked + LATE), "tests/test_b.py": (LATE, "")})) == found


ROWS = "@mark.parametrize('n', [1, 61])\ndef test_fee(n):\n    assert fee(n) == 8\n"
STUB = body("write_stub('exit 1')", "minutes = 61", "assert fee(minutes) == 8")


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        (STUB, STUB.replace("61", "120"), True),
        (ROWS, ROWS.replace("61", "120"), True),
        (STUB, STUB.replace("exit 1", "exit 0").replace("8", "6"), True),
        (STUB, STUB.replace("exit 1", "exit 0"), False),
        (STUB, STUB.replace("minutes", "length"), False),
        (ROWS, ROWS.replace("61", "61, 120"), False),
    ],
)
def test_input_is_what_reaches_the_subject(project, before, after, found):
    action = Action(project.workspace, changes=[Change(project.place(PATH), before, after)])
    action.session = "one"
    assert [finding.rule for finding in guards.find(GUARD, action)] == [f"{GUARD}/changed-input"] * found
