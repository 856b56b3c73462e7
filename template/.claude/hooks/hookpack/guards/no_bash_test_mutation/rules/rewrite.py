"""A shell command rewrites an existing test, and its result cannot be foreseen.

The guards cannot see what such a command changes. In a session it passes unless the test is failing, and the file is
judged when the command has run. Where the result can be worked out, as for most uses of `sed`, it is judged as an edit.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.model.excuses import JUDGED_AFTERWARDS, WRITTEN_THIS_SESSION
from hookpack.shell import changes
from hookpack.shell.touched import Touched

ID = "no_bash_test_mutation/rewrite"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, JUDGED_AFTERWARDS)
FILES = {"tests/test_fee.py": "def test_fee():\n    assert fee(2) == 8\n"}
RED = Example(command="pytest -q", output="FAILED tests/test_fee.py::test_fee - assert 9 == 8\n1 failed in 0.01s")
FAILS = [Example(files=FILES, first=RED, command="perl -pi -e 's/8/9/' tests/test_fee.py")]
PASSES = [Example(files=FILES, command="sed -i s/test_fee/test_fare/ tests/test_fee.py")]


def check(facts: Touched) -> list[Finding]:
    return [] if changes.is_integrator() else facts.findings(ID, "rewrites {}", facts.tests("write"))
