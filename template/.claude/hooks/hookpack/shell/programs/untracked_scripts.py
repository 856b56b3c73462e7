"""Shell scripts that git does not hold, as the agent's own are not. A project's scripts are left to the audit."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN
from hookpack.system.workspace import Place

# For a script with none of these, git is not asked.
HINTS = ("rm ", "mv ", "cp ", "git ", "sed ", "tee ", " > ", " >> ", "-delete", "-item", "-content", "hookpack")
MOST_BYTES = 2**15


def read(shell: Shell, name: str) -> str:
    """Its text; "" if it is not to be followed."""
    disk = shell.disk
    for path in shell.paths([name]) if UNKNOWN not in name else ():
        if disk.is_changed(path):
            return disk.read(path)
        if not os.path.isfile(path) or os.path.getsize(path) > MOST_BYTES:
            break
        text, place = disk.read(path), disk.workspace.place(path, "/")
        if any(hint in text.lower() for hint in HINTS) and _is_loose(place):
            return text
    return ""


def _is_loose(place: Place) -> bool:
    from hookpack.system import git

    if place.rel:
        return bool(git.ask(place.root, "--literal-pathspecs", "ls-files", "-o", "--exclude-standard", "--", place.rel))
    folders = ("/tmp", os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")
    return place.path.startswith(tuple(os.path.realpath(folder) + os.sep for folder in folders))


def follow(shell: Shell, argv: list[str]) -> None:
    text, saved = read(shell, argv[0]), shell.variables.get("@", [UNKNOWN])
    first = text.partition("\n")[0]
    if text and (not first.startswith("#!") or "sh" in first.replace("pwsh", "")) and shell.repeat():
        shell.variables.update({"0": argv[:1], "@": argv[1:]})
        with shell.call:
            shell.source(text)
        shell.variables["@"] = saved
    shell.disk.lose_track(*argv)
    shell.print(UNKNOWN)


def run(shell: Shell, name: str, command: Command) -> None:
    follow(shell, command.argv[1:] or [UNKNOWN])
