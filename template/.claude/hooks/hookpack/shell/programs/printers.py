"""Programs whose output may become another command's arguments."""

from __future__ import annotations

import os

from ...core import globs
from ..tree import UNKNOWN
from ..words import unescape
from . import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model import Command
    from ..state import Shell


def lines(items: list[str]) -> str:
    return "".join([f"{item}\n" for item in items])


def _echo(args: list[str]) -> str:
    flags = ""
    while args and args[0] in ("-n", "-e", "-ne", "-en", "-E"):
        flags, args = flags + args[0], args[1:]
    return (unescape if "e" in flags else str)(" ".join(args)) + ("" if "n" in flags else "\n")


def _printf(args: list[str]) -> str:
    form, *values = (args[1:] if args[:1] == ["--"] else args) or [""]
    pieces = unescape(form).split("%s")
    if any("%" in piece for piece in pieces) or form == "-v" or len(form) * len(values) > 2**22:
        return UNKNOWN
    holes, text = len(pieces) - 1, []
    for start in range(0, max(len(values), 1), holes) if holes else [0]:
        filled = values[start : start + holes] + [""] * (holes + 1)
        text += [piece + (value if at < holes else "") for at, (piece, value) in enumerate(zip(pieces, filled))]
    return "".join(text)


def _holds(patterns: list[str], text: str) -> bool:
    """Roughly grep: a regular expression is taken as its literal pieces, in order."""
    glob = "|".join(patterns).replace("\\.", UNKNOWN).replace(".*", "*").replace("\\", "").replace(UNKNOWN, ".")
    return any(
        globs.name_matches(f"*{choice}*".replace("*^", "").replace("$*", ""), text) for choice in glob.split("|")
    )


def _grep(shell: Shell, args: list[str]) -> str:
    options = Options(args, "-e -m -A -B -C -g -t --include --exclude --exclude-dir --glob")
    fold = str.lower if options.has("-i") else str
    patterns = [fold(pattern) for pattern in options.values("-e") or options.operands[:1]]
    named = options.operands if options.has("-e", "--files") else options.operands[1:]
    if options.has("-l", "--files-with-matches", "--files"):
        paths = _searched(shell, named, options.values("--include", "-g", "--glob") or ["*"])
        if options.has("--files"):
            return lines(paths)
        patterns = [pattern.strip("^$") for pattern in patterns]
        return lines([path for path in paths if not (text := fold(shell.disk.read(path))) or _holds(patterns, text)])
    if named or options.has("-o", "-c", "-n", "-r"):
        return UNKNOWN
    feed = shell.stdin().splitlines()
    return lines([line for line in feed if UNKNOWN in line or _holds(patterns, fold(line)) != options.has("-v")])


def _searched(shell: Shell, tops: list[str], wanted: list[str]) -> list[str]:
    paths = [path for top in shell.paths(tops or ["."]) for path in shell.disk.files(top)]
    return [path for path in paths if any(globs.name_matches(glob, os.path.basename(path)) for glob in wanted)]


def _ls(shell: Shell, options: Options) -> str:
    found = []
    for argument in options.operands or ["."]:
        for path in shell.disk.paths(argument, shell.cwd):
            listed = shell.disk.is_folder(path) and not options.has("-d")
            names = shell.disk.names(path) if listed else [argument] if shell.disk.exists(path) else []
            found += [name for name in names if not listed or name[0] != "." or options.has("-A")]
    return UNKNOWN if options.has("-l", "-R") else lines(found)


def _filter(shell: Shell, name: str, options: Options) -> str:
    paths = shell.paths(options.operands)
    if name == "tr":
        return shell.stdin().replace("\n", " ") if options.operands == ["\\n", " "] else UNKNOWN
    if any(UNKNOWN in argument for argument in options.operands) or (name == "cat" and options.given):
        return UNKNOWN
    text = "".join([shell.disk.read(path) for path in paths]) if paths and options.operands != ["-"] else shell.stdin()
    if name == "cat":
        return text
    rows = text.splitlines()
    if name in ("sort", "uniq"):
        return lines(sorted(rows, reverse=options.has("-r")) if name == "sort" else rows)
    digits = "".join(options.values("-n") or [flag[1:] for flag, _ in options.given]) or "10"
    count = int(digits) if digits.isdecimal() and len(digits) < 9 else len(rows)
    return lines(rows[:count] if name == "head" else rows[max(0, len(rows) - count) :])


def _output(shell: Shell, name: str, args: list[str]) -> str:
    if name in ("echo", "printf"):
        return _echo(args) if name == "echo" else _printf(args)
    if name in ("grep", "rg"):
        return _grep(shell, args)
    options = Options(args, "-n -o -k" if name != "cat" else "")
    first, suffix, *_ = [*options.operands, "", ""]
    if name == "ls":
        return _ls(shell, options)
    if name in ("pwd", "realpath", "readlink"):
        return lines([os.path.normpath(os.path.join(shell.cwd or UNKNOWN, first))])
    if name == "basename":
        return lines([os.path.basename(first.rstrip("/")).removesuffix(suffix)])
    if name == "dirname":
        return lines([os.path.dirname(first.rstrip("/")) or ("." if UNKNOWN not in first else UNKNOWN)])
    return _filter(shell, name, options)


def run(shell: Shell, name: str, command: Command) -> None:
    args = command.argv[1:]
    if name == "mktemp":
        path = f"/tmp/tmp.hookpack{len(shell.call.run.commands)}"
        if "-d" in args:
            shell.disk.make_folder(path)
        shell.print(path + "\n")
        return
    now = shell.fork()  # it may have moved on by the time the output is asked for
    shell.stdout.append(lambda: _output(now, name, args))
    if name == "sort":
        for path in shell.paths(Options(args, "-o -k -t").values("-o")):
            shell.disk.write(path)
