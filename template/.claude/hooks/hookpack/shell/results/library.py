"""The part of Python's library that a script which edits text uses. Files are read, and written only in here."""

from __future__ import annotations

import posixpath
import re
import textwrap
from functools import partial
from pathlib import PurePosixPath

from hookpack.shell.tree import UNKNOWN

from . import UnsureError, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hookpack.shell.state import Shell

MOST = 2**21  # characters in a text, or members of a list
SCALARS = (str, int, PurePosixPath, type(None))
# What only computes, and gives nothing much larger than it is given.
PURE: dict[type, str] = {
    str: "count find rfind index rindex split rsplit splitlines partition rpartition strip lstrip rstrip startswith "
    "endswith removeprefix removesuffix lower upper isspace isdigit",
    list: "append extend insert pop",
    dict: "items keys values",
    re.Match: "group groups start end span",
    re.Pattern: "search match fullmatch findall finditer",
    PurePosixPath: "name stem suffix parent with_name with_suffix as_posix",
}
FLAGS = ("S", "M", "I", "X", "DOTALL", "MULTILINE", "IGNORECASE", "VERBOSE")


class Module(str):
    """A dotted name, until it comes to something that is known."""

    __slots__ = ()


def text_of(value: object) -> str:
    require(isinstance(value, SCALARS) and not isinstance(value, Module))
    return str(value)


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    require(text.count(old) * len(new) < MOST)
    return text.replace(old, new, count)


def _join(glue: str, parts: Any) -> str:
    parts = list(parts)
    require(sum(map(len, parts)) + len(glue) * len(parts) < MOST)
    return glue.join(parts)


def _compile(pattern: Any, flags: int = 0) -> re.Pattern[str]:
    require(not flags & re.DEBUG)  # it prints
    return re.compile(pattern, flags)


def _by_pattern(name: str) -> Callable[..., Any]:
    return lambda pattern, string, flags=0: getattr(_compile(pattern, flags), name)(string)


def _at_once(function: Callable[..., Any]) -> Callable[..., list[Any]]:
    """A lazy view of a list that is being extended by it would never end."""
    return lambda *args, **named: list(function(*args, **named))


def _sorted(values: Any) -> list[Any]:
    values = list(values)
    require(all(isinstance(value, SCALARS) for value in values))
    return sorted(values)


def _subn(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> tuple[str, int]:
    size = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal size
        require(callable(repl) or repl.count("\\") * len(match[0]) < MOST)
        text: str = repl(match) if callable(repl) else match.expand(repl)
        size += len(text)
        require(size < MOST)
        return text

    return _compile(pattern, flags).subn(fill, string, count)


def _sub(*args: Any, **named: Any) -> str:
    return _subn(*args, **named)[0]


def _range(*bounds: int) -> list[int]:
    require(len(range(*bounds)) < MOST)
    return list(range(*bounds))


def _exit(*_: object) -> None:
    raise AssertionError


def _nothing(*_: object, **named: object) -> None:
    require(not isinstance(named.get("file"), File))


FUNCTIONS: dict[str, Any] = {
    **{function.__name__: function for function in (len, list, next, any, all)},
    **{function.__name__: _at_once(function) for function in (enumerate, zip, reversed)},
    **{f"re.{name}": _by_pattern(name) for name in ("search", "match", "fullmatch", "findall", "finditer")},
    **{f"re.{name}": getattr(re, name) for name in (*FLAGS, "escape")},
    "re.compile": _compile,
    "re.sub": _sub,
    "re.subn": _subn,
    "pathlib.Path": PurePosixPath,
    "str": text_of,
    "range": _range,
    "sorted": _sorted,
    "sys.stderr": None,
    "sys.exit": _exit,
    "exit": _exit,
    "print": _nothing,
    "os.makedirs": _nothing,
    "os.path.join": posixpath.join,
    "textwrap.dedent": textwrap.dedent,
}


class File:
    def __init__(self, files: Library, name: object, mode: str = "r", **_: object) -> None:
        require(mode in ("r", "w", "a", "rt", "wt", "at"))
        self._files, self._name, self._mode = files, name, mode[0]
        self._unread = "" if mode[0] == "w" else files.read(name)
        if mode[0] == "w":
            files.write(name, "")

    def __iter__(self) -> Any:
        return iter(self.readlines())

    def read(self) -> str:
        text, self._unread = self._unread, ""
        return text

    def readlines(self) -> list[str]:
        return re.findall(r".*\n|.+", self.read())

    def write(self, text: str) -> None:
        require(self._mode != "r")
        self._files.write(self._name, self._files.read(self._name) + text)

    def writelines(self, lines: Any) -> None:
        self.write(_join("", lines))

    def close(self) -> None:
        self._mode = "r"


class Library:
    def __init__(self, shell: Shell, argv: list[str]) -> None:
        self.written: dict[str, str] = {}
        self._shell = shell
        self._names = {"open": partial(File, self), "os.path.exists": self._exists, "glob.glob": self._glob}
        self._of_paths: dict[str, Callable[..., Any]] = {
            "read_text": self.read,
            "write_text": self.write,
            "exists": self._exists,
            "open": partial(File, self),
            "glob": self._below,
            "rglob": lambda path, pattern: self._below(path, f"**/{pattern}"),
            "mkdir": _nothing,
        }
        self._argv = ["-", *argv]

    def _path(self, name: object) -> str:
        paths = self._shell.paths([text_of(name)])
        require(len(paths) == 1 and UNKNOWN not in str(name))
        return posixpath.normpath(paths[0])

    def read(self, name: object, *_: object, **__: object) -> str:
        path = self._path(name)
        text = self.written[path] if path in self.written else self._shell.disk.read(path)
        require(UNKNOWN not in text)
        return text.replace("\r\n", "\n")

    def write(self, name: object, text: str, *_: object, **__: object) -> None:
        require(isinstance(text, str) and len(text) < MOST and len(self.written) < 1000)
        self.written[self._path(name)] = text

    def _exists(self, name: object) -> bool:
        there = self._path(name) in self.written or self._shell.disk.exists(self._path(name))
        require(there or not self._shell.disk.redrawn)
        return there

    def _glob(self, pattern: str, *, recursive: bool = False) -> list[str]:
        return self._shell.disk.glob(pattern if recursive else pattern.replace("**", "*"), self._shell.cwd)

    def lookup(self, dotted: str) -> Any:
        return self._argv if dotted == "sys.argv" else self._names.get(dotted) or FUNCTIONS.get(dotted, Module(dotted))

    def _below(self, path: PurePosixPath, pattern: str) -> list[PurePosixPath]:
        return list(map(PurePosixPath, self._glob(str(path / pattern), recursive=True)))

    def attribute(self, value: Any, name: str) -> Any:
        if isinstance(value, Module):
            return self.lookup(f"{value}.{name}")
        if name in PURE.get(type(value), "").split() or (isinstance(value, File) and name[0] != "_"):
            return getattr(value, name)
        if isinstance(value, str) and name in ("replace", "join"):
            return partial(_replace if name == "replace" else _join, value)
        if isinstance(value, re.Pattern) and name in ("sub", "subn"):
            return partial(_sub if name == "sub" else _subn, value)
        if isinstance(value, PurePosixPath) and name in self._of_paths:
            return partial(self._of_paths[name], value)
        raise UnsureError
