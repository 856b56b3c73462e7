"""Subagents, with the branch that each works on."""

from __future__ import annotations

import os

from hookpack.telemetry import events

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace
    from hookpack.telemetry.events import Record


def _named_worktree(workspace: Workspace, prompt: str, cwd: str) -> str:
    """The worktree that the prompt names; another one rather than the caller's own."""
    here, roots = workspace.root_of(os.path.realpath(cwd)), workspace.roots()
    prompt = prompt.replace(os.sep, "/")
    words = [word.strip("\"'`()[]<>,;:*").rstrip(".") for word in prompt.split() if "/" in word and "\0" not in word]
    spelt = [word for word in words[:200] if os.path.isabs(word) or word.startswith((".", "~/"))]
    paths = [os.path.join(cwd, os.path.expanduser(word)) for word in spelt]
    named = [workspace.root_of(os.path.realpath(path[:4096])) for path in paths]
    spaced = {root.replace(os.sep, "/"): root for root in roots if " " in root}
    named += [root for name, root in spaced.items() if any(f"{name}{end}" in f"{prompt} " for end in " \n/\"'`.,:")]
    named = [root for root in named if root]
    return next((root for root in named if root != here), named[0] if named else "")


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    spawn = event.action.spawn if event.action else None
    if spawn:
        root = _named_worktree(workspace, spawn.prompt, event.cwd)
        ref = events.branch(root) if root else ""
        yield record(event, "agent-ran", spawn.agent_type, ref, ref_source="prompt-path" if ref else "cwd")
