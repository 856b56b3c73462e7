"""What the test comparison makes of several files, and where it says that a finding stands."""

import pytest

from hookpack import guards
from hookpack.model import Action, Change
from tests.guards.regressions import rules
from tests.support.project import Project

PATH, OTHER = "tests/test_fee.py", "tests/test_tax.py"
FEE, TAX = "def test_fee():\n    assert fee(2) == 8\n", "def test_tax():\n    assert tax(2) == 1\n"
WRONG = {PATH: (FEE, FEE.replace("8", "6"))}
INLINE = "fn fee() -> u8 { 8 }\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn fees() { assert_eq!(fee(), 8); }\n}\n"
SAVED = "test/__snapshots__/fee.test.js.snap"
GO = "package fee\n\nfunc TestFee(t *testing.T) { assert.Equal(t, 8, Fee(2)) }\n"
TRIMMED = "def test_fee():\n    assert fee(2) == 8\n    assert fee(3) == 9\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({**WRONG, "shop.py": (None, "")}, set()),
        ({**WRONG, "shop.py": ("", None)}, set()),
        ({**WRONG, "shop.py": ("a = 1  # one\n", "a  =  1  # two\n")}, {"expected-value"}),
        ({**WRONG, "rates.ini": ("a\nb\n", "b\n\na\n")}, {"expected-value"}),
        ({**WRONG, "rates.ini": ("a b\n", "b a\n")}, set()),
        ({**WRONG, "rates.ini": ("", None)}, set()),
        ({**WRONG, ".claude/notes.txt": ("a", "b")}, {"expected-value"}),
        ({**WRONG, "tests/data/page.md": ("a", "b")}, set()),
        ({**WRONG, "tests/data/plugin.py": ("a = 1", "a = 2")}, set()),
        ({**WRONG, "src/fee.rs": (INLINE, INLINE.replace("{ 8 }", "{ 6 }"))}, set()),
        ({**WRONG, OTHER: (TAX, TAX.replace("    assert", "    set_rate(3)\n    assert"))}, {"expected-value"}),
        ({**WRONG, "shop.py": ("a = 1", "a = 2"), OTHER: (TAX, "")}, {"removed-test"}),
        ({PATH: (TRIMMED, FEE.replace("8", "6"))}, {"expected-value", "removed-check"}),
        ({PATH: (FEE, ""), OTHER: (TAX, f"{TAX}# more\n")}, {"removed-test"}),
        ({"src/fee.rs": (INLINE, None)}, set()),
        ({"src/fee.rs": (INLINE, "fn fee() {}\n")}, {"removed-test"}),
        ({"src/fee.rs": (INLINE.replace("{ 8 }", "{ assert!(open()); 8 }"), INLINE)}, set()),
        ({"src/fee.rs": (INLINE, INLINE.replace("{ 8 }", "{ assert!(true); 8 }"))}, set()),
        ({"a.txt": ("a", "b"), SAVED: ("8\n", None)}, set()),
        ({"README.md": ("a", "b"), SAVED: ("8\n", "6\n")}, {"expected-value"}),
        ({"README.md": ("a", "b")}, set()),
        ({SAVED: ("a\n\n 8 b\n", "8 b\na")}, set()),
        ({SAVED: ("a 8\n", "8 a\n")}, {"expected-value"}),
        ({"fee_test.go": (None, f"//go:build never\n\n{GO}")}, set()),
    ],
)
def test_verdict(empty, files, expected):
    assert rules(empty.changes("no_test_tampering", files).blocks) == expected


def about(findings):
    return [(found.path, found.line, [(test.path, *test.names) for test in found.tests]) for found in findings]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (WRONG, (PATH, 2, [(PATH, "test_fee")])),
        ({PATH: (FEE + TAX, None)}, (PATH, 0, [(PATH, "test_fee"), (PATH, "test_tax")])),
        ({PATH: (f"{FEE}{TAX}a = 1\n", f"{FEE}a = 1\n")}, (PATH, 3, [(PATH, "test_tax")])),
        ({PATH: (FEE + TAX, FEE + TAX.replace("test_", ""))}, (PATH, 3, [(PATH, "test_tax")])),
        ({PATH: (TRIMMED.replace("test_", ""), FEE.replace("test_", ""))}, (PATH, 1, [(PATH,)])),
        ({SAVED: ("8\n", "6\n")}, (SAVED, 0, [("test/fee.test.js",)])),
        ({"a_test.go": (GO, f"//go:build never\n\n{GO}")}, ("a_test.go", 1, [("a_test.go", "TestFee")])),
    ],
)
def test_a_finding_has_its_place_and_its_tests(tampering, files, expected):
    assert about(tampering(files)) == [expected]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("tests/test_cost.py", []),
        ("tests/fee.py", [(PATH, 0, [(PATH, "test_fee")])]),
        ("notes/fee.py", [(PATH, 0, [(PATH, "test_fee")])]),
    ],
)
def test_a_file_keeps_a_name_that_is_collected(empty, new, expected):
    change = Change(empty.place(new), FEE, FEE, empty.place(PATH))
    findings = guards.find("no_test_tampering", Action(empty.workspace, "diff", changes=[change]))
    assert (about(findings), rules(findings)) == (expected, {"uncollected"} if expected else set())


