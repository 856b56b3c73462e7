"""Programs whose output may become another command's arguments."""

from __future__ import annotations

import io
import os

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN
from hookpack.shell.words import unescape
from hookpack.system import globs

from . import Options


def lines(items: list[str]) -> str:
    return "".join([f"{item}\n" for item in items])


def _echo(args: list[str]) -> str:
    flags = ""
    while args and args[0] in ("-n", "-e", "-ne", "-en", "-E"):
        flags, args = flags + args[0], args[1:]
    return (unescape if "e" in flags else str)(" ".join(args)) + ("" if "n" in flags else "\n")


def _printf(args: list[str]) -> str:
    form, *values = args[args[:1] == ["--"] :] or [""]
    text, holes = unescape(form), form.count("%s")
    if text.count("%") != holes or form == "-v" or len(form) * len(values) > 2**22:
        return UNKNOWN
    filled = values + [""] * holes
    starts = range(0, max(len(values), 1), holes) if holes else [0]
    return "".join([text % tuple(filled[start : start + holes]) for start in starts])


def _holds(patterns: list[str], text: str) -> bool:
    """Roughly grep: a regular expression is taken as its literal pieces, in order."""
    glob = "|".join(patterns).replace("\\.", UNKNOWN).replace(".*", "*").replace("\\", "").replace(UNKNOWN, ".")
    return any(
        globs.name_matches(f"*{choice}*".replace("*^", "").replace("$*", ""), text) for choice in glob.split("|")
    )


def _grep(shell: Shell, args: list[str]) -> str:
    options = Options(args, "-e -m -A -B -C -g -t --include --exclude --exclude-dir --glob")
    fold = str.lower if options.has("-i") else str
    patterns = list(map(fold, options.values("-e") or options.operands[:1]))
    named = options.operands if options.has("-e", "--files") else options.operands[1:]

    def passes(text: str, wanted: list[str]) -> bool:
        return UNKNOWN in text or _holds(wanted, fold(text)) != options.has("-v")

    if options.has("-l", "--files-with-matches", "--files"):
        wanted = [""] if options.has("--files") else [pattern.strip("^$") for pattern in patterns]
        return lines([path for path in _searched(shell, named, options) if passes(shell.disk.read(path), wanted)])
    if named or options.has("-o", "-c", "-n", "-r"):
        return UNKNOWN
    return lines([line for line in shell.stdin().splitlines() if passes(line, patterns)])


def _searched(shell: Shell, tops: list[str], options: Options) -> list[str]:
    wanted = options.values("--include", "-g", "--glob") or ["*"]
    paths = [path for top in shell.paths(tops or ["."]) for path in shell.disk.files(top)]
    return [path for path in paths if any(globs.name_matches(glob, os.path.basename(path)) for glob in wanted)]


def _ls(shell: Shell, options: Options) -> str:
    found = []
    for argument in options.operands or ["."]:
        for path in shell.disk.paths(argument, shell.cwd):
            if shell.disk.is_folder(path) and not options.has("-d"):
                found += [name for name in shell.disk.names(path) if name[0] != "." or options.has("-A")]
            elif shell.disk.exists(path):
                found.append(argument)
    return UNKNOWN if options.has("-l", "-R") else lines(found)


def read_all(shell: Shell, names: list[str]) -> str:
    """A filter's input."""
    if any(UNKNOWN in name for name in names):
        return UNKNOWN
    texts = [shell.stdin() if name == "-" else _read(shell, name) for name in names or ["-"]]
    return "".join(texts)


def _read(shell: Shell, name: str) -> str:
    return "".join(map(shell.disk.read, shell.paths([name]))) if shell.cwd or os.path.isabs(name) else UNKNOWN


def _end(name: str, options: Options, text: str) -> str:
    """head and tail."""
    count = "".join(value if flag == "-n" else flag[1:] for flag, value in options.given) or "10"
    digits = count.removeprefix("-" if name == "head" else "+")
    if UNKNOWN in text or len(options.operands) > 1 or not digits.isdecimal() or len(digits) > 9:
        return text + UNKNOWN
    rows, number = io.StringIO(text, newline="\n").readlines(), int(digits)
    from_end = max(len(rows) - number, 0)
    spans = {"head": (0, number), "head-": (0, from_end), "tail": (from_end, None), "tail+": (max(number - 1, 0), None)}
    start, end = spans[name + count.removesuffix(digits)]
    return "".join(rows[start:end])


def _filter(shell: Shell, name: str, options: Options) -> str:
    if name == "tr":
        return shell.stdin().replace("\n", " ") if options.operands == ["\\n", " "] else UNKNOWN
    text = read_all(shell, options.operands)
    if name == "cat":
        return UNKNOWN if options.given else text
    if name in ("sort", "uniq"):
        return lines(sorted(text.splitlines(), reverse=options.has("-r"))) if name == "sort" else text
    return _end(name, options, text)


def _is_portable(name: str, args: list[str]) -> bool:
    """Whether every shell prints it as we do: in zsh and dash, echo obeys backslashes unasked."""
    if name == "echo" and args[:1] not in (["-e"], ["-ne"], ["-en"]):
        return not any("\\" in arg for arg in args)
    text = " ".join(args if name == "echo" else args[:2] if args[:1] == ["--"] else args[:1])
    return "\\" not in text.replace("\\\\", "").replace("\\n", "").replace("\\t", "")


def _output(shell: Shell, name: str, args: list[str]) -> str:
    if name in ("echo", "printf"):
        return (_echo if name == "echo" else _printf)(args)
    if name in ("grep", "rg"):
        return _grep(shell, args)
    options = Options(args, "-n -o -k" if name != "cat" else "")
    first, suffix, *_ = [*options.operands, "", ""]
    folder, base = os.path.split(first.rstrip("/"))
    paths = dict.fromkeys(("pwd", "realpath", "readlink"), os.path.normpath(os.path.join(shell.cwd or UNKNOWN, first)))
    paths |= {"basename": base.removesuffix(suffix), "dirname": folder or (UNKNOWN if UNKNOWN in first else ".")}
    if name in paths:
        return lines([paths[name]])
    return _ls(shell, options) if name == "ls" else _filter(shell, name, options)


def _finds(shell: Shell, args: list[str]) -> bool | None:
    """`grep -q` on one file, as a condition."""
    options = Options(args)
    flags = set(dict(options.given)) - {"-s", "-E", "-F"}
    if flags != {"-q"} or len(options.operands) != 2 or shell.call.unforeseen or shell.call.misled:
        return None
    from hookpack.shell.results import sed

    pattern, text = options.operands[0], read_all(shell, options.operands[1:])
    if options.has("-F"):
        return None if UNKNOWN in pattern + text or "\n" in pattern or not pattern else pattern in text
    return sed.finds(pattern, text, extended=options.has("-E"))


def run(shell: Shell, name: str, command: Command) -> bool | None:
    args = command.argv[1:]
    if name in ("echo", "printf") and not _is_portable(name, args):
        shell.call.guesses += 1
    now = shell.fork()  # it may have moved on by the time the output is asked for
    shell.stdout.append(lambda: _output(now, name, args))
    for path in shell.paths(Options(args, "-o -k -t").values("-o")) if name == "sort" else ():
        shell.disk.write(path)
    return _finds(shell, args) if name == "grep" else None
