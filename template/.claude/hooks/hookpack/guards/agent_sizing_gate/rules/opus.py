"""A subagent asks for opus with no reason.

It costs several times as much as a smaller model, so the prompt must say why one will not do.
"""

from __future__ import annotations

from hookpack.guards.agent_sizing_gate import unexplained
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Finding, Spawn

ID = "agent_sizing_gate/opus"
SEVERITY = "block"
MARKERS = ("opus-leaf-ok",)
FAILS = [Example(tool=("Agent", {"prompt": "Find the callers of fee.", "model": "opus"}))]
PASSES = [Example(tool=("Agent", {"prompt": "Prove it.\nopus-leaf-ok: a long proof", "model": "opus"}))]


def check(spawn: Spawn) -> Iterator[Finding]:
    if "opus" in spawn.model.lower():
        yield unexplained(ID, "opus", spawn)