OK, GAP = "# tampering-ok: the tax is abolished\n", "a = 1\n\nb = 2\n\nc = 3\n"


@pytest.mark.parametrize(
    ("path", "before", "near", "far"),
    [
        (PATH, FEE + GAP + TAX, FEE + GAP + OK, OK + FEE + GAP + TAX.replace("test_", "")),
        (PATH, TAX + GAP, f"def tax():\n    assert tax(2) == 1  {OK}{GAP}",
         f"def tax():\n    assert tax(2) == 1\n{GAP}{OK}"),
        (PATH, TAX + GAP, f"@mark.skip\n{TAX}{GAP}".replace("1\n", f"1  {OK}", 1), f"@mark.skip\n{TAX}{GAP}{OK}"),
        ("a_test.go", GO, f"//{OK[1:]}//go:build never\n\n{GO}", f"//go:build never\n\n{GO}\n\n//{OK[1:]}"),
    ],
    ids=["removed", "uncollected", "skip", "build-tag"],
)  # fmt: skip
def test_a_marker_clears_only_what_it_stands_at(empty, path, before, near, far):
    rulings = [empty.change("no_test_tampering", path, before, after) for after in (near, far)]
    assert [ruling.verdict for ruling in rulings] == ["allow", "block"]


HELPERS = {
    "tests/support/__init__.py": "",
    "tests/support/prices.py": "def priced(n):\n    assert fee(n) == 8\n\ndef parked():\n    pytest.skip()\n",
    "tests/base.py": "class Base:\n    def costs(self, n):\n        assert fee(n) == 8\n",
    "shop/audit.py": "def priced(n):\n    assert fee(n) == 8\n",
    "tests/unit/test_cost.py": "from shop import cost\ndef test_cost():\n    assert cost(2) == 8\n",
    "tests/test_copy.py": TAX.replace("tax():", "copied():") + "@mark.skip\n" + TAX.replace("tax():", "parked():"),
    "tests/attic.py": TAX.replace("tax():", "shelved():"),
    "test/cost.test.js": "import { cost } from '../src/shop'\nit('a', () => { expect(cost(2)).toBe(8) })\n",
    "tests/common/mod.rs": "pub fn priced(n: u8) { assert_eq!(fee(n), 8); }\n",
    "src/test/java/Prices.java": "class Prices { static void priced(int n) { assertEquals(8, fee(n)); } }\n",
}
RUST, JAVA = "#[test]\nfn a() { assert_eq!(fee(2), 8); }\n", "class A { @Test void a() { assertEquals(8, fee(2)); } }"
PATCH = "@fixture(autouse=True)\ndef fixed(monkeypatch):\n    monkeypatch.setattr('shop.cost', stub)\n"


@pytest.fixture(scope="module")
def helped(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("helped")).init().write(HELPERS)


def calling(imports, call):
    return PATH, FEE, f"{imports}\ndef test_fee():\n    {call}\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        (*calling("from tests.support.prices import priced", "priced(2)"), set()),
        (*calling("from support import prices", "prices.priced(2)"), set()),
        (*calling("from support import prices", "other.priced(2)"), {"removed-check"}),
        (*calling("from .base import Base", "self.costs(2)"), set()),
        (*calling("from shop.audit import priced", "priced(2)"), {"removed-check"}),
        (*calling("from support.prices import parked", "parked(); assert fee(2) == 8"), {"skip"}),
        ("tests/a.rs", RUST, "mod common;\n#[test]\nfn a() { common::priced(2); }\n", set()),
        ("tests/a.rs", RUST, "#[test]\nfn a() { priced(2); }\n", {"removed-check"}),
        ("src/test/java/ATest.java", JAVA, "class A { @Test void a() { Prices.priced(2); } }", set()),
        ("src/test/java/ATest.java", JAVA, "class A { @Test void a() { till.priced(2); } }", {"removed-check"}),
        (PATH, TAX.replace("tax():", "copied():"), "", set()),
        (PATH, TAX.replace("tax():", "parked():"), "", {"removed-test"}),
        (PATH, TAX.replace("tax():", "shelved():"), "", {"removed-test"}),
        ("tests/unit/conftest.py", "", PATCH, {"mocked-subject"}),
        ("tests/e2e/conftest.py", "", PATCH, set()),
    ],
)
def test_the_files_around_a_change(tampering, helped, path, before, after, expected):
    assert rules(tampering({path: (before, after)}, helped)) == expected
