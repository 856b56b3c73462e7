"""What a shell command would run, write and remove. Nothing here runs it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Change
    from ..workspace import Place, Workspace

UNKNOWN = "\0"  # stands for text that only running the command would tell


class Command:
    """A simple command after expansion, with its wrappers (env, sudo, xargs, sh -c, ...) taken off."""

    __slots__ = ("argv", "cwd", "env", "line")

    def __init__(self, argv: list[str], cwd: str, env: dict[str, str], line: int) -> None:
        self.argv = argv  # argv[0] has no folder
        self.cwd = cwd  # "" when it cannot be known
        self.env = env  # what the command line assigned or exported for it
        self.line = line


class Effect:
    """One thing that a command does to one path."""

    __slots__ = ("kind", "place", "target", "text", "existed", "program", "span")

    def __init__(self, kind: str, place: Place, program: str, span: tuple[int, int], *, existed: bool) -> None:
        self.kind = kind  # "write", "remove", "move" or "chmod"; the last three may name a folder
        self.place = place
        self.program = program
        self.span = span  # the command's first and last line
        self.existed = existed  # there before the whole call, as far as the disk or the command says
        self.target: Place | None = None  # of a move; a file that it replaces has a "write" of its own
        self.text: str | None = None  # the file's whole text after a write, where known; the mode of a chmod


class ShellRun:
    __slots__ = ("commands", "effects", "comments", "changes")

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.effects: list[Effect] = []
        self.comments: list[tuple[int, str]] = []
        self.changes: list[Change] = []  # made by apply_patch, and judged as edits are


def analyse(command: str, cwd: str, workspace: Workspace, *, finished: bool = False) -> ShellRun:
    """Follow `command` as bash would from `cwd`. Once it has `finished`, the disk is no longer what it met."""
    from .interpreter import interpret

    return interpret(command, cwd, workspace, finished=finished)
