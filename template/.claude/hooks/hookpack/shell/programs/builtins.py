"""Commands that change the shell itself."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options


def _cd(shell: Shell, operands: list[str]) -> bool | None:
    target = operands[0] if operands else os.path.expanduser("~")
    if target == "-":
        target = shell.variables.get("OLDPWD", [UNKNOWN])[0]
    left = shell.cwd
    shell.enter(target)
    there = bool(shell.cwd) and shell.disk.is_folder(shell.cwd)
    if shell.cwd and not there and not shell.call.unforeseen:
        shell.cwd = left
        return False
    shell.variables["OLDPWD"] = [left or UNKNOWN]
    return there or None


def test(shell: Shell, args: list[str]) -> bool | None:
    """Only whether a file is there can be told."""
    negated = args[:1] == ["!"]
    flag, *names = (args[1:] if negated else args) or [""]
    if flag not in ("-e", "-f", "-d") or len(names) != 1 or UNKNOWN in names[0]:
        return None
    disk = shell.disk
    for path in shell.paths(names):
        there = os.path.exists(path)
        if disk.is_suspect(path) or disk.redrawn or disk.is_changed(path) or (shell.call.unforeseen and not there):
            return None
        return (there and (flag == "-e" or disk.is_folder(path) == (flag == "-d"))) != negated
    return None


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


def run(shell: Shell, name: str, command: Command) -> bool | None:
    args = command.argv[1:]
    if name in ("cd", "pushd"):
        shell.folders += [shell.cwd] if name == "pushd" else []
        return _cd(shell, Options(args).operands)
    if name in ("test", "["):
        return test(shell, args[:-1] if name == "[" else args)
    if name == "popd":
        shell.cwd = shell.folders.pop() if shell.folders else shell.cwd
    elif name == "read":
        _read(shell, args)
    elif name in ("mapfile", "readarray"):
        shell.variables[args[-1] if args else "MAPFILE"] = shell.stdin().splitlines()
    elif name == "set":
        _set(shell, args)
    elif name == "shift":
        shell.variables["@"] = shell.variables.get("@", [])[1:] or [UNKNOWN]
    elif name == "unset":
        shell.variables.update({arg: [""] for arg in args})
        shell.exported = {key: value for key, value in shell.exported.items() if key not in args}
    elif name in ("eval", "trap"):
        return shell.source(" ".join(args if name == "eval" else args[:1]))
    return {"true": True, ":": True, "false": False}.get(name)
