"""What is known of programs. A module is loaded when one of its programs is called."""

from __future__ import annotations

MODULES = {
    name: module
    for module, names in {
        "builtins": "cd pushd popd true false : set unset read shift eval trap mapfile readarray",
        "wrappers": "sudo doas env command builtin exec nohup nice ionice time timeout stdbuf setsid watch busybox "
        "npx bunx uv poetry pipenv pnpm yarn sh bash zsh dash ksh xargs parallel",
        "files": "rm unlink shred trash trash-put rimraf mv cp install ln rsync tee sponge truncate dd touch mkdir "
        "chmod gzip bzip2 xz curl wget patch apply_patch applypatch",
        "editors": "sed gsed awk gawk ed ex vi vim nvim sd",
        "printers": "echo printf cat pwd basename dirname realpath readlink mktemp ls head tail sort uniq tr grep rg",
        "find": "find",
        "git": "git",
        "scripts": "python node perl ruby pwsh powershell",
    }.items()
    for name in names.split()
}
CHEAP = ("echo", "printf", "cat", "", ":", "true")  # their output is known without searching the disk


class Options:
    """A command line, as getopt reads it. `valued` lists the options that take a value, as in "-o --output"."""

    def __init__(self, args: list[str], valued: str = "", *, in_order: bool = False) -> None:
        self.given: list[tuple[str, str]] = []
        self.operands: list[str] = []
        takes, pending = valued.split(), args[::-1]
        while pending:
            arg = pending.pop()
            if arg == "--" or (in_order and (arg[:1] != "-" or arg == "-")):
                self.operands += pending[::-1] if arg == "--" else [arg, *pending[::-1]]
                break
            if arg[:1] != "-" or arg == "-":
                self.operands.append(arg)
            elif arg[:2] == "--":
                name, equals, value = arg.partition("=")
                self.given.append((name, pending.pop() if name in takes and not equals and pending else value))
            else:
                self._cluster(arg, takes, pending)

    def _cluster(self, arg: str, takes: list[str], pending: list[str]) -> None:
        for at, letter in enumerate(arg[1:100], start=2):
            if f"-{letter}" in takes or f"-{letter}?" in takes:  # "?": only a value that is attached
                attached = arg[at:] or f"-{letter}?" in takes or not pending
                self.given.append((f"-{letter}", arg[at:] if attached else pending.pop()))
                return
            self.given.append((f"-{letter}", ""))

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.given if name in names]

    def has(self, *names: str) -> bool:
        return bool(self.values(*names))


def family(name: str) -> str:
    return "python" if name.rstrip("0123456789.") in ("python", "pypy") else name


def is_followed(name: str) -> bool:
    """Whether its arguments are worth the search that globs and substitutions take."""
    return family(name) in MODULES
