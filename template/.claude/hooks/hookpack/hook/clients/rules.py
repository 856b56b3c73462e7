"""The rules text, for clients that do not read .claude/rules/ themselves."""

from __future__ import annotations

import os

from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace


def brief(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    rules = text.read(os.path.join(workspace.root, ".claude", "rules", "hookpack.md"))
    if rules and workspace.config.guards:
        outcome.context.append(rules.strip())
