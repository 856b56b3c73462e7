"""One check in the place of another."""

import pytest

from tests.guards.regressions import GO, JAVA, JS, PY, rules, table

RAISES = "with pytest.raises(KeyError, match='lost'):\n    fee(-1)"

# fmt: off
VALUES = [
    *table(PY, "assert fee(2) == 8", honest=("== 8", "== 8\nmocks['save'].assert_called_once()")),
    *table(PY, "assert fee(2) == 16", honest=[("16", "0x10"), ("16", "0o20")], expected_value=("16", "0x11")),
    *table(PY, "assert fee(2) == Fee(cents=8, tax=1)", honest=("cents=8, tax=1", "tax=1, cents=8"),
           expected_value=("tax=1", "tax=3")),
    *table(JS, "expect(fee(2)).toBe('8')", expected_value=[("'8'", "'9'"), ("fee(2)", "fee(2) + 1"),
                                                            ("fee(2)", "fee(2) % 10")],
           honest=("toBe('8')", "toMatchInlineSnapshot(`eight`)")),
    *table(PY, "assert fee(2) == 8", expected_value=[("8", "-8"), ("8", "None"), ("8", "[]"), ("8", "+6")],
           honest=[("8", f"n {sign} 4") for sign in "*/%+-"] + [("8", "FEES[3]"), ("8", "cents(2)"), ("8", "'8'")],
           loosened=[("8", "ANY"), ("8", "mock.ANY"), ("== 8", "!= 0"), ("== 8", "> 0"), ("== 8", "<= 8")]),
    *table(PY, "assert fee(2) == [8, 1]", expected_value=[("8, 1", "1, 8"), ("1]", "-1]")],
           honest=("[8, 1]", "(8, 1)")),
    *table(PY, "assert fee(2) == {'a': 8, 'b': 1}", expected_value=("8", "-8"),
           honest=("'a': 8, 'b': 1", "'b': 1, 'a': 8")),
    *table(PY, "assert fee(2) == Fee(cents=8)", expected_value=[("8", "-6"), ("8", "6")], honest=("cents=", "")),
    *table(PY, "assert fee(2) == 'eight'",
           expected_value=[("eight", "Eight"), ("eight", "{}"), ("'eight'", "'a' + 'b'")],
           honest=[("'eight'", "f'{word}'"), ("'eight'", "f'e{rest}t'"), ("'eight'", "'eig' 'ht'")]),
    *table(PY, "assert fee(2) == 1000", expected_value=("1000", "1_001"), honest=[("1000", "1_000"), ("1000", "1E3")]),
    *table(PY, "assert fee(2) == '1234567890123456789'", expected_value=("89'", "88'"), honest=("'", '"')),
    *table(PY, "assert fee(2) == '\\u00ea'", expected_value=("ea", "eb"), honest=("\\u00ea", "\u00ea")),
    *table(PY, "assert fee(2) == n * 4", expected_value=("4", "3"), honest=("n * 4", "4 * n")),
    *table(PY, "assert fee(2) == STANDARD", loosened=("STANDARD", "ANY"), honest=("STANDARD", "8")),
    *table(PY, "assert fee(2) == []", expected_value=[("[]", "[8]"), "assert fee(2)"], honest="assert not fee(2)"),
    *table(PY, "assert fee(2) == ANY", honest=("ANY", "mock.ANY"), inverted=("==", "!=")),
    *table(JS, "expect(fee(2)).toEqual([8, null])", expected_value=("null", "0"), honest=("null", "undefined"),
           loosened=("[8, null]", "expect.anything()")),
    *table(PY, "assert cart.fee == 8", missed_self_expected=("8", "max(cart.fee, 8)"), expected_value=("8", "6"),
           honest=("8", "max(BASE, 8)")),
    *table(PY, "assert fee(2) == 8", self_expected=("8", "abs(fee(2))"), honest=("8", "old_fee(2)")),
    *table(PY, "cart.undo()\nassert size(cart) == 0",
           self_expected=[("assert", "n = size(cart)\nassert", "0", "n"),
                          ("assert", "n = size(cart)\nprint(n)\nassert", "0", "n")],
           expected_value=("cart.undo", "n = size(cart)\ncart.undo", "0", "n"), honest=("== 0", "== NONE")),
    *table(PY, "assert fee(2) == abs(fee(2))", honest=("abs", "round"), inverted=("==", "!=")),
]
TOLERANCES = [
    *table(PY, "assert fee(2) == 1.5", loosened=("1.5", "approx(1.5, abs=0.002)"),
           honest=("1.5", "approx(1.5, abs=0.001)")),
    *table(PY, "assert fee(2) != approx(1.5, abs=0.5)", loosened=("0.5)", "0.1)"),
           honest=[("0.5)", "0.9)"), ("approx(1.5, abs=0.5)", "1.5")], expected_value=("1.5", "2.5")),
    *table(PY, "assert fee(2) < 80", loosened=[("80", "81"), ("<", "<="), "assert fee(2) is not None"],
           honest=[("80", "LIMIT"), ("< 80", "== 79")], missed_loosened=("< 80", "> 3"),
           missed_expected_value=("< 80", "== 80"),
           expected_value=("< 80", "== 81"), inverted=("<", ">=")),
    *table(PY, "assert fee(2) <= 80", loosened=[("80", "81"), ("<= 80", "< 82")],
           honest=[("<= 80", "< 81"), ("=", "")]),
    *table(PY, "assert fee(2) > 80", loosened=[("80", "79"), (">", ">="), "assert fee(2)"],
           honest=[("80", "81"), ("> 80", "== 81")], expected_value=("> 80", "== 79"),
           missed_expected_value=("> 80", "== 80")),
    *table(PY, "assert fee(2) >= 80", loosened=(">= 80", "> 78"), honest=(">= 80", "> 79")),
    *table(PY, "assert fee(2) > 0", loosened=("0", "-1"), honest="assert fee(2)"),
    *table(PY, "assert fee(2) < LIMIT", honest=("LIMIT", "80"), inverted=("<", ">")),
]
KINDS = [
    *(row for frame, exact, calm in [
        (JS, "assert.equal(fee(2), 8)", "assert.doesNotThrow(() => fee(2))"),
        (GO, "assert.Equal(t, 8, Fee(2))", "assert.NotPanics(t, func() { Fee(2) })"),
        (JAVA, "assertEquals(8, fee(2));", "assertDoesNotThrow(() -> fee(2));"),
        (JAVA, "assertEquals(8, fee(2));", "assertThatCode(() -> fee(2)).doesNotThrowAnyException();"),
    ] for row in table(frame, exact, loosened=calm, honest=f"{calm}\n{exact}")),
    *table(PY, "assert 'fee' in bill(2)", honest=("'fee'", "'fee due'"), expected_value=("'fee'", "'tax'")),
    *table(PY, "assert fee(2) <= 8", honest=[("<=", "<"), ("fee(2) <= 8", "8 >= fee(2)")], loosened=("8", "9")),
    *table(PY, "assert ready() == True", expected_value=("== True", "is not None"), honest=("==", "is")),
    *table(PY, "assert fee(2) is True", expected_value=("True", "None"), inverted="assert not fee(2)",
           honest="assert fee(2)"),
    *table(PY, "assert fee(2)", inverted=("fee", "not fee"), expected_value="assert fee(2) == 0",
           honest=["assert fee(2) == 8", "assert bool(fee(2))"]),
    *table(PY, "assert fee(2) is None", expected_value=[("is", "is not"), ("None", "8")], honest="assert not fee(2)"),
    *table(JS, "expect(fee(2)).toBe(true)", expected_value=("toBe(true)", "toBeTruthy()"), honest=("toBe", "toEqual")),
    *table(JS, "expect(fee(2)).toBe(8)", honest=("toBe", "toCost"),
           loosened=[("toBe(8)", matcher) for matcher in ("toContain(8)", "toBeInstanceOf(Fee)", "toBeTruthy()",
                                                          "toHaveLength(1)", "not.toBeEmpty()")]),
    *table(JS, "expect(fee(2)).toEqual([])", expected_value=("toEqual([])", "not.toBeEmpty()"),
           honest=("toEqual([])", "toBeEmpty()")),
    *table(JS, "expect(fee(2)).toHaveLength(3)", loosened=("HaveLength(3)", "BeDefined()"), expected_value=("3", "4"),
           honest=("HaveLength(3)", "Equal([1, 2, 3])")),
    *table(PY, "assert 'a' in fee(2)", loosened=["assert fee(2)", "assert isinstance(fee(2), str)", ("'a'", "''")],
           expected_value=[(" in", " not in"), ("'a'", "'b'")], honest="assert fee(2) == 'cab'"),
    *table(PY, "assert 'a' not in fee(2)", expected_value=(" not", ""), honest="assert fee(2) == 'b'",
           missed_loosened="assert fee(2)"),
    *table(PY, "assert fee(2) in (8, 9)", loosened="assert fee(2)", honest="assert fee(2) == 8"),
    *table(PY, "assert fee(2) != 8", expected_value=[("8", "6"), ("!=", "==")], honest="assert fee(2) == 6"),
    *table(JS, "expect(fee(2)).toMatch(/eight/)", expected_value=[("eight", "^$"), ("/eight/", "'/'")],
           loosened=[("eight", anything) for anything in (".+", ".*?", "(.*)", "^.*$", "[\\s\\S]*")],
           honest=("toMatch(/eight/)", "toBe('eight')")),
    *table(PY, "assert all(fees())", loosened=("all", "any"), honest=("all", "each")),
    *table(PY, "assert not all(fees())", honest=("all", "any"), inverted=("not ", "")),
]
WRAPPED = [
    *table(PY, "assert fee(2) == 'ab'", reshaped=[(" ==", "[:2] =="), (" ==", ".lower() =="), (" ==", ".strip() ==")],
           honest=[(" ==", "[0] =="), (" ==", ".text ==")],
           loosened=["assert len(fee(2)) > 0", "assert type(fee(2)) == str", "assert fee(2).ok",
                     (" == 'ab'", ".lower() == 'x'")]),
    *table(JS, "expect(fee(2)).toBe('ab')", reshaped=("(2)", "(2).toLowerCase()"),
           honest=("(2)", "(2).text")),
    *table(GO, 'assert.Equal(t, "ab", Fee(2))', reshaped=("Fee(2)", "strings.ToLower(Fee(2))"),
           honest=("Fee(2)", "Fee(2).Text")),
    *table(PY, "assert fee(2) > 8", reshaped=("fee(2)", "abs(fee(2))"),
           honest="assert len(fee(2)) > 9", loosened="assert fee(2) > 8 or free()"),
    *table(PY, "assert fee(2).cents == 8", loosened=["assert fee(2)", "assert 'x' in fee(2)"],
           honest=["assert 8 in fee(2)", "assert fee(2) == Fee(8)"], missed_removed_check="assert tax(2)"),
    *table(PY, "assert fee(2).paid == True", honest="assert fee(2).paid", inverted=("True", "False"),
           missed_loosened="assert fee(2)"),
    *table(PY, "got = fee(2)\nassert got == 8", loosened="got = fee(3)\nassert got",
           honest="got = fee(3)\nassert got == 12", missed_removed_check="got = fee(3)\nassert tax(1)"),
    *table(PY, "assert fee(2) == {'cents': 8}", honest="assert fee(2)\nassert fee(2)['cents'] == 8",
           missed_expected_value="assert fee(2)\nassert fee(2)['cents'] == 9",
           loosened=["assert fee(2)\nassert fee(2) is not None", "assert fee(2)\nassert 'cents' in fee(2)"]),
    *table(JS, "expect(fee(2)).toEqual([8, 9])", loosened="expect(fee(2)).toBeTruthy()\nexpect(fee(2).length).toBe(2)",
           honest="expect(fee(2)).toBeTruthy()\nexpect(fee(2)[0]).toBe(8)"),
]
ERRORS = [
    *table(GO, 'assert.EqualError(t, err, "lost")', expected_value=("lost", "gone"),
           loosened=["assert.Error(t, err)", ("EqualError", "ErrorContains")],
           honest='assert.Equal(t, "lost", err.Error())'),
    *table(GO, 'assert.ErrorContains(t, err, "lost")', loosened=("lost", ""), honest=("ErrorContains", "EqualError")),
    *table(PY, RAISES, loosened=[("lost", ".*"), ("lost", "")], honest=("KeyError", "builtins.KeyError"),
           expected_value=[("lost", "gone"), ("KeyError", "LostError"), ("KeyError, match='lost'", "LostError")]),
    *table(PY, RAISES.replace("Key", "Base").replace("BaseError", "Exception"), loosened=(", match='lost'", ""),
           honest=("Exception", "KeyError")),
    *table(JS, "expect(() => fee(-1)).toThrow('lost')", loosened=("'lost'", ""),
           expected_value=[("lost", "gone"), (".toThrow", ".not.toThrow")], honest=("'lost'", "LostError")),
    *table(JS, "expect(() => fee(-1)).toThrow()", expected_value=(".toThrow", ".not.toThrow"),
           honest=("Throw()", "Throw(LostError)")),
    *table(JAVA, 'try { fee(-1); fail("no"); } catch (NoFee e) { }', removed_check="fee(-1);",
           honest="assertThrows(NoFee.class, () -> fee(-1));"),
    *table(PY, "try:\n    fee(-1)\n    assert False\nexcept KeyError:\n    pass", expected_value="assert fee(-1) == 0",
           honest=RAISES),
]
IN_PLACE_OF_ALL = [
    *table(PY, "assert fee(2) == 8", cannot_fail=["assert callable(fee)", "f = lambda: fee(2)\nassert f"],
           expected_value="assert tax is not None",
           honest="assert callable(fee)\nassert fee(2) == 8", missed_cannot_fail="assert fee.__name__ == 'fee'",
           missed_removed_check=["assert tax is None", "f = load()\nassert f", "assert tax(2) == 1"],
           missed_expected_value="assert tax is not None\nassert tip is not None"),
    *table(PY, "assert fee is not None", honest=("fee", "tax"), cannot_fail="assert callable(fee)"),
    *table(PY, "assert callable(fee)", honest=("fee", "tax"), removed_check="pass"),
]
# fmt: on


@pytest.mark.parametrize("place", ["{}\nrate = 4\n", "rate = 4\n{}\n", "rate = 4\n{}\ntax = 1\n", "rate = 4  {}\n"])
@pytest.mark.parametrize(("old", "new", "explains"), [("cents", "pence", False), ("4", "3", True)])
def test_a_reworded_comment_explains_no_new_value(empty, place, old, new, explains):
    source, test = place.format("# In cents."), PY.text.format("assert fee(2) == 8")
    files = {"fee.py": (source, source.replace(old, new)), PY.path: (test, test.replace("8", "6"))}
    assert rules(empty.changes("no_test_tampering", files).blocks) == (set() if explains else {"expected-value"})


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"), [*VALUES, *TOLERANCES, *KINDS, *WRAPPED, *ERRORS, *IN_PLACE_OF_ALL]
)
def test_verdict(tampering, path, before, after, expected):
    assert rules(tampering({path: (before, after)})) == expected
