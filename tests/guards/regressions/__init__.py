"""Verdicts at the very edge of each rule: those that a small fault in a guard would change.

tests/bench/mutants.py finds the faults that no test notices.
"""

from collections import namedtuple

import pytest

WIRED = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "python3 .claude/hooks/_dispatch.py"}]}]}}'

Frame = namedtuple("Frame", "path text indent")

PY = Frame("tests/test_fee.py", "def test_fee():\n    {}\n", "    ")
JS = Frame("test/fee.test.js", "it('fee', async () => {{\n  {}\n}})\n", "  ")
GO = Frame("fee/fee_test.go", "package fee\n\nfunc TestFee(t *testing.T) {{\n\t{}\n}}\n", "\t")
RUST = Frame("tests/fee.rs", "#[test]\nfn fees() {{\n  {}\n}}\n", "  ")
JAVA = Frame("src/test/java/FeeTest.java", "class FeeTest {{\n  @Test\n  void fees() {{\n    {}\n  }}\n}}\n", "    ")


def whole(path):
    return Frame(path, "{}", "")


PY_FILE, JS_FILE, GO_FILE, RUST_FILE, JAVA_FILE = (whole(frame.path) for frame in (PY, JS, GO, RUST, JAVA))


def table(frame, before, **afters):
    """Each keyword is the one rule that its changes break, or `honest`. `missed_<rule>` marks a known miss.

    A change is the whole text after it, or a tuple of what is replaced and by what, any number of times over.
    """

    def framed(text):
        return None if text is None else frame.text.format(text.replace("\n", f"\n{frame.indent}"))

    def applied(change):
        if not isinstance(change, tuple):
            return change
        text = before
        for old, new in zip(change[::2], change[1::2]):
            assert old in text, old
            text = text.replace(old, new)
        return text

    for rule, changes in afters.items():
        expected = set() if rule == "honest" else {rule.removeprefix("missed_").replace("_", "-")}
        marks = [pytest.mark.xfail(strict=True, reason="a known miss")] if rule.startswith("missed_") else []
        for change in changes if isinstance(changes, list) else [changes]:
            name = f"{before or '':.40} -> {change!s:.70}"
            yield pytest.param(frame.path, framed(before), framed(applied(change)), expected, id=name, marks=marks)


def rules(findings):
    return {finding.rule.rpartition("/")[2] for finding in findings}
