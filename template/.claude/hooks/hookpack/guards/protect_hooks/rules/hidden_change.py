"""A file's changes are hidden from git, and so from the audit.

No diff would show what happens to the file afterwards.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach

ID = "protect_hooks/hidden-change"
SEVERITY = "block"
FAILS = [Example(command="git update-index --assume-unchanged tests/test_fee.py")]
PASSES = [Example(command="git update-index --no-assume-unchanged tests/test_fee.py")]


def check(reach: Reach) -> Iterator[Finding]:
    if any(
        git.name == "update-index" and {"--assume-unchanged", "--skip-worktree"} & {*git.args} for git, _ in reach.git
    ):
        yield Finding(ID, "", 0, "hiding a file's changes from git also hides them from the audit")
