"""The agent uninstalls the pack.

Whether an agent is guarded is for the person to say.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach

ID = "protect_hooks/uninstall"
SEVERITY = "block"
FAILS = [Example(command=".claude/hookpack uninstall")]
PASSES = [Example(command=".claude/hookpack uninstall --dry-run")]


def check(reach: Reach) -> Iterator[Finding]:
    if any(options.operands[:1] == ["uninstall"] for options in reach.installer_runs()):
        yield Finding(ID, "", 0, "uninstalling the pack is for the user")
