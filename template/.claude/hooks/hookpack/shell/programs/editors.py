"""Programs that edit a file in place when asked to."""

from __future__ import annotations

import sys

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options
from .printers import read_all

SED_OPTIONS = (
    *("-n", "-E", "-r", "-e", "-i", "-I", "--quiet", "--silent", "--regexp-extended", "--expression", "--in-place"),
    "--follow-symlinks",
)


class Sed:
    """A command line of GNU's sed or of BSD's, whose `-i` and `-I` take the backup's suffix as a word of its own."""

    def __init__(self, name: str, args: list[str]) -> None:
        self.options = options = Options(args, "-e -f -l -i? -I? --expression --file")
        self.in_place = options.has("-i", "-I", "--in-place")
        self.suffix = "".join(options.values("-i", "-I", "--in-place"))
        scripted, operands = options.has("-e", "-f", "--expression", "--file"), options.operands
        starts = ("",) if scripted else ("", ".")  # no script starts with a dot
        parted = self.in_place and [*operands, "none"][0][:1] in starts
        if parted:
            self.suffix, *operands = operands
        self.gnu = not (parted or options.has("-I") or (sys.platform == "darwin" and name == "sed"))
        self.script = "\n".join(options.values("-e", "--expression") if scripted else operands[:1])
        self.files = operands if scripted else operands[1:]

    def edit(self, text: str) -> str:
        options = self.options
        as_one = options.has("-I") and len(self.files) > 1
        if UNKNOWN in text or as_one or any(flag not in SED_OPTIONS for flag, _ in options.given):
            return UNKNOWN
        from hookpack.shell.results import sed

        extended, quiet = options.has("-E", "-r", "--regexp-extended"), options.has("-n", "--quiet", "--silent")
        return sed.edit(self.script, text, extended=extended, quiet=quiet, gnu=self.gnu)


def _sed(shell: Shell, sed: Sed) -> None:
    if not sed.in_place:
        now = shell.fork()
        shell.stdout.append(lambda: UNKNOWN if sed.files[1:] else sed.edit(read_all(now, sed.files)))
        return
    for path in shell.paths(sed.files):
        text = shell.disk.read_to_edit(path)
        if sed.suffix and "/" not in sed.suffix and UNKNOWN not in sed.suffix:
            shell.disk.write(path + sed.suffix, text, source=path)
        shell.disk.write(path, sed.edit(text), implied=True)


def _awk(args: list[str]) -> list[str]:
    options = Options(args, "-i -f -F -v -e --include", in_order=True)
    in_place = any(value.startswith("inplace") for value in options.values("-i", "--include"))
    named = options.operands if options.has("-f", "-e") else options.operands[1:]
    return [name for name in named if "=" not in name] if in_place else []


def _scripted(shell: Shell, args: list[str]) -> list[str]:
    """ed and vi write only if their commands say so."""
    options = Options(args, "-c -u -S --cmd")
    given = options.values("-c") + [arg[1:] for arg in options.operands if arg.startswith("+")]
    steps = [step.strip(": !") for text in given + shell.stdin().split("\n") for step in text.split("|")]
    writes = any(step in ("w", "wq", "x", "wqa", "update") for step in steps)
    return [arg for arg in options.operands if arg[:1] not in "+-"] if writes else []


def run(shell: Shell, name: str, command: Command) -> None:
    args = command.argv[1:]
    if name in ("sed", "gsed"):
        _sed(shell, Sed(name, args))
        return
    if name == "sd":
        edited = Options(args).operands[2:]
    elif name == "yq":
        options = Options(args, "-o -p -I")
        edited = options.operands[-1:] if options.has("-i", "--inplace", "--in-place") else []
    elif "awk" in name:
        edited = _awk(args)
    else:
        edited = _scripted(shell, args)
    for path in shell.paths(edited):
        shell.disk.write(path, implied=True)
    shell.print(UNKNOWN)
