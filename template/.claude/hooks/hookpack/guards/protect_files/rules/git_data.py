"""A file under .git/ is written or removed.

That can lose history or switch git's hooks off, and no diff shows it.
"""

from __future__ import annotations

from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts
    from hookpack.model import Finding

ID = "protect_files/git-data"
SEVERITY = "block"
FAILS = [Example(command="rm .git/HEAD")]
PASSES = [Example(command="rm -f .git/index.lock")]


def check(facts: Facts) -> Iterator[Finding]:
    for touch in facts.touches("git-data"):
        yield touch.finding(ID, "git's own data", "Use a git command, or stop and tell the user.")
