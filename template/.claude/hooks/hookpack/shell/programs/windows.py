"""Windows' shells, when another shell starts them: PowerShell and cmd."""

from __future__ import annotations

import binascii

from hookpack.model import Command
from hookpack.shell.powershell.interpreter import Interpreter
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import untracked_scripts

# Those that take a value. A name may be cut short.
OPTIONS = ("command", "file", "encodedcommand", "ec", "executionpolicy", "ep", "workingdirectory", "wd", "windowstyle")
# cmd's own commands, which PowerShell has under the same names.
BUILT_IN = ("del", "erase", "rd", "rmdir", "move", "ren", "copy", "cd", "type", "echo")


def _script(shell: Shell, args: list[str]) -> str:
    pending = args[::-1]
    while pending and pending[-1][:1] == "-" and pending[-1] != "-":
        flag = pending.pop().lstrip("-").lower()
        name = next((name for name in OPTIONS if name.startswith(flag)), "")
        if name in ("command", "file") or not pending:
            break
        if name in ("encodedcommand", "ec"):
            return _decoded(pending[-1])
        value = pending.pop() if name else ""
        shell.enter(value if name in ("workingdirectory", "wd") else ".")
    if pending in ([], ["-"]):
        return shell.stdin()
    return untracked_scripts.read(shell, pending[-1]) if pending[-1].endswith(".ps1") else " ".join(pending[::-1])


def _decoded(text: str) -> str:
    try:
        return binascii.a2b_base64(text).decode("utf-16-le")
    except ValueError:
        return ""  # PowerShell refuses it too


def _as_powershell(step: str) -> str:
    """A command of cmd's, near enough."""
    name, *words = step.split() or [""]
    kept = [word for word in words if word[0] != "/" or len(word.lstrip("/")) != 1]
    if name.lower() in ("del", "erase") and "/s" in step.lower().replace("//", "/").split():
        return "\n".join([f"dir {word} -Recurse -File | del" for word in kept])
    if name.lower() == "set":
        return "$env:{}='{}'".format(*" ".join(words).strip('"').partition("=")[::2])
    return " ".join([name, *(kept if name.lower() in BUILT_IN else words)])


def run(shell: Shell, name: str, command: Command) -> None:
    args, child = command.argv[1:], shell.fork()
    child.exported = dict(command.env)
    shell.print(UNKNOWN)
    if name == "cmd":
        at = next((at for at, arg in enumerate(args) if arg.lower() in ("/c", "//c", "/k")), len(args))
        script = "\n".join(map(_as_powershell, " ".join(args[at + 1 :]).replace(">&", ">").split("&")))
    else:
        script = _script(child, args)
    with shell.call:
        Interpreter(child).source(script)
