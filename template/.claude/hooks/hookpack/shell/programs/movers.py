"""Programs that rename files in bulk, or move them into an archive."""

from __future__ import annotations

import os
import re

from hookpack.model import Command
from hookpack.shell.results import sed
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options
from .files import NOWHERE


def _rename(shell: Shell, args: list[str]) -> None:
    """util-linux's takes the old text and the new. Perl's takes an expression, which mostly reads as sed's does."""
    options = Options(args, "-e -E")
    old, *names = options.values("-e", "-E") + options.operands or [""]
    if not names or options.has("-n", "--nono", "--no-act", "--dry-run"):
        return
    by_perl = re.match(r"[sy](\W).*\1.*\1", old)
    script = re.sub(r"\$\{?(\d)\}?", r"\\\1", old).replace(r"\d", "[0-9]")
    for name in names if by_perl else names[1:]:
        new = sed.edit(script, name, extended=True) if by_perl else name.replace(old, names[0], 1)
        for path in shell.paths([name]):
            shell.disk.move(path, NOWHERE if UNKNOWN in new else os.path.join(shell.cwd, new))


def _zipped(shell: Shell, args: list[str]) -> list[str]:
    options = Options(args, "-x -i -b -n -P")
    paths = shell.paths(options.operands[1:]) if options.has("-m", "--move") else []
    return [path for path in paths if options.has("-r", "--recurse-paths") or not shell.disk.is_folder(path)]


def _archived(shell: Shell, args: list[str]) -> list[str]:
    """What tar or 7-Zip removes once it is in the archive."""
    if "-sdel" in args:
        return shell.paths(Options(args).operands[2:])
    if "--remove-files" not in args:
        return []
    dashed = args if args[0][:1] == "-" else [f"-{args[0]}", *args[1:]]
    options = Options(dashed, "-f -C -T -X --file --directory --exclude")
    return shell.fork(*options.values("-C", "--directory")).paths(options.operands)


def run(shell: Shell, name: str, command: Command) -> None:
    args = command.argv[1:]
    shell.print(UNKNOWN)
    if name.endswith("rename"):
        _rename(shell, args)
    elif name in ("gzip", "bzip2", "xz"):
        options = Options(args)
        kept = options.has("-k", "-c", "-d", "-l", "-t", "--keep", "--stdout", "--help", "--version")
        for path in [] if kept else shell.paths(options.operands):
            shell.disk.move(path, f"{path}.{name}")
    else:
        for path in (_zipped if name == "zip" else _archived)(shell, args):
            shell.disk.remove(path)
