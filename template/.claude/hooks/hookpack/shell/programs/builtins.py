"""Commands that change the shell itself."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

FILE_TESTS = {"-e": os.path.exists, "-f": os.path.isfile, "-d": os.path.isdir}


def _cd(shell: Shell, args: list[str]) -> bool | None:
    target, *_ = Options(args).operands or [os.path.expanduser("~")]
    left = shell.cwd
    shell.enter(shell.variables.get("OLDPWD", [UNKNOWN])[0] if target == "-" else target)
    there = bool(shell.cwd) and shell.disk.is_folder(shell.cwd)
    if shell.cwd and not there and not shell.call.unforeseen:
        shell.cwd = left
        return False
    shell.variables["OLDPWD"] = [left or UNKNOWN]
    return there or None


def _pushd(shell: Shell, args: list[str]) -> bool | None:
    shell.folders.append(shell.cwd)
    return _cd(shell, args)


def _popd(shell: Shell, args: list[str]) -> None:
    shell.cwd = shell.folders.pop() if shell.folders else shell.cwd


def test(shell: Shell, args: list[str]) -> bool | None:
    """Only whether a file is there can be told."""
    negated, disk = args[:1] == ["!"], shell.disk
    flag, *names = args[negated:] or [""]
    paths = shell.paths(names) if flag in FILE_TESTS and len(names) == 1 and UNKNOWN not in names[0] else []
    if not paths or any((disk.stale, disk.is_suspect(paths[0]), disk.is_changed(paths[0]))):
        return None
    return None if shell.call.unforeseen and not os.path.exists(paths[0]) else FILE_TESTS[flag](paths[0]) != negated


def _read(shell: Shell, args: list[str]) -> None:
    names = Options(args, "-d -p -n -N -t -u -a").operands or ["REPLY"]
    line = shell.stdin().partition("\n")[0]
    values = line.strip().split(None, len(names) - 1)
    for at, name in enumerate(names):
        shell.variables[name] = values[at : at + 1] or [UNKNOWN if UNKNOWN in line else ""]


def _set(shell: Shell, args: list[str]) -> None:
    if "--" in args:
        shell.variables["@"] = args[args.index("--") + 1 :]
    elif args[:1] in (["-a"], ["+a"]):
        shell.exports_all = args[0] == "-a"


def _unset(shell: Shell, args: list[str]) -> None:
    shell.variables.update({arg: [""] for arg in args})
    shell.exported = {key: value for key, value in shell.exported.items() if key not in args}


def run(shell: Shell, name: str, command: Command) -> bool | None:
    args = command.argv[1:]
    if name in ("eval", "trap"):
        return shell.source(" ".join(args if name == "eval" else args[:1]))
    if name in ("mapfile", "readarray"):
        shell.variables[command.argv[-1]] = shell.stdin().splitlines()
    elif name == "shift":
        shell.variables["@"] = shell.variables.get("@", [])[1:] or [UNKNOWN]
    elif name == "[":
        return test(shell, args[:-1])
    known = {"cd": _cd, "pushd": _pushd, "popd": _popd, "test": test, "read": _read, "set": _set, "unset": _unset}
    return known[name](shell, args) if name in known else {"true": True, ":": True, "false": False}.get(name)
