"""fd: which paths it finds, and what it runs on them."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell import spelling
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN
from hookpack.system import globs

from . import Options
from .find import changes_files
from .printers import lines

EXECS = ("-x", "-X", "--exec", "--exec-batch")
VALUED = "-e -t -d -E -S -j -c --extension --type --max-depth --exclude --size --changed-within --changed-before"


def _matches(options: Options, path: str) -> bool:
    import re

    pattern = "".join(options.operands[:1])
    name = path if options.has("-p", "--full-path") else os.path.basename(path)
    name = name.lower() if pattern == pattern.lower() else name
    if options.has("-g", "--glob"):
        return globs.name_matches(pattern.replace("**/", "*") or "*", name)
    try:
        return pattern in name if options.has("-F", "--fixed-strings") else bool(re.search(pattern, name))
    except re.error:
        return False  # fd refuses it too


def _is_wanted(options: Options, rel: str, *, is_folder: bool) -> bool:
    kinds = [kind[:1] for kind in options.values("-t", "--type")]
    suffixes = tuple(f".{suffix.lstrip('.')}" for suffix in options.values("-e", "--extension"))
    hidden = "/." in f"/{rel}" and not options.has("-H", "--hidden", "-u")
    return (
        not (hidden or globs.any_match(options.values("-E", "--exclude"), rel))
        and (not kinds or ("d" if is_folder else "f") in kinds)
        and rel.endswith(suffixes or "")
    )


def _found(shell: Shell, options: Options) -> list[str]:
    depths = [int(depth) for depth in options.values("-d", "--max-depth") if depth.isdecimal() and len(depth) < 9]
    return [
        path
        for top in shell.paths(options.operands[1:] or ["."])
        for path, depth, is_folder in shell.disk.walk(top, *depths[:1])
        if depth and _is_wanted(options, spelling.relative(path, top), is_folder=is_folder) and _matches(options, path)
    ]


def _filled(argv: list[str], path: str) -> list[str]:
    folder, name = os.path.split(path)
    holes = {"{}": path, "{.}": os.path.splitext(path)[0], "{/}": name, "{//}": folder}
    holes["{/.}"] = os.path.splitext(name)[0]
    filled = argv
    for hole, value in holes.items():
        filled = [arg.replace(hole, value) for arg in filled]
    return filled if filled != argv else [*argv, path]


def run(shell: Shell, name: str, command: Command) -> None:
    args, here = command.argv[1:], shell.fork()
    at = next((at for at, arg in enumerate(args) if arg in EXECS), len(args))
    end = args.index(";", at) if ";" in args[at:] else len(args)
    options, argv = Options(args[:at] + args[end + 1 :], VALUED), args[at + 1 : end]
    shell.stdout.append(lambda: UNKNOWN if argv else lines(_found(here, options)))
    if changes_files(argv):
        with shell.call:
            for path in _found(here, options):
                if shell.repeat():
                    shell.fork().execute(_filled(argv, path), {})
