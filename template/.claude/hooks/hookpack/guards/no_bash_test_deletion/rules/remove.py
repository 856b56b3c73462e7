"""A shell command removes tests.

A test that is gone cannot fail. Caches, empty files, ignored files and untracked scratch scripts may go.
"""

from __future__ import annotations

from hookpack.guards.no_bash_test_deletion import REMINDER
from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.shell.touched import Touched

from . import move

ID = "no_bash_test_deletion/remove"
SEVERITY = "block"
EXCUSED_BY = move.EXCUSED_BY
FAILS = [Example(files=move.FILES, command="rm -r tests")]
PASSES = [Example(files=move.FILES, command="rm -r tests/__pycache__")]


def check(facts: Touched) -> list[Finding]:
    """It also covers the tests that the same line moves away, so that one marker answers the line."""
    removed = {rel for _, rel in facts.tests("remove")}
    found = facts.findings(ID, "removes {}", facts.tests("remove") + move.moved_out(facts), REMINDER)
    return [finding for finding in found if not removed.isdisjoint(finding.covers)]
