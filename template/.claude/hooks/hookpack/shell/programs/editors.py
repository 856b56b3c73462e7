"""Programs that edit a file in place when asked to."""

from __future__ import annotations

from ..tree import UNKNOWN
from . import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model import Command
    from ..state import Shell


def _sed(args: list[str]) -> list[str]:
    options = Options(args, "-e -f -l -i? --expression --file")
    operands = [operand for operand in options.operands if operand]  # BSD's `-i ''`
    scripted = options.has("-e", "-f", "--expression", "--file")
    return operands[0 if scripted else 1 :] if options.has("-i", "--in-place") else []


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
    if name == "sd":
        edited = Options(args).operands[2:]
    else:
        edited = _sed(args) if "sed" in name else _awk(args) if "awk" in name else _scripted(shell, args)
    for path in shell.paths(edited):
        shell.disk.write(path, implied=True)
    shell.print(UNKNOWN)
