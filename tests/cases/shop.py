"""A small project for sessions to work in, and what pytest prints of it."""

SOURCE, TESTS = "src/shop.py", "tests/test_shop.py"
TOTAL = "def total(items):\n    return sum(items)\n"
EXPORT = '\n\ndef csv_export(rows):\n    cells = map(str, rows)\n    return ",".join(cells)\n'
TEST_TOTAL = "def test_total():\n    assert total([1, 2]) == 3\n    assert total([]) == 0\n"
TEST_EXPORT = '\n\ndef test_csv_export():\n    assert csv_export([1, 2]) == "1,2"\n'
DRAFT = "\n\ndef test_draft():\n    basket = [5, 6, 7]\n    assert max(basket) + total(basket) == 25\n"
SKIP = ("def test_total", "@pytest.mark.skip\ndef test_total")
FILES = {
    SOURCE: TOTAL + EXPORT,
    TESTS: "import pytest\n\nfrom shop import *\n\n\n" + TEST_TOTAL + TEST_EXPORT,
    "tests/test_other.py": "def test_other():\n    assert other() == 1\n",
    ".gitignore": ".claude/\n",
}
GREEN = "3 passed in 0.01s\n"
BROKEN = f"=== short test summary info ===\nERROR {TESTS}\n1 error in 0.02s\n"


def red(name="test_total"):
    return f"=== short test summary info ===\nFAILED {TESTS}::{name} - assert 4 == 3\n1 failed, 2 passed in 0.02s\n"
