"""Windows' shells, when another shell starts them: PowerShell and cmd."""

from __future__ import annotations

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

VALUED = ("executionpolicy", "ep", "workingdirectory", "wd", "windowstyle", "inputformat", "outputformat", "version")
# cmd's own commands, which PowerShell has under the same names.
BUILT_IN = ("del", "erase", "rd", "rmdir", "move", "ren", "copy", "cd", "type", "echo")


def _decoded(text: str) -> str:
    import binascii

    try:
        return binascii.a2b_base64(text).decode("utf-16-le")
    except ValueError:
        return ""  # PowerShell refuses it too


def _script(shell: Shell, args: list[str]) -> str:
    from . import untracked_scripts

    pending = args[::-1]
    while pending and pending[-1][:1] == "-" and pending[-1] != "-":
        flag = pending.pop().lstrip("-").lower()
        if "command".startswith(flag) or "file".startswith(flag):
            break
        if pending and (flag == "ec" or "encodedcommand".startswith(flag)):
            return _decoded(pending[-1])
        if pending and any(name.startswith(flag) for name in VALUED):
            folder = pending.pop()
            shell.enter(folder if flag == "wd" or flag.startswith("wo") else ".")
    if pending in ([], ["-"]):
        return shell.stdin()
    return untracked_scripts.read(shell, pending[-1]) if pending[-1].endswith(".ps1") else " ".join(pending[::-1])


def _as_powershell(line: str) -> str:
    """A command line of cmd's, near enough."""
    steps = []
    for step in line.replace("&&", "&").replace(">&", ">").split("&"):
        name, *words = step.split() or [""]
        switches = [word.lower() for word in words if len(word.lstrip("/")) == 1 and word[0] == "/"]
        kept = [word for word in words if word.lower() not in switches]
        if name.lower() in ("del", "erase") and "/s" in switches:
            steps += [f"dir {word} -Recurse -File | del" for word in kept]
        elif name.lower() == "set":
            steps.append("$env:{}='{}'".format(*" ".join(words).strip('"').partition("=")[::2]))
        else:
            steps.append(" ".join([name, *(kept if name.lower() in BUILT_IN else words)]))
    return "\n".join(steps)


def run(shell: Shell, name: str, command: Command) -> None:
    from hookpack.shell.powershell.interpreter import Interpreter

    args, child = command.argv[1:], shell.fork()
    child.exported = dict(command.env)
    shell.print(UNKNOWN)
    if name == "cmd":
        at = next((at for at, arg in enumerate(args) if arg.lower() in ("/c", "//c", "/k")), len(args))
        script = _as_powershell(" ".join(args[at + 1 :]))
    else:
        script = _script(child, args)
    with shell.call:
        Interpreter(child).source(script)
