"""Interpreters that are given their program on the command line or on standard input."""

from __future__ import annotations

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

VALUED = {
    "python": "-c -m -W -X",
    "node": "-e -p -r --eval --print --require --input-type",
    "perl": "-e -E -I -i? -M? -m? -F?",
    "ruby": "-e -r -I -i? -F?",
}
INLINE = {"python": ("-c",), "node": ("-e", "-p", "--eval", "--print")}
# A program with none of these changes no file, and is not read.
HINTS = ("open", "rite", "remove", "unlink", "rm", "rename", "move", "copy", "replace", "runcate", "elete", "ppend")
RUNS = ("system", "subprocess", "exec", "fileinput")


def _code(shell: Shell, name: str, options: Options) -> tuple[str, list[str]]:
    """The program, and its arguments."""
    if inline := options.values(*INLINE.get(name, ("-e", "-E"))):
        return "\n".join(inline), options.operands
    piped = options.operands[:1] in ([], ["-"]) and not (name == "python" and options.has("-m"))
    return shell.stdin() if piped else "", options.operands[1:]


def run(shell: Shell, name: str, command: Command) -> None:
    shell.print(UNKNOWN)
    args = command.argv[1:]
    if name == "python" and "-c" in args[:-1]:  # it ends the options
        args = [*args[: args.index("-c") + 2], "--", *args[args.index("-c") + 2 :]]
    options = Options(args, VALUED[name], in_order=True)
    code, operands = _code(shell, name, options)
    if name in ("perl", "ruby") and options.has("-i"):
        for path in shell.paths(operands):
            shell.disk.write(path, implied=True)
    else:
        shell.disk.lose_track(*args)
    if any(hint in code for hint in HINTS + RUNS):
        from .inline import Program

        with shell.call:
            Program(shell, code, "javascript" if name == "node" else "python", operands).follow()
