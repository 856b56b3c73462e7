"""The rules text, for clients that do not read .claude/rules/ themselves."""

from __future__ import annotations

import os

from ..core import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.workspace import Workspace
    from ..model import Event, Outcome


def brief(workspace: Workspace, event: Event, outcome: Outcome) -> None:
    rules = text.read(os.path.join(workspace.root, ".claude", "rules", "hookpack.md"))
    if rules and workspace.config.guards:
        outcome.context.append(rules.strip())
