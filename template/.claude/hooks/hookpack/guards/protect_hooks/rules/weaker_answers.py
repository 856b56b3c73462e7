"""A diff updates the pack with answers that guard less.

That is a person's choice, which the reviewer should see.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.system.config import CONFIG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach

ID = "protect_hooks/weaker-answers"
SEVERITY = "warn"
FAILS = [Example(update={"unguarded_globs": ["src/**"]})]
PASSES = [Example(update={"extra_protected_globs": ["deploy/**"]})]


def check(reach: Reach) -> Iterator[Finding]:
    if reach.action.origin == "diff":
        yield from (Finding(ID, CONFIG, 0, fault) for fault in reach.weaker_answers())
