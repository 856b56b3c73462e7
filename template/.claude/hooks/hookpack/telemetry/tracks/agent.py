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


def _paths(prompt: str, cwd: str) -> list[str]:
    words = [word.strip("\"'`()[]<>,;:*").rstrip(".") for word in prompt.split() if "/" in word and "\0" not in word]
    spelt = [word for word in words[:200] if os.path.isabs(word) or word.startswith((".", "~/"))]
    return [os.path.join(cwd, os.path.expanduser(word))[:4096] for word in spelt]


def _is_named(root: str, prompt: str) -> bool:
    """For a path with a space, which is no one word."""
    return " " in root and any(root.replace(os.sep, "/") + end in f"{prompt} " for end in " \n/\"'`.,:")


def _named_worktree(workspace: Workspace, prompt: str, cwd: str) -> str:
    """The worktree that the prompt names; another one rather than the caller's own."""
    here, prompt = workspace.root_of(os.path.realpath(cwd)), prompt.replace(os.sep, "/")
    paths = _paths(prompt, cwd) + [root for root in workspace.roots() if _is_named(root, prompt)]
    named = filter(None, (workspace.root_of(os.path.realpath(path)) for path in paths))
    return min(named, key=lambda root: root == here, default="")


def observe(workspace: Workspace, event: Event) -> Iterator[Record]:
    spawn = event.action.spawn if event.action else None
    if spawn:
        root = _named_worktree(workspace, spawn.prompt, event.cwd)
        ref = events.branch(root) if root else ""
        yield record(event, "agent-ran", spawn.agent_type, ref, ref_source="prompt-path" if ref else "cwd")
