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
MOST_CODE = 2**18
PLAIN_PERL = ("-p", "-i", "-e", "-E", "-w", "-0", "-7")  # as -0777 is read


def _in_place(shell: Shell, name: str, options: Options, code: str, files: list[str]) -> None:
    plain = name == "perl" and options.has("-p") and all(flag in PLAIN_PERL for flag, _ in options.given)
    whole = options.has("-0") and len(options.values("-0")) == 1 and len(options.values("-7")) in (0, 3)
    for path in shell.paths(files):
        text = UNKNOWN
        if plain and (whole or not options.has("-0", "-7")):
            from hookpack.shell.results import perl

            text = perl.edit(code, shell.disk.read_to_edit(path), whole=whole)
        shell.disk.write(path, text, implied=True)


def _worked_out(shell: Shell, code: str, argv: list[str]) -> bool:
    if "write" not in code or UNKNOWN in code or shell.call.misled or len(code) > MOST_CODE:
        return False
    from hookpack.shell.results import python

    written = python.written(shell, code, argv)
    for path, text in (written or {}).items():
        shell.disk.write(path, text)
    return written is not None


def run(shell: Shell, name: str, command: Command) -> None:
    shell.print(UNKNOWN)
    args = command.argv[1:]
    if name == "python" and "-c" in args[:-1]:  # it ends the options
        args = [*args[: args.index("-c") + 2], "--", *args[args.index("-c") + 2 :]]
    options = Options(args, VALUED[name], in_order=True)
    inline = options.values(*INLINE.get(name, ("-e", "-E")))
    operands = options.operands if inline else options.operands[1:]
    piped = options.operands[:1] in ([], ["-"]) and not (name == "python" and options.has("-m"))
    code = "\n".join(inline) if inline else shell.stdin() if piped else ""
    if name in ("perl", "ruby") and options.has("-i"):
        _in_place(shell, name, options, code, operands)
    elif name == "python" and _worked_out(shell, code, operands):
        return
    else:
        shell.disk.lose_track(args)
    if any(hint in code for hint in HINTS + RUNS):
        from .inline import Program

        with shell.call:
            Program(shell, code, "javascript" if name == "node" else "python", operands).follow()
