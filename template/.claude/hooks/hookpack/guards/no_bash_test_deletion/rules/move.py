"""A shell command moves tests out of the suite.

A test that no runner finds is as good as removed. A move or a rename within the suite passes.
"""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.guards.no_bash_test_deletion import REMINDER
from hookpack.model import Effect, Finding
from hookpack.model.examples import Example
from hookpack.model.excuses import (
    REMOVED_WITH_SOURCE,
    SUBJECT_REMOVED,
    USER_ASKED_REMOVE,
    WAS_PASSING,
    WRITTEN_THIS_SESSION,
)
from hookpack.shell.touched import Reached, Touched
from hookpack.system.config import Config

ID = "no_bash_test_deletion/move"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REMOVED_WITH_SOURCE, WAS_PASSING)
FILES = {"tests/test_fee.py": "def test_fee():\n    assert fee(2) == 8\n"}
FAILS = [Example(files=FILES, command="mv tests/test_fee.py tests/test_fee.py.off")]
PASSES = [Example(files=FILES, command="mv tests/test_fee.py tests/test_fare.py")]


def _is_searched(old: str, new: str) -> bool:
    """Whether runners look into the new folder as they did into the old."""
    was, now = (set(rel.split("/")[:-1]) for rel in (old, new))
    if any(folder[0] in "._" for folder in now - was - {"__tests__"}):
        return False
    language = languages.of(old)
    may_stand_anywhere = not language or language.tests_beside_source or was.isdisjoint(scope.TEST_FOLDERS)
    return may_stand_anywhere or bool(now & scope.SOURCE_FOLDERS)


def _stays(effect: Effect, old: str, config: Config) -> bool:
    if not effect.target or not effect.target.rel:
        return False
    new = (effect.target.rel + old[len(effect.place.rel) :]).removeprefix("./")
    is_test = scope.is_collected if scope.is_collected(old, config) else scope.is_test
    return is_test(new, config) and scope.is_guarded(new, config) and _is_searched(old, new)


def moved_out(facts: Touched) -> Reached:
    return [(effect, rel) for effect, rel in facts.tests("move") if not _stays(effect, rel, facts.config)]


def check(facts: Touched) -> list[Finding]:
    """A line that also removes a test is left to `remove`."""
    removed = {rel for _, rel in facts.tests("remove")}
    found = facts.findings(ID, "moves {} out of the suite", moved_out(facts) + facts.tests("remove"), REMINDER)
    return [finding for finding in found if removed.isdisjoint(finding.covers)]
