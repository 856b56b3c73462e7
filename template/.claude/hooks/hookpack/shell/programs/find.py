"""find: which paths its expression selects, and what it then does to them."""

from __future__ import annotations

import os

from hookpack.shell import spelling
from hookpack.shell.tree import UNKNOWN
from hookpack.system import globs, limits

from . import is_followed
from .printers import lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Command
    from hookpack.shell.state import Shell

    Test = Callable[[str, str, bool], bool]  # of a path as printed, the same in full, and whether it is a folder

EXECS = ("-exec", "-execdir", "-ok", "-okdir")
HARMLESS = ("grep", "rg", "ls", "cat", "head", "tail", "echo", "basename", "dirname", "test")
BARE = (
    *("-depth", "-xdev", "-mount", "-follow", "-ls", "-readable", "-writable", "-true", "-quit", "-daystart"),
    *("-empty", "-executable"),
)


class Search:
    """The expression, read into one test. Its actions run as that test reaches them."""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        self.shell = shell
        self._pending = args[::-1]
        self._nesting = 0
        self.depths = {"-mindepth": 0, "-maxdepth": 10**6}
        self.printed: list[str] = []
        self.pruned: list[str] = []
        self.batches: list[tuple[list[str], list[str]]] = []
        self.acts = False
        self.test = self._either()

    def _next(self) -> str:
        return self._pending.pop() if self._pending else ""

    def _either(self) -> Test:
        self._nesting += 1
        limits.require_nesting(self._nesting)
        choices: list[list[Test]] = [[]]
        while self._pending and (word := self._next()) != ")":
            if word in ("-o", "-or", ","):
                choices.append([])
            elif word not in ("-a", "-and"):
                choices[-1].append(self._term(word))
        self._nesting -= 1
        return lambda *path: any(all(test(*path) for test in tests) for tests in choices)

    def _term(self, word: str) -> Test:
        negated = False
        while word in ("!", "-not"):
            negated, word = not negated, self._next()
        test = self._either() if word == "(" else self._action(word) or self._predicate(word, negated=negated)
        return (lambda *path: not test(*path)) if negated else test

    def _predicate(self, word: str, *, negated: bool) -> Test:
        disk, value = self.shell.disk, "" if word in BARE else self._next()
        fold = str.lower if word.startswith("-i") else str
        if word in self.depths and value.isdecimal() and len(value) < 9:
            self.depths[word] = int(value)
        known: dict[str, Test] = {
            "-name": lambda shown, *_: globs.name_matches(fold(value), fold(os.path.basename(shown.rstrip("/")))),
            "-path": lambda shown, *_: globs.name_matches(fold(value), fold(shown)),
            "-regex": lambda shown, *_: _matches(value, shown),
            "-type": lambda _, path, is_folder: _type(path, is_folder) in value,
            "-empty": lambda _, path, is_folder: not (disk.names(path) if is_folder else disk.read(path)),
            "-executable": lambda _, path, __: os.access(path, os.X_OK),
            "-size": lambda _, path, __: _has_size(value, path),
        }
        holds = word in BARE or word in self.depths or not negated  # what cannot be told may hold: the worst case
        return known.get(word.replace("-i", "-").replace("wholename", "path"), lambda *_: holds)

    def _action(self, word: str) -> Test | None:
        if word == "-prune":
            return lambda _, path, __: self._note(self.pruned, path.rstrip("/") + "/")
        if word not in (*EXECS, "-delete", "-print", "-print0", "-printf"):
            return None
        self.acts = True
        if word == "-delete":
            return self._delete
        if word not in EXECS:
            form = self._next() if word == "-printf" else "%p"
            return lambda shown, *_: self._note(self.printed, shown if form.startswith("%p") else UNKNOWN)
        argv: list[str] = []
        while self._pending and (end := self._next()) != ";" and not (end == "+" and argv[-1:] == ["{}"]):
            argv.append(end)
        found: list[str] = []
        self.batches.append((argv, found))
        return lambda shown, path, _: self._note(found, path if word.endswith("dir") else shown)

    def _note(self, paths: list[str], path: str) -> bool:
        paths.append(path)
        return True

    def _delete(self, shown: str, path: str, is_folder: bool) -> bool:
        if not is_folder:  # -delete leaves a folder that still holds something
            self.shell.disk.remove(path)
        return True

    def over(self, roots: list[str]) -> str:
        disk = self.shell.disk
        for root in roots:
            for top in disk.paths(root, self.shell.cwd):
                for path, depth, is_folder in disk.walk(top, self.depths["-maxdepth"]):
                    shown = root + path[len(top) :] if UNKNOWN not in root else path
                    if depth >= self.depths["-mindepth"] and not path.startswith(tuple(self.pruned[-1:])):
                        self.printed += [shown] if self.test(shown, path, is_folder) and not self.acts else []
        for argv, found in self.batches:
            self.shell.for_each(found, argv, "{}", {})
        return lines(self.printed)


def _type(path: str, is_folder: bool) -> str:
    return "d" if is_folder else "l" if os.path.islink(path) else "f"


def changes_files(argv: list[str]) -> bool:
    """Whether a command that is run on each path is worth the search."""
    return any(is_followed(word) and spelling.program(word) not in HARMLESS for word in argv[:1])


def _matches(pattern: str, path: str) -> bool:
    import re

    try:
        return bool(re.fullmatch(pattern.replace("\\(", "(").replace("\\)", ")").replace("\\|", "|"), path))
    except re.error:
        return True


def _has_size(wanted: str, path: str) -> bool:
    unit = {"c": 1, "k": 2**10, "M": 2**20, "G": 2**30}.get(wanted[-1:], 512)
    digits = wanted.strip("+-ckMGb")
    if not digits.isdecimal() or len(digits) > 18 or not os.path.isfile(path):
        return False
    size = -(-os.path.getsize(path) // unit)
    return {"+": size > int(digits), "-": size < int(digits)}.get(wanted[0], size == int(digits))


def run(shell: Shell, name: str, command: Command) -> None:
    args = [arg for arg in command.argv[1:] if arg not in ("-L", "-H", "-P")]
    count = next((at for at, arg in enumerate(args) if arg[:1] in "-(!"), len(args))
    roots, search = args[:count] or ["."], Search(shell.fork(), args[count:])
    if "-delete" in args or any(changes_files(argv) for argv, _ in search.batches):
        with shell.call:
            shell.print(search.over(roots))
    else:
        shell.stdout.append(lambda: UNKNOWN if search.batches else search.over(roots))
