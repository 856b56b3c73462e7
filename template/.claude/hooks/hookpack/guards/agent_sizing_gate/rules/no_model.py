"""A subagent has no chosen model.

It would inherit its parent's, which is often far larger than the job needs.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Spawn

ID = "agent_sizing_gate/no-model"
SEVERITY = "block"
FAILS = [Example(tool=("Agent", {"prompt": "Find the callers of fee."}))]
PASSES = [Example(tool=("Agent", {"prompt": "Find the callers of fee.", "model": "haiku"}))]


def check(spawn: Spawn) -> Iterator[Finding]:
    if spawn.model in ("", "inherit") and not spawn.pinned:
        yield Finding(ID, "", 0, f"the {spawn.agent_type} subagent has no `model`, so it would inherit yours")
