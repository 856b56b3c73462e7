"""What is known of programs. A module is loaded when one of its programs is called."""

from __future__ import annotations

from hookpack.shell import spelling

MODULES = {
    name: module
    for module, names in {
        "builtins": "cd pushd popd true false : set unset read shift eval trap mapfile readarray test [",
        "wrappers": "sudo doas env command builtin exec nohup nice ionice time timeout stdbuf setsid watch busybox "
        "npx bunx uv poetry pipenv pnpm yarn sh bash zsh dash ksh xargs parallel",
        "untracked_scripts": "source .",
        "files": "rm unlink shred trash trash-put rimraf del-cli mv cp install ln rsync tee sponge truncate dd "
        "touch mkdir mktemp chmod curl wget",
        "patchers": "patch apply_patch applypatch",
        "editors": "sed gsed awk ed ex vi vim nvim sd yq",
        "printers": "echo printf cat pwd basename dirname realpath readlink ls head tail sort uniq tr grep rg",
        "find": "find",
        "fd": "fd fdfind",
        "movers": "rename prename file-rename perl-rename gzip bzip2 xz zip tar 7z 7za",
        "git": "git",
        "scripts": "python node perl ruby",
        "windows": "pwsh powershell cmd",
    }.items()
    for name in names.split()
}
# Their output is known to the letter, or marked as unknown, and takes no search of the disk.
EXACT = frozenset(("echo", "printf", "cat", "head", "tail", "sed", "gsed", "tee", ":", "true", "cd", "pwd", "basename"))
ROUGH = ("grep", "rg", "ls", "find", "fd", "fdfind", "sort", "uniq")  # enough to tell which files are meant
# They change no file, and run nothing that they are given.
READERS = (
    *("wc", "diff", "cmp", "stat", "file", "nl", "cut", "jq", "du", "od", "xxd", "less", "bat", "tree", "date"),
    *("sleep", "man", "which", "type", "whereis", "tldr", "help", "egrep", "fgrep", "zgrep", "ugrep", "ag", "ack"),
)
FORESEEN = (*READERS, "rm", "mkdir", "mktemp", "touch", "sed", "gsed", "tee")  # they do nothing that is not followed
# What is looked for among an unknown program's arguments, in case it is a wrapper.
CARRIED = (
    *("rm", "mv", "cp", "git", "sed", "gsed", "perl", "python", "python3", "node", "sh", "bash", "zsh", "pwsh"),
    *("find", "xargs", "truncate", "tee", "chmod", "rimraf", "del-cli", "trash"),
)
TAKE_TEXT = ("-c", "-qc", "-lc", "--command", "--run")  # a wrapper's options whose value is a command


class Options:
    """A command line, as getopt reads it. `valued` lists the options that take a value, as in "-o --output"."""

    def __init__(self, args: list[str], valued: str = "", *, in_order: bool = False) -> None:
        self.given: list[tuple[str, str]] = []
        self.operands: list[str] = []
        takes, pending = valued.split(), args[::-1]
        while pending:
            arg = pending.pop()
            if arg == "--":
                break
            if arg[:1] != "-" or arg == "-":
                self.operands.append(arg)
                if in_order:
                    break
            elif arg[:2] == "--":
                name, equals, value = arg.partition("=")
                self.given.append((name, pending.pop() if name in takes and not equals and pending else value))
            else:
                self._cluster(arg, takes, pending)
        self.operands += pending[::-1]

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
    return "python" if name.rstrip("0123456789.") in ("python", "pypy", "py") else name


def is_followed(name: str) -> bool:
    """Whether its arguments are worth the search that globs and substitutions take."""
    return family(spelling.program(name)) in MODULES


def may_carry(args: list[str]) -> bool:
    names = (spelling.program(arg) for arg in args if "/" not in arg or "bin/" in arg)
    return any(name in TAKE_TEXT or name in CARRIED for name in names)
