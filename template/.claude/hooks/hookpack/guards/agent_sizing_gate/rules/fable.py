"""A subagent asks for fable with no reason.

It is the most costly model, so the prompt must say why no other will do.
"""

from __future__ import annotations

from hookpack.guards.agent_sizing_gate import unexplained
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Finding, Spawn

ID = "agent_sizing_gate/fable"
SEVERITY = "block"
MARKERS = ("fable-leaf-ok",)
FAILS = [Example(tool=("Agent", {"prompt": "Find the callers of fee.", "model": "fable"}))]
PASSES = [Example(tool=("Agent", {"prompt": "Prove it.\nfable-leaf-ok: a long proof", "model": "fable"}))]


def check(spawn: Spawn) -> Iterator[Finding]:
    if "fable" in spawn.model.lower():
        yield unexplained(ID, "fable", spawn)
