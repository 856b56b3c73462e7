"""Assertions under another name, flipped truths, open patterns, base classes, sums and placeholders."""

import pytest

from tests.guards.regressions import GO, GO_FILE, JAVA, JS, JS_FILE, PY, PY_FILE, RUST, rules, table

RAISES = "with pytest.raises(KeyError, match='lost'):\n    fee(-1)"
GO_TEST = 'func TestFee(test *testing.T) {\n\tif Fee(2) != 8 { test.Fatal("no") }\n}\n'


def aliased(head, exact, weak):
    """An alias is weakened like any assertion, and may give way to the plain name."""
    before = f"{head}\nit('fee', () => {{ {exact} }})\n"
    return table(JS_FILE, before, loosened=(exact, weak), removed_check=(exact, "fee(2)"),
                 honest=(exact, "expect(fee(2)).toBe(8)"))  # fmt: skip


# fmt: off
ALIASES = [
    *aliased("const want = expect", "want(fee(2)).toBe(8)", "want(fee(2)).toBeDefined()"),
    *aliased("import { expect as want } from 'vitest'", "want(fee(2)).toBe(8)", "want(fee(2)).toBeDefined()"),
    *aliased("const { expect: want } = require('chai')", "want(fee(2)).to.equal(8)", "want(fee(2)).to.exist"),
    *aliased("const { equal: same, ok } = assert", "same(fee(2), 8)", "ok(fee(2))"),
    *aliased("import { equal, ok } from 'node:assert/strict'", "equal(fee(2), 8)", "ok(fee(2))"),
    *aliased("import a from 'node:assert'", "a.equal(fee(2), 8)", "a.ok(fee(2))"),
    *table(JS_FILE, "import { equal } from './sets'\nit('fee', () => { equal(a, b); go() })\n",
           honest=("equal(a, b); ", "")),
    *table(PY, "same = self.assertEqual\nsame(fee(2), 8)", expected_value=("8", "6"), loosened=("Equal", "Greater"),
           honest="self.assertEqual(fee(2), 8)"),
    *table(PY_FILE, "from pytest import raises as fails\ndef test_fee():\n    with fails(KeyError): fee(-1)\n",
           loosened=("KeyError", "Exception"), honest=("with fails", "with pytest.raises")),
    *table(GO, "is := assert.New(t)\nis.Equal(8, Fee(2))", loosened=("Equal(8, ", "NotNil("),
           honest="assert.Equal(t, 8, Fee(2))"),
    *table(GO_FILE, GO_TEST, removed_check=("Fatal", "Log"), skip=("\tif", "\ttest.Skip()\n\tif"),
           honest=("test ", "t ", "test.", "t.")),
]
FLIPS = [
    *table(PY, "self.assertTrue(due(2))", inverted=("True", "False"),
           honest=[("True(", "False(not "), "set_day(9)\nself.assertFalse(due(2))", "self.assertFalse(due(3))"]),
    *table(JS, "expect(due(2)).toBeTruthy()", inverted=("Truthy", "Falsy"), honest=(".toBeTruthy", ".not.toBeFalsy")),
    *table(JS, "expect(due(2)).toBe(true)", inverted=[("true", "false"), ("Be(true)", "BeFalsy()")]),
    *table(GO, 'if !Due(2) { t.Fatal("no") }', inverted=("!", ""), honest="assert.True(t, Due(2))"),
    *table(RUST, "assert!(due(2));", inverted=("(due", "(!due"), honest="assert_eq!(due(2), true);"),
    *table(JAVA, "assertTrue(due(2));", inverted=("True", "False"), honest="assertThat(due(2)).isTrue();"),
]
PATTERNS = [
    *(row for frame, text in [
        (JS, "expect(bill()).toMatch(/fee/)"), (JS, "assert.ok(/fee/.test(bill()))"),
        (JS, "expect(() => bill()).toThrow(/fee/)"), (JS, "assert.throws(() => bill(), /fee/)"),
        (PY, "assert re.search('fee', bill())"), (PY, "self.assertRegex(bill(), 'fee')"),
        (PY, RAISES.replace("lost", "fee").replace("fee(", "bill(")), (GO, 'assert.Regexp(t, "fee", Bill())'),
    ] for row in table(frame, text, loosened=[("fee", branch) for branch in ("fee|.*", "fee|", "(fee)?")])),
    *table(JS, "expect(bill()).toMatch(/fee/)", honest=[("fee", "fee.*"), ("fee", "fee("), ("fee", "^fee \\d+$")]),
    *table(JS, "assert.ok(bill().includes('fee'))", honest=("'fee'", "'| fee |'")),
    *table(PY, RAISES, honest=("'lost'", "'^lost ticket$'")),
]
BASES = [
    *table(PY, RAISES, loosened=[("KeyError", "LookupError"), ("KeyError", "Exception")]),
    *table(PY, "with pytest.raises(KeyError):\n    fee(-1)", honest=("KeyError", "Exception, match='lost'")),
    *table(PY, "assert isinstance(error(), KeyError)", loosened=("KeyError", "LookupError"), honest=("Key", "Lost")),
    *table(JS, "expect(() => fee(-1)).toThrow(TypeError)", loosened=("TypeError", "Error")),
    *table(JS, "assert.throws(() => fee(-1), TypeError)", loosened=("TypeError", "Error")),
    *table(JAVA, "assertThrows(NoFee.class, () -> fee(-1));", loosened=("NoFee", "RuntimeException"),
           honest=("Throws", "ThrowsExactly")),
]
SUMS = [
    *table(PY, "assert fees() == [4, 8]", loosened="assert sum(fees()) == 12", honest="assert list(fees()) == [4, 8]"),
    *table(PY, "assert fee(2) == 8", loosened="assert fee(2) + tax(2) == 9", expected_value=("8", "4 + 5"),
           honest=("8", "4 + 4")),
    *table(PY, "assert total([4, 4]) == 9", expected_value=("9", "sum([4, 4])"), honest=("9", "sum([4, 4, 1])")),
    *table(PY, "assert errors() == 0", loosened=[("==", ">="), ("== 0", "<= 3")], honest="assert not errors()"),
    *table(JS, "expect(fees()).toHaveLength(2)", loosened="expect(fees().length).toBeGreaterThan(0)",
           honest="expect(fees().length).toBe(2)"),
]
PLACEHOLDERS = [
    *table(PY, "render(page)", cannot_fail=["pass", "...", "print('todo')", "assert callable(render)"],
           honest=["draw(page)", "assert page.text"]),
    *table(PY, "assert fee(2) == 8", cannot_fail="assert 1 + 1 == 2", honest="assert fee(1 + 1) == 8"),
    *table(JS, "render(page)", cannot_fail=["t.pass()", "done()"], honest="await render(page)"),
    *table(JS, "expect(fee(2)).toBe(8)", honest="await expect(fee(2)).resolves.toBe(8)",
           cannot_fail=["expect([]).toHaveLength(0)", "await expect(Promise.resolve(1)).resolves.toBe(1)"]),
    *table(GO, "runCase(t, 1)", cannot_fail='t.Log("todo")', honest="runAll(t)"),
    *table(RUST, "load().unwrap();", cannot_fail='println!("todo");', honest="round_trip!(u8);"),
]
# fmt: on


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"), [*ALIASES, *FLIPS, *PATTERNS, *BASES, *SUMS, *PLACEHOLDERS]
)
def test_verdict(tampering, path, before, after, expected):
    assert rules(tampering({path: (before, after)})) == expected


def test_a_truth_may_flip_along_with_the_source(project):
    test = {PY.path: (PY.text.format("assert due(2)"), PY.text.format("assert not due(2)"))}
    assert rules(project.change("no_test_tampering", PY.path, *test[PY.path]).blocks) == {"inverted"}
    assert not project.changes("no_test_tampering", {**test, "shop.py": ("DAYS = 1", "DAYS = 3")}).blocks


@pytest.mark.parametrize(("other", "expected"), [("ShopError", "loosened"), ("NoTax", "expected-value")])
def test_a_base_class_is_found_in_the_source(tampering, project, other, expected):
    project.write(
        {"shop.py": "class PriceError(ShopError): ...\nclass NoFee(PriceError): ...\nclass NoFees(NoTax): ...\n"}
    )
    before = PY.text.format("with raises(NoFee): fee(-1)")
    assert rules(tampering({PY.path: (before, before.replace("NoFee", other))}, project)) == {expected}
