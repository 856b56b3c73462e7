"""What a shell command would run, write and remove. Nothing here runs it."""

from __future__ import annotations

from .tree import UNKNOWN as UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import ShellRun
    from hookpack.system.workspace import Workspace


def analyse(
    command: str, cwd: str, workspace: Workspace, *, finished: bool = False, powershell: bool = False
) -> ShellRun:
    """Follow `command` as its shell would from `cwd`. Once it has `finished`, the disk is no longer what it met."""
    from .interpreter import interpret

    return interpret(command, cwd, workspace, finished=finished, powershell=powershell)
