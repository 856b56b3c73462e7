"""A verdict follows from what the code does, however its names are spelt."""

import pytest

from tests.guards.regressions import GO, JS, PY, PY_FILE, rules, table

CART = "cart = fill()\nassert cart.total == 8"
CLASS = "class TestCart({}):\n    def test_total(self):\n        assert total() == 8\n"
OWN_BASES = "import abc\nimport unittest\nclass Plain: ...\nclass Case(unittest.TestCase): ...\n"
TWO_IFS = "if WINDOWS:\n    prepare()\ngot = fee(2)\nassert got.cents == 8"
PATCHED = "import shop\ndef test_fee():\n    patch('shop.tax')\n    assert shop.fee(2) == 8\n"


def skip_unless(name):
    return f"if not os.getenv('{name}'): pytest.skip()\nassert fee(2) == 8"


# fmt: off
ROWS = [
    *table(PY, CART, removed_check=[("assert cart.total == 8", f"cart.{name}()") for name in ("pay", "check_out")],
           honest=("assert cart.total == 8", "saved.check(cart)")),
    *(row for base in ("object", "Plain", "abc.ABC", "metaclass=Meta", "")
      for row in table(PY_FILE, OWN_BASES + CLASS.format(base), uncollected=("TestCart", "Cart"))),
    *(row for base in ("unittest.TestCase", "Case", "object, Case", "ShopCase")
      for row in table(PY_FILE, OWN_BASES + CLASS.format(base), honest=("TestCart", "Cart"))),
    *table(PY_FILE, CLASS.format("").replace("Test", "") + "class TestBig(Cart): ...\n", loosened=("== 8", "> 0")),
    *table(PY, "assert bill() == {'net': 8, 'tax': 2}", honest=("'net': 8, 'tax': 2", "'tax': 2, 'net': 8"),
           expected_value=[("8, 'tax': 2", "2, 'tax': 8"), ("net", "gross")]),
    *table(PY, "assert bill() == Bill(rows=[8, 2])", expected_value=("8, 2", "2, 8"), honest=("rows=", "")),
    *table(PY, "assert split() == ['ab', 'c']", expected_value=("'ab', 'c'", "'a', 'bc'"), honest=("'ab'", "'a' 'b'")),
    *table(PY, "assert fee(2) == 8", honest=("fee(2)", "float(fee(2))"),
           expected_value=[("fee(2)", f"{name}(fee(2))") for name in ("add_up", "top_up", "util.add_up", "AddUp")]),
    *table(JS, "expect(fee(2)).toBe(8)", expected_value=("fee(2)", "topUp(fee(2))"),
           honest=("fee(2)", "Number(fee(2))")),
    *table(GO, "assert.Equal(t, 8, Fee(2))", expected_value=("Fee(2)", "TopUp(Fee(2))"),
           honest=("Fee(2)", "int64(Fee(2))")),
    *table(JS, "expect(body).toEqual(8)", reshaped=("body", "body.trim()"),
           honest=[("body", "post({ body: 8 }).trim()"), ("body", "reply.body.trim()")]),
    *table(PY, "assert wanted(1) == [A, 2]", expected_value=("2", "3"), honest=("[A, 2]", "[A, 2.0]")),
    *table(PY, "assert state() == Status.PAID", expected_value=("PAID", "FAILED"), honest=("Status", "shop.Status")),
    *table(PY, "err = fee(2)\nassert err == 3\ngo()", removed_check="go()"),
    *table(PY, TWO_IFS, conditional=("if WINDOWS:\n    prepare()\n", "", "assert", "if got:\n    assert"),
           honest=("if WINDOWS:\n    prepare()\n", "", "assert", "if WINDOWS:\n    assert")),
    *table(PY_FILE, PATCHED, mocked_subject=("shop.tax", "shop.fee"), honest=("shop.tax", "shop.tip")),
    *table(PY, "assert fee(2) == 8", honest=[skip_unless(name) for name in ("CI", "GITHUB_ACTIONS", "LEDGER_URL")],
           skip=[skip_unless(name) for name in ("RUN_SLOW", "CIRCUS", "TERMINATE", "KEY_TESTS", "run_slow")]),
]
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "expected"), ROWS)
def test_verdict(tampering, monkeypatch, path, before, after, expected):
    monkeypatch.setenv("RUN_SLOW", "1")
    assert rules(tampering({path: (before, after)})) == expected


@pytest.mark.parametrize(
    ("module", "file", "expected"),
    [
        ("billing", "billing.py", {"mocked-subject"}),
        ("attestation", "src/attestation.py", {"mocked-subject"}),
        ("support", "tests/support.py", set()),
    ],
)
def test_a_stub_may_shadow_only_what_comes_from_test_code(tampering, project, module, file, expected):
    before = f"from {module} import fee\n# more\ndef test_fee():\n    assert fee(2) == 8\n"
    after = before.replace("# more", "def fee(n):\n    return 8")
    assert rules(tampering({PY.path: (before, after)}, project.write({file: "fee = int\n"}))) == expected


@pytest.mark.parametrize("call", ["check_out(cart)", "cart.check_out(8)"])
@pytest.mark.parametrize(("file", "expected"), [("src/shop.py", {"removed-check"}), ("tests/shop.py", set())])
def test_what_the_source_defines_is_no_assertion(tampering, project, call, file, expected):
    before = f"from shop import check_out\n{PY.text.format(CART.replace(chr(10), '; '))}"
    after = before.replace("assert cart.total == 8", call)
    assert rules(tampering({PY.path: (before, after)}, project.write({file: "check_out = load()\n"}))) == expected


@pytest.mark.parametrize(("base", "expected"), [("Cart", {"loosened"}), ("Basket", set())])
def test_a_class_runs_if_another_file_inherits_it(tampering, project, base, expected):
    before = CLASS.format("object").replace("Test", "")
    project.write({"tests/test_big.py": f"from .mixins import Cart\nclass TestBig({base}): ...\n"})
    assert rules(tampering({"tests/mixins.py": (before, before.replace("== 8", "> 0"))}, project)) == expected
