"""A file in extra_protected_globs is written or removed.

The team has said that an agent must leave it alone.
"""

from __future__ import annotations

from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts
    from hookpack.model import Finding

ID = "protect_files/listed"
SEVERITY = "block"
ANSWERS = {"extra_protected_globs": ["deploy/*.pem"]}
FAILS = [Example(answers=ANSWERS, command="echo key > deploy/site.pem")]
PASSES = [Example(answers=ANSWERS, command="cat deploy/site.pem")]


def check(facts: Facts) -> Iterator[Finding]:
    for touch in facts.touches("listed"):
        yield touch.finding(ID, "a file in extra_protected_globs")
